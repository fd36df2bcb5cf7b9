"""Constants, fields and versions of behaviours, on the command line and in what it prints."""
import json

from support import CommandTest

MOVES = """\
enum Mood { calm = 3, angry = 7 }
struct Ranges { near: float; far: float; mood: Mood }
const slash = 3000
const kick = 3001
const ranges = Ranges(2.0, 6.0, .angry)
const pause = 2s
const motto = "onward, (all"
const combo = [slash, kick]
const corner = vec3(1, 2, 3)
"""

SHOWN = """\
import moves
struct Stats { hp: int = 9; home: vec3; goal: vec3? }
sense stats: Stats
sense reach = 0.0
sense mood = Mood.calm
sense said: string?
sense ids: list<int, 4>
action Tell { print("{stats.hp} {stats.home.x} {stats.home.z} {reach} {mood} {said ?? said_nothing} {ids}") }
const said_nothing = "-"
agent A { run Tell }
"""

FIGHT = """\
import moves
struct Stats { hp: int = 9; reach: float = 1.0 }
sense stats: Stats
sense mood = Mood.calm
extern fn threat() -> float { return 0 }
action Attack(id: int, mood: Mood = .calm) { wait 1s }
action Rest { wait 1s }
action Repeat(times: int, move: action) { for _ in 0..times { do move } }
goal Battle {
  activate {
    choose {
      if since(Attack(slash)) > 5s { weight 1: Attack(slash) }
      if since(Attack(kick, .angry)) > 5s { weight 1: Attack(kick, .angry) }
      if since(Repeat(2, Rest)) > 5s { weight 1: Repeat(2, Rest) }
      if stats.reach > 4 or threat() > 4 or mood == .angry { weight 1: Rest }
    }
  }
}
agent A { run Battle }
"""


class Settings(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("moves.ruse", MOVES)
        self.write("a.ruse", SHOWN)

    def said(self, *settings: str) -> str:
        output = self.ruse("run", "a.ruse", *(f"--set={setting}" for setting in settings)).stdout
        return output.split('says "')[1].split('"\n')[0]

    def test_constants_and_their_fields(self) -> None:
        self.assertEqual(
            self.said("reach=ranges.far", "mood=moves.ranges.mood", "said=motto", "ids=combo"),
            "9 0.0 0.0 6.0 angry onward, (all [3000, 3001]",
        )
        self.assertEqual(
            self.said("reach=-slash", "ids=[kick, 1]", "stats=Stats(goal: corner, home: corner, hp: kick)"),
            "3001 1.0 3.0 -3000.0 calm - [3001, 1]",
        )

    def test_a_word_is_a_string_unless_a_constant_string_has_its_name(self) -> None:
        self.assertIn(" slash ", self.said("said=slash"))
        self.assertIn(" motto ", self.said('said="motto"'))

    def test_a_field_leaves_the_others(self) -> None:
        self.assertTrue(self.said("stats.home=corner", "stats.home.z=corner.y").startswith("9 1.0 2.0 "))

    def test_the_length_of_a_run(self) -> None:
        self.assertEqual(self.run_results("a.ruse", "--for", "pause", "--rate", "10")[0]["seconds"], 1.9)
        self.assertIn("length of time", self.ruse("run", "a.ruse", "--for", "forever", status=2).stderr)

    def test_mistakes(self) -> None:
        for setting, message in {
            "reach=pause": "`pause` is a constant of type `time`, not `float`",
            "reach=slsh": "did you mean `slash`?",
            "mood=Ranges.calm": "which has calm, angry",
            "stats.hp=ranges.far": "of type `float`, not `int`",
            "stats.mana=1": "`stats` has no field `mana`; it has hp, home, goal",
            "stats.goal.x=1": "it may be `none`",
            "stats=Stats(hp: 1, hp: 2, goal: none)": "write it as Stats(hp, home, goal)",
            "raech=1": "did you mean `reach`?",
        }.items():
            with self.subTest(setting):
                self.assertIn(message, self.ruse("run", "a.ruse", "--set", setting, status=1).stderr)

    def test_bytecode_has_fields_but_no_constants(self) -> None:
        self.ruse("build", "a.ruse", "-o", "a.rbc")
        self.assertIn('says "4 ', self.ruse("run", "a.rbc", "--set", "stats.hp=4").stdout)
        self.assertIn("not a value", self.ruse("run", "a.rbc", "--set", "stats.hp=slash", status=1).stderr)


class Odds(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("moves.ruse", MOVES)
        self.write("a.ruse", FIGHT)

    def offered(self, *options: str) -> set[str]:
        report = json.loads(self.ruse("odds", "a.ruse", "Battle", "--json", *options).stdout)
        return {option["step"] for option in report["options"] if option["probability"] > 0}

    def test_since_takes_a_step_as_a_script_would(self) -> None:
        for step, withheld in {
            "Attack(slash)": "Attack(slash)",
            "Attack(3_000)": "Attack(slash)",
            "Attack(id: moves.slash)": "Attack(slash)",
            "Attack(slash, .angry)": "Attack(slash)",
            "Attack(mood: ranges.mood, id: kick)": "Attack(kick, .angry)",
            "Repeat(2, Rest)": "Repeat(2, Rest)",
        }.items():
            with self.subTest(step):
                self.assertEqual(self.offered() - self.offered("--since", f"{step}=pause"), {withheld})
        self.assertEqual(self.offered("--since", "Attack(kick, .calm)=2s"), self.offered())

    def test_since_refuses_what_it_cannot_read(self) -> None:
        for step, message in {
            "Attack(slsh)": "did you mean `slash`?",
            "Attack(slash + 1)": "not a value of type `int`",
            "Attack(kind: slash)": "no parameter `kind`",
            "Attack(1, .calm, 2)": "takes 2 arguments",
            "Repeat(2, Battle)": "nothing in the script runs it",
        }.items():
            with self.subTest(step):
                self.assertIn(message, self.ruse("odds", "a.ruse", "Battle", "--since", f"{step}=2s", status=1).stderr)

    def test_fields_and_answers(self) -> None:
        for setting in ("stats.reach=ranges.far", "threat=ranges.far", "mood=ranges.mood"):
            self.assertEqual(self.offered("--set", setting) - self.offered(), {"Rest"})

    def test_sweeps(self) -> None:
        for sweep, edges in {
            "stats.reach=ranges.near..ranges.far": [(2, 4), (4, 6)],
            "since(Attack(slash))=pause..8s": [(2, 5), (5, 8)],
            "mood=calm..ranges.mood": [("calm", "calm"), ("angry", "angry")],
        }.items():
            report = json.loads(self.ruse("odds", "a.ruse", "Battle", "--json", "--sweep", sweep).stdout)
            self.assertEqual([(band["from"], band["to"]) for band in report["bands"]], edges)


VERSIONS = """\
action Swing { wait 1s }
action Kick { wait 1s }
action Bite { wait 1s }
action Repeat(times: int, move: action, rest: time = 1s) { for _ in 0..times { do move; wait rest } }
goal Fight(reach: float, move: action = Swing) { activate { if reach > 1 { do move } } }
action Main { do Repeat(2, Kick); do Repeat(1, Bite, 2s) }
agent A { run Main; run Repeat(3, Swing) }
agent B { run Fight(2, Kick); run Fight(3, Bite) }
"""


class Versions(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.ruse", VERSIONS)

    def test_arguments_keep_their_order(self) -> None:
        timeline = self.ruse("run", "a.ruse", "--for", "6s", "--record", "a.rec").stdout
        for label in ("Repeat(2, Kick) > Kick", "Repeat(1, Bite, 2s) > Bite", "Repeat(3, Swing"):
            self.assertIn(label, timeline)
        self.assertIn("Repeat(2, Kick)", self.ruse("why", "a.rec", "--at", "0.5s").stdout)

    def test_without_trace_points_the_values_have_names(self) -> None:
        self.ruse("build", "a.ruse", "-o", "a.rbc")
        self.assertIn("Repeat(Kick, times: 2, rest: 1s)", self.ruse("run", "a.rbc").stdout)

    def test_a_graph_has_the_defaults_though_no_caller_takes_them(self) -> None:
        graph = self.ruse("graph", "a.ruse", "Fight").stdout
        self.assertIn("Fight(Swing)", graph)
        self.assertNotRegex(graph, "Kick|Bite")

    def test_an_argument_without_a_default_is_the_callers(self) -> None:
        self.write("b.ruse", "import a\nimport std.logic\nagent C { run Logic(Swing, Kick) }")
        self.assertIn("Logic(Swing, Idle)", self.ruse("graph", "b.ruse", "Logic").stdout)
        self.assertIn("Logic(Swing, Kick)", self.ruse("graph", "b.ruse", "Logic(Swing, Kick)").stdout)

    def test_a_graph_of_one_version(self) -> None:
        self.assertIn("Fight(Bite)", self.ruse("graph", "a.ruse", "Fight(Bite)").stdout)
        self.assertIn("name `Repeat(", self.ruse("graph", "a.ruse", "Repeat", status=1).stderr)
