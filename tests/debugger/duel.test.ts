// examples/game, as tests/game has built it.
import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Game, Session, build, edit, hasNative, scratch } from "./session";

const duel = (mode: string): string => join(build, "tests/game/duel", `duel_${mode}`);

test(
  "in native mode, it breaks in mid-combo, steps back to the choice, and detaches",
  { skip: !hasNative },
  async (context) => {
    scratch(context);
    const game = new Game(context, duel("native"));
    await game.prints("ready");
    const session = await new Session(context).open("attach", {});
    await session.breakOn({ name: "Attack(backhand)", condition: "agent boss" });
    await session.go("configurationDone");
    assert.deepEqual((await session.names()).slice(1, 3), ["LightCombo", "Battle"]);
    assert.match(Object.values(await session.scope("Queue", 1)).join(), /Attack\(overhead/);
    const struckAt = Number.parseFloat(await session.ask("now"));

    await session.breakOn();
    for (let steps = 0; !(await session.placeAfter("stepBack")).startsWith("choose"); ++steps) assert.ok(steps < 12);
    assert.ok(Number.parseFloat(await session.ask("now")) < struckAt);
    assert.match(await session.ask(":why"), /chose LightCombo/);

    await session.disconnectRequest();
    await game.prints("notice:");
    assert.match(game.printed, /frames held: [1-9]\d+\nticks afterwards: 60\nsame as alone: yes/);
  },
);

test("in bytecode mode, an edit reaches the game", async (context) => {
  // The game does not watch these copies, so only the debugger can bring it the edit.
  const folder = scratch(context, "examples/player.ruse", "examples/boss.ruse");
  const game = new Game(context, duel("bytecode"));
  await game.prints("ready");
  const session = await new Session(context).open("attach", {
    program: join(folder, "player.ruse"),
    stopOnEntry: true,
  });
  await session.go("configurationDone");
  appendFileSync(join(folder, "boss.ruse"), "\naction Gloat { wait 1h }\n");
  await session.prints("has taken the new code");
  session.output = "";
  edit(join(folder, "boss.ruse"), "agent Boss {", "agent Boss {\n  run Gloat");
  await session.prints("has taken the new code");
  await session.breakOn({ name: "Gloat" });
  assert.equal((await session.go("continue")).description, "Gloat starts");

  await session.disconnectRequest();
  await game.prints("Gloat");
  assert.match(game.printed, /same as alone: no\nnotice: Reloaded/);
});
