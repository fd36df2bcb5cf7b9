"""`ruse run` and `ruse disasm`."""
import unittest

from support import DUELLIST, HAS_NATIVE, ROOT, CommandTest

EVERY_TYPE = """\
enum Mood { calm, angry }
struct Post { at: vec3; name: string }
blackboard { b: bool; i: int; f: float; t: time; m: Mood; o: int?; e: entity?; p: Post; xs: list<Mood, 2> }
blackboard { table: map<int, float, 2>; spare = 0 }
action Show { print("{b} {i} {f} {t} {m} {o} {e != none} {p.at.z} {p.name} {xs[1]} {table[7]}") }
agent A { run Show }
"""


SPINNER = """\
import std.world
import std.combat
const slash = 3000
action Nothing {}
action Swing(animation: int, force: float = 1, times: int = 1) { try Attack(animation) for 500ms }
action Main {
  target = self
  do Swing(slash, times: 1 + int(health))
  do Repeat(Nothing)
}
agent A { run Main }
"""


class Run(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.ruse", DUELLIST)

    def test_the_timelines_are_as_they_were_accepted(self) -> None:
        scripts = sorted((ROOT / "tests/command/timelines").glob("*.ruse"))
        self.assertTrue(scripts)
        for script in scripts:
            with self.subTest(script.name):
                expected = script.with_suffix(".expected").read_text(encoding="utf-8")
                self.assertEqual(self.ruse("run", script, "--for", "4s", "--rate", "10").stdout, expected)

    @unittest.skipUnless(HAS_NATIVE, "needs LLVM")
    def test_every_engine_gives_one_timeline(self) -> None:
        on_vm = self.ruse("run", "a.ruse").stdout
        for engine in ("jit", "aot"):
            self.assertEqual(self.ruse("run", "a.ruse", "--engine", engine).stdout, on_vm)

    def test_the_example_boss_fights(self) -> None:
        self.assertRegex(self.ruse("run", ROOT / "examples/boss.ruse").stdout, r"Boss +.*chose \w+ at \d+%")

    def test_bytecode_shows_the_same_stacks(self) -> None:
        self.assertRegex(self.ruse("build", "a.ruse", "-o", "a.rbc").stdout, r"^Duellist: \d+ bytes\n$")
        self.ruse("build", "a.ruse", "--trace", "-o", "traced.rbc")
        self.assertEqual(self.ruse("run", "traced.rbc").stdout, self.ruse("run", "a.ruse").stdout)
        self.assertIn("Battle > Combo > Attack(.heavy)", self.ruse("run", "a.rbc").stdout)
        self.assertIn("runs on the VM", self.ruse("run", "a.rbc", "--engine", "jit", status=1).stderr)

    def test_a_target_for_bytecode_gets_a_note(self) -> None:
        self.assertIn("--emit object", self.ruse("build", "a.ruse", "-o", "a.o", "--target", "wasm32-wasi").stderr)

    def test_disasm_shows_the_source_of_bytecode(self) -> None:
        self.ruse("build", "a.ruse", "-o", "a.rbc")
        listing = self.ruse("disasm", "a.rbc").stdout
        self.assertIn("hits += 1", listing)
        self.assertEqual(listing, self.ruse("disasm", "a.ruse").stdout)

    def test_set_takes_every_type(self) -> None:
        self.write("b.ruse", EVERY_TYPE)
        settings = ["b=true", "i=-1_000", "f=20%", "t=2min", "m=.angry", "o=0x3", "e=spawn", "xs=[calm, angry]"]
        settings += ['p=Post(at: vec3(1, 2, 3), name: "a, b")', "table=[7: 1.5]"]
        timeline = self.ruse("run", "b.ruse", *(f"--set={setting}" for setting in settings)).stdout
        self.assertIn("true -1000 0.2 120s angry 3 true 3.0 a, b angry 1.5", timeline)

    def test_set_refuses_what_would_be_misread(self) -> None:
        self.write("b.ruse", EVERY_TYPE)
        for setting, cause in {
            "nothing=1": "no key or sense `nothing`",
            "spare=1": "would do nothing",
            "i=1.5": "`int`",
            "i=4000000000": "`int`",
            "f=1,5": "`float`",
            "f=nan": "`float`",
            "t=2": "unit",
            "m=sad": "calm, angry",
            "xs=[calm, calm, calm]": "list<Mood, 2>",
        }.items():
            with self.subTest(setting):
                self.assertIn(cause, self.ruse("run", "b.ruse", "--set", setting, status=1).stderr)

    def test_choosing_the_agent(self) -> None:
        self.write("b.ruse", "import a\nagent First { run Leap }\nagent Second { run Leap }\n")
        self.assertIn("First", self.ruse("run", "b.ruse").stdout)
        self.assertIn("Second 2", self.ruse("run", "b.ruse", "--agent", "Second", "--agent", "Second").stdout)
        self.assertIn("Duellist, First, Second", self.ruse("run", "b.ruse", "--agent", "Third", status=1).stderr)
        self.assertIn("no agent to run", self.ruse("run", self.write("c.ruse", ""), status=1).stderr)

    def test_a_fault_is_status_1(self) -> None:
        self.write("b.ruse", "extern action Fly\naction Go { wait 1s; do Fly }\nagent A { run Go }\n")
        self.assertRegex(self.ruse("run", "b.ruse", status=1).stderr, r"(?s)b.ruse:\d.*A stopped at 1s.*Go")

    def test_a_chance_that_is_nearly_nothing_or_all_is_not_rounded_to_that(self) -> None:
        self.write(
            "b.ruse", "import a\naction Pick { choose { weight 9999: Leap; weight 1: Combo } }\nagent A { run Pick }"
        )
        self.assertIn("chose Leap at >99.9%   over Combo <0.1%", self.ruse("run", "b.ruse").stdout)

    def test_wide_names_line_up(self) -> None:
        self.write("b.ruse", "action Rest { wait 9s }\nagent 竜王 { run Rest }\nagent Ogre { run Rest }")
        timeline = self.ruse("run", "b.ruse", "--agent", "竜王", "--agent", "Ogre", "--for", "1s").stdout
        self.assertEqual(timeline, "  0.000s  竜王  Rest\n          Ogre  Rest\n")

    def test_a_script_may_have_names_like_those_of_the_library(self) -> None:
        self.write("mystd/combat.ruse", "action Sparring {}\nagent A { run Sparring }")
        self.assertIn("Sparring is over", self.ruse("run", "mystd/combat.ruse").stdout)
        self.assertIn('"moves": {"A": {"Sparring": 1}}', self.ruse("run", "mystd/combat.ruse", "--json").stdout)

    def test_the_timeline_shows_steps_as_written_and_folds_what_repeats(self) -> None:
        self.write("a.ruse", SPINNER)
        self.assertEqual(
            [line[10:].strip() for line in self.ruse("run", "a.ruse", "--for", "3s").stdout.splitlines()],
            [
                "A  Main > Swing(slash, times: 2) > Attack(3000)",
                "A  did Nothing",
                "Main > Repeat(Nothing)",
                "A  did Nothing",
                "A  the same again, in each tick until further notice",
            ],
        )
