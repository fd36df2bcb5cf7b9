// One decision, with all that went into it.
import { decisionColours } from "./colours";
import { clock, data, kindOf, text, timeAt } from "./data";
import { type Child, button, link, make } from "./dom";
import { isUndone } from "./rollbacks";

const marks = ["plain", "yes", "no"];

function percent(chance: number): string {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  if (chance < 1 && chance >= 0.9995) return ">99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}

/** What stands between backticks is code. */
export function prose(words: string): Child[] {
  return words.split("`").map((part, index) => (index % 2 ? make("code", "", part) : part));
}

function reasonRow(number: number): HTMLElement {
  const [mark, words, detail, place, depth] = data.reasons[number]!;
  const values = text(detail) !== "" && make("span", "values", ...prose(text(detail)));
  const row = make("div", `reason ${marks[mark]}`, make("span", "words", ...prose(text(words)), values), link(place));
  row.style.marginLeft = `${depth * 14}px`;
  return row;
}

function optionRow(number: number): HTMLElement {
  const [words, , chance, taken, reasons] = data.options[number]!;
  const head = make("div", "head", make("span", "name", text(words)), make("span", "chance", percent(chance)));
  head.style.setProperty("--share", `${chance * 100}%`);
  return make("div", `option${taken ? " taken" : chance === 0 ? " out" : ""}`, head, ...reasons.map(reasonRow));
}

/** The options side by side, as wide as their weights, with a pin where the roll fell. */
function rollStrip(options: number[], roll: number): HTMLElement {
  const offered = options.map((number) => data.options[number]!).filter(([, weight]) => weight > 0);
  const total = offered.reduce((sum, [, weight]) => sum + weight, 0);
  const parts = offered.map(([words, weight, , taken]) => {
    const part = make("span", taken ? "taken" : "", text(words));
    part.style.width = `${(weight / total) * 100}%`;
    return part;
  });
  const pin = make("i", "");
  pin.style.left = `${(roll / total) * 100}%`;
  const caption = `rolled ${Number(roll.toPrecision(4))} of ${Number(total.toPrecision(6))}`;
  return make("div", "roll", make("div", "strip", ...parts, pin), caption);
}

export function badge(decision: number): HTMLElement {
  const element = make("span", "badge", kindOf(decision));
  element.style.color = decisionColours[kindOf(decision)];
  return element;
}

/** A line of a list that leads to a moment. */
export function listRow(step: number, isCurrent: boolean, act: () => void, tag: Child, words: string): HTMLElement {
  const look = `row${isCurrent ? " current" : ""}${isUndone(step) ? " undone" : ""}`;
  const row = button(look, act, make("time", "", clock(timeAt(step))), tag, make("span", "", ...prose(words)));
  row.title = isUndone(step) ? `${words} (undone)` : words;
  return row;
}

export function decisionCard(decision: number, when?: string): HTMLElement {
  const [, title, place, reasons, options, roll] = data.decisions[decision]!;
  // What could have been drawn comes first.
  const isOffered = (number: number): number => Number(data.options[number]![2] > 0);
  return make(
    "article",
    "decision",
    make("div", "about", badge(decision), when, link(place)),
    make("h3", "", ...prose(text(title))),
    roll >= 0 && rollStrip(options, roll),
    ...options.toSorted((a, b) => isOffered(b) - isOffered(a)).map(optionRow),
    options.length > 0 && reasons.length > 0 && make("h4", "", "Tested"),
    ...reasons.map(reasonRow),
  );
}
