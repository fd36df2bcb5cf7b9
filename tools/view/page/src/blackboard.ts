// An agent's keys, with when each last changed.
import type { Agent } from "./agents";
import { type Key, clock, timeAt } from "./data";
import { button, fill, make, panel, reveal, watcher } from "./dom";
import { keyKinds, lastChange, nextChange, previousChange, valueAt } from "./keys";
import { onUpdate, selectKey, state } from "./state";

/** In the order of `keyKinds`, and then those of any kind that keep one value. */
const groups = ["Blackboard", "Shared", "Senses", "Last started", "World senses", "Never changed"];
const constant = 5;
const markedFor = 600;
/** An old value is shown beside the new one only if both are short, so that rows keep their height during play. */
const mostLetters = 11;

function keyRow(agent: Agent, key: Key): { row: HTMLElement; draw: (step: number) => void } {
  const [value, time] = [make("span", "value"), make("time", "")];
  const goToChange = (event: MouseEvent): void => {
    const change =
      event.target === time
        ? lastChange(key, state.step)
        : (event.shiftKey ? previousChange : nextChange)(key, state.step);
    selectKey(agent, key, change?.step ?? state.step);
  };
  const row = button("key", goToChange, make("span", "pair", make("span", "name", key.name), value), time);
  const thinned = key.stride > 1 ? ` It changes so often that the page keeps one value in ${key.stride} ticks.` : "";
  const changed = watcher();

  const draw = (step: number): void => {
    const isTimer = key.kind === keyKinds.timer;
    const change = lastChange(key, step);
    const isFresh = step === state.step && change !== undefined && timeAt(step) - timeAt(change.step) < markedFor;
    let now = valueAt(key, step);
    // A timer's value is on the agent's own clock, which the game may have slowed, so the time of the change is better.
    const start = change ? timeAt(change.step) : Number(now);
    if (isTimer) now = now ? `${clock(Math.max(timeAt(step) - start, 0), 1)} ago` : "never";
    if (!changed(now, isFresh, change?.step, key === state.key)) return;
    const when = change && clock(timeAt(change.step));
    const was = isTimer ? undefined : change?.was;
    const history = when ? `It last changed at ${when}${was ? `, from ${was}` : ""}.` : "It has not changed so far.";
    row.title = `${history}\nClick for its next change, or with Shift for the one before.${thinned}`;
    row.classList.toggle("changed", isFresh);
    row.classList.toggle("selected", key === state.key);
    fill(value, now, isFresh && was !== undefined && (now + was).length <= mostLetters && make("del", "", was));
    fill(time, when);
  };
  return { row, draw };
}

/** The arrows go from key to key, and Tab stops only at the latest, so that a long list is quick to pass. */
function moveAmongRows(list: HTMLElement): void {
  const rows = (): HTMLElement[] => [
    ...list.querySelectorAll<HTMLElement>(":scope > button, summary, details[open] button"),
  ];
  list.addEventListener("focusin", (event) => {
    for (const row of rows()) row.tabIndex = row === event.target ? 0 : -1;
  });
  list.addEventListener("keydown", (event) => {
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    rows()[rows().indexOf(event.target as HTMLElement) + direction]?.focus();
  });
}

export function focusKeys(): void {
  document.querySelector<HTMLElement>("#keys .body [tabindex='0']")?.focus();
}

export function blackboardPanel(): HTMLElement {
  const body = make("div", "body");
  const library = make("details", "");
  const subject = make("span", "subject");
  const [agentChanged, keyChanged] = [watcher(), watcher()];
  let rows: ReturnType<typeof keyRow>[] = [];
  moveAmongRows(body);

  function list(agent: Agent, lastSeen: number | undefined, isAlive: boolean): void {
    // Its team and the world go on without it, so what it last saw of them would mislead.
    const isShown = ({ kind }: Key): boolean => isAlive || (kind !== keyKinds.shared && kind !== keyKinds.worldSense);
    const keys = lastSeen === undefined ? [] : agent.data.keys.filter(isShown);
    const groupOf = (key: Key): number => (key.changes.length > 2 || key.kind === keyKinds.timer ? key.kind : constant);
    rows = [];
    const parts = groups.flatMap((name, group) => {
      const own = keys.filter((key) => !key.internal && groupOf(key) === group).map((key) => keyRow(agent, key));
      rows.push(...own);
      const heading = make("div", "group", name, group !== constant && make("span", "", "changed at"));
      return own.length === 0 ? [] : [heading, ...own.map(({ row }) => row)];
    });
    const internal = keys.filter((key) => key.internal).map((key) => keyRow(agent, key));
    rows.push(...internal);
    const summary = make("summary", "group", `Inside the library (${internal.length})`);
    fill(library, summary, ...internal.map(({ row }) => row));
    fill(body, ...parts, internal.length > 0 && library);
    body
      .querySelectorAll<HTMLElement>("button, summary")
      .forEach((row, index) => (row.tabIndex = index === 0 ? 0 : -1));
    body.classList.toggle("absent", !isAlive);
    fill(subject, isAlive ? undefined : lastSeen === undefined ? "not spawned yet" : "as they were when destroyed");
  }

  onUpdate(() => {
    const { agent, step, key } = state;
    if (!agent) return;
    const lastSeen = agent.lastSeen(step);
    const isAlive = lastSeen === step;
    if (agentChanged(agent, isAlive, lastSeen === undefined)) list(agent, lastSeen, isAlive);
    for (const { draw } of rows) draw(lastSeen ?? step);
    if (!keyChanged(key, key && step)) return;
    if (key?.internal) library.open = true;
    reveal(body, body.querySelector(".selected"));
  });
  return panel("keys", ["Keys", subject], body);
}
