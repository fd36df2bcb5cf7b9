// The recording, as tools/view writes it into the page. Whatever recurs goes by its number in a table.

/** A file's number times 2^24, plus a line. Line 0 is nowhere. */
export type Place = number;

export interface Transition {
  trigger: string;
  targets: string[];
  place: Place;
}
export interface Layer {
  states: { name: string; place: Place; transitions: Transition[]; layer: Layer | null }[];
  overrides: Transition[];
}
export interface Figure {
  name: string;
  kind: string;
  team: number;
  radius: number;
  stride: number;
  /** Six numbers each: step, x and y in centimetres, facing, thousandths of health, and 0 gone, 1 hidden or 2. */
  poses: number[];
}
export interface Stage {
  width: number;
  height: number;
  walls: [number, number, number, number][];
  figures: Figure[];
}
export interface Key {
  name: string;
  kind: number;
  /** It is private to the standard library. */
  internal: boolean;
  stride: number;
  /** Two numbers each: step, string. */
  changes: number[];
}
export interface AgentData {
  name: string;
  type: string;
  /** Two numbers each: a step in which it came, and the first in which it was gone. A rollback can bring it back. */
  lives: number[];
  /** Nine numbers each: start, end, parent, shape, outcome, ending, cause, cause of the end, origin. -1 is none. */
  frames: number[];
  /** Two numbers each: step, decision. */
  decisions: number[];
  keys: Key[];
  /** Two numbers each: step, list of places. */
  waits: number[];
}
interface Data {
  title: string;
  warning: string;
  /** The millisecond of each step. It goes back where the game rolled back. */
  times: number[];
  /** Each step that does not follow from the one before, in order. */
  rollbacks: [step: number, from: number][];
  files: { path: string; text: string }[];
  keywords: string[];
  /** Each program has its own, from the step `since` on. */
  machines: { name: string; place: Place; since: number; layer: Layer }[];
  stage: Stage | null;
  agents: AgentData[];
  strings: string[];
  reasons: [mark: number, text: number, detail: number, place: Place, depth: number][];
  options: [text: number, weight: number, chance: number, taken: number, reasons: number[]][];
  decisions: [kind: number, title: number, place: Place, reasons: number[], options: number[], roll: number][];
  shapes: [kind: number, label: number, call: number, declared: Place, step: Place, isLibrary: number][];
  waits: Place[][];
}

export const data: Data = JSON.parse(document.getElementById("recording")!.textContent!);
export const lastStep = data.times.length - 1;

export const decisionKinds = [
  "choice",
  "event",
  "interrupt",
  "transition",
  "plan",
  "held",
  "step",
  "ending",
  "print",
  "fault",
  "news",
] as const;
export type DecisionKind = (typeof decisionKinds)[number];

export const text = (number: number): string => data.strings[number] ?? "";
export const kindOf = (decision: number): DecisionKind => decisionKinds[data.decisions[decision]![0]]!;
export const titleOf = (decision: number): string => text(data.decisions[decision]![1]);
export const fileOf = (place: Place): number => Math.floor(place / 2 ** 24);
export const lineOf = (place: Place): number => place % 2 ** 24;
export const placeAt = (file: number, line: number): Place => file * 2 ** 24 + line;
export const isInLibrary = (place: Place): boolean => data.files[fileOf(place)]?.path.startsWith("std/") ?? false;
export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export function timeAt(step: number): number {
  return data.times[clamp(Math.floor(step), 0, lastStep)]!;
}

export function clock(exact: number, decimals = 3): string {
  const unit = 10 ** (3 - decimals);
  const milliseconds = Math.round(exact / unit) * unit;
  const seconds = ((milliseconds % 60000) / 1000).toFixed(decimals);
  const minutes = Math.floor(milliseconds / 60000);
  return minutes === 0 ? `${seconds}s` : `${minutes}:${seconds.padStart(decimals ? decimals + 3 : 2, "0")}`;
}

/** How many of the items 0 to `count` pass a test that the first ones pass and the rest fail. */
export function countWhile(count: number, passes: (index: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high;) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** In a flat list of records that start with a step: the number of the last one up to that step, or -1. */
export function latest(records: number[], size: number, step: number): number {
  return countWhile(records.length / size, (index) => records[index * size]! <= step) - 1;
}
