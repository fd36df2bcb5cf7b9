// Programs, tests and recordings that the debugger runs itself.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { Session, build, edit, hasNative, lineOf, root, ruse, scratch } from "./session";

const fighter = join(root, "tests/debugger/fighter.ruse");

function launch(context: TestContext, settings: object = {}): Promise<Session> {
  return new Session(context).open("launch", { program: fighter, for: "6s", ...settings });
}

async function stopAt(context: TestContext, text: string, settings: object = {}): Promise<Session> {
  const session = await launch(context, settings);
  await session.breakAt(fighter, [text]);
  assert.equal((await session.go("configurationDone")).reason, "breakpoint");
  await session.breakAt(fighter);
  return session;
}

test("the client's own scenario hits a breakpoint", async (context) => {
  await new Session(context).hitBreakpoint({ program: fighter }, { path: fighter, line: lineOf(fighter, "rage += 1") });
});

for (const engine of hasNative ? ["vm", "jit"] : ["vm"]) {
  test(`frames and scopes show the agent before the line, on the ${engine}`, async (context) => {
    const session = await stopAt(context, "wait 100ms", { engine, set: { distance: 2.5 } });
    assert.equal(await session.agent(), "Fighter");
    assert.deepEqual((await session.names()).slice(0, 3), ["Combo(3)", "Battle", "side by side with"]);
    assert.equal(await session.place(1), "choose {");
    assert.deepEqual(await session.scope("Variables"), { bonus: "6", power: "3" });
    assert.deepEqual(await session.scope("Variables", 1), { rounds: "1" });
    assert.deepEqual(await session.scope("Queue"), { 1: "Attack(.hook)", 2: "Attack(.kick)" });
    assert.deepEqual(await session.scope("Keys"), { divisor: "1", rage: "1", stance: "Stance(guard: 1, reach: 2.0)" });
    assert.deepEqual(await session.scope("Senses"), { distance: "2.5" });
    assert.deepEqual(await session.scope("Cooldowns"), { Combo: "started 0.5s ago" });
  });
}

test("steps go into, out of and over functions and waits", async (context) => {
  const session = await stopAt(context, "let bonus", { agent: ["Fighter", "Fighter"] });
  assert.equal(await session.placeAfter("stepIn"), "let twice = number * 2");
  assert.deepEqual((await session.names()).slice(0, 2), ["doubled()", "Combo(3)"]);
  assert.equal(await session.placeAfter("next"), "return twice");
  assert.deepEqual(await session.scope("Variables"), { twice: "6", number: "3" });
  assert.equal(await session.placeAfter("stepOut"), "do Attack(.jab)");
  assert.equal(await session.placeAfter("next"), "rage += 1");
  assert.deepEqual([await session.agent(), await session.ask("now")], ["Fighter", "0.5s"]);
  assert.match(await session.placeAfter("stepOut"), /^if rage == 2/);
  assert.equal(await session.agent(), "Fighter");
});

test("a step back undoes a line, a wait and a call, and comes to the choice", async (context) => {
  const session = await stopAt(context, "push Attack(.hook)");
  assert.equal(await session.placeAfter("stepBack"), "rage += 1");
  assert.equal(await session.ask("rage"), "0");
  assert.equal(await session.placeAfter("stepBack"), "do Attack(.jab)");
  assert.equal(await session.ask("now"), "0s");
  assert.equal(await session.placeAfter("stepBack"), "let bonus = doubled(power)");
  assert.equal(await session.placeAfter("stepBack"), "choose {");
  assert.match(await session.ask(":why"), /chose Combo\(3\)[^]*distance > 6/);
  assert.equal(await session.placeAfter("stepIn"), "let bonus = doubled(power)");
});

test("reverseContinue goes to the breakpoint before, and then to the start, printing nothing twice", async (context) => {
  const session = await launch(context);
  assert.equal((await session.go("configurationDone")).reason, "end");
  const printed = session.output;
  assert.match(printed, /Fighter: combo over/);
  await session.breakAt(fighter, ["rage += 1", "rage < 2"]);
  for (const rage of ["1", "0"]) {
    assert.equal((await session.go("reverseContinue")).reason, "breakpoint");
    assert.equal(await session.ask("rage"), rage);
  }
  assert.equal((await session.go("reverseContinue")).reason, "entry");
  assert.match(await session.place(), /^rounds \+=/);
  await session.breakAt(fighter);
  assert.equal((await session.go("continue")).reason, "end");
  assert.equal(session.output, printed);
  await Promise.all([session.waitForEvent("terminated"), session.continueRequest({ threadId: 1 })]);
});

test("a condition reads locals, and may name one agent", async (context) => {
  const session = await launch(context, { agent: ["Fighter", "Fighter"] });
  await session.breakAt(fighter, ["do Attack(.jab)", "agent Fighter 2 if rage + bonus == 7"]);
  await session.go("configurationDone");
  assert.deepEqual([await session.agent(), await session.ask("rage")], ["Fighter 2", "1"]);
  await session.breakAt(fighter, ["rage += 1", "rag > 1"]);
  assert.match((await session.go("continue")).description!, /cannot be tested.*`rag`/);
});

test("it breaks on a behaviour, a state, an event and a transition", async (context) => {
  const session = await launch(context);
  const names = ["Attack(.kick)", "Mood.Cross", "Hurt", "Comb"];
  const bound = await session.breakOn(...names.map((name) => ({ name })));
  assert.deepEqual(
    bound.map((each) => each.verified),
    [true, true, true, false],
  );
  assert.match(bound[3]!.message!, /did you mean `Combo`/);
  await session.breakAt(fighter, ["-> Cross"]);
  assert.match(await session.placeAfter("configurationDone"), /rage > 0 -> Cross/);
  assert.equal((await session.go("continue")).description, "Cross starts");
  assert.deepEqual((await session.names()).slice(0, 2), ["Cross", "Mood"]);
  assert.equal((await session.go("continue")).description, "Attack(.kick) starts");
  assert.deepEqual(await session.scope("Variables"), { move: ".kick" });
  await session.breakOn({ name: "Hurt", condition: "amount == 9" });
  assert.equal((await session.go("continue")).description, "Hurt arrives");
  assert.equal(await session.placeAfter("next"), "wait 100ms");
  assert.equal((await session.scope("Variables")).amount, "9");
});

test("it breaks on a key's change in both directions, at the line that wrote it", async (context) => {
  const session = await stopAt(context, "let bonus");
  const variablesReference = await session.scopeReference("Keys");
  const { dataId } = (await session.dataBreakpointInfoRequest({ variablesReference, name: "rage" })).body;
  await session.setDataBreakpointsRequest({ breakpoints: [{ dataId: dataId! }] });
  const first = `rage changed from 0 to 1, at fighter.ruse:${lineOf(fighter, "rage += 1")}`;
  assert.equal((await session.go("continue")).description, first);
  assert.equal(await session.place(), "rage += 1");
  assert.match((await session.go("continue")).description!, /from 1 to 2/);
  assert.equal((await session.go("reverseContinue")).description, first);
  await session.ask("rage = 40");
  assert.match((await session.go("continue")).description!, /from 1 to 2/);
  assert.match((await session.go("continue")).description!, /from 2 to 40, by the game/);
});

test("it breaks on a fault, with the frames that had it", async (context) => {
  const session = await launch(context, { set: ["divisor=0"] });
  assert.equal((await session.go("configurationDone")).reason, "exception");
  assert.equal((await session.exceptionInfoRequest({ threadId: 1 })).body.description, "division by zero");
  const [top] = await session.frames();
  assert.deepEqual([top!.name, top!.line], ["Battle", lineOf(fighter, "/ divisor")]);

  const careless = await launch(context, { set: ["divisor=0"] });
  await careless.setExceptionBreakpointsRequest({ filters: [] });
  assert.equal((await careless.go("configurationDone")).reason, "end");
  assert.match(careless.output, /Fighter faulted: division by zero/);
});

test("locals that do not outlast a wait keep their values, and a loop's change", async (context) => {
  const session = await launch(context, { agent: ["Fighter", "Fighter"] });
  await session.breakAt(fighter, ['print("counting', "agent Fighter"], ["wait 1h", "agent Fighter"]);
  await session.go("configurationDone");
  assert.deepEqual(await session.scope("Variables"), { total: "0", move: ".jab" });
  await session.go("continue");
  assert.deepEqual(await session.scope("Variables"), { total: "5", move: ".hook" });
  await session.go("continue");
  assert.deepEqual(await session.scope("Variables"), { total: "5" });
});

test("evaluate takes any expression without effects", async (context) => {
  const session = await stopAt(context, "push Attack(.hook)");
  const answers = {
    "doubled(bonus) + rage": "13",
    "stance.reach * distance": "2.0",
    "since(Combo)": "0.5s",
    "ready(Combo)": "false",
    "self is Combo and not (self is Leap)": "true",
    "self is Combo(3)": "true",
    "self is Combo(4)": "false",
    "self is Attack(.jab)": "false",
    "[self]": "[Fighter]",
  };
  for (const [expression, answer] of Object.entries(answers)) assert.equal(await session.ask(expression), answer);
  await assert.rejects(session.ask("chance(50%)"), /it has an effect/);
  await assert.rejects(session.ask("rage / (divisor - 1)"), /division by zero/);
  await assert.rejects(session.ask("bonus", 1), /`bonus`/);
  await assert.rejects(session.evaluateRequest({ expression: "rage = 3", context: "hover" }));
  assert.match(await session.ask(":why"), /Fighter is running[^]*chose Combo/);
  assert.match(await session.ask(":why not Leap"), /Leap/);
  assert.match(await session.ask(":odds"), /Battle[^]*Leap.*100%/);
  await assert.rejects(session.ask(":whence"), /there is no command/);
});

test("an expression has the agent's `replace` lines, in a file that does not know the agent", async (context) => {
  const folder = scratch(context);
  const files = {
    "base.ruse": `fn reach() -> int { return 1 }
      action Jab { wait 1s }
      goal Fight { activate { print("fights")
        choose { weight reach(): Jab; weight 1: { wait 1s } } } }
      agent Base { run Fight }`,
    "giant.ruse": `import base
      fn far() -> int { return 3 }
      action Loom { print("looms"); wait 1h }
      agent Giant: Base { replace reach with far; run Loom }`,
    "game.ruse": "import giant",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const session = await launch(context, { program: join(folder, "game.ruse"), agent: "Giant" });
  await session.breakAt(join(folder, "base.ruse"), ["fights"]);
  await session.breakAt(join(folder, "giant.ruse"), ["looms"]);
  await session.go("configurationDone");
  assert.equal(await session.ask("reach()"), "3");
  assert.match(await session.ask(":odds"), /Jab.*75%/);
  await session.go("continue");
  assert.equal(await session.ask("base.reach() + far()"), "6");
});

test("a key can be set, and an edit reaches the run", async (context) => {
  const program = join(scratch(context, "tests/debugger/fighter.ruse"), "fighter.ruse");
  const session = await launch(context, { program, stopOnEntry: true });
  assert.equal((await session.go("configurationDone")).reason, "entry");
  await session.setVariableRequest({
    variablesReference: await session.scopeReference("Senses"),
    name: "distance",
    value: "3",
  });
  await assert.rejects(session.ask("distance = .far"), /distance/);
  edit(program, '"combo over"', '"at {distance"');
  await session.prints("Not reloaded");
  edit(program, '"at {distance"', '"at {distance}"');
  await session.prints("has taken the new code");
  assert.equal((await session.frames())[0]!.source!.origin, "as the game ran it");
  await session.go("continue");
  assert.match(session.output, /Fighter: at 3.0/);
});

test("a test is launched by a part of its name, and stops where it fails", async (context) => {
  const session = await launch(context, { test: "angry" });
  await session.breakAt(fighter, ["rage += 1"], ["advance 1s"]);
  assert.equal(await session.placeAfter("configurationDone"), "advance 1s");
  assert.equal(await session.agent(), 'test "it grows angry"');
  const testThread = session.stopped.threadId!;
  assert.equal(await session.placeAfter("next"), "rage += 1");
  assert.equal((await session.frames(testThread))[0]!.line, lineOf(fighter, "advance 1s"));
  assert.equal((await session.go("continue")).reason, "end");
  assert.match(session.output, /The test failed[^]*fighter.rage == 7/);
  assert.equal(await session.place(), "expect fighter.rage == 7");
  assert.equal(await session.ask("fighter.rage"), "1");
  assert.match(await session.ask(":why"), /Fighter is running/);
});

for (const engine of hasNative ? ["vm", "jit"] : ["vm"]) {
  test(`steps go through a test's own lines and helpers, both ways, on the ${engine}`, async (context) => {
    const session = await launch(context, { test: "hurt", engine, stopOnEntry: true });
    assert.equal(await session.placeAfter("configurationDone"), "let first = spawn Fighter");
    assert.equal(await session.placeAfter("next"), "let second = spawn Fighter");
    assert.deepEqual(await session.scope("Variables"), { first: "Fighter" });
    await session.breakAt(fighter, ['print("turn', "turn == 1 and first is Combo(3)"]);
    await session.go("continue");
    assert.equal(session.output, "turn 0\n");
    assert.equal(await session.placeAfter("next"), "provoke(first, 4)");
    assert.equal(await session.placeAfter("stepIn"), "send victim Hurt(doubled(amount))");
    assert.equal(await session.placeAfter("stepIn"), "let twice = number * 2");
    assert.deepEqual(await session.names(), ["doubled()", "provoke()", 'test "it can be hurt"']);
    assert.deepEqual(await session.scope("Variables", 1), { victim: "Fighter", amount: "4" });
    assert.equal(await session.placeAfter("stepOut"), "advance 200ms");
    assert.equal(await session.placeAfter("next"), "destroy second");
    assert.equal(await session.ask("first.rage + second.rage"), "8");
    await session.go("next");
    await assert.rejects(session.ask("second.rage"), /has been destroyed/);
    assert.equal(await session.placeAfter("stepBack"), "destroy second");
    assert.equal(await session.placeAfter("stepBack"), "provoke(first, 4)");
    assert.equal(await session.ask("first.rage + second.rage"), "0");
    assert.equal((await session.go("continue")).reason, "end");
    assert.match(session.output, /^turn 0\nturn 1\n[^]*The test passed/);
    assert.equal(session.output.split("turn").length, 3);
  });
}

test("a test's frame takes what an expectation does, but no effects", async (context) => {
  const session = await stopAt(context, "provoke(first", { test: "hurt" });
  const answers = {
    "first is Combo(3) and second is Mood.Calm": "true",
    "first is Combo(4) or first is Leap": "false",
    "odds(first, Combo)": "1.0",
    "faulted(first)": "false",
    "first.stance.reach * doubled(2)": "8.0",
    "[second, first]": "[Fighter 2, Fighter]",
    "now > 0s": "true",
  };
  for (const [expression, answer] of Object.entries(answers)) assert.equal(await session.ask(expression), answer);
  for (const effect of ["spawn Fighter", "chance(50%)"]) await assert.rejects(session.ask(effect), /it has an effect/);
});

/** Goes through every stop to the end, back through them all, and forward again. Each must look the same every time. */
async function goThereAndBack(session: Session, atStop = async (_count: number) => {}): Promise<void> {
  const look = async () => [await session.scope("Keys"), await session.frames(), await session.ask(":why")];
  const state = async () => JSON.stringify(await look(), (key, value) => (key === "source" ? undefined : value));
  const forward: string[] = [];
  for (let stop = await session.go("configurationDone"); stop.reason !== "end"; stop = await session.go("continue"))
    await atStop(forward.push(await state()));
  assert.ok(forward.length > 4);
  for (let index = forward.length; index-- > 0;) {
    await session.go("reverseContinue");
    assert.equal(await state(), forward[index]);
  }
  for (const expected of forward.slice(1)) {
    await session.go("continue");
    assert.equal(await state(), expected);
  }
  assert.doesNotMatch(session.output, /cannot follow/);
}

test("going back through a long run, and past an edit, comes to the very stops of the way forward", async (context) => {
  const program = join(scratch(context, "tests/debugger/fighter.ruse"), "fighter.ruse");
  const session = await launch(context, { program, agent: ["Fighter", "Fighter"], for: "4min" });
  await session.breakAt(program, ["rage += 1", "agent Fighter 2 if rage % 30 == 0"]);
  await goThereAndBack(session, async (count) => {
    if (count !== 3) return;
    edit(program, "wait 100ms", "wait 150ms");
    await session.prints("has taken the new code");
  });
});

test("so does going back through a game's own rollback", async (context) => {
  const cwd = scratch(context);
  execFileSync(ruse, ["build", fighter, "-o", "fighter.rbc"], { cwd, stdio: "pipe" });
  const input = "spawn Fighter tick 2000 save tick 3000 load 0 set rage 100 tick 3000";
  writeFileSync(join(cwd, "a.rec"), execFileSync(join(build, "rollback_game"), ["fighter.rbc"], { cwd, input }));
  const session = await launch(context, { cwd, recording: "a.rec" });
  await session.breakAt(fighter, ["rage += 1", "rage % 8 == 0"]);
  await goThereAndBack(session);
});

test("a step back plays only a small part of a long run again", async (context) => {
  const session = await launch(context, { agent: ["Fighter", "Fighter"], for: "10min" });
  await session.breakOn({ name: "Mood" });
  await session.go("configurationDone");
  await session.breakOn();
  const timed = async (request: string): Promise<number> => {
    const start = performance.now();
    await session.go(request);
    return performance.now() - start;
  };
  const whole = await timed("continue");
  assert.ok(Math.min(await timed("stepBack"), await timed("stepBack"), await timed("stepBack")) < whole / 4);
});

test("a recording needs none of its files, and cannot be changed", async (context) => {
  const folder = scratch(context, "tests/debugger/fighter.ruse");
  execFileSync(ruse, ["run", "fighter.ruse", "--for", "3s", "--record", "fight.rec"], { cwd: folder, stdio: "pipe" });
  rmSync(join(folder, "fighter.ruse"));
  const session = await new Session(context).open("launch", { cwd: folder, recording: "fight.rec" });
  await session.breakOn({ name: "Combo" });
  await session.go("configurationDone");
  assert.equal(await session.placeAfter("next"), "let bonus = doubled(power)");
  await assert.rejects(session.ask("rage = 1"), /the run is over/);
});

test("every example's twin follows it to the end of its scene", async (context) => {
  for (const name of ["boss", "guard", "squad", "companion"]) {
    const arena = join(root, `examples/scenes/${name}.json`);
    const session = await new Session(context).open("launch", { arena, for: "10s" });
    assert.equal((await session.go("configurationDone")).reason, "end");
    assert.doesNotMatch(session.output, /cannot follow/);
  }
});

test("mistakes are refused with their cause, and the session goes on", async (context) => {
  const folder = scratch(context);
  writeFileSync(join(folder, "bad.ruse"), "agent Bad { run Nothing }");
  const session = new Session(context);
  await session.initializeRequest();
  const refusals: [request: string, settings: object, cause: RegExp][] = [
    ["launch", { program: join(folder, "bad.ruse") }, /bad.ruse:1:17: error/],
    ["launch", { recording: join(folder, "bad.ruse") }, /not a Ruse recording/],
    ["launch", { program: fighter, test: "calm" }, /no test's name holds `calm`/],
    ["launch", { program: fighter, rate: 0 }, /`rate`: `0` is not/],
    ["launch", { program: fighter, stopOnEntry: "yes" }, /arguments of `launch` are wrong/],
    ["attach", {}, /no game of yours is running/],
    ["next", { threadId: 1 }, /not stopped/],
    ["variables", { variablesReference: 5 }, /earlier stop/],
    ["goto", {}, /not supported/],
  ];
  for (const [request, settings, cause] of refusals) await assert.rejects(session.send(request, settings), cause);
  await session.send("launch", { program: fighter, for: "100h" });
  await session.configurationDoneRequest();
  assert.equal((await session.go("pause")).reason, "pause");
});
