"""Each statement in each kind of code: the checker accepts just the right pairs, and all that it accepts runs."""
import json

from support import CommandTest

PRELUDE = """\
sense distance = 1.0
blackboard { count = 0; target: entity? }
event Ping(amount: int)
event Other
action Rest { wait 100ms }
extern fn command() { print("command") }
extern fn query() -> int { return 1 }
subtree Inner { plan Rest }
"""

# Each is a behaviour `Main` that reaches CODE, but for the test.
PLACES = {
    "action": "action Main { CODE }",
    "stand-in": "extern action Main { CODE }",
    "activate": "goal Main { activate { CODE } }",
    "interrupt": "goal Main { interrupt Ping resume { CODE }; activate { do Rest } }",
    "component": "machine Main { state A { do { CODE } } }",
    "idle": "controller Main { idle { CODE } }",
    "option": "action Main { choose { weight 1: { CODE } } }",
    "branch": "action Main { race { do { CODE }; wait 1s } }",
    "enter": "goal Main { enter { CODE } }",
    "update": "controller Main { update { CODE } }",
    "on": "goal Main { on Ping { CODE } }",
    "state enter": "machine Main { state A { enter { CODE } } }",
    "state on": "machine Main { state A { on Ping { CODE } } }",
    "transition": "machine Main { state A { on Ping -> A { CODE } } }",
    "defer": "action Main { defer { CODE }; yield }",
    "exit": "machine Main { state A { exit { CODE }; after 100ms -> end } }",
    "weights": "action Main { choose { CODE; weight 1: Rest } }",
    "target weights": "machine Main { state A { after 100ms -> choose { CODE; weight 1: A } } }",
    "subtree": "subtree Outer { CODE }; controller Main { subtree Outer }",
    "function": "fn f() { CODE }; action Main { f() }",
    "query": "extern fn f() -> int { CODE; return 1 }; action Main { count = f() }",
    "condition": "fn f() -> bool { CODE; return true }; action Main { wait until f() }",
    "test": 'action Main { count += 1 }; test "inner" { let a = spawn Agent; CODE }',
    "from a test": 'action Main {}; fn f() { CODE }; test "inner" { f() }',
}

ALL = set(PLACES)
STEPS = {"action", "stand-in", "activate", "interrupt", "component", "idle", "option", "branch"}
HANDLERS = {"enter", "update", "on", "state enter", "state on", "transition"}
CLEANUP = {"defer", "exit"}
WEIGHTS = {"weights", "target weights"}
TESTS = {"test", "from a test"}
PURE = {"query", "condition"}

ALLOWED: dict[str, set[str]] = {
    'var xs = [1]; xs[0] += query(); for x in xs { print("{x} {now}"); break }': ALL,
    'print("{count} {self} {since(Rest)}")': ALL - TESTS,
    "count += 1": ALL - TESTS - PURE - {"subtree"},
    "distance = 2": {"stand-in"},
    "command()": ALL - PURE - {"subtree"},
    'print("{random()}")': ALL - PURE,
    "raise Other": ALL - TESTS - PURE,
    "send target Other": ALL - TESTS - PURE,
    "choose { weight 1: { print(1) }; otherwise: {} }": ALL - PURE - WEIGHTS,
    "choose best { weight 0: {} }": ALL - PURE - WEIGHTS - CLEANUP,
    "choose { weight 1: Rest }": STEPS,
    "if let e = target { print(e) }": ALL - TESTS,
    "if true { return }": ALL - PURE - CLEANUP - {"target weights"},
    "do Rest": STEPS,
    "if try Rest { yield }": STEPS,
    "push Rest": STEPS,
    "wait 1s": STEPS,
    "wait on Ping(n) if n > 0": STEPS,
    "every 200ms { push Rest }": STEPS,
    "together { do Rest; wait until count > 0 }": STEPS,
    "commit { do Rest }": STEPS,
    "require count > 0": STEPS | HANDLERS | {"weights", "subtree"},
    "if true { succeed }": STEPS | HANDLERS | {"weights"},
    "if true { fail }": STEPS | HANDLERS | {"weights"},
    'defer { print("{outcome}") }': STEPS | HANDLERS,
    "extend 1s; extend parent 1s": STEPS | HANDLERS | CLEANUP | {"weights"},
    "consume": {"on", "state on"},
    "replan": {"on", "update"},
    "plan Rest; subtree Inner; stop": {"subtree"},
    "advance; expect a.count == 1; destroy a": {"test"},
    "break": set(),
}


def program(place: str, code: str) -> str:
    return f"""{PRELUDE}{PLACES[place].replace("CODE", code)}
agent Agent {{ run Main }}
test "outer" rate 10 {{
  let a = spawn Agent
  advance; send a Ping(1); advance; send a Ping(1); advance 2s; destroy a
}}
"""


class Placement(CommandTest):
    def test_every_pair(self) -> None:
        allowed: dict[str, tuple[bool, str]] = {}
        for code, places in ALLOWED.items():
            for place in PLACES:
                name = f"case{len(allowed)}.ruse"
                self.write(name, program(place, code))
                allowed[name] = (place in places, f"`{code}` in {place}")

        report = json.loads(self.ruse("check", "--json", *allowed, status=1).stdout)
        errors = {row["file"]: row["message"] for row in report["diagnostics"] if row["severity"] == "error"}
        wrong = [f"{pair}: {errors.get(name)}" for name, (ok, pair) in allowed.items() if ok == (name in errors)]
        self.assertEqual(wrong, [])

        accepted = [name for name in allowed if name not in errors]
        printed = self.ruse("test", "--quiet", *accepted).stdout
        self.assertEqual(self.ruse("test", "--quiet", "--no-optimise", "--no-sleep", *accepted).stdout, printed)
