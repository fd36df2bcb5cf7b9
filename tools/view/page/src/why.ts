// The panel that explains whatever was clicked, or else the present moment.
import { type Agent, type Frame, outcomes, running } from "./agents";
import { outcomeColours } from "./colours";
import { clock, countWhile, kindOf, latest, timeAt, titleOf } from "./data";
import { type Child, button, fill, link, make, panel, watcher } from "./dom";
import { badge, decisionCard, prose } from "./reasons";
import { isSelected, results, show } from "./search";
import { onUpdate, selectDecision, selectFrame, state } from "./state";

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
    if (step.cause >= 0 && kindOf(step.cause) !== "step") return [...cards, decisionCard(step.cause, when(step.start))];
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
    if (step.cause >= 0) cards.push(decisionCard(step.cause, when(step.start)));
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
      `${when(frame.start)}${hasEnded ? ` to ${when(frame.end)}` : ""}`,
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

function nearby(agent: Agent, centre: number): HTMLElement {
  const rows: HTMLElement[] = [];
  for (let index = Math.max(centre - 4, 0); index < Math.min(centre + 5, agent.decisionCount); index++) {
    const decision = agent.decision(index);
    const parts = [
      make("time", "", when(agent.stepOfDecision(index))),
      badge(decision),
      make("span", "", ...prose(titleOf(decision))),
    ];
    rows.push(button(index === centre ? "row current" : "row", () => selectDecision(agent, index), ...parts));
  }
  return make("div", "", ...rows);
}

/** The latest decision that set the agent's course, rather than the latest that it merely heard. */
function latestTurn(agent: Agent, from: number): number {
  for (let index = from; index >= Math.max(from - 200, 0); index--) {
    const kind = kindOf(agent.decision(index));
    if (
      kind === "event"
        ? /: (interrupt|wait) /.test(titleOf(agent.decision(index)))
        : !["news", "print", "held"].includes(kind)
    )
      return index;
  }
  return from;
}

function hitList(): Child[] {
  const hits = results()?.hits;
  if (!hits) return [];
  const selected = hits.findIndex(isSelected);
  const centre = selected >= 0 ? selected : countWhile(hits.length, (index) => hits[index]!.step < state.step);
  const first = Math.max(Math.min(centre - 2, hits.length - 6), 0);
  const rows = hits.slice(first, first + 6).map((hit) => {
    const parts = [
      make("time", "", when(hit.step)),
      make("span", "badge", hit.agent.name),
      make("span", "", hit.label),
    ];
    return button(isSelected(hit) ? "row current" : "row", () => show(hit), ...parts);
  });
  const count = `${selected >= 0 ? `${selected + 1} of ` : ""}${hits.length} ${hits.length === 1 ? "match" : "matches"}`;
  return [make("div", "hits", heading(count), ...rows)];
}

export function whyPanel(): HTMLElement {
  const body = make("div", "body");
  const subject = make("span", "subject");
  const changed = watcher();
  onUpdate(() => {
    const { agent, frame } = state;
    if (!agent) return fill(body, make("p", "", "This recording has no agents."));
    const recent = latest(agent.data.decisions, 2, state.step);
    if (!changed(agent, frame, state.decision, recent, state.query)) return;
    fill(subject, agent.name);
    const shown = state.decision ?? latestTurn(agent, recent);
    const story = frame
      ? frameStory(agent, frame)
      : shown >= 0
        ? [
            decisionCard(agent.decision(shown), when(agent.stepOfDecision(shown))),
            heading("Before and after"),
            nearby(agent, state.decision ?? recent),
          ]
        : [
            make(
              "p",
              "hint",
              "Nothing has been decided yet. Click a bar or a diamond, or press ] for the next decision.",
            ),
          ];
    fill(body, ...hitList(), ...story);
    body.scrollTop = 0;
  });
  return panel("why", ["Why", subject], body);
}
