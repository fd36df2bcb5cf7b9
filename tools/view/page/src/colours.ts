import type { DecisionKind } from "./data";

export const ink = "#e6e9f0";
export const faint = "#8b94a8";
export const rule = "#2a3040";
export const ground = "#161a23";
export const accent = "#ffc857";
export const font = "12px system-ui, sans-serif";

/** In the order of `outcomes`. */
export const outcomeColours = ["#2f8061", "#c2454d", "#b9772a", "#6a5f9e", "#3a6ea8", "#4a546b"];
export const teamColours = ["#ff8a65", "#5fb3ff", "#7ddc9a", "#d79bff", "#ffd866", "#6fe0dc"];

export const decisionColours: Record<DecisionKind, string> = {
  choice: accent,
  event: "#5fb3ff",
  interrupt: "#ff7ab6",
  transition: "#6fe0dc",
  plan: "#b49bff",
  held: "#ff9d5c",
  step: faint,
  ending: faint,
  print: "#7ddc9a",
  fault: "#ff5c5c",
  news: "#6b748a",
};
