// A step is a tick's place in the recording. Where the game rolled back, the next step follows from an earlier one, and
// those between are undone. The steps that the last one follows from stand: they are what happened in the end.
import { countWhile, data, lastStep, latest } from "./data";

const rollbacks = new Map(data.rollbacks);
const starts = [0, ...rollbacks.keys()];
const startOfStretch = (step: number): number => starts[countWhile(starts.length, (at) => starts[at]! <= step) - 1]!;

/** The step that it follows from, or -1. */
export const before = (step: number): number => rollbacks.get(step) ?? step - 1;
export const followsRollback = (step: number): boolean => rollbacks.has(step);

/** For each step, the first one from there on that stands. */
const nextStanding = new Int32Array(lastStep + 1);
for (let standing = lastStep; standing >= 0; standing = before(standing))
  nextStanding.fill(standing, before(standing) + 1, standing + 1);

export const isUndone = (step: number): boolean => step <= lastStep && nextStanding[step] !== step;

/** The first step from `limit` on that play reaches from `step`. From one that stands, play leaves out the undone. */
export function firstReached(limit: number, step: number): number {
  return isUndone(step) ? limit : (nextStanding[limit] ?? limit);
}
export const after = (step: number): number => firstReached(step + 1, step);

/** Among `step` and those that it follows from, the first that is not below `limit`. */
export function firstSince(limit: number, step: number): number {
  while (isUndone(step)) {
    const start = startOfStretch(step);
    if (before(start) < limit) return Math.max(start, limit);
    step = before(start);
  }
  return nextStanding[limit]!;
}

export const leadsTo = (earlier: number, step: number): boolean =>
  earlier <= step && firstSince(earlier, step) === earlier;

/** As `latest`, for records of two numbers, but only among those that led to the step. */
export function latestCause(records: number[], step: number, from = latest(records, 2, step)): number {
  let index = from;
  while (index >= 0 && !leadsTo(records[2 * index]!, step)) index--;
  return index;
}

/** The first record from that one on which play reaches from the step, or -1. */
export function firstAhead(records: number[], step: number, from = latest(records, 2, step) + 1): number {
  let index = from;
  while (2 * index < records.length && firstReached(records[2 * index]!, step) !== records[2 * index]) index++;
  return 2 * index < records.length ? index : -1;
}

/** The undone steps, in order. `end` is the step after a stretch. */
const undoneStretches: { start: number; end: number }[] = [];
for (let step = 0; step <= lastStep; step = nextStanding[step]! + 1) {
  if (isUndone(step)) undoneStretches.push({ start: step, end: nextStanding[step]! });
}

/** The first undone stretch that goes on beyond the step. */
export function undoneAfter(step: number): { start: number; end: number } | undefined {
  return undoneStretches[countWhile(undoneStretches.length, (at) => undoneStretches[at]!.end <= step)];
}

/** The first step at or after that millisecond: one that stands, or else the latest take that had such a time. */
export function stepAtTime(milliseconds: number): number | undefined {
  const reaches = (time: number, step: number): boolean =>
    time === milliseconds || (time > milliseconds && (data.times[before(step)] ?? Infinity) < milliseconds);
  const standing = data.times.findIndex((time, step) => !isUndone(step) && reaches(time, step));
  const step = standing >= 0 ? standing : data.times.findLastIndex(reaches);
  return step >= 0 ? step : undefined;
}
