// The panel that explains whatever was clicked, or else the present moment.
import { type Agent, type Frame, outcomes, running, undone } from "./agents";
import { outcomeColours } from "./colours";
import { type Key, clock, kindOf, timeAt, titleOf } from "./data";
import { type Child, button, fill, link, make, panel, watcher } from "./dom";
import { hitList } from "./hits";
import { type Change, keyKinds, lastChange, nextChange, previousChange, valueAt } from "./keys";
import { badge, decisionCard, listRow, prose } from "./reasons";
import { firstAhead, isUndone, latestCause, stepAtTime } from "./rollbacks";
import { onUpdate, seek, selectDecision, selectFrame, selectKey, state } from "./state";

/** How many neighbours a list shows on each side. */
const neighbours = 4;

const when = (step: number): string => clock(timeAt(step));
const heading = (words: string): HTMLElement => make("h4", "", words);

function frameButton(agent: Agent, frame: Frame): HTMLElement {
  return button("frame", () => selectFrame(agent, frame, state.step), frame.label);
}

function whyItStarted(agent: Agent, frame: Frame): Child[] {
  const cards: Child[] = [];
  // A plain `do` is no decision, so go up to the one that led there.
  for (let step: Frame | undefined = frame; step; step = step.parent) {
    const owner = step.parent ? frameButton(agent, step.parent) : "the agent";
    const card = step.cause >= 0 && decisionCard(step.cause, when(step.origin.start));
    if (card && !step.isPlainStep) return [...cards, card];
    cards.push(
      make(
        "p",
        "",
        `${step.label} is ${step.kind === "state" ? "the first state" : "a step"} of `,
        owner,
        " ",
        link(step.step),
      ),
    );
    cards.push(card);
  }
  return cards;
}

function frameStory(agent: Agent, frame: Frame): Child[] {
  const outcome = make("span", "outcome", outcomes[frame.outcome]);
  outcome.style.background = outcomeColours[frame.outcome]!;
  const hasEnded = frame.outcome !== running;
  return [
    make(
      "div",
      "about",
      make("span", "badge", frame.kind),
      `${when(frame.origin.start)}${hasEnded ? ` to ${when(frame.outcome === undone ? frame.lastStep : frame.end)}` : ""}`,
      link(frame.declared),
    ),
    make("h3", "", frame.label, outcome),
    frame.call !== frame.label && make("p", "values", frame.call),
    hasEnded && heading("Why it ended"),
    hasEnded && make("p", "ending", ...prose(frame.ending)),
    frame.endCause >= 0 && decisionCard(frame.endCause, when(frame.end)),
    heading("Why it started"),
    ...whyItStarted(agent, frame),
  ];
}

function keyStory(agent: Agent, key: Key): Child[] {
  const step = agent.lastSeen(state.step) ?? state.step;
  const last = lastChange(key, step);
  const changes: Change[] = [];
  for (let at = last; at && changes.length <= neighbours; at = previousChange(key, at.step)) changes.unshift(at);
  const most = changes.length + neighbours;
  for (let at = nextChange(key, step); at && changes.length < most; at = nextChange(key, at.step)) changes.push(at);
  const isTimer = key.kind === keyKinds.timer;
  const rows = changes.map((change) =>
    listRow(
      change.step,
      change === last,
      () => selectKey(agent, key, change.step),
      false,
      isTimer ? "started" : change.now,
    ),
  );
  return [
    make(
      "div",
      "about",
      make("span", "badge", "key"),
      last ? `last changed at ${when(last.step)}` : "unchanged so far",
    ),
    make("h3", "", isTimer ? key.name : `${key.name} = ${valueAt(key, step)}`),
    last && !isTimer && make("p", "values", `was ${last.was}`),
    rows.length > 0 && heading("Before and after"),
    ...rows,
  ];
}

/** The decisions around that one, without those of other takes. */
function nearby(agent: Agent, centre: number): HTMLElement[] {
  const { decisions } = agent.data;
  const indices = [centre];
  for (let count = 0; count < neighbours; count++) {
    const earlier = latestCause(decisions, state.step, indices[0]! - 1);
    const later = firstAhead(decisions, state.step, indices.at(-1)! + 1);
    if (earlier >= 0) indices.unshift(earlier);
    if (later >= 0) indices.push(later);
  }
  return indices.map((index) => {
    const [step, decision] = [agent.stepOfDecision(index), agent.decision(index)];
    return listRow(step, index === centre, () => selectDecision(agent, index), badge(decision), titleOf(decision));
  });
}

/** The latest decision that set the agent's course, rather than the latest that it merely heard. */
function latestTurn(agent: Agent, from: number): number {
  const isTurn = (decision: number): boolean =>
    kindOf(decision) === "event"
      ? /: (interrupt|wait) /.test(titleOf(decision))
      : !["news", "print", "held"].includes(kindOf(decision));
  for (let index = from, left = 200; index >= 0 && left > 0; left--) {
    if (isTurn(agent.decision(index))) return index;
    index = latestCause(agent.data.decisions, state.step, index - 1);
  }
  return from;
}

function decisionStory(agent: Agent, recent: number): Child[] {
  const shown = state.decision ?? (agent.isAlive(state.step) ? latestTurn(agent, recent) : recent);
  if (shown < 0)
    return [
      make("p", "hint", "Nothing has been decided yet. Click a bar or a diamond, or press ] for the next decision."),
    ];
  return [
    decisionCard(agent.decision(shown), when(agent.stepOfDecision(shown))),
    heading("Before and after"),
    ...nearby(agent, state.decision ?? recent),
  ];
}

/** What the chart's bars are to the pointer, these are to the keyboard. */
function runningList(agent: Agent, stack: Frame[]): Child[] {
  const rows = stack.map((frame) =>
    listRow(
      frame.origin.start,
      false,
      () => selectFrame(agent, frame, state.step),
      make("span", "badge", frame.kind),
      frame.label,
    ),
  );
  return [rows.length > 0 && heading("Running"), ...rows];
}

function absenceNotice(agent: Agent): Child {
  if (agent.isAlive(state.step)) return undefined;
  const destroyed = agent.destroyedIn(state.step);
  const spawned = agent.data.lives.find((step, index) => index % 2 === 0 && step > state.step);
  const moment = (step: number): Child => button("frame", () => seek(step), when(step));
  if (destroyed !== undefined) return make("p", "notice", `${agent.name} was destroyed at `, moment(destroyed), ".");
  if (spawned !== undefined) return make("p", "notice", `${agent.name} is not spawned until `, moment(spawned), ".");
  return make("p", "notice", `${agent.name} is not in the world.`);
}

function undoneNotice(): Child {
  if (!isUndone(state.step)) return undefined;
  const goOn = (): void => {
    const step = stepAtTime(timeAt(state.step))!;
    seek(isUndone(step) ? Infinity : step);
  };
  return make(
    "p",
    "notice",
    "The game rolled back, and this moment was undone. ",
    button("frame", goOn, "Show what happened in the end."),
  );
}

export function whyPanel(): HTMLElement {
  const body = make("div", "body");
  body.tabIndex = -1;
  const subject = make("span", "subject");
  const [changed, storyChanged] = [watcher(), watcher()];
  onUpdate(() => {
    const { agent, decision, key, step, query } = state;
    if (!agent) return fill(body, make("p", "", "This recording has no agents."));
    const frame = state.frame?.takeAt(step);
    const recent = latestCause(agent.data.decisions, step);
    const stack = agent.stackAt(step);
    const about = [agent, frame, decision, key, key && lastChange(key, step)?.step, recent, query];
    if (!changed(...about, isUndone(step), agent.isAlive(step), ...stack)) return;
    fill(subject, agent.name);
    const story = frame ? frameStory(agent, frame) : key ? keyStory(agent, key) : decisionStory(agent, recent);
    const hadFocus = body.contains(document.activeElement);
    fill(body, hitList(), undoneNotice(), absenceNotice(agent), ...story, ...runningList(agent, stack));
    if (storyChanged(...about)) body.scrollTop = 0;
    // The button that was pressed is gone, and Tab should go on from here.
    if (hadFocus) body.focus({ preventScroll: true });
  });
  return panel("why", ["Why", subject], body);
}
