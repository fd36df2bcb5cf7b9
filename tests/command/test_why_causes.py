"""`why` reaches the cause: across waits, inside functions, and to whoever wrote a key."""
from support import HAS_NATIVE, CommandTest

SCRIPT = """\
sense distance = 4.0
blackboard { rage = 0; ammo = 3; foe: entity? = none; seen: list<entity, 4> = [] }
shared { alarm = false }
event Calm
extern action Swing(move: int) { wait 1s }
fn margin(reach: float) -> float { return reach - distance }
fn is_hit(reach: float) -> bool {
  let left = margin(reach)
  if left < 0 { return false }
  return true
}
fn shout() { alarm = true }
action Strike {
  do Swing(1)
  if is_hit(3) { succeed }
  if rage < 5 { do Swing(2) }
  fail
}
action Retry {
  for turn in 0..2 {
    if turn == 0 {
      if rage > 9 { succeed }
    }
    wait 1s
  }
  fail
}
action Combo {
  let landed = try Strike
  wait 1s
  require landed
}
action Hurry {
  if not try Swing(3) within 500ms { wait 1s; fail }
}
action Lookout { wait 1s; shout() }
action Fire { wait 500ms; ammo -= 3; wait 1s; require ammo > 0 }
action Hunt { wait 1s; require foe != none or seen.count > 0 }
action Brood { wait 1s; require rage == 1 }
agent Child { run Brood }
action Breed { spawn Child(rage: 7) }
"""


def line_of(text: str) -> str:
    """The place of the script's only line with this text."""
    (number,) = [number for number, line in enumerate(SCRIPT.splitlines(), 1) if text in line]
    return f"a.ruse:{number}"


class CausesTest(CommandTest):
    def why(self, behaviour: str, lines: str, word: str = "", more: str = "") -> str:
        """Why the behaviour ended, which the prompt and a recording must agree on."""
        source = f"{SCRIPT}{more}\nagent A {{ run {behaviour} }}\n"
        self.write("a.ruse", source)
        word = word or behaviour
        typed = self.ruse("repl", "a.ruse", text=f"let a = spawn A team 1\n{lines}\n:why a {word}\n").stdout
        self.write("a.ruse", f'{source}test "t" {{ let a = spawn A team 1; {lines} }}')
        self.ruse("test", "a.ruse", "--record", "a.rec")
        replayed = self.ruse("why", "a.rec", word, "--at", "1min", "--agent", "A").stdout
        self.assertIn(replayed, typed)
        return replayed

    def test_a_fail_names_its_condition_across_a_wait(self) -> None:
        said = self.why("Strike", "advance 1.5s; a.distance = 1; advance 1s")
        self.assertIn("Strike failed: by `fail`, since `is_hit(3)` was false", said)
        self.assertRegex(said, rf"✗ is_hit\(3\) +1s earlier +{line_of('if is_hit')}")
        self.assertIn("distance = 4.0", said)  # as it was then
        self.assertNotIn("rage < 5", said)  # it leads to the `fail` either way

    def test_a_test_from_an_earlier_turn_is_no_cause(self) -> None:
        said = self.why("Retry", "advance 3s")
        self.assertRegex(said, r"since `turn == 0` was false.*\n +✗ turn == 0 +turn = 1; 1s earlier")
        self.assertNotIn("rage > 9", said)

    def test_a_condition_on_a_try_leads_to_the_step(self) -> None:
        self.assertRegex(
            self.why("Combo", "advance 4s"),
            r"✗ landed.*\n    ✗ Strike failed: by `fail`, since .* 1s earlier.*\n      ✗ is_hit\(3\)",
        )
        self.assertIn("Swing(3) timed out: cut short by `within 500ms`", self.why("Hurry", "advance 2s"))
        refused = "action Shy { let went = try Swing(4) while rage > 0; wait 1s; if not went { fail } }"
        self.assertRegex(self.why("Shy", "advance 2s", more=refused), "could not go on: while rage > 0 +rage = 0")

    def test_a_match_and_a_loop_can_be_the_cause(self) -> None:
        more = (
            "action Pick { match ammo { 3: { wait 1s; fail }; _: { } } }\n"
            "action Burst { while ammo > 0 { if rage > 0 { succeed }; ammo -= 1; wait 100ms }; wait 1s; fail }"
        )
        self.assertRegex(self.why("Pick", "advance 2s", more=more), r"after `match ammo`.*\n.*ammo = 3; 1s earlier")
        self.assertRegex(
            self.why("Burst", "advance 2s", more=more), r"(?s)since `ammo > 0` was false.*✗ rage > 0.*✗ ammo > 0"
        )

    def test_a_call_shows_what_it_read_and_tested(self) -> None:
        self.assertRegex(
            self.why("Strike", "advance 3s"),
            r"in is_hit\(3\)\n"
            r" +let left = margin\(reach\) +reach = 3.0, margin\(reach\) = -1.0 .*\n"
            r" +in margin\(reach\)\n"
            rf" +return reach - distance +reach = 3.0, distance = 4.0 +{line_of('fn margin')}\n"
            r".*\n"
            rf" +✓ left < 0 +left = -1.0 +{line_of('if left')}\n"
            r" +return false",
        )

    def test_long_and_deep_calls_are_cut_short(self) -> None:
        more = (
            "fn deep(n: int) -> bool { return n > 0 and deep(n - 1) }\n"
            "fn long() -> bool { for i in 0..1000 { if i < 0 { return true } }; return false }\n"
            "action Think { require deep(50) or long() }"
        )
        said = self.why("Think", "advance", more=more)
        self.assertEqual(said.count("in deep("), 3)
        self.assertRegex(said, r"in long\(\) +its last 6 lines\n +✗ i < 0 +i = 995")

    def test_a_very_long_call_still_shows_how_it_ended(self) -> None:
        more = (
            "fn long() -> bool { for i in 0..50000 { if i < rage { return true } }; return false }\n"
            "action Think { require long() }"
        )
        self.assertRegex(self.why("Think", "advance", more=more), r"i = 49999, rage = 0.*\n +return false")

    def test_the_tests_in_a_function_are_not_taken_for_a_guard_or_an_option(self) -> None:
        more = (
            "goal Mood { on Calm if is_hit(9) { }\n"
            "activate { choose { if is_hit(1) { weight 1: Swing(5) }; weight margin(6): Swing(6) } } }"
        )
        said = self.why("Mood", "advance; send a Calm; advance", "Calm", more)
        self.assertRegex(said, r"✓ on Calm.*\n    ✓ is_hit\(9\).*\n +in is_hit\(9\)")
        said = self.why("Mood", "advance", "Swing", more)
        self.assertIn("not offered: `is_hit(1)` is false", said)
        self.assertRegex(said, r"weight 2 .*\n +in margin\(6\)")

    def test_who_wrote_a_key(self) -> None:
        self.assertRegex(
            self.why("Fire", "advance 2s"), rf"`ammo` was written by A in Fire +at 0.5s +{line_of('action Fire')}"
        )
        self.assertRegex(
            self.why("Fire", "advance 1s; a.ammo = -1; advance 1s"), "`ammo` was changed by the game +at 1s"
        )
        self.assertIn("`rage` has its starting value", self.why("Brood", "advance 2s"))
        self.assertRegex(self.why("Brood", "a.rage = 2; advance 2s"), "`rage` was changed by the game +at 0s")

    def test_a_shared_key_names_the_other_agent_even_when_it_is_gone(self) -> None:
        more = "agent Scout { run Lookout }\nagent Loner { run Lookout }\naction Doze { wait 2s; require not alarm }"
        said = self.why(
            "Doze",
            "let s = spawn Scout team 1; spawn Loner; spawn Loner team 2; advance 1.5s; destroy s; advance 1s",
            more=more,
        )
        self.assertRegex(said, rf"`alarm` was written by Scout in Lookout +at 1s +{line_of('fn shout')}")

    def test_a_destroyed_entity_is_not_blamed_on_the_game(self) -> None:
        lines = "let b = spawn Child; a.foe = b; a.seen = [b]; advance 500ms; destroy b; advance 1s"
        said = self.why("Hunt", lines)
        for key in ("foe", "seen"):
            self.assertRegex(said, f"`{key}` lost an entity that was destroyed +at 0.5s")

    def test_a_spawn_gives_keys(self) -> None:
        self.write("a.ruse", SCRIPT + "agent Mother { run Breed }")
        self.ruse("run", "a.ruse", "--agent", "Mother", "--for", "2s", "--record", "a.rec")
        self.assertRegex(
            self.ruse("why", "a.rec", "Brood").stdout,
            rf"`rage` was given by Mother, which spawned the agent +at 0s +{line_of('action Breed')}",
        )

    def test_a_sense_is_mentioned_only_if_it_is_stale(self) -> None:
        self.assertNotIn("`distance`", self.why("Strike", "advance 1s; a.distance = 5; advance 2s"))
        said = self.why("Strike", "advance 500ms; a.distance = 5; advance 2s")
        self.assertRegex(said, "`distance` was changed by the game +at 0.5s")

    def test_a_rewind_undoes_a_write_and_keeps_a_test(self) -> None:
        self.write("a.ruse", SCRIPT + "agent A { run Fire }\nagent B { run Strike }")
        lines = "let a = spawn A\nadvance 1s\na.ammo = -1\nadvance 200ms\n:rewind 400ms\nadvance 1s\n:why a Fire\n"
        self.assertRegex(self.ruse("repl", "a.ruse", text=lines).stdout, "`ammo` was written by A in Fire +at 0.5s")
        lines = "let b = spawn B\nadvance 3s\n:rewind 1.5s\nadvance 1s\n:why b Strike\n"
        self.assertIn("since `is_hit(3)` was false", self.ruse("repl", "a.ruse", text=lines).stdout)

    def test_a_shipping_build_is_explained_alike_by_every_engine_and_the_viewer(self) -> None:
        self.write("a.ruse", SCRIPT + "agent A { run Combo }\nagent B { run Fire }")
        self.ruse("build", "a.ruse", "-o", "a.rbc")
        self.ruse("run", "a.rbc", "--agent", "A", "--agent", "B", "--for", "4s", "--record", "a.rec")
        result = self.ruse("why", "a.rec", "", "--source", "a.ruse")
        self.assertEqual(result.stderr, "")
        page = self.ruse("view", "a.rec", "--source", "a.ruse", "-o", "-").stdout
        for cause in ("since `is_hit(3)` was false", "in margin(reach)", "`ammo` was written by B in Fire"):
            self.assertIn(cause, result.stdout)
            self.assertIn(cause, page)
        for engine in ("jit", "aot") if HAS_NATIVE else ():
            on_engine = self.ruse("why", "a.rec", "", "--source", "a.ruse", "--engine", engine)
            self.assertEqual(on_engine.stdout, result.stdout)
