// A game in another process, through the link.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Game, Session, build, edit, scratch, until } from "./session";

const linkedGame = join(build, "tests/debugger/linked_game");

async function stopInRound(context: TestContext): Promise<[Game, Session, script: string]> {
  const script = join(scratch(context, "tests/debugger/guard.ruse"), "guard.ruse");
  const game = new Game(context, linkedGame, script, "watch");
  await game.prints("round 2");
  const session = await new Session(context).open("attach", {});
  await session.breakAt(script, ["wait 200ms", "agent Guard 2"]);
  assert.equal(await session.placeAfter("configurationDone"), "wait 200ms");
  return [game, session, script];
}

/** Gives what the game has printed by the time that it has been silent for several of its rounds. */
async function comesToHold(game: Game): Promise<string> {
  for (let tries = 0; tries < 20; ++tries) {
    const printed = game.printed;
    await sleep(400);
    if (printed === game.printed) return printed;
  }
  assert.fail("the game does not hold");
}

test("a breakpoint holds the game, which takes a key and an edit, and runs on after a detach", async (context) => {
  const [game, session, script] = await stopInRound(context);
  assert.equal(await session.agent(), "Guard 2");
  assert.equal(await session.ask("noise()"), "7");
  await comesToHold(game);
  await session.ask('motto = "who goes there"');
  await session.ask("rounds = 1000");
  edit(script, "round {rounds}", "lap {rounds}");
  await session.prints("has taken the new code");
  await session.breakAt(script, ["wait 200ms", "rounds == 1002"]);
  await session.go("continue");
  assert.equal(await session.ask("motto"), '"who goes there"');
  await game.prints("lap 1002 who goes there 7");
  await session.disconnectRequest();
  await game.prints("lap 1010");

  // The game has the source of the code that it was sent, whatever is on the disk by now.
  edit(script, "wait 200ms", "wait 200ms; wait 1s; wait 2s");
  const next = await new Session(context).open("attach", { game: "watch" });
  await next.breakOn({ name: "Round" });
  await next.go("configurationDone");
  await next.go("continue");
  assert.equal((await next.frames())[0]!.source!.origin, "as the game ran it");
});

test("going back brings back the senses that the game has bound, and the answers that it gave", async (context) => {
  const script = join(scratch(context), "busy.ruse");
  writeFileSync(
    script,
    `sense heat = 0
    extern fn noise() -> int
    action Count {
      loop {
        var total = 0
        for turn in 0..3000 { total += heat }
        print("{total} {noise()}")
        wait 500ms
      }
    }
    agent Guard { run Count }`,
  );
  await new Game(context, linkedGame, script, "watch").prints("ready");
  const session = await new Session(context).open("attach", {});
  await session.breakAt(script, ["print(", "agent Guard if noise() == 7"]);
  const heats = [];
  for (let stops = 0; stops < 5; ++stops) {
    assert.equal((await session.go(stops ? "continue" : "configurationDone")).description, undefined);
    heats.push(await session.ask("heat"));
  }
  assert.notEqual(heats[0], heats[4]);
  for (const index of [3, 2, 1, 0]) {
    await session.go("reverseContinue");
    assert.deepEqual([await session.ask("heat"), await session.ask("total / 3000")], [heats[index], heats[index]]);
  }
  assert.equal((await session.go("continue")).reason, "breakpoint");
});

for (const signal of ["SIGKILL", "SIGSTOP"] as const) {
  test(`the game runs on when its debugger gets ${signal} at a breakpoint`, async (context) => {
    const [game, session] = await stopInRound(context);
    const printed = await comesToHold(game);
    session.adapter.kill(signal);
    await until("the game runs on", () => game.printed.length > printed.length + 100);
  });
}

test("after the game has crashed, the debugger can still go back", async (context) => {
  const [game, session, script] = await stopInRound(context);
  await session.breakAt(script);
  game.process.kill("SIGKILL");
  assert.equal((await session.go("continue")).reason, "end");
  assert.match(session.output, /the game has gone/);
  await session.breakAt(script, ["rounds += 1"]);
  assert.equal(await session.placeAfter("reverseContinue"), "rounds += 1");
});

test("of several games, one must be named", async (context) => {
  const script = join(scratch(context, "tests/debugger/guard.ruse"), "guard.ruse");
  for (const name of ["north", "south"]) await new Game(context, linkedGame, script, name).prints("ready");
  const session = new Session(context);
  await assert.rejects(session.open("attach", {}), /several games are running.*north.*south/);
  await session.open("attach", { game: "south", stopOnEntry: true });
  assert.equal((await session.go("configurationDone")).reason, "entry");
});
