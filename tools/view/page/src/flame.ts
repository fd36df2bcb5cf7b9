// Paints the flame chart. The work of a picture is bounded by its pixels, however long the recording is.
import { type Agent, type Frame, agents } from "./agents";
import * as colours from "./colours";
import { clamp, clock, countWhile, data, kindOf, lastStep, timeAt } from "./data";
import { undoneAfter } from "./rollbacks";
import { results } from "./search";
import { state } from "./state";

export const gutter = 116;
export const rulerHeight = 24;
export const rowHeight = 18;
const lanePadding = 8;
const letterWidth = 6.4;
const modules = /^(?:[\p{L}\p{N}_]+\.)+/u;

/** The milliseconds that the clock usually gains in a step: a median over runs of so many, which its jumps do not sway. */
function usualGain(run: number): number {
  const gains = data.times.slice(run).map((time, step) => (time - timeAt(step)) / run);
  return Math.max(Float64Array.from(gains).toSorted()[gains.length >> 1] ?? 0, 0);
}
const usualTick = usualGain(1) || 1;
/** It is less than a tick in a game that rolls back all the time. */
const pace = usualGain(60) || usualTick;

/** An agent's strip: a row of decisions, and its frames below. */
export interface Lane {
  agent: Agent;
  top: number;
  height: number;
}

export const lanes: Lane[] = [];
for (const agent of agents) {
  const above = lanes.at(-1);
  lanes.push({
    agent,
    top: above ? above.top + above.height : 0,
    height: (agent.rows.length + 1) * rowHeight + lanePadding,
  });
}

export class Painter {
  private readonly scale: number;
  private readonly found = results();
  /** What was drawn, for the pointer to find. */
  readonly bars: { agent: Agent; frame: Frame; left: number; right: number; top: number }[] = [];
  readonly marks: { agent: Agent; index: number; x: number; top: number }[] = [];

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly width: number,
    private readonly height: number,
  ) {
    this.scale = (width - gutter) / state.span;
  }

  xOf(step: number): number {
    return gutter + (step - state.from) * this.scale;
  }
  stepAt(x: number): number {
    return state.from + (x - gutter) / this.scale;
  }

  paint(scroll: number): void {
    this.context.font = colours.font;
    for (const lane of lanes) {
      const top = rulerHeight + lane.top - scroll;
      if (top < this.height && top + lane.height > rulerHeight) this.lane(lane, top);
    }
    this.undone();
    this.ruler();
    const x = this.xOf(state.step + 0.5);
    if (x >= gutter) this.box(colours.accent, x - 0.75, 0, 1.5, this.height);
  }

  private box(colour: string, x: number, y: number, width: number, height: number): void {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, width, height);
  }

  private write(words: string, colour: string, x: number, y: number, room: number): void {
    const letters = Math.floor(room / letterWidth);
    if (letters < 3) return;
    this.context.fillStyle = colour;
    this.context.fillText(words.length > letters ? `${words.slice(0, letters - 1)}…` : words, x, y, room);
  }

  private lane({ agent, height }: Lane, top: number): void {
    const isCurrent = agent === state.agent;
    if (isCurrent) this.box("#1d2330", 0, top, this.width, height);
    this.absences(agent, top, height);
    agent.rows.forEach((row, number) => this.row(agent, row, top + (number + 1) * rowHeight + 2));
    this.decisions(agent, top + 2);
    this.box(isCurrent ? "#232a3a" : colours.ground, 0, top, gutter - 6, height);
    if (isCurrent) this.box(colours.accent, 0, top, 3, height);
    this.box(colours.rule, 0, top + height - 1, this.width, 1);
    const y = Math.min(Math.max(top, rulerHeight) + 14, top + height - 28);
    const isAlive = agent.isAlive(state.step);
    const absence = agent.destroyedIn(state.step) === undefined ? "not spawned" : "destroyed";
    const remark = isAlive ? agent.data.type : absence;
    this.write(agent.name, isAlive ? colours.ink : colours.faint, 12, y, gutter - 20);
    if (remark !== agent.name) this.write(remark, colours.faint, 12, y + 16, gutter - 20);
  }

  /** Darkens the lane wherever the agent is not in the world. */
  private absences({ data: { lives } }: Agent, top: number, height: number): void {
    const edges = [0, ...lives, lastStep + 1];
    for (let at = 0; at < edges.length; at += 2) {
      const [left, right] = [Math.max(this.xOf(edges[at]!), gutter), Math.min(this.xOf(edges[at + 1]!), this.width)];
      if (right > left) this.box("#0e1117", left, top, right - left, height);
    }
  }

  /** Veils what a rollback undid. A game may roll back in every frame, so each pixel is veiled once at most. */
  private undone(): void {
    for (let x = gutter, stretch; (stretch = undoneAfter(this.stepAt(x))) && x < this.width;) {
      const left = Math.max(this.xOf(stretch.start), x);
      x = Math.min(Math.max(this.xOf(stretch.end), left + 1), this.width);
      if (x <= left) return;
      this.box("#161a2380", left, rulerHeight, x - left, this.height);
      this.box(colours.faint, left, rulerHeight, x - left, 2);
      if (x - left > 60) this.write("undone", colours.ink, (left + x) / 2 - 22, rulerHeight + 11, 60);
      // Rounding must not bring the same stretch round again.
      x += 0.01;
    }
  }

  private row(agent: Agent, row: Frame[], top: number): void {
    if (top > this.height || top + rowHeight < rulerHeight) return;
    let index = countWhile(row.length, (at) => row[at]!.end < state.from);
    for (let frame = row[index]; frame && frame.start <= state.from + state.span; frame = row[index]) {
      const left = Math.max(this.xOf(frame.start), gutter);
      const right = Math.max(Math.min(this.xOf(frame.end), this.width), left + 2);
      const shift = Math.max(
        Math.min((this.bars.at(-1)?.top === top ? this.bars.at(-1)!.right : 0) - left, right - left - 2),
        0,
      );
      this.bar(agent, frame, left + shift, right, top);
      // Pass over the frames that would fall within the pixels just painted.
      const covered = this.stepAt(right);
      index = Math.max(
        index + 1,
        countWhile(row.length, (at) => row[at]!.end < covered),
      );
    }
  }

  private bar(agent: Agent, frame: Frame, left: number, right: number, top: number): void {
    const context = this.context;
    const isDimmed = this.found !== undefined && !this.found.frames.has(frame);
    context.globalAlpha = isDimmed ? 0.22 : frame.isLibraryDetail ? 0.55 : 1;
    // If its end was undone, the part before the rollback has the colour of the end that stood.
    const [take, edge] = [frame.takeAt(frame.start), right - (right - left > 3 ? 1 : 0)];
    const split = take === frame ? left : clamp(this.xOf(undoneAfter(frame.start)?.start ?? frame.end), left, edge);
    if (split > left) this.box(colours.outcomeColours[take.outcome]!, left, top, split - left, rowHeight - 1);
    this.box(colours.outcomeColours[frame.outcome]!, split, top, edge - split, rowHeight - 1);
    context.globalAlpha = isDimmed ? 0.4 : frame.isLibraryDetail ? 0.75 : 1;
    const room = right - left - 8;
    // Where there is no room for all of "soldiers.Cuts", the module says the least.
    const fits = frame.label.length * letterWidth <= room;
    if (room > 20)
      this.write(fits ? frame.label : frame.label.replace(modules, ""), "#fff", left + 5, top + rowHeight / 2, room);
    context.globalAlpha = 1;
    if (frame === state.frame) {
      context.strokeStyle = "#fff";
      context.lineWidth = 1.5;
      context.strokeRect(left, top, right - left - 1, rowHeight - 1);
    }
    this.bars.push({ agent, frame, left, right, top });
  }

  /** Where decisions crowd, each few pixels show the one that matters most. */
  private decisions(agent: Agent, top: number): void {
    const after = (step: number): number => countWhile(agent.decisionCount, (at) => agent.stepOfDecision(at) < step);
    for (let index = after(state.from); index < agent.decisionCount;) {
      const x = this.xOf(agent.stepOfDecision(index));
      if (x > this.width) break;
      const next = Math.max(index + 1, after(this.stepAt(x + 5)));
      let best = index;
      for (let other = index + 1; other < Math.min(next, index + 16); other++) {
        if (this.importance(agent, other) > this.importance(agent, best)) best = other;
      }
      this.mark(agent, best, this.xOf(agent.stepOfDecision(best)), top);
      index = next;
    }
  }

  private importance(agent: Agent, index: number): number {
    if (agent === state.agent && index === state.decision) return 9;
    if (this.found?.decisions.has(agent.decision(index))) return 8;
    const kind = kindOf(agent.decision(index));
    return kind === "fault" ? 4 : ["choice", "transition", "interrupt"].includes(kind) ? 3 : kind === "news" ? 1 : 2;
  }

  private mark(agent: Agent, index: number, x: number, top: number): void {
    const context = this.context;
    const importance = this.importance(agent, index);
    const size = importance === 9 ? 7 : importance >= 3 ? 5 : 3;
    const y = top + rowHeight / 2;
    context.globalAlpha = this.found && importance < 8 ? 0.25 : 1;
    context.fillStyle = importance === 9 ? "#fff" : colours.decisionColours[kindOf(agent.decision(index))];
    context.beginPath();
    context.moveTo(x, y - size);
    context.lineTo(x + size, y);
    context.lineTo(x, y + size);
    context.lineTo(x - size, y);
    context.fill();
    context.globalAlpha = 1;
    this.marks.push({ agent, index, x, top });
  }

  private ruler(): void {
    this.box(colours.ground, 0, 0, this.width, rulerHeight);
    this.box(colours.rule, 0, rulerHeight - 1, this.width, 1);
    const first = Math.floor(state.from);
    const last = Math.min(Math.ceil(state.from + state.span), lastStep);
    // The ends of the chart say nothing of how much time lies between them, if the game rolled back there.
    const least = (pace * 70) / this.scale;
    const period =
      [20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 3e4, 6e4, 12e4, 3e5, 6e5].find((each) => each >= least) ?? 36e5;
    const stride = Math.max(1, Math.floor(1 / this.scale));
    let free = gutter;
    for (let step = first; step <= last; step += stride) {
      const beat = Math.floor(timeAt(step) / period);
      const x = this.xOf(step);
      // A beat is marked where the clock passes it, and not where the clock jumped to some time after it.
      const isOnBeat = timeAt(step) - beat * period <= 2 * stride * usualTick;
      if (x < free || !isOnBeat || (step > 0 && beat === Math.floor(timeAt(step - stride) / period))) continue;
      this.box(colours.faint, x, rulerHeight - 7, 1, 6);
      this.write(clock(beat * period, period < 100 ? 2 : period < 1000 ? 1 : 0), colours.faint, x + 4, 11, 64);
      free = x + 50;
    }
  }
}
