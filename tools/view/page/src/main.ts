import "./style.css";
import { keepAddress } from "./address";
import { arenaPanel } from "./arena";
import { blackboardPanel } from "./blackboard";
import { chartPanel } from "./chart";
import { controlBar } from "./controls";
import { data } from "./data";
import { make } from "./dom";
import { machinePanel } from "./machine";
import { sourcePanel } from "./source";
import { update } from "./state";
import { whyPanel } from "./why";

const details = make(
  "div",
  "details",
  data.stage ? arenaPanel(data.stage) : undefined,
  blackboardPanel(),
  sourcePanel(),
);
const warning = data.warning !== "" && make("p", "warning", data.warning);
const left = make("div", "left", warning, chartPanel(), details, keepAddress());
document.body.append(controlBar(), make("main", "", left, make("div", "right", whyPanel(), machinePanel())));

const resizes = new ResizeObserver(() => update());
for (const canvas of document.querySelectorAll("canvas")) resizes.observe(canvas);
