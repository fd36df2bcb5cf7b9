"""World senses, spawns and scenes, in `ruse run` and `ruse test`."""

import json

from support import HAS_NATIVE, CommandTest

ENGINES = ("vm", "jit", "aot") if HAS_NATIVE else ("vm",)

WAVES = """\
sense home: vec3
extern fn position_of(thing: entity) -> vec3
extern fn health_of(thing: entity) -> float
struct Rules { size: int; pause: time }
world sense rules = Rules(1, 100ms)
blackboard { adds: list<entity, 4> }
action Serve { wait 1min }
action Direct {
  for i in 0..rules.size {
    let add = spawn Militia(home: vec3(3 + 2 * i, 3, 0))
    adds.add(add)
  }
  print("{adds.count} came")
  wait rules.pause
  for add in adds { destroy add }
}
agent Director { run Direct }
agent Militia { run Serve }
"""
SCENE = {
    "set": {"rules": {"size": 2, "pause": 0.5}},
    "agents": [
        {"type": "Director", "name": "director", "team": "red", "body": False},
        {"name": "hero", "team": "blue", "at": [10, 10]},
    ],
}

OFFERS = """\
enum Need { food, sleep, fun }
action Meet(need: Need, times: int) { wait 1min }
action Live {
  choose {
    for need in Need { weight if need == .fun then 2 else 1: Meet(need, 1) }
  }
}
agent A { run Live }
"""


class Encounters(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("ai/a.ruse", WAVES)
        self.write("ai/scenes/keep.json", json.dumps(SCENE))

    def add_test(self, body: str) -> None:
        self.write("ai/a.ruse", f'{WAVES}test "t" in "scenes/keep.json" {{\n{body}\n}}\n')

    def test_set_writes_a_world_sense_or_a_field_of_one(self) -> None:
        self.assertIn("3 came", self.ruse("run", "ai/a.ruse", "--for", "1s", "--set", "rules.size=3").stdout)
        self.ruse("run", "ai/a.ruse", "--agent", "Militia", "--for", "1s", "--set", "rules=Rules(2, 1s)")

    def test_a_fight_with_spawns_is_told_and_replays_on_each_engine(self) -> None:
        told = self.ruse("run", "ai/a.ruse", "--arena", "ai/scenes/keep.json", "--record", "a.rec").stdout
        for line in ("spawns Militia 2", "2 came", "destroys Militia 2", "Team blue wins"):
            self.assertIn(line, told)
        for engine in ENGINES:
            self.assertIn("destroys Militia 2", self.ruse("replay", "a.rec", "--timeline", "--engine", engine).stdout)

    def test_agents_that_spawn_their_own_kind_are_stopped(self) -> None:
        self.write(
            "a.ruse",
            'action Breed { defer { print("{outcome}") }; loop { spawn A } }\nagent A { run Breed }\n'
            + 'test "t" { spawn A; advance 1s }\n',
        )
        self.assertEqual(self.ruse("test", "-q", "a.ruse").stdout, "failure\n" * 20_000)

    def test_a_test_runs_in_its_scene(self) -> None:
        self.add_test(
            """expect rules.size == 2
            advance 200ms
            expect director is Direct and director.adds.count == 2
            expect position_of(director.adds[1]) == vec3(5, 3, 0) and health_of(hero) == 1
            advance 1s
            expect director.adds.count == 0"""
        )
        for engine in ENGINES:
            self.ruse("test", "ai/a.ruse", "--engine", engine, "--shake")
        self.ruse("test", "ai/a.ruse", "--record", "a.rec")
        self.assertIn("spawns Militia", self.ruse("replay", "a.rec", "--timeline").stdout)

    def test_a_mistake_in_a_scene_fails_only_its_test(self) -> None:
        self.add_test('advance }\ntest "other" { expect true')
        self.write("ai/scenes/keep.json", json.dumps(SCENE).replace("Director", "Directr"))
        result = self.ruse("test", "ai/a.ruse", status=1)
        self.assertIn("the script has no agent `Directr`", result.stderr)
        self.assertIn("1 passed, 1 failed", result.stdout)

    def test_a_failed_is_shows_the_stack(self) -> None:
        self.add_test("advance 200ms\nexpect director is Serve")
        self.assertRegex(self.ruse("test", "ai/a.ruse", status=1).stderr, r"director is in:\n +Direct")
        self.add_test("advance 200ms\nexpect director is Direct\nexpect 1 > rules.size")
        self.assertNotIn("is in:", self.ruse("test", "ai/a.ruse", status=1).stderr)

    def test_each_engine_reads_world_senses_of_any_type(self) -> None:
        self.write(
            "a.ruse",
            """struct Rules { place: vec3; hero: entity?; motto: string }
            world sense rules = Rules(vec3(1, 2, 3), none, "hold")
            world sense sizes: list<int, 4> = [4, 5]
            world sense limit = 1.0
            sense noise = 2.0
            action Read {
              print("{rules.place.y} {sizes[sizes.count - 1]}"); wait until noise < limit; print("{rules.motto}")
            }
            agent A { run Read }
            test "t" {
              let a = spawn A; advance 1s
              rules.motto = "charge"; rules.hero = a; limit = 3; advance
              destroy a; expect rules.hero == none
            }""",
        )
        for engine in ENGINES:
            self.assertEqual(self.ruse("test", "-q", "a.ruse", "--engine", engine, "--shake").stdout, "2.0 5\ncharge\n")

    def test_odds_counts_what_a_loop_offers(self) -> None:
        expectations = "odds(a, Meet) == 1 and odds(a, Meet(.fun)) == 0.5 and odds(a, Meet(.food, 1)) == 0.25"
        self.write("a.ruse", f'{OFFERS}test "t" {{ let a = spawn A; advance; expect {expectations} }}\n')
        for engine in ENGINES:
            self.ruse("test", "a.ruse", "--engine", engine, "--shake")
