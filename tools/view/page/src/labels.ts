// Finds each of the arena's names a place where it covers nothing.
import { clamp } from "./data";

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

const overlap = (a: Box, b: Box): boolean =>
  a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;

/** Below, above, beside, and then at the corners. */
const sides = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
] as const;
const gaps = [1, 14];

export class Labels {
  /** `taken` holds the figures, and gains each label that is placed. */
  constructor(
    private readonly room: Box,
    private readonly taken: Box[],
  ) {}

  /** The nearest free box of that size. If there is none, only a label that is needed gets a place. */
  place(figure: Box, width: number, height: number, isNeeded: boolean): Box | undefined {
    const { room } = this;
    const boxes = gaps.flatMap((gap) =>
      sides.map(([across, down]) => {
        const left = figure.left + (figure.width - width) / 2 + across * ((figure.width + width) / 2 + gap);
        const top = figure.top + (figure.height - height) / 2 + down * ((figure.height + height) / 2 + gap);
        return {
          left: clamp(left, room.left, room.left + room.width - width),
          top: clamp(top, room.top, room.top + room.height - height),
          width,
          height,
        };
      }),
    );
    const box = boxes.find((each) => !this.taken.some((other) => overlap(each, other))) ?? (isNeeded && boxes[0]);
    if (box) this.taken.push(box);
    return box || undefined;
  }
}
