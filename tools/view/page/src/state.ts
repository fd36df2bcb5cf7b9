// What the viewer is looking at. Every change goes through `update`, and the panels draw in the next animation frame.
import { type Agent, type Frame, agents } from "./agents";
import { type Key, type Place, clamp, lastStep } from "./data";

export interface State {
  step: number;
  agent: Agent | undefined;
  /** What was clicked. With none of the three, the panels follow the time. */
  frame: Frame | undefined;
  decision: number | undefined;
  key: Key | undefined;
  /** A line that was asked for. */
  place: Place | undefined;
  /** The steps that the chart shows. */
  from: number;
  span: number;
  playing: boolean;
  speed: number;
  query: string;
}

const whole = lastStep + 1;
/** A fight of up to a minute is shown whole. */
export const firstSpan = whole <= 3600 ? whole : 1800;

export const state: State = {
  step: 0,
  agent: agents[0],
  frame: undefined,
  decision: undefined,
  key: undefined,
  place: undefined,
  from: 0,
  span: firstSpan,
  playing: false,
  speed: 1,
  query: "",
};

const panels: (() => void)[] = [];
let isDue = false;

export function onUpdate(draw: () => void): void {
  panels.push(draw);
}

export function update(change: Partial<State> = {}): void {
  Object.assign(state, change);
  state.step = clamp(Math.floor(state.step), 0, lastStep);
  state.span = clamp(state.span, Math.min(12, whole), whole);
  const isOutOfSight = state.step < state.from || state.step + 0.5 > state.from + state.span;
  if (change.step !== undefined && isOutOfSight) state.from = state.step - state.span * (state.playing ? 0.1 : 0.5);
  state.from = clamp(state.from, 0, whole - state.span);
  if (isDue) return;
  isDue = true;
  requestAnimationFrame(() => {
    isDue = false;
    for (const draw of panels) draw();
  });
}

const nothing = { frame: undefined, decision: undefined, key: undefined, place: undefined };

export function seek(step: number, agent = state.agent): void {
  update({ ...nothing, step, agent });
}

export function selectFrame(agent: Agent, frame: Frame, step = frame.start): void {
  update({
    ...nothing,
    agent,
    frame,
    step: clamp(step, frame.start, frame.lastStep),
    playing: false,
  });
}

export function selectDecision(agent: Agent, decision: number): void {
  update({ ...nothing, agent, decision, step: agent.stepOfDecision(decision), playing: false });
}

export function selectKey(agent: Agent, key: Key, step: number): void {
  update({ ...nothing, agent, key, step, playing: false });
}

export function zoom(factor: number, around = state.step): void {
  const span = clamp(state.span * factor, Math.min(12, whole), whole);
  update({ span, from: around - ((around - state.from) * span) / state.span });
}
