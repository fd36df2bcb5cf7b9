// A key's values through time.
import { type Key, latest, text } from "./data";
import { before, firstReached, firstSince } from "./rollbacks";

export const keyKinds = { own: 0, shared: 1, sense: 2, timer: 3, worldSense: 4 } as const;

export interface Change {
  step: number;
  was: string;
  now: string;
}

export const valueAt = (key: Key, step: number): string => text(key.changes[2 * latest(key.changes, 2, step) + 1] ?? 0);

/** The latest change that led to the step. A rollback that puts an old value back is none. */
export function lastChange(key: Key, step: number): Change | undefined {
  const now = valueAt(key, step);
  for (let at = step, index; (index = latest(key.changes, 2, at)) > 0;) {
    const first = firstSince(key.changes[2 * index]!, at);
    at = before(first);
    if (at < key.changes[0]!) break;
    if (valueAt(key, at) !== now) return { step: first, was: valueAt(key, at), now };
  }
  return undefined;
}

export function previousChange(key: Key, step: number): Change | undefined {
  return lastChange(key, before(step));
}

/** The first change that play reaches from the step. */
export function nextChange(key: Key, step: number): Change | undefined {
  for (let index = latest(key.changes, 2, step) + 1; 2 * index < key.changes.length; index++) {
    const first = firstReached(key.changes[2 * index]!, step);
    const change = lastChange(key, first);
    if (change?.step === first) return change;
  }
  return undefined;
}
