// The page around the viewer. It loads the viewer again and again out of sight, and shows each once it is drawn.
#pragma once

namespace ruse::tools {

inline constexpr const char* live_frame_page = R"html(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-src 'self'; connect-src 'self'">
<title>Live · Ruse</title>
<style>
  :root { color-scheme: dark; background: #0e1116; font: 13px system-ui, sans-serif; }
  body { margin: 0; height: 100vh; display: grid; grid-template-rows: auto 1fr; }
  header { display: flex; gap: 12px; align-items: center; padding: 3px 12px; border-bottom: 1px solid #8884; }
  button { font: inherit; min-width: 7em; }
  main { position: relative; }
  iframe { position: absolute; width: 100%; height: 100%; border: 0; }
  iframe.loading { opacity: 0; pointer-events: none; }
</style>
<header><button>Freeze</button><span role="status"></span></header>
<main></main>
<script>
const [button, words, main] = ["button", "span", "main"].map((name) => document.querySelector(name));
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let status = { game: "", ticks: 0, ending: "" };
let follows = true;
let shown;
let shownTicks = 0;

function describe() {
  button.textContent = follows ? "Freeze" : "Follow";
  const live = `Live: ${status.game}. Click or press a key in the viewer to look around.`;
  words.textContent = status.ending || (!shown ? "Waiting for the game to tick." : follows ? live : "Frozen. The game runs on.");
}

function follow(wanted) {
  follows = wanted;
  describe();
}

// The agent and the search carry over from the page before. A time beyond the end means the end.
async function showLatest() {
  const before = new URLSearchParams(shown?.contentWindow.location.hash.slice(1));
  const kept = [...before].filter(([name]) => name === "agent" || name === "search");
  const next = Object.assign(document.createElement("iframe"), { className: "loading", title: "The viewer" });
  next.src = `viewer#${new URLSearchParams([["t", "99999999999"], ...kept])}`;
  await new Promise((resolve) => main.appendChild(Object.assign(next, { onload: resolve })));
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  if (!follows || !next.contentDocument?.querySelector("main")) return next.remove();
  for (const kind of ["pointerdown", "keydown", "wheel"]) next.contentWindow.addEventListener(kind, () => follow(false), true);
  next.className = "";
  shown?.remove();
  shown = next;
  shownTicks = status.ticks;
}

async function keepUp() {
  for (;;) {
    const began = performance.now();
    try {
      status = await (await fetch("status")).json();
    } catch {
      status.ending = "`ruse view --live` has stopped.";
      return describe();
    }
    if (follows && status.ticks > shownTicks) await showLatest();
    describe();
    // The page grows with the recording, and the game should keep most of the processor.
    await sleep(Math.max(400, 2 * (performance.now() - began)));
  }
}

button.onclick = () => follow(!follows);
keepUp();
</script>
</html>
)html";

}  // namespace ruse::tools
