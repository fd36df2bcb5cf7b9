import assert from "node:assert/strict";
import { homedir } from "node:os";
import { test } from "node:test";
import { resolveProgram } from "../src/program";

test("a bare name is left to the PATH", () => {
  assert.equal(resolveProgram("ruse", "/game"), "ruse");
  assert.equal(resolveProgram(" ", "/game"), "ruse");
});

test("a path starts from the workspace or the home folder", () => {
  assert.equal(resolveProgram("build/ruse", "/my game"), "/my game/build/ruse");
  assert.equal(resolveProgram("${workspaceFolder}/build/ruse", "/$&"), "/$&/build/ruse");
  assert.equal(resolveProgram("~/bin/ruse", "/game"), `${homedir()}/bin/ruse`);
  assert.equal(resolveProgram("/opt/ruse", "/game"), "/opt/ruse");
});
