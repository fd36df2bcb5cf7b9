// Expressions that call the queries of the arena, or of a game that has been recorded.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { Session, edit, ruse, scratch } from "./session";

function yard(context: TestContext): { arena: string; program: string } {
  const cwd = scratch(context, "tests/debugger/yard.ruse", "tests/debugger/yard.json");
  return { arena: join(cwd, "yard.json"), program: join(cwd, "yard.ruse") };
}

test("the arena answers as it is at that point of the tick, also after going back", async (context) => {
  const { arena, program } = yard(context);
  const session = await new Session(context).open("launch", { arena, for: "3s" });
  await session.breakAt(program, ["try Animate"], ["looks at"]);
  await session.go("configurationDone");
  assert.deepEqual([await session.ask("now"), await session.ask("time_to_blow(self)")], ["1s", "0s"]);
  await session.go("continue");
  assert.deepEqual([await session.ask("now"), await session.ask("time_to_blow(foe) > 0s")], ["1s", "true"]);
  assert.equal(await session.ask("characters_within(30)"), "[striker, walker]");
  assert.equal(await session.ask('nearest("a kind that no script names", 30)'), "none");
  await session.go("reverseContinue");
  assert.equal(await session.ask("time_to_blow(self)"), "0s");
});

test("a condition asks the arena, which follows the keys and edits that the run was given", async (context) => {
  const { arena, program } = yard(context);
  const session = await new Session(context).open("launch", { arena, for: "30s" });
  await session.breakAt(program, ['print("back")']);
  await session.go("configurationDone");
  await session.ask("goal_x = 1");
  edit(program, "vec3(9, 2, 0)", "vec3(9, 5, 0)");
  await session.prints("has taken the new code");
  await session.breakAt(program, ['print("there")', "position_of(self).x < 1.5"]);
  assert.equal((await session.go("continue")).description, undefined);
  assert.equal(await session.ask("position_of(self)"), await session.ask("position"));
  await session.breakAt(program, ['print("back")', "position_of(self).y > 4"]);
  assert.equal((await session.go("continue")).reason, "breakpoint");
  assert.equal(await session.ask("position_of(self)"), await session.ask("position"));
  await session.breakAt(program, ['print("there")', "position_of(self).x > 2"]);
  assert.equal((await session.go("reverseContinue")).reason, "breakpoint");
  assert.equal(await session.ask("position_of(self)"), await session.ask("position"));
});

test("asking changes nothing in the run", async (context) => {
  const { arena, program } = yard(context);
  const outputs = [];
  for (const condition of ["false", 'nearest("new", 9) != none or characters_within(30).count == 7']) {
    const session = await new Session(context).open("launch", { arena, for: "10s" });
    await session.breakAt(program, ['print("there")', condition]);
    assert.equal((await session.go("configurationDone")).reason, "end");
    outputs.push(session.output + (await session.ask("position")));
  }
  assert.equal(outputs[0], outputs[1]);
});

test("without the arena, the stand-ins answer", async (context) => {
  const { program } = yard(context);
  const session = await new Session(context).open("launch", { program, agent: "Striker", stopOnEntry: true });
  await session.go("configurationDone");
  assert.deepEqual([await session.ask("time_to_blow(self)"), await session.ask("health_of(self)")], ["0.4s", "1.0"]);
});

test("a test's frame asks the arena", async (context) => {
  const { program } = yard(context);
  const session = await new Session(context).open("launch", { program, test: "blow" });
  await session.breakAt(program, ["advance 1100ms"], ["advance 100ms"]);
  await session.go("configurationDone");
  assert.equal(await session.ask("time_to_blow(striker)"), "0s");
  await session.go("continue");
  assert.equal(await session.ask("time_to_blow(striker) == early and early > 0s"), "true");
  await session.go("next");
  assert.equal(await session.ask("early - time_to_blow(striker)"), "0.1s");
  await session.go("stepBack");
  assert.equal(await session.ask("time_to_blow(striker) == early"), "true");
});

test("a recording has the answers to that agent's very calls in that tick, and no others", async (context) => {
  const { arena, program } = yard(context);
  const recording = arena.replace(".json", ".rec");
  execFileSync(ruse, ["run", "--arena", arena, "--for", "3s", "--record", recording], { stdio: "pipe" });
  const session = await new Session(context).open("launch", { recording, program });
  await session.breakAt(program, ["try Animate"], ["let foe", "characters_within(30).count == 2"]);
  await session.go("configurationDone");
  await assert.rejects(session.ask("characters_within(30)"), /striker did not ask the game for `characters_within/);
  assert.equal((await session.go("continue")).description, undefined);
  assert.equal(await session.ask("characters_within(30)"), "[striker, walker]");
  await assert.rejects(session.ask("characters_within(29)"), /did not ask the game for `characters_within\(29.0\)`/);
  await assert.rejects(session.ask("can_see(self)"), /`can_see\(watcher\)` in this tick/);
  await session.go("next");
  assert.equal(await session.ask("characters_within(30)[0] == foe"), "true");
  await session.go("continue");
  await assert.rejects(session.ask("characters_within(30)"), /did not ask/);
});
