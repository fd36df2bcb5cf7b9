// The script, with the lines that the agent stands on.
import { type Place, data, fileOf, isInLibrary, latest, lineOf, placeAt } from "./data";
import { type Child, fill, make, panel, watcher } from "./dom";
import { fileTitle } from "./files";
import { onUpdate, state } from "./state";

const [lineHeight, letterWidth, numberWidth] = [18, 7, 42];
const keywords = new Set(data.keywords);
// Most keywords can be names too, so a word after a dot, or before an assignment, is never taken for one.
const tokens = /(\/\/.*)|("(?:[^"\\]|\\.)*")|(\d(?:\w|\.\d)*%?)|(\.?[\p{L}_][\p{L}\p{M}\p{N}_]*(?: *[-+*/]?=(?!=))?)/gu;
const tokenClasses = ["", "comment", "string", "number", "keyword"];

function coloured(line: string): Child[] {
  const parts: Child[] = [];
  let done = 0;
  for (const match of line.slice(0, 2000).matchAll(tokens)) {
    const look = tokenClasses[match.findLastIndex(Boolean)]!;
    if (look === "keyword" && !keywords.has(match[0])) continue;
    parts.push(line.slice(done, match.index), make("span", look, match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, line.slice(done, 2000)];
}

const isOwn = (place: Place): boolean => !isInLibrary(place);

/** Where each running body stands, and the one line to show. */
function places(step: number): { stack: Place[]; focus: Place } {
  const { agent, frame, decision } = state;
  if (!agent) return { stack: [], focus: 0 };
  const frames = agent.stackAt(step);
  const waiting = agent.isAlive(step) ? agent.data.waits[2 * latest(agent.data.waits, 2, step) + 1] : undefined;
  const waits = data.waits[waiting ?? -1] ?? [];
  const steps = frames
    .toSorted((a, b) => a.start - b.start)
    .map((each) => (lineOf(each.step) ? each.step : each.declared));
  const stack = [...steps, ...waits];
  const clicked = frame
    ? lineOf(frame.step)
      ? frame.step
      : frame.declared
    : decision !== undefined
      ? data.decisions[agent.decision(decision)]![2]
      : 0;
  return { stack, focus: state.place ?? (lineOf(clicked) ? clicked : (stack.findLast(isOwn) ?? stack.at(-1) ?? 0)) };
}

export function sourcePanel(): HTMLElement {
  const name = make("span", "subject");
  const sheet = make("div", "sheet");
  const body = make("div", "body", sheet);
  const [fileChanged, anchorChanged, viewChanged] = [watcher(), watcher(), watcher()];
  let file = 0;
  let lines: string[] = [];

  // Only the lines in sight are made, since a file may be long.
  const draw = (): void => {
    const { agent, step } = state;
    const { stack, focus } = places(step);
    // An agent that is not in the world stands on no line, so the panel opens where it last stood, or will start.
    const anchor = lineOf(focus) > 0 ? focus : places(agent?.lastSeen(step) ?? agent?.data.lives[0] ?? step).focus;
    if (lineOf(anchor) > 0) file = fileOf(anchor);
    if (fileChanged(file)) {
      lines = (data.files[file]?.text ?? "").split(/\r\n|\r|\n/);
      sheet.style.height = `${lines.length * lineHeight}px`;
      fill(name, (name.title = fileTitle(file)));
    }
    if (anchorChanged(anchor) && lineOf(anchor) > 0) {
      const y = (lineOf(anchor) - 1) * lineHeight - body.scrollTop;
      if (y < lineHeight || y > body.clientHeight - 3 * lineHeight) body.scrollTop += y - body.clientHeight / 2;
    }
    const first = Math.max(Math.floor(body.scrollTop / lineHeight) - 4, 0);
    const count = Math.ceil(body.clientHeight / lineHeight) + 8;
    if (!viewChanged(file, first, count, focus, ...stack)) return;
    const room = body.clientWidth - numberWidth;
    const rows = lines.slice(first, first + count).map((line, offset) => {
      const place = placeAt(file, first + offset + 1);
      const look = place === focus ? " current" : stack.includes(place) ? " stacked" : "";
      const row = make("div", `line${look}`, make("span", "no", String(lineOf(place))), ...coloured(line));
      if (line.length * letterWidth > room) row.title = line.slice(0, 2000).trim();
      return row;
    });
    sheet.style.paddingTop = `${first * lineHeight}px`;
    fill(sheet, ...rows);
  };
  onUpdate(draw);
  body.addEventListener("scroll", draw);
  return panel("source", ["Source", name], body);
}
