// Makes elements. A string only ever becomes a text node, so nothing from a script can turn into markup.
import { type Place, fileOf, lineOf } from "./data";
import { fileTitle, placeText } from "./files";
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

export function button(className: string, act: (event: MouseEvent) => void, ...children: Child[]): HTMLButtonElement {
  const element = make("button", className, ...children);
  element.addEventListener("click", act);
  return element;
}

export function link(place: Place): Child {
  if (lineOf(place) === 0) return undefined;
  const element = button("place", () => update({ place }), placeText(place));
  element.title = fileTitle(fileOf(place));
  return element;
}

/** Scrolls a panel's body until the part is in sight. Unlike `scrollIntoView`, it never moves the page. */
export function reveal(body: HTMLElement, part: Element | null | undefined): void {
  if (!part) return;
  const [outer, inner] = [body.getBoundingClientRect(), part.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.top + body.clientHeight)
    body.scrollTop += inner.top - outer.top - Math.max((body.clientHeight - inner.height) / 2, 0);
  if (inner.left < outer.left || inner.right > outer.left + body.clientWidth)
    body.scrollLeft += inner.left - outer.left - Math.max((body.clientWidth - inner.width) / 2, 0);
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
