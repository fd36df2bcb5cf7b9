// Each agent's frames as a tree, laid out in rows for the flame chart.
import { type AgentData, type Place, countWhile, data, isInLibrary, lastStep, text } from "./data";

const frameKinds = ["action", "extern action", "goal", "machine", "controller", "block", "activation", "interrupt"];
const stateKind = 11;
export const outcomes = ["succeeded", "failed", "timed out", "was aborted", "still running"] as const;
export const running = 4;

export class Frame {
  /** Activations are left out: their steps stand right below the goal. */
  parent: Frame | undefined;
  children: Frame[] = [];
  row = 0;
  height = 1;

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
  get parentNumber(): number {
    return this.field(2);
  }
  get shape(): number {
    return this.field(3);
  }
  get outcome(): number {
    return this.field(4) < 0 ? running : this.field(4);
  }
  get ending(): string {
    return text(this.field(5));
  }
  get cause(): number {
    return this.field(6);
  }
  get endCause(): number {
    return this.field(7);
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
  readonly name: string;

  constructor(readonly data: AgentData) {
    this.name = data.name;
    const roots: Frame[] = [];
    const shown: (Frame | undefined)[] = [];
    for (let at = 0; at < data.frames.length; at += 8) {
      const frame = new Frame(data.frames, at);
      frame.parent = shown[frame.parentNumber];
      shown.push(frame.kind === "activation" ? frame.parent : frame);
      if (frame.kind === "activation") continue;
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

export const agents: Agent[] = data.agents.map((agent) => new Agent(agent));
