import "./style.css";
import { agents } from "./agents";
import { arenaPanel } from "./arena";
import { blackboardPanel } from "./blackboard";
import { chartPanel } from "./chart";
import { controlBar } from "./controls";
import { data, timeAt } from "./data";
import { make } from "./dom";
import { machinePanel } from "./machine";
import { sourcePanel } from "./source";
import { onUpdate, seek, state, update } from "./state";
import { whyPanel } from "./why";

// The address holds the time and the agent, so that a moment can be passed on.
function followAddress(): void {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const milliseconds = Math.round(Number(wanted.get("t")) * 1000);
  const step = data.times.findIndex((time) => time >= milliseconds);
  seek(
    step < 0 ? Infinity : step,
    agents.find((agent) => agent.name === wanted.get("agent")),
  );
}

let addressing = 0;
onUpdate(() => {
  clearTimeout(addressing);
  addressing = setTimeout(() => {
    const moment = new URLSearchParams({ t: String(timeAt(state.step) / 1000), agent: state.agent?.name ?? "" });
    history.replaceState(null, "", `#${moment}`);
  }, 400);
});

const pictures = make("div", "pictures", data.stage ? arenaPanel(data.stage) : undefined, machinePanel());
const details = make("div", "details", pictures, blackboardPanel(), sourcePanel());
const warning = data.warning !== "" && make("p", "warning", data.warning);
document.body.append(controlBar(), make("main", "", make("div", "left", warning, chartPanel(), details), whyPanel()));

const resizes = new ResizeObserver(() => update());
for (const canvas of document.querySelectorAll("canvas")) resizes.observe(canvas);
addEventListener("hashchange", followAddress);
followAddress();
