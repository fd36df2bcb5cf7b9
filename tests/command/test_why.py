"""`ruse why` and `:why`."""
import unittest

from support import HAS_NATIVE, ROOT, CommandTest

SCRIPT = """\
sense distance = 4.0
blackboard { rage = 0; calm = true }
event Poke(force: int)
event Wind
extern action Swing(move: int) { wait 1s }
action Leap cooldown 8s { do Swing(1) }
action Tough { commit { do Swing(2) } }
action Picky { require rage > 5 }
goal Battle {
  activate {
    choose {
      if distance > 6 { weight 9: Tough }
      weight 1000 + rage: Leap
      weight 7: Swing(3)
      if calm { limit 0.001: Swing(3) }
    }
  }
  interrupt Poke(force) if force > 10 { do Tough }
  interrupt when rage > 50 { do Swing(4) }
}
machine Watch {
  state Rest { do Swing(5); when distance < 2 -> choose { weight 1: Alert; weight 0: Rest } }
  state Alert { on Wind -> Rest }
}
subtree Flee { if distance < 2 { plan Swing(6); stop } }
subtree Play { plan Leap preemptible }
controller Herd { subtree Flee; subtree Play }
action Twins { together { do Swing(7) for 200ms; do Swing(8) within 500ms } }
action Fussy { do Picky }
action Broken { race { do Swing(9); do { wait 100ms; rage = 1 / rage } } }
"""


class WhyTest(CommandTest):
    def check(self, behaviour: str, lines: str, arguments: str, *patterns: str) -> None:
        """The prompt and a recording of the same statements give the same reasons."""
        source = f"{SCRIPT}agent A {{ run {behaviour} }}\n"
        self.write("a.ruse", source)
        typed = self.ruse("repl", "a.ruse", text=f"let a = spawn A\n{lines}\n:why a {arguments}\n").stdout
        self.write("a.ruse", f'{source}test "t" {{ let a = spawn A; {lines} }}')
        self.ruse("test", "a.ruse", "--record", "a.rec")
        replayed = self.ruse("why", "a.rec", *arguments.split(), "--at", "1min").stdout
        self.assertIn(replayed, typed)
        for pattern in patterns:
            self.assertRegex(replayed, pattern)

    def test_a_plan_that_is_held_off_is_told_once(self) -> None:
        steps = "action Busy { commit { wait 1s } }\nsubtree Nothing {}\n"
        self.write("h.ruse", steps + "controller Think { subtree Nothing; idle Busy }\nagent A { run Think }\n")
        self.ruse("run", "h.ruse", "--for", "900ms", "--record", "h.rec")
        self.assertEqual(self.ruse("why", "h.rec").stdout.count("holds off `Think`"), 1)

    def test_a_choice_has_each_line_value_and_the_roll(self) -> None:
        self.check(
            "Battle",
            "advance 1.5s",
            "",
            r"Battle +since 0s.*\n +Swing\(3\) +since 1s +a.ruse:14",
            r"✗ not offered: `distance > 6` is false +distance = 4.0 +a.ruse:12",
            r"weight 1000 +rage = 0 +a.ruse:13\n +`rage` has its starting value\n +✗ cooling +started 1s ago",
            r"▶ Swing\(3\) +100%.*\n +weight 7 +a.ruse:14\n +✗ limit 0.001 lowers it from 7 +a.ruse:15",
            r"rolled 0.000\d+ of 0.001",
        )

    def test_which_clause_took_an_event_or_why_none_did(self) -> None:
        poke = "advance; send a Poke({}); advance"
        self.check("Battle", poke.format(3), "Poke", r"Poke\(3\): no clause took it", r"✗ force > 10 +force = 3")
        self.check("Battle", poke.format(20), "Poke", r"Poke\(20\): interrupt Poke", r"✓ force > 10 +force = 20")
        self.check("Battle", f"{poke.format(20)}; {poke.format(30)}", "Poke", r"Poke\(30\): dropped during a `commit`")
        self.check("Battle", "advance; send a Wind; advance", "Wind", "nothing in A listens for it")
        self.check("Watch", "advance; send a Wind; advance", "Wind", "nothing that was running listens for it")

    def test_why_a_transition_fired(self) -> None:
        lines = "advance; a.distance = 1; advance"
        self.check("Watch", lines, "", r"when distance < 2 -> Alert", r"✓ distance < 2 +distance = 1.0", "▶ Alert")
        self.check("Watch", f"{lines}; a.distance = 3; send a Wind; advance", "", r"✓ on Wind -> Rest")

    def test_which_subtree_stopped_a_plan(self) -> None:
        self.check("Herd", "advance; a.distance = 1; advance 600ms", "", r"planned Swing\(6\); Flee stopped the rest")
        self.check(
            "Herd", "advance; a.distance = 1; advance 600ms", "Leap", "Leap was aborted: the next plan left it out"
        )
        self.check("Herd", "advance 2s", "Leap", r"✗ Leap is cooling +started 1.5s ago")

    def test_why_a_frame_ended(self) -> None:
        self.check("Twins", "advance 300ms", "Swing", r"Swing\(7\) was aborted: cut short by `for 200ms`")
        self.check("Twins", "advance 1s", "Swing", r"Swing\(8\) timed out: cut short by `within 500ms`")
        self.check("Fussy", "advance", "Fussy", r"its step Picky failed", r"✗ rage > 5 +rage = 0")
        self.check(
            "Battle", "advance; a.rage = 60; advance", "Leap", r"cut short by `interrupt when rage > 50`.*\n.*rage = 60"
        )
        self.check("Broken", "a.rage = 1; advance 1s", "Swing", "the `race` is over")

    def test_a_fault_is_the_reason_for_what_it_unwinds(self) -> None:
        self.write("a.ruse", SCRIPT + "agent A { run Broken }")
        self.ruse("run", "a.ruse", "--for", "1s", "--record", "a.rec", status=1)
        self.assertIn("cut short by `fault: division by zero`", self.ruse("why", "a.rec", "Swing").stdout)

    def test_reasons_outlast_a_rewind(self) -> None:
        self.write("a.ruse", SCRIPT + "agent A { run Battle }")
        said = self.ruse("repl", "a.ruse", text="let a = spawn A\nadvance 1.5s\n:rewind 1s\n:why\n").stdout
        self.assertRegex(said, r"(?s)Leap +since 0s.*0s  A chose Leap")
        self.assertNotIn("chose Swing", said)

    def test_every_example_scene_replays_alike_under_the_code_that_explains(self) -> None:
        for scene in sorted((ROOT / "examples" / "scenes").glob("*.json")):
            self.ruse("run", "--arena", scene, "--for", "12s", "--record", "a.rec")
            result = self.ruse("why", "a.rec")
            self.assertEqual(result.stderr, "", scene)
            self.assertRegex(result.stdout, "chose|planned|got|->")

    @unittest.skipUnless(HAS_NATIVE, "needs LLVM")
    def test_every_engine_gives_the_same_reasons(self) -> None:
        behaviours = ("Battle", "Watch", "Herd", "Twins", "Fussy", "Broken")
        agents = "".join(f"agent Runs{name} {{ run {name} }}\n" for name in behaviours)
        spawns = ", ".join(f"spawn Runs{name}" for name in behaviours)
        stir = "for a in all { a.distance = 1; send a Poke(20); send a Wind }"
        test = f'test "t" {{ let all = [{spawns}]; advance 1.5s; {stir}; advance 2s }}'
        self.write("a.ruse", SCRIPT + agents + test)
        self.ruse("test", "a.ruse", "--record", "a.rec", status=1)
        # An empty word is in everything, so the ends of frames are listed too.
        on_vm = self.ruse("why", "a.rec", "").stdout
        for reason in ("rolled", "force = 20", "-> Alert", "stopped the rest", "within 500ms", "division by zero"):
            self.assertIn(reason, on_vm)
        for engine in ("jit", "aot"):
            self.assertEqual(self.ruse("why", "a.rec", "", "--engine", engine).stdout, on_vm)
        pages = [self.ruse("view", "a.rec", "-o", "-", "--engine", engine).stdout for engine in ("vm", "jit")]
        self.assertEqual(pages[0], pages[1])

    def test_mistakes_are_named(self) -> None:
        self.write("a.ruse", SCRIPT + "agent A { run Battle }")
        self.ruse("run", "a.ruse", "--for", "1s", "--record", "a.rec")
        self.assertIn("there is no agent `B`; it has A", self.ruse("why", "a.rec", "--agent", "B", status=1).stderr)
        self.assertIn("a.ruse: ", self.ruse("why", "a.ruse", status=1).stderr)
        self.ruse("build", "a.ruse", "-o", "a.rbc")
        self.ruse("run", "a.rbc", "--for", "1s", "--record", "b.rec")
        self.assertIn("--source FILE", self.ruse("why", "b.rec", status=1).stderr)
        self.assertIn("chose Leap", self.ruse("why", "b.rec", "--source", "a.ruse").stdout)
