// Finds frames and decisions by their words.
import { type Agent, type Frame, agents, outcomes } from "./agents";
import { data, text, titleOf } from "./data";
import { selectDecision, selectFrame, state } from "./state";

export interface Hit {
  agent: Agent;
  step: number;
  label: string;
  frame?: Frame;
  decision?: number;
}

export interface Found {
  hits: Hit[];
  frames: Set<Frame>;
  decisions: Set<number>;
}

let cached: { query: string; found: Found } | undefined;

/** A hit holds every word of the query, in its own text, its agent's name or its outcome. */
function find(query: string): Found {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean).slice(0, 30);
  const all = 2 ** words.length - 1;
  const maskOf = (whole: string): number => {
    const lower = whole.toLowerCase();
    return words.reduce((mask, word, index) => (lower.includes(word) ? mask | (1 << index) : mask), 0);
  };
  const shapeMasks = data.shapes.map((shape) => maskOf(text(shape[1])));
  const outcomeMasks = outcomes.map(maskOf);
  const titleMasks = new Map<number, number>();
  const found: Found = { hits: [], frames: new Set(), decisions: new Set() };
  for (const agent of agents) {
    const named = maskOf(agent.name);
    for (const frame of agent.frames) {
      if ((named | shapeMasks[frame.shape]! | outcomeMasks[frame.outcome]!) !== all) continue;
      found.frames.add(frame);
      found.hits.push({ agent, step: frame.start, label: frame.label, frame });
    }
    for (let index = 0; index < agent.decisionCount; index++) {
      const decision = agent.decision(index);
      const title = data.decisions[decision]![1];
      if (!titleMasks.has(title)) titleMasks.set(title, maskOf(text(title)));
      if ((named | titleMasks.get(title)!) !== all) continue;
      found.decisions.add(decision);
      found.hits.push({ agent, step: agent.stepOfDecision(index), label: titleOf(decision), decision: index });
    }
  }
  found.hits.sort((a, b) => a.step - b.step);
  return found;
}

/** Undefined while nothing is being looked for. */
export function results(): Found | undefined {
  const query = state.query.trim();
  if (!query) return undefined;
  if (cached?.query !== query) cached = { query, found: find(query) };
  return cached.found;
}

export function isSelected(hit: Hit): boolean {
  return hit.agent === state.agent && hit.frame === state.frame && hit.decision === state.decision;
}

export function show(hit: Hit): void {
  if (hit.frame) selectFrame(hit.agent, hit.frame);
  else selectDecision(hit.agent, hit.decision!);
}

export function showNext(direction: 1 | -1): void {
  const hits = results()?.hits ?? [];
  const current = hits.findIndex(isSelected);
  const ahead = hits.findIndex((hit) => hit.step >= state.step);
  const next = current >= 0 ? current + direction : Math.max(ahead, 0) + Math.min(direction, 0);
  const hit = hits.at(next % hits.length);
  if (hit) show(hit);
}
