// An agent's keys, with what has just changed marked.
import { type Key, clock, latest, text, timeAt } from "./data";
import { fill, make, panel, watcher } from "./dom";
import { onUpdate, seek, state } from "./state";

const groups = ["Blackboard", "Shared", "Senses", "Last started", "World senses", "Never changed"];
const [timer, constant] = [3, 5];
const markedFor = 600;

function keyRow(key: Key): { row: HTMLElement; draw: () => void } {
  const value = make("td", "value");
  const row = make("tr", "", make("th", "", key.name), value);
  const changed = watcher();
  const stepOf = (change: number): number => key.changes[2 * change]!;
  const valueOf = (change: number): string => text(key.changes[2 * change + 1] ?? 0);
  const thinned = key.stride > 1 ? ` It changes so often that the page keeps one value in ${key.stride} ticks.` : "";
  row.addEventListener("click", (event) => {
    const change = event.shiftKey ? latest(key.changes, 2, state.step - 1) : latest(key.changes, 2, state.step) + 1;
    if (change >= 0 && 2 * change < key.changes.length) seek(stepOf(change));
  });

  const draw = (): void => {
    const change = latest(key.changes, 2, state.step);
    const isFresh = change > 0 && timeAt(state.step) - timeAt(stepOf(change)) < markedFor;
    let now = valueOf(change);
    if (key.kind === timer) now = now ? `${clock(Math.max(timeAt(state.step) - Number(now), 0), 1)} ago` : "never";
    if (!changed(now, isFresh)) return;
    row.title = `${key.name} = ${now}\nClick for its next change, or with Shift for the one before.${thinned}`;
    row.className = isFresh ? "changed" : "";
    fill(value, now, isFresh && key.kind !== timer && make("del", "", valueOf(change - 1)));
  };
  return { row, draw };
}

export function blackboardPanel(): HTMLElement {
  const table = make("table", "");
  const agentChanged = watcher();
  let rows: ReturnType<typeof keyRow>[] = [];
  onUpdate(() => {
    if (agentChanged(state.agent)) {
      rows = [];
      const keys = state.agent?.data.keys ?? [];
      const parts = groups.flatMap((name, kind) => {
        const own = keys
          .filter((key) => (key.changes.length > 2 || key.kind === timer ? key.kind : constant) === kind)
          .map(keyRow);
        rows.push(...own);
        return own.length === 0
          ? []
          : [make("tbody", "", make("tr", "group", make("th", "", name)), ...own.map(({ row }) => row))];
      });
      fill(table, ...parts);
    }
    for (const { draw } of rows) draw();
  });
  return panel("keys", ["Keys"], make("div", "body", table));
}
