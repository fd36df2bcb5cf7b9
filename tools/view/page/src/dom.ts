// Makes elements. A string only ever becomes a text node, so nothing from a script can turn into markup.
import { type Place, lineOf, placeText } from "./data";
import { update } from "./state";

export type Child = Node | string | false | undefined;

const present = (children: Child[]): (Node | string)[] =>
  children.filter((child) => child !== false && child !== undefined);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...present(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...present(children));
}

export function button(className: string, act: () => void, ...children: Child[]): HTMLButtonElement {
  const element = make("button", className, ...children);
  element.addEventListener("click", act);
  return element;
}

export function link(place: Place): Child {
  return lineOf(place) > 0 && button("place", () => update({ place }), placeText(place));
}

export function panel(id: string, heading: Child[], body: HTMLElement): HTMLElement {
  const element = make("section", "panel", make("h2", "", ...heading), body);
  element.id = id;
  return element;
}

/** Gives a function that tells whether its arguments differ from those of its last call. */
export function watcher(): (...values: unknown[]) => boolean {
  let last: unknown[] | undefined;
  return (...values) => {
    const differs = !last || values.length !== last.length || values.some((value, index) => value !== last![index]);
    last = values;
    return differs;
  };
}

/** Sizes a canvas to its box, clears it, and gives a context that counts in CSS pixels. */
export function prepare(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const scale = window.devicePixelRatio;
  const [width, height] = [Math.round(canvas.clientWidth * scale), Math.round(canvas.clientHeight * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d")!;
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  context.textBaseline = "middle";
  return context;
}
