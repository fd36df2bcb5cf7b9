"""What the timeline, `why`, `odds` and the prompt say of variants, tables, loops of options, waits and spawns."""
import json
import unittest

from support import CommandTest

MOVES = """\
sense distance = 9.0
action Cuts { wait 1s }
action Leap cooldown 5s { wait 1s }
action Kick { wait 1s }
options Far { weight 20: Leap }
options Basics(keen: float) {
  weight 40 * keen: Cuts
  if distance > 6 { options Far } else { weight 20: Kick }
}
"""

SOLDIERS = """\
import moves
enum Level { easy, hard }
world sense level = Level.easy
blackboard { armed = true }
action Pokes { do Cuts }
action Flee { wait 8h }
goal Battle {
  activate {
    choose {
      if armed { options Basics(1) }
      weight match level { .easy: 40; _: 160 }: Flee
      scale 50%: Cuts
      scale 2: Leap
    }
  }
}
event Shout
goal Brave: Battle { interrupt Shout { do Kick } }
agent Soldier { run Battle }
agent Spearman: Soldier { replace Cuts with Pokes }
agent Captain: Soldier { replace Battle with Brave }
"""

TOWN = """\
enum Need { hunger, energy, fun }
blackboard { lack: map<Need, float, 3> = [.hunger: 0.25, .energy: 0.75, .fun: 0.0]; sizes: list<int, 8> = [3, 3] }
action Satisfy(need: Need) cooldown 3s { wait 1s }
action Take(size: int) { wait 1s }
goal Live {
  activate {
    choose best {
      for need in Need { if (lack[need] ?? 0) > 0 { weight lack[need] ?? 0: Satisfy(need) } }
      for size in sizes { weight 0.125: Take(size) for 2s }
    }
  }
}
agent Townsman { run Live }
"""

WAITS = """\
sense seen = false
event Taunted
event Avenge(blows: int)
event Opening
event Halt
action Swing { commit { wait 1s }; wait 1min }
goal Fight {
  activate { do Swing }
  interrupt Taunted { wait 1min }
  interrupt Avenge(blows) if blows > 0 held { wait 1min }
  interrupt Opening held 300ms { wait 1min }
  interrupt when seen for 2s { wait 1min }
}
machine Guard {
  override on Halt -> Chase
  state Rest { do Swing; on Opening held -> Chase; when seen for 2s -> Chase }
  state Chase {}
}
machine Sentry: Guard { state Rest: base { on Taunted -> Chase } }
agent Fighter { run Fight }
agent Watcher { run Sentry }
"""

DIRECTOR = """\
action Serve { wait until false }
action Post -> int { wait 100ms; return 2 }
action Direct {
  let count = do Post
  for _i in 0..count { spawn Militia }
  let last = spawn Militia
  wait 200ms
  destroy last
  wait 100ms
  destroy self
  wait 1s
}
agent Militia { run Serve }
agent Director { run Direct }
"""


class RosterTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("moves.ruse", MOVES)

    def type_in(self, source: str, *lines: str) -> str:
        self.write("a.ruse", source)
        return self.ruse("repl", "a.ruse", text="\n".join(lines) + "\n").stdout

    def record(self, source: str, statements: str) -> None:
        self.write("a.ruse", f'{source}test "t" rate 10 {{ {statements} }}\n')
        self.ruse("test", "a.ruse", "--record", "a.rec")

    def why(self, *arguments: str) -> str:
        return self.ruse("why", "a.rec", *arguments).stdout

    def chances(self, source: str, *arguments: str) -> list[tuple[str, float]]:
        self.write("a.ruse", source)
        options = json.loads(self.ruse("odds", "a.ruse", *arguments, "--json").stdout)["options"]
        return [(option["step"], round(option["probability"], 3)) for option in options]


class LoopTest(RosterTest):
    def test_odds_has_each_turn_that_came_and_no_other(self) -> None:
        steps = ["Satisfy(.hunger)", "Satisfy(.energy)", "Take(3) for 2s", "Take(3) for 2s #2"]
        self.assertEqual(self.chances(TOWN, "Live"), list(zip(steps, [0, 1, 0, 0], strict=True)))

    def test_odds_of_loops_that_offer_nothing(self) -> None:
        source = TOWN.replace("0.25", "0.0").replace("0.75", "0.0")
        self.write("a.ruse", source)
        table = self.ruse("odds", "a.ruse", "Live", "--set", "sizes=[]").stdout
        self.assertRegex(table, r"Take\(size\) for 2s .*no turn of its loop came to it")

    def test_the_timeline_names_the_turns(self) -> None:
        self.write("a.ruse", TOWN)
        timeline = self.ruse("run", "a.ruse", "--for", "500ms").stdout
        self.assertIn("chose Satisfy(.energy) at weight 0.75   over Satisfy(.hunger) weight 0.25, Take(3)", timeline)

    def test_the_timeline_shows_the_heaviest_of_many(self) -> None:
        live = 'action Live { choose best { for i in 0..200 { weight i: { print("{i}") } } } }\nagent A { run Live }'
        self.write("a.ruse", live)
        timeline = self.ruse("run", "a.ruse", "--for", "100ms").stdout
        self.assertRegex(timeline, r"with i = 199 at weight 199 +over .* with i = 198 weight 198, .* and 190 more\n")

    def test_a_batch_counts_turns_apart_only_by_enums(self) -> None:
        self.write("a.ruse", TOWN)
        [result] = self.run_results("a.ruse", "--seeds", "1..1", "--for", "2.5s")
        self.assertEqual(
            result["chosen"]["Townsman"], {"Satisfy(.hunger)": 0, "Satisfy(.energy)": 1, "Take(size) for 2s": 2}
        )
        summary = self.ruse("run", "a.ruse", "--seeds", "1..3", "--for", "500ms").stdout
        self.assertRegex(summary, r"Satisfy\(.hunger\)  a.ruse:8: Townsman passed it over 3 times")
        self.assertNotIn("Satisfy(need)", summary)

    def test_why_not(self) -> None:
        self.record(TOWN, "spawn Townsman; advance 1.5s")
        self.assertRegex(self.why("not", "Satisfy(.fun)"), r"✗ not offered: .* is false +need = .fun")
        passed_over = self.why("not Satisfy(.energy)")
        self.assertNotIn("chose Satisfy(.energy)", passed_over)
        self.assertRegex(passed_over, r"Satisfy\(.energy\) +0%\n +weight 0.75 .*\n +✗ cooling +started 1s ago")
        self.assertIn("give one WORD", self.ruse("why", "a.rec", "Satisfy", "Take", status=2).stderr)
        typed = self.type_in(TOWN, "let a = spawn Townsman; advance", ":why a not Satisfy(.hunger)")
        self.assertRegex(typed, r"Satisfy\(.hunger\) +0%\n +weight 0.25")


class TableTest(RosterTest):
    def test_lines_have_their_own_places_and_scale_is_shown(self) -> None:
        self.record(SOLDIERS, "spawn Soldier; advance")
        reasons = self.why()
        self.assertRegex(reasons, r"weight 40 +keen = 1.0 +moves.ruse:7\n +✗ scale 0.5 lowers it from 40 +a.ruse:12")
        self.assertRegex(reasons, r"weight 20 +moves.ruse:5\n +✓ scale 2 raises it from 20 +a.ruse:13")
        self.assertRegex(reasons, r"Kick +0%\n +✗ not offered: `distance > 6` is true +distance = 9.0 +moves.ruse:8")

    def test_an_if_round_an_options_line(self) -> None:
        self.record(SOLDIERS, "spawn Soldier(armed: false); advance")
        for step, line in ("Cuts", 7), ("Leap", 5), ("Kick", 8):
            self.assertRegex(self.why(), rf"{step} +0%\n +✗ not offered: `armed` is false +moves.ruse:{line}\n")

    def test_two_uses_of_one_table_are_told_apart(self) -> None:
        source = """\
blackboard { near = false; far = false }
action Hit(force: int) { wait 1s }
options Hits(force: int) { weight 1: Hit(force) }
action Pick { choose { if near { options Hits(1) }; if far { options Hits(2) }; weight 1: Hit(3) } }
agent A { run Pick }
"""
        self.record(source, "spawn A; advance")
        self.assertRegex(self.why(), r"0%\n +✗ not offered: `near` is false.*\n.*0%\n +✗ not offered: `far` is false")


class VariantTest(RosterTest):
    def test_odds_uses_the_replacements_of_the_agent(self) -> None:
        rest = [("Leap", 0.4), ("Kick", 0), ("Flee", 0.4)]
        self.assertEqual(self.chances(SOLDIERS, "Battle"), [("Cuts", 0.2), *rest])
        self.assertEqual(self.chances(SOLDIERS, "Battle", "--agent", "Spearman"), [("Pokes", 0.2), *rest])
        self.assertEqual(self.chances(SOLDIERS, "Spearman"), [("Pokes", 0.2), *rest])
        typed = self.type_in(SOLDIERS, "let a = spawn Soldier; let b = spawn Spearman; advance", ":odds b")
        self.assertRegex(typed, r"Pokes +20 ")

    def test_odds_does_not_run_the_other_stacks_of_the_agent(self) -> None:
        source = SOLDIERS + "action Bark { choose { weight 1: Kick } }\nagent Loud: Spearman { run Bark }\n"
        self.assertEqual(self.chances(source, "Bark", "--agent", "Loud"), [("Kick", 1)])

    def test_copies_are_listed_once(self) -> None:
        self.write("a.ruse", SOLDIERS)
        self.assertIn("are Battle, Brave\n", self.ruse("odds", "a.ruse", "Nothing", status=1).stderr)

    def test_an_inherited_clause_has_its_place_in_the_base(self) -> None:
        self.record(WAITS, "spawn Watcher(seen: true); advance 3s")
        self.assertRegex(self.why(), r"2s  Watcher when seen for 2s -> Chase +a.ruse:16")

    def test_world_senses_are_set_and_swept(self) -> None:
        self.assertIn(("Flee", 0.727), self.chances(SOLDIERS, "Battle", "--set", "level=hard", "--agent", "Captain"))
        table = self.ruse("odds", "a.ruse", "Battle", "--sweep", "level").stdout
        self.assertRegex(table, r"(?s)level = easy\n.*Flee +40 +40%.*level = hard\n.*Flee +160 ")


class WaitTest(RosterTest):
    def test_an_event_is_dropped_or_held(self) -> None:
        events = "send a Taunted; send a Avenge(1); send a Opening; advance; send a Avenge(2)"
        self.record(WAITS, f"let a = spawn Fighter; advance 200ms; {events}; advance 2s")
        self.assertRegex(self.why("Taunted"), r"got Taunted: dropped during a `commit`")
        self.assertRegex(self.why("Opening"), r"0.5s  Fighter gave up Opening, held since 0.2s.*\n.*its time ran out")
        told = self.why("Avenge")
        self.assertRegex(told, r"got Avenge\(1\): held for `interrupt Avenge")
        self.assertIn("it takes the place of Avenge(1), held since 0.2s", told)
        self.assertRegex(told, r"✓ Avenge\(2\) was held for 0.\ds +it came at 0.3s")
        self.assertNotIn("holds off", told)
        self.assertRegex(self.why("--at", "700ms"), r"waiting on\n +interrupt Avenge.*has held Avenge\(2\) for 0.4s")

    def test_a_held_transition_fires_late_or_ends_with_its_state(self) -> None:
        held = "let a = spawn Watcher; advance 200ms; send a Opening; advance"
        self.assertRegex(self.type_in(WAITS, held, "advance 1s", ":why"), r"-> Chase.*\n +✓ Opening was held for 0.8")
        self.record(WAITS, f"{held}; send a Halt; advance")
        self.assertRegex(self.why("not", "Opening"), r"gave up Opening, held since 0.2s.*\n.*Rest ended first")

    def test_a_condition_that_must_last(self) -> None:
        flicker = "advance 1.5s; a.seen = false; advance 500ms; a.seen = true; advance 3s"
        for agent in "Fighter", "Watcher":
            self.record(WAITS, f"let a = spawn {agent}(seen: true); {flicker}")
            told = self.why("seen")
            self.assertEqual(told.count("began to time"), 2)
            self.assertRegex(told, r"1.5s +\w+ stopped timing `.*when seen for 2s.*`, which was true for 1.5s")
            self.assertRegex(told, r"✓ it has been true for 2s +since 2s")
            self.assertIn("true for 1s so far", self.why("--at", "3s"))


class EncounterTest(RosterTest):
    def test_agents_come_and_go(self) -> None:
        self.write("a.ruse", DIRECTOR)
        self.write("s.json", '{"script": "a.ruse", "agents": [{"type": "Director", "name": "boss", "body": false}]}')
        for run in ("a.ruse", "--agent", "Director"), ("--arena", "s.json"):
            live = self.ruse("run", *run, "--for", "1s", "--record", "a.rec").stdout
            for told in live, self.ruse("replay", "a.rec", "--timeline").stdout, self.why():
                self.assertEqual([told.count(word) for word in ("spawns ", "destroys ", "leaves")], [3, 1, 1], told)
            self.assertRegex(self.why("Serve"), r"Serve was aborted: (Director|boss) destroyed the agent")

    def test_a_batch_has_the_choices_of_spawned_agents(self) -> None:
        self.write("a.ruse", DIRECTOR.replace("wait until false", "wait 1h; choose { weight 1: Post }"))
        summary = self.ruse("run", "a.ruse", "--agent", "Director", "--seeds", "1..2", "--for", "1s").stdout
        self.assertIn("Post  a.ruse:1: its `choose` was never reached", summary)

    def test_a_refused_spawn(self) -> None:
        self.write("a.ruse", "action Fill { loop { spawn Stone } }\nagent Stone {}\nagent Director { run Fill }\n")
        # Together they fill the arena in a few ticks.
        self.write("s.json", json.dumps({"script": "a.ruse", "agents": [{"type": "Director", "body": False}] * 64}))
        live = self.ruse("run", "--arena", "s.json", "--for", "300ms", "--record", "a.rec").stdout
        for told in live, self.ruse("replay", "a.rec", "--timeline").stdout:
            self.assertRegex(told, r"the game has refused `spawn Stone`\n +Fill failed")
        self.assertIn("Fill failed: the game has refused `spawn Stone`", self.why("Fill"))


class PromptTest(RosterTest):
    def test_world_senses(self) -> None:
        lines = ["level", "level = .hard", "level", "world sense pace = 2", "pace += 1", "pace"]
        self.assertEqual(self.type_in(SOLDIERS, *lines), "easy\nhard\n3\n")
        typed = self.type_in(SOLDIERS, "world sense level = Level.hard", "spawn Soldier", ":blackboard", ":source")
        self.assertIn("level = .hard  // world sense", typed)
        self.assertIn("\nworld sense level = Level.hard\n", typed)

    def test_a_new_base_or_table_reaches_the_variants(self) -> None:
        lines = ["let a = spawn Captain(armed: true)", "goal Battle { activate { choose { options Far } } }"]
        lines += ["advance; a is Brave and a is Leap", "options Far { weight 1: Kick }", "advance 2s; a is Kick"]
        typed = self.type_in(SOLDIERS, *lines).splitlines()
        self.assertEqual([line for line in typed if line in ("true", "false")], ["true", "true"])

    def test_typed_variants_and_small_forms(self) -> None:
        lines = ["agent Kicker: Spearman { armed = false; replace Flee with Kick }", "let a = spawn Kicker; advance"]
        lines += ["a is Kick", "let m = [Level.easy: 8h]", "m[.easy]", "match level { .easy: 1; _: 2 }"]
        self.assertEqual(self.type_in(SOLDIERS, *lines), "true\n28800s\n1\n")


if __name__ == "__main__":
    unittest.main()
