// Each agent's frames as a tree, laid out in rows for the flame chart.
import { type AgentData, type Place, countWhile, data, isInLibrary, kindOf, lastStep, latest, text } from "./data";
import { before, firstSince, isUndone } from "./rollbacks";

const frameKinds = ["action", "extern action", "goal", "machine", "controller", "block", "activation", "interrupt"];
const stateKind = 11;
export const outcomes = ["succeeded", "failed", "timed out", "was aborted", "still running", "was undone"] as const;
export const [running, undone] = [4, 5];
const frameSize = 9;

export class Frame {
  /** Activations are left out: their steps stand right below the goal. */
  parent: Frame | undefined;
  children: Frame[] = [];
  row = 0;
  height = 1;
  /** A frame that ended, and that a rollback brought back, has a bar for each take. This is the first. */
  origin: Frame = this;
  /** Of an origin: the take whose end stands. */
  lastTake: Frame = this;

  constructor(
    private readonly numbers: number[],
    private readonly at: number,
  ) {}

  private field(offset: number): number {
    return this.numbers[this.at + offset]!;
  }
  private get about(): (typeof data.shapes)[number] {
    return data.shapes[this.shape]!;
  }
  get start(): number {
    return this.field(0);
  }
  /** The first step after which it is not running. */
  get end(): number {
    return this.field(1) < 0 ? lastStep + 1 : this.field(1);
  }
  /** The last step in which it is running, or its only one. */
  get lastStep(): number {
    return Math.max(this.end - 1, this.start);
  }
  get parentNumber(): number {
    return this.field(2);
  }
  get shape(): number {
    return this.field(3);
  }
  get outcome(): number {
    return this.field(4) < 0 ? running : this.field(4);
  }
  get endingString(): number {
    return this.field(5);
  }
  get ending(): string {
    return text(this.endingString);
  }
  get cause(): number {
    return this.field(6);
  }
  get endCause(): number {
    return this.field(7);
  }
  get originNumber(): number {
    return this.field(8);
  }
  /** No decision started it, but its cause lists the conditions that its parent tested on the way. */
  get isPlainStep(): boolean {
    return this.cause >= 0 && kindOf(this.cause) === "step";
  }
  /** The take that tells how it ended, as seen from that step. */
  takeAt(step: number): Frame {
    return isUndone(step) ? this : this.origin.lastTake;
  }
  get kind(): string {
    return this.about[0] === stateKind ? "state" : (frameKinds[this.about[0]] ?? "");
  }
  get label(): string {
    return text(this.about[1]);
  }
  get call(): string {
    return text(this.about[2]);
  }
  get declared(): Place {
    return this.about[3];
  }
  get step(): Place {
    return this.about[4];
  }
  get isLibraryDetail(): boolean {
    return this.about[5] === 1 && isInLibrary(this.declared);
  }
}

/** Gives side-by-side frames rows of their own, counted from their parent's. Returns how many rows they take. */
function pack(frames: Frame[]): number {
  const busyUntil: number[] = [];
  for (const frame of frames) {
    let row = 0;
    for (let probe = 0; probe < row + frame.height; probe++) {
      if ((busyUntil[probe] ?? 0) > frame.start) row = probe + 1;
    }
    frame.row = row;
    for (let taken = row; taken < row + frame.height; taken++) busyUntil[taken] = frame.end;
  }
  return busyUntil.length;
}

export class Agent {
  readonly frames: Frame[] = [];
  /** Each is in order of time, and its frames do not overlap. */
  readonly rows: Frame[][] = [];

  constructor(
    readonly data: AgentData,
    readonly name: string,
  ) {
    const roots: Frame[] = [];
    const shown: (Frame | undefined)[] = [];
    for (let at = 0; at < data.frames.length; at += frameSize) {
      const frame = new Frame(data.frames, at);
      frame.parent = shown[frame.parentNumber];
      shown.push(frame.kind === "activation" ? frame.parent : frame);
      if (frame.kind === "activation") continue;
      frame.origin = shown[frame.originNumber]!;
      if (frame.outcome !== undone && !isUndone(frame.end)) frame.origin.lastTake = frame;
      this.frames.push(frame);
      (frame.parent?.children ?? roots).push(frame);
    }
    for (const frame of this.frames.toReversed()) frame.height = 1 + pack(frame.children);
    for (let count = pack(roots); count > 0; count--) this.rows.push([]);
    for (const frame of this.frames) {
      if (frame.parent) frame.row += frame.parent.row + 1;
      this.rows[frame.row]!.push(frame);
    }
  }

  /** What is running after that step, from the top row down. */
  stackAt(step: number): Frame[] {
    return this.rows.flatMap((row) => {
      const frame = row[countWhile(row.length, (index) => row[index]!.start <= step) - 1];
      return frame && frame.end > step ? [frame] : [];
    });
  }

  isAlive(step: number): boolean {
    return step < (this.data.lives[2 * latest(this.data.lives, 2, step) + 1] ?? -1);
  }

  /** If it is gone: the step that destroyed it. There is none if it has not been spawned, or that was undone. */
  destroyedIn(step: number): number | undefined {
    for (let at = step, life; !this.isAlive(at) && (life = latest(this.data.lives, 2, at)) >= 0;) {
      const first = firstSince(this.data.lives[2 * life + 1]!, at);
      at = before(first);
      if (this.isAlive(at)) return first;
    }
    return undefined;
  }

  /** Among the step and those that led to it, the latest in which it was alive. */
  lastSeen(step: number): number | undefined {
    const destroyed = this.destroyedIn(step);
    return this.isAlive(step) ? step : destroyed === undefined ? undefined : before(destroyed);
  }

  get decisionCount(): number {
    return this.data.decisions.length / 2;
  }
  stepOfDecision(index: number): number {
    return this.data.decisions[2 * index]!;
  }
  decision(index: number): number {
    return this.data.decisions[2 * index + 1]!;
  }
}

// An agent may get the name of one that has gone, and the address needs to tell them apart.
const namesakes = new Map<string, number>();
export const agents: Agent[] = data.agents.map((agent) => {
  const count = (namesakes.get(agent.name) ?? 0) + 1;
  namesakes.set(agent.name, count);
  return new Agent(agent, count > 1 ? `${agent.name} (${count})` : agent.name);
});
