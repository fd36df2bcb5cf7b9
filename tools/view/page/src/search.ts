// Finds frames, decisions and changes of keys. A hit holds every word of the query, in its own text or its agent's name.
import { type Agent, type Frame, agents, outcomes } from "./agents";
import { type Key, countWhile, data, decisionKinds, text, timeAt } from "./data";
import { keyKinds, lastChange } from "./keys";
import { Query } from "./query";
import { followsRollback } from "./rollbacks";
import { selectDecision, selectFrame, selectKey, state } from "./state";

export interface Hit {
  agent: Agent;
  step: number;
  label: string;
  /** The ending or the reason that has the words which the label lacks. */
  detail?: string;
  frame?: Frame;
  decision?: number;
  key?: Key;
}

export interface Found {
  hits: Hit[];
  frames: Set<Frame>;
  decisions: Set<number>;
}

/** A key's changes that follow each other within so many milliseconds are one hit. */
const burst = 250;

class Finder {
  readonly hits: Hit[] = [];

  constructor(private readonly query: Query) {}

  search(agent: Agent): void {
    const named = this.query.mask(agent.name);
    this.frames(agent, named);
    this.decisions(agent, named);
    for (const key of agent.data.keys) if (key.kind !== keyKinds.timer) this.changes(agent, named, key);
  }

  /** The first of the reasons that has all the words which `known` lacks. */
  private reasonAmong(reasons: number[], known: number): string | undefined {
    for (const number of reasons) {
      const [, words, detail] = data.reasons[number]!;
      if (this.query.isMet(known | this.query.maskAt(words) | this.query.maskAt(detail)))
        return [text(words), text(detail)].filter(Boolean).join(" · ");
    }
    return undefined;
  }

  private frames(agent: Agent, named: number): void {
    const { query } = this;
    const outcomeMasks = outcomes.map((outcome) => query.mask(outcome));
    const notesOf = (decision: number): number[] => data.decisions[decision]?.[3] ?? [];
    for (const frame of agent.frames) {
      const own = named | query.maskAt(data.shapes[frame.shape]![1]) | outcomeMasks[frame.outcome]!;
      const hit = { agent, frame, step: frame.start, label: frame.label };
      if (query.isMet(own)) {
        this.hits.push(hit);
        continue;
      }
      const ended = own | query.maskAt(frame.endingString);
      const ending = query.isMet(ended) ? frame.ending : this.reasonAmong(notesOf(frame.endCause), ended);
      // Any other cause is among the agent's decisions, and is found there.
      const start = frame.isPlainStep ? this.reasonAmong(notesOf(frame.cause), own) : undefined;
      if (ending) this.hits.push({ ...hit, step: frame.lastStep, detail: ending });
      else if (start) this.hits.push({ ...hit, detail: start });
    }
  }

  /** An option's reasons go with its own name alone, so that `slam cooling` is not found where Leap was cooling. */
  private optionAmong(options: number[], named: number): string | undefined {
    for (const number of options) {
      const [words, , , , reasons] = data.options[number]!;
      const known = named | this.query.maskAt(words);
      const reason = !this.query.isMet(known) && this.reasonAmong(reasons, known);
      if (reason) return `${text(words)}: ${reason}`;
    }
    return undefined;
  }

  private decisions(agent: Agent, named: number): void {
    const kindMasks = decisionKinds.map((kind) => this.query.mask(kind));
    for (let decision = 0; decision < agent.decisionCount; decision++) {
      const [kind, title, , notes, options] = data.decisions[agent.decision(decision)]!;
      const own = named | kindMasks[kind]! | this.query.maskAt(title);
      const isMet = this.query.isMet(own);
      const detail = isMet ? undefined : (this.optionAmong(options, named) ?? this.reasonAmong(notes, own));
      if (isMet || detail)
        this.hits.push({ agent, decision, step: agent.stepOfDecision(decision), label: text(title), detail });
    }
  }

  private changes(agent: Agent, named: number, key: Key): void {
    if (this.query.isMet(named)) return;
    const own = named | this.query.mask(key.name);
    let latestMatch = -Infinity;
    for (let at = 0; at < key.changes.length; at += 2) {
      const [step, value] = [key.changes[at]!, key.changes[at + 1]!];
      if (!this.query.isMet(own | this.query.maskAt(value))) continue;
      if (at > 0 && followsRollback(step) && lastChange(key, step)?.step !== step) continue;
      if (Math.abs(timeAt(step) - latestMatch) > burst)
        this.hits.push({ agent, key, step, label: `${key.name} = ${text(value)}` });
      latestMatch = timeAt(step);
    }
  }
}

function find(words: string): Found {
  const finder = new Finder(new Query(words));
  for (const agent of agents) finder.search(agent);
  const hits = finder.hits.toSorted((a, b) => a.step - b.step);
  return {
    hits,
    frames: new Set(hits.flatMap(({ frame }) => frame ?? [])),
    decisions: new Set(hits.flatMap(({ agent, decision }) => (decision === undefined ? [] : agent.decision(decision)))),
  };
}

let cached: { query: string; found: Found } | undefined;

/** Undefined while nothing is being looked for. */
export function results(): Found | undefined {
  const query = state.query.trim();
  if (!query) return undefined;
  if (cached?.query !== query) cached = { query, found: find(query) };
  return cached.found;
}

export function isSelected({ agent, frame, decision, key, step }: Hit): boolean {
  const isSame = agent === state.agent && frame === state.frame && decision === state.decision && key === state.key;
  return isSame && (!key || step === state.step);
}

export function show({ agent, frame, decision, key, step }: Hit): void {
  if (frame) selectFrame(agent, frame, step);
  else if (key) selectKey(agent, key, step);
  else selectDecision(agent, decision!);
}

/** The number of the first hit that is not before the present step. */
export const firstHitAhead = (hits: Hit[]): number => countWhile(hits.length, (at) => hits[at]!.step < state.step);

export function showNext(direction: 1 | -1): void {
  const hits = results()?.hits ?? [];
  const current = hits.findIndex(isSelected);
  const next = current >= 0 ? current + direction : firstHitAhead(hits) + Math.min(direction, 0);
  const hit = hits.at(next % hits.length);
  if (hit) show(hit);
}
