// The address holds what the page is showing, so that it can be passed on, and the browser can go back to it:
//
//   #t=11.9s&agent=boss&decision=21&zoom=10s..14s&search=slam+cooling
import { type Agent, agents } from "./agents";
import { clock, data, fileOf, lastStep, lineOf, placeAt, timeAt } from "./data";
import { fill, make } from "./dom";
import { stepAtTime } from "./rollbacks";
import { type State, firstSpan, onUpdate, seek, state, update } from "./state";

const units: Record<string, number> = { ms: 1, s: 1000, min: 60_000 };

/** "11.900s" and "1:05.250", as the page prints them, and also "11.9", "500ms" and "2min". */
function parseTime(words: string): number | undefined {
  const [, minutes, number, unit] = /^(?:(\d+):)?(\d+\.?\d*|\.\d+) ?(ms|s|min)?$/.exec(words.trim()) ?? [];
  if (number === undefined) return undefined;
  return Math.round(Number(minutes ?? 0) * 60_000 + Number(number) * units[unit ?? "s"]!);
}

/** Where a time would mean another step, as an undone one's does, the step's number follows it: "2.000s@120". */
function momentText(step: number): string {
  return clock(timeAt(step)) + (stepAtTime(timeAt(step)) === step ? "" : `@${step}`);
}

function parseMoment(words: string): number | undefined {
  const [time = "", step] = words.split("@");
  const milliseconds = parseTime(time);
  if (milliseconds === undefined) return undefined;
  if (data.times[Number(step)] === milliseconds) return Number(step);
  return stepAtTime(milliseconds) ?? (milliseconds > timeAt(lastStep) ? lastStep : 0);
}

function zoomText(): string | undefined {
  const from = Math.round(state.from);
  const last = Math.min(from + Math.round(state.span) - 1, lastStep);
  return from === 0 && state.span === firstSpan ? undefined : `${momentText(from)}..${momentText(last)}`;
}

function parseZoom(words: string): Pick<State, "from" | "span"> | undefined {
  const [from, last] = words.split("..").map(parseMoment);
  return from !== undefined && last !== undefined && from <= last ? { from, span: last + 1 - from } : undefined;
}

function addressText(): string {
  const { step, agent, frame, decision, key, place, query } = state;
  const parts = {
    t: momentText(step),
    agent: agent?.name,
    frame: frame && agent?.frames.indexOf(frame),
    decision,
    key: key?.name,
    line: place ? `${fileOf(place)}:${lineOf(place)}` : undefined,
    zoom: zoomText(),
    search: query || undefined,
  };
  const given = Object.entries(parts).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return `#${new URLSearchParams(given)}`.replaceAll("%3A", ":").replaceAll("%40", "@");
}

/** Someone who edits the time or the agent leaves the rest as it was, so a selection that does not fit is dropped. */
function parseSelection(wanted: URLSearchParams, agent: Agent, step: number): Partial<State> {
  const number = (name: string): number => Number.parseInt(wanted.get(name) ?? "");
  const frame = agent.frames[number("frame")];
  const [file = -1, line = 0] = (wanted.get("line") ?? "").split(":").map(Number);
  return {
    frame: frame && frame.start <= step && step <= frame.lastStep ? frame : undefined,
    decision: agent.stepOfDecision(number("decision")) === step ? number("decision") : undefined,
    key: agent.data.keys.find((key) => key.name === wanted.get("key")),
    place: data.files[file] && Number.isInteger(line) && line > 0 ? placeAt(file, line) : undefined,
  };
}

/** Gives what it could not understand. */
function followAddress(): string[] {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const problems: string[] = [];
  function read<Value>(name: string, parse: (words: string) => Value | undefined, hint: string): Value | undefined {
    const words = wanted.get(name);
    const value = words ? parse(words) : undefined;
    if (words && value === undefined) problems.push(`In the address, ${name}=${words} ${hint}.`);
    return value;
  }
  const step = read("t", parseMoment, "is not a time, such as 11.9s or 1:05.250") ?? 0;
  const agent = read("agent", (name) => agents.find((each) => each.name === name), "names no agent") ?? agents[0];
  const zoom = read("zoom", parseZoom, "is not a stretch of time, such as 10s..14s");
  const hasNewZoom = wanted.get("zoom") !== zoomText();
  update(zoom ?? { from: 0, span: firstSpan });
  seek(step, agent);
  // Seeking brings the time into sight, which a zoom that was asked for overrules.
  update({
    ...(hasNewZoom && zoom),
    ...(agent && parseSelection(wanted, agent, step)),
    query: wanted.get("search") ?? "",
    playing: false,
  });
  return problems;
}

/** Starts to follow and to write the address. Gives the element that says what is wrong with one. */
export function keepAddress(): HTMLElement {
  const notice = make("p", "warning");
  const selection = (): unknown[] => [state.agent, state.frame, state.decision, state.key];
  let written = { text: "", selection: selection() };
  let timer = 0;

  const write = (): void => {
    const text = addressText();
    if (text === written.text) return;
    // Each selection is a stop for the Back button. Scrubbing and zooming are not.
    const isNew = selection().some((part, index) => part !== written.selection[index]);
    history[isNew ? "pushState" : "replaceState"](null, "", text);
    written = { text, selection: selection() };
    notice.hidden = true;
  };
  const follow = (): void => {
    const problems = followAddress();
    fill(notice, problems.join(" "));
    notice.hidden = problems.length === 0;
    written = { text: addressText(), selection: selection() };
  };
  // Browsers limit how often a page may change its address.
  onUpdate(() => {
    clearTimeout(timer);
    timer = setTimeout(write, 200);
  });
  addEventListener("hashchange", follow);
  follow();
  return notice;
}
