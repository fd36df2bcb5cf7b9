// The flame chart's panel: scrolling, zooming, pointing and clicking.
import { type Agent, type Frame, outcomes, undone } from "./agents";
import { decisionColours, outcomeColours } from "./colours";
import { clamp, clock, timeAt, titleOf } from "./data";
import { fill, make, panel, prepare, watcher } from "./dom";
import { Painter, gutter, lanes, rowHeight, rulerHeight } from "./flame";
import { onUpdate, seek, selectDecision, selectFrame, state, update, zoom } from "./state";

interface Target {
  agent: Agent;
  frame?: Frame;
  decision?: number;
  isName?: boolean;
}

function swatch(shape: string, colour: string, name: string): HTMLElement {
  const sample = make("i", shape);
  sample.style.background = colour;
  return make("span", "", sample, name);
}

function legend(): HTMLElement {
  const kinds = ["choice", "event", "interrupt", "transition", "plan"] as const;
  return make(
    "span",
    "legend",
    ...outcomes
      .slice(0, undone)
      .map((name, number) => swatch("bar", outcomeColours[number]!, name.replace("was ", ""))),
    ...kinds.map((kind) => swatch("diamond", decisionColours[kind], kind)),
  );
}

function describe({ agent, frame, decision, isName }: Target, step: number): string | undefined {
  if (decision !== undefined) return titleOf(agent.decision(decision));
  if (!frame) return isName ? agent.name : undefined;
  const take = frame.takeAt(clamp(Math.floor(step), frame.start, frame.lastStep));
  const length = timeAt(take.outcome === undone ? take.lastStep : take.end) - timeAt(take.origin.start);
  return `${frame.label} · ${outcomes[take.outcome]} · ${clock(Math.abs(length))}`;
}

export function chartPanel(): HTMLElement {
  const canvas = make("canvas", "");
  const filler = make("div", "");
  const scroller = make("div", "scroller", canvas, filler);
  const tip = make("div", "tip");
  tip.hidden = true;
  const total = lanes.reduce((sum, lane) => sum + lane.height, rulerHeight);
  let painter: Painter | undefined;

  const agentChanged = watcher();
  onUpdate(() => {
    const room = scroller.clientHeight;
    filler.style.height = `${Math.max(total - room, 0)}px`;
    const lane = lanes.find((each) => each.agent === state.agent);
    if (agentChanged(state.agent) && lane) {
      const least = lane.top + lane.height + rulerHeight - room;
      scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, least), lane.top);
    }
    painter = new Painter(prepare(canvas), canvas.clientWidth, room);
    painter.paint(scroller.scrollTop);
  });
  scroller.addEventListener("scroll", () => update());

  function targetAt({ offsetX: x, offsetY: y }: MouseEvent): Target | undefined {
    const depth = y - rulerHeight + scroller.scrollTop;
    const agent = lanes.find((lane) => depth >= lane.top && depth < lane.top + lane.height)?.agent;
    if (!painter || !agent || y < rulerHeight) return undefined;
    if (x < gutter - 6) return { agent, isName: true };
    const isInRow = ({ top }: { top: number }): boolean => y >= top && y < top + rowHeight;
    const marks = painter.marks.filter((mark) => isInRow(mark) && Math.abs(mark.x - x) <= 6);
    const mark = marks.toSorted((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x))[0];
    const bar = painter.bars.find((each) => isInRow(each) && x >= each.left && x <= each.right);
    return { agent, decision: mark?.index, frame: bar?.frame };
  }

  let drag: { x: number; from: number; scrubs: boolean; hasMoved: boolean } | undefined;
  canvas.addEventListener("pointerdown", (event) => {
    drag = { x: event.offsetX, from: state.from, scrubs: event.offsetY < rulerHeight, hasMoved: false };
    canvas.setPointerCapture(event.pointerId);
    if (drag.scrubs && painter) seek(painter.stepAt(Math.max(event.offsetX, gutter)));
  });
  canvas.addEventListener("pointermove", (event) => {
    const target = drag ? undefined : targetAt(event);
    const words = target && painter && describe(target, painter.stepAt(event.offsetX));
    tip.hidden = !words;
    fill(tip, words);
    tip.style.transform = `translate(${Math.min(event.clientX + 12, innerWidth - tip.offsetWidth - 8)}px, ${event.clientY + 16}px)`;
    canvas.style.cursor = event.offsetY < rulerHeight ? "col-resize" : words ? "pointer" : "default";
    if (!drag || !painter) return;
    drag.hasMoved ||= Math.abs(event.offsetX - drag.x) > 3;
    if (drag.scrubs) seek(painter.stepAt(Math.max(event.offsetX, gutter)));
    else if (drag.hasMoved) update({ from: drag.from + painter.stepAt(drag.x) - painter.stepAt(event.offsetX) });
  });
  canvas.addEventListener("pointerup", (event) => {
    const target = drag && !drag.hasMoved ? targetAt(event) : undefined;
    drag = undefined;
    if (!target || !painter) return;
    const step = event.offsetX < gutter ? state.step : painter.stepAt(event.offsetX);
    if (target.decision !== undefined) selectDecision(target.agent, target.decision);
    else if (target.frame) selectFrame(target.agent, target.frame, step);
    else seek(step, target.agent);
  });
  canvas.addEventListener("pointerleave", () => (tip.hidden = true));
  canvas.addEventListener(
    "wheel",
    (event) => {
      const sideways = event.shiftKey ? event.deltaX + event.deltaY : event.deltaX;
      const zooms = event.ctrlKey || event.metaKey || (total <= scroller.clientHeight && !sideways);
      if (!painter || (!zooms && !event.shiftKey && Math.abs(event.deltaX) <= Math.abs(event.deltaY))) return;
      event.preventDefault();
      if (zooms) zoom(Math.exp(event.deltaY / 400), painter.stepAt(event.offsetX));
      else update({ from: painter.stepAt(gutter + sideways) });
    },
    { passive: false },
  );

  const element = panel("chart", ["Stacks", legend()], scroller);
  element.append(tip);
  element.style.height = `clamp(140px, ${total + 36}px, 50vh)`;
  return element;
}
