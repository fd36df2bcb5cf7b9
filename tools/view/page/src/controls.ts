// The bar at the top, playing, and the keyboard.
import { agents } from "./agents";
import { focusKeys } from "./blackboard";
import { clock, data, kindOf, lastStep, latest, timeAt } from "./data";
import { button, fill, make } from "./dom";
import { after, before, firstAhead, isUndone, latestCause } from "./rollbacks";
import { showNext } from "./search";
import { onUpdate, seek, selectDecision, state, update, zoom } from "./state";

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 16];

/** The step that is so many milliseconds of play away, and how many of them it takes to get there. */
function walk(from: number, milliseconds: number): { step: number; used: number } {
  const direction = Math.sign(milliseconds);
  let [step, used] = [from, 0];
  for (let next; direction !== 0 && (next = direction > 0 ? after(step) : before(step)) >= 0 && next <= lastStep;) {
    // Where the game's clock jumped, no time passes here.
    const length = Math.min(Math.max((timeAt(next) - timeAt(step)) * direction, 0), 1000);
    if (used + length > Math.abs(milliseconds)) break;
    used += length;
    step = next;
  }
  return { step, used };
}

let playback = 0;

function togglePlay(): void {
  cancelAnimationFrame(playback);
  if (state.playing) return update({ playing: false });
  seek(state.step === lastStep ? 0 : state.step);
  update({ playing: true });
  let [last, owed] = [performance.now(), 0];
  const advance = (now: number): void => {
    if (!state.playing) return;
    owed += Math.min(Math.max(now - last, 0), 250) * state.speed;
    last = now;
    const { step, used } = walk(state.step, owed);
    owed -= used;
    update({ step, playing: step < lastStep });
    playback = requestAnimationFrame(advance);
  };
  playback = requestAnimationFrame(advance);
}

function nextDecision(direction: 1 | -1): void {
  const { agent } = state;
  if (!agent) return;
  const { decisions } = agent.data;
  const from = (index: number): number => (direction > 0 ? firstAhead : latestCause)(decisions, state.step, index);
  const earlier = latest(decisions, 2, state.step - 1);
  let index = from(state.decision !== undefined ? state.decision + direction : earlier + Math.max(direction, 0));
  while (index >= 0 && kindOf(agent.decision(index)) === "news") index = from(index + direction);
  if (index >= 0) selectDecision(agent, index);
}

const tickBefore = (step: number): number => (before(step) < 0 ? step : before(step));

function nextAgent(direction: 1 | -1): void {
  if (state.agent) seek(state.step, agents.at((agents.indexOf(state.agent) + direction) % agents.length));
}

function helpDialog(): HTMLDialogElement {
  const rows = [
    ["Space", "play or pause"],
    ["← →", "a tick; with Shift, a second"],
    ["[ ]", "the decision before or after"],
    ["↑ ↓", "another agent"],
    ["Home End", "the start or the end"],
    ["+ − 0", "zoom in, out, or to fit; also Ctrl and the wheel"],
    ["/", "search; Enter or n for the next match, with Shift for the one before"],
    ["k", "go to the keys; ↑ ↓ choose one, Enter goes to its next change, and Shift with Enter to the one before"],
    ["Alt ←", "back to what was selected before"],
    ["Esc", "clear the search and the selection"],
  ];
  const table = make(
    "table",
    "",
    ...rows.map(([keys, what]) => make("tr", "", make("th", "", make("kbd", "", keys)), make("td", "", what))),
  );
  const dialog = make(
    "dialog",
    "",
    make("h3", "", "Shortcuts"),
    table,
    make("p", "hint", "Drag the ruler to scrub, and the chart to pan."),
  );
  dialog.addEventListener("click", () => dialog.close());
  return dialog;
}

/** Such as Alt with ←. But many keyboards type brackets with Option, or with AltGr, which counts as Ctrl and Alt. */
function belongsToBrowser({ key, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return metaKey || (altKey ? !/^[[\]/?]$/.test(key) : ctrlKey);
}

function listen(search: HTMLInputElement, help: HTMLDialogElement): void {
  const actions: Record<string, (shifted: boolean) => void> = {
    " ": togglePlay,
    ArrowLeft: (shifted) => seek(shifted ? walk(state.step, -1000).step : tickBefore(state.step)),
    ArrowRight: (shifted) => seek(shifted ? walk(state.step, 1000).step : after(state.step)),
    ArrowUp: () => nextAgent(-1),
    ArrowDown: () => nextAgent(1),
    "[": () => nextDecision(-1),
    "]": () => nextDecision(1),
    Home: () => seek(0),
    End: () => seek(lastStep),
    "+": () => zoom(0.5),
    "=": () => zoom(0.5),
    "-": () => zoom(2),
    "0": () => update({ from: 0, span: Infinity }),
    "/": () => search.select(),
    k: focusKeys,
    n: () => showNext(1),
    N: () => showNext(-1),
    "?": () => help.showModal(),
  };
  addEventListener("keydown", (event) => {
    const { key, target, shiftKey } = event;
    if (help.open || event.defaultPrevented || belongsToBrowser(event)) return;
    if (key === "Escape") {
      if (target instanceof HTMLElement) target.blur();
      update({ query: "" });
      seek(state.step);
    } else if (key === "Enter") {
      if (event.isComposing || (target instanceof Element && target.closest("button, select, summary, [role=button]")))
        return;
      // The shortcuts work again as soon as the search is made.
      search.blur();
      showNext(shiftKey ? -1 : 1);
    } else if (Object.hasOwn(actions, key) && target !== search) {
      if (target instanceof HTMLSelectElement && [" ", "ArrowUp", "ArrowDown"].includes(key)) return;
      event.preventDefault();
      actions[key]!(shiftKey);
    }
  });
}

export function controlBar(): HTMLElement {
  const play = button("play", togglePlay);
  const time = make("output", "");
  const slider = Object.assign(make("input", ""), {
    type: "range",
    min: "0",
    max: String(lastStep),
    ariaLabel: "Time",
  });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  const speed = make(
    "select",
    "",
    ...speeds.map((each) => new Option(`${each}×`, String(each), each === 1, each === 1)),
  );
  speed.ariaLabel = "Speed";
  speed.addEventListener("change", () => {
    update({ speed: Number(speed.value) });
    speed.blur();
  });
  const search = Object.assign(make("input", ""), { type: "search", placeholder: "Search  /", ariaLabel: "Search" });
  search.title = 'Whole words, "words together" or part*';
  search.addEventListener("input", () => update({ query: search.value }));
  const help = helpDialog();
  listen(search, help);

  onUpdate(() => {
    play.ariaLabel = state.playing ? "Pause" : "Play";
    const remark = isUndone(state.step) ? " undone" : ` / ${clock(timeAt(lastStep), 1)}`;
    fill(time, clock(timeAt(state.step)), make("small", "", remark));
    if (search.value !== state.query) search.value = state.query;
    slider.valueAsNumber = state.step;
  });
  const title = make("h1", "", make("b", "", "Ruse"), data.title);
  return make(
    "header",
    "",
    title,
    play,
    time,
    slider,
    speed,
    search,
    button("help", () => help.showModal(), "?"),
    help,
  );
}
