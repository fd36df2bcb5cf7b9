// The machines that an agent is running. A layer is a column of states, with its transitions as arcs beside it:
// downward ones on the right, upward ones on the left. So no arc crosses a state, however many there are.
import type { Agent, Frame } from "./agents";
import { type Layer, type Place, type Transition, data, fileOf } from "./data";
import { fill, make, panel, reveal, watcher } from "./dom";
import { onUpdate, selectFrame, state, update } from "./state";

const [boxHeight, gap, margin, leastWidth] = [22, 6, 30, 110];

function shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

function widthOf(layer: Layer): number {
  const widths = layer.states.map(({ name, layer: inner }) =>
    Math.max(name.length * 7.5 + 20, inner ? widthOf(inner) : 0),
  );
  return Math.max(leastWidth, ...widths) + 2 * margin;
}

class Diagram {
  readonly parts: SVGElement[] = [];

  constructor(
    private readonly agent: Agent,
    private readonly stack: Frame[],
  ) {}

  /** Draws the layer that `owner` holds, if it is running, and returns the y below it. */
  layer(layer: Layer, owner: Frame | undefined, left: number, top: number, width: number): number {
    const [x, inner] = [left + margin, width - 2 * margin];
    const current = owner && this.stack.find((frame) => frame.parent === owner && frame.kind === "state");
    const middles = new Map<string, number>();
    let y = top;
    const box = (name: string, look: string, place: Place, frame?: Frame, nested?: Layer | null): void => {
      const outline = shape("rect", { x, y, width: inner, rx: 6 });
      const group = shape(
        "g",
        { class: `state ${look}` },
        outline,
        shape("text", { x: x + inner / 2, y: y + 15 }, name),
      );
      const act = (): void => (frame ? selectFrame(this.agent, frame, state.step) : update({ place }));
      if (place) {
        group.tabIndex = 0;
        group.role = "button";
        group.addEventListener("click", act);
        group.addEventListener("keydown", (event) => event.key === "Enter" && act());
      }
      this.parts.push(group);
      middles.set(name, y + boxHeight / 2);
      const bottom = nested ? this.layer(nested, frame, x, y + boxHeight + 2, inner) : y + boxHeight;
      outline.setAttribute("height", String(bottom - y));
      y = bottom + gap;
    };

    if (layer.overrides[0]) box("any state", "override", layer.overrides[0].place);
    for (const { name, place, layer: nested } of layer.states) {
      const frame = current?.label === name ? current : undefined;
      box(name, frame ? "current" : "", place, frame, nested);
    }
    const exits = [...layer.overrides, ...layer.states.flatMap((each) => each.transitions)].flatMap(
      (each) => each.targets,
    );
    for (const name of ["end", "fail"]) if (exits.includes(name) && !middles.has(name)) box(name, "exit", 0);

    const entered = current && data.decisions[current.cause]?.[2];
    const arcs = (from: string, transitions: Transition[], look: string): void => {
      for (const transition of transitions) {
        for (const target of transition.targets) {
          const wasTaken = transition.place === entered && target === current?.label;
          this.arc(middles.get(from)!, middles.get(target)!, x, inner, transition, wasTaken ? "taken" : look);
        }
      }
    };
    arcs("any state", layer.overrides, "override");
    for (const { name, transitions } of layer.states) arcs(name, transitions, name === current?.label ? "open" : "");
    return y;
  }

  private arc(from: number, to: number, x: number, width: number, transition: Transition, look: string): void {
    const side = to >= from ? 1 : -1;
    const edge = side > 0 ? x + width : x;
    const bulge = side * Math.min(14 + Math.abs(to - from) / 7, margin + 4);
    const [start, end] = to === from ? [from - 6, to + 6] : [from + 4 * side, to - 4 * side];
    const curve = `M${edge} ${start}C${edge + bulge} ${start} ${edge + bulge} ${end} ${edge + side} ${end}`;
    const path = shape(
      "path",
      { class: `arc ${look}`, d: `${curve}m${5 * side} -4l${-5 * side} 4l${5 * side} 3` },
      shape("title", {}, transition.trigger),
    );
    path.addEventListener("click", () => update({ place: transition.place }));
    this.parts.push(path);
  }
}

const pathOf = (place: Place): string | undefined => data.files[fileOf(place)]?.path;

/** A machine's frame lives through reloads, so this is the machine as it was written at that step. */
function layerOf(frame: Frame, step: number): Layer | undefined {
  // A frame's label may have a module before the machine's name, or be the name of a parameter.
  const onItsLine = data.machines.filter(({ place }) => place === frame.declared);
  const first = onItsLine.find(({ name }) => frame.call.split("(")[0]!.split(".").includes(name)) ?? onItsLine[0];
  const edited = data.machines.findLast(
    ({ name, place, since }) => since <= step && name === first?.name && pathOf(place) === pathOf(first.place),
  );
  return (edited ?? first)?.layer;
}

function machineCard(agent: Agent, frame: Frame, stack: Frame[]): HTMLElement[] {
  const layer = layerOf(frame, Math.max(...stack.map(({ start }) => start)));
  if (!layer) return [];
  const diagram = new Diagram(agent, stack);
  const width = widthOf(layer);
  const height = diagram.layer(layer, frame, 0, 2, width);
  return [make("figure", "", make("figcaption", "", frame.label), shape("svg", { width, height }, ...diagram.parts))];
}

export function machinePanel(): HTMLElement {
  const body = make("div", "body");
  const subject = make("span", "subject");
  const element = panel("machine", ["Machine", subject], body);
  const [agentChanged, changed] = [watcher(), watcher()];
  onUpdate(() => {
    const { agent } = state;
    if (agentChanged(agent)) element.hidden = !agent?.frames.some((frame) => frame.kind === "machine");
    if (!agent || element.hidden) return;
    const stack = agent.stackAt(state.step).filter((frame) => frame.kind === "machine" || frame.kind === "state");
    if (!changed(agent, ...stack)) return;
    const cards = stack
      .filter((frame) => frame.kind === "machine")
      .flatMap((frame) => machineCard(agent, frame, stack));
    fill(body, ...(cards.length > 0 ? cards : [make("p", "hint", "No machine is running.")]));
    fill(subject, (subject.title = stack.flatMap(({ kind, label }) => (kind === "state" ? label : [])).join(" › ")));
    reveal(body, [...body.querySelectorAll(".current")].at(-1));
  });
  return element;
}
