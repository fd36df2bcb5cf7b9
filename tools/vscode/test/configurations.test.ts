import assert from "node:assert/strict";
import { test } from "node:test";
import { completeConfiguration } from "../src/configurations";

test("F5 without a launch.json runs the open script", () => {
  const made = completeConfiguration({}, "/game", ["lib"]);
  assert.deepEqual(
    [made.request, made.program, made.cwd, made.importFolders],
    ["launch", "${file}", "/game", ["/game/lib"]],
  );
});

test("what a launch.json says is kept", () => {
  const given = { type: "ruse", request: "attach", name: "Mine", cwd: "/elsewhere", importFolders: ["own"] };
  assert.deepEqual(completeConfiguration(given, "/game", ["lib"]), given);
});
