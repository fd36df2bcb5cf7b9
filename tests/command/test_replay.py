"""`--record` and `ruse replay`."""
import re
import unittest

from support import DUELLIST, HAS_NATIVE, ROOT, CommandTest

TESTS = """
test "short" { let d = spawn Duellist; advance }
test "failing" { let d = spawn Duellist; advance 1s; send d Burning; advance; expect d is Leap }
test "long" { let d = spawn Duellist; advance 2s }
"""


class Replay(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.ruse", DUELLIST)

    def record(self) -> str:
        return self.ruse("run", "a.ruse", "--for", "3s", "--record", "a.rec").stdout

    def test_an_arena_fight_replays_to_the_same_timeline(self) -> None:
        for scene, options in {"boss": ["--for", "8s", "--no-optimise"], "squad": ["--for", "8s"]}.items():
            with self.subTest(scene):
                path = ROOT / f"examples/scenes/{scene}.json"
                live = self.ruse("run", "--arena", path, *options, "--record", "fight.rec").stdout
                self.assertIn(" hits ", live)
                replayed = self.ruse("replay", "fight.rec", "--timeline").stdout
                self.assertEqual(replayed, live + "replayed 480 ticks, up to 7.983s, with no difference\n")

    def test_a_recording_needs_none_of_its_files(self) -> None:
        (self.folder / "a.ruse").unlink()
        files = [
            self.write("lib/enemies/duel.ruse", "import moves\n" + DUELLIST),
            self.write("lib/enemies/moves.ruse", "const reach = 2\n"),
            self.write("game/main.ruse", "import enemies.duel\nagent Main { run Battle }\n"),
        ]
        live = self.ruse("run", "game/main.ruse", "-I", "lib", "--set", "distance=9", "--record", "a.rec").stdout
        for file in files:
            file.unlink()
        self.assertTrue(self.ruse("replay", "a.rec", "--timeline").stdout.startswith(live))

    @unittest.skipUnless(HAS_NATIVE, "needs LLVM")
    def test_engines_replay_each_other(self) -> None:
        self.ruse("run", "a.ruse", "--engine", "aot", "--record", "a.rec")
        for engine in ("vm", "jit"):
            self.assertIn("1800 ticks", self.ruse("replay", "a.rec", "--engine", engine).stdout)

    def test_an_edit_is_found_at_the_tick_where_it_first_matters(self) -> None:
        self.record()
        self.write("b.ruse", DUELLIST.replace("action Leap { wait 1s }", "action Leap { wait 2s }"))
        self.assertEqual(
            self.ruse("replay", "a.rec", "--source", "b.ruse", status=1).stderr,
            "ruse: error: a.rec: at 1s, tick 60 differs: the state hash is not the recorded one\n",
        )
        self.write("b.ruse", DUELLIST + "event Other\n")
        self.assertIn("cannot take the recorded", self.ruse("replay", "a.rec", "--source", "b.ruse", status=1).stderr)
        self.write("b.ruse", DUELLIST + "event\n")
        self.assertIn("does not compile", self.ruse("replay", "a.rec", "--source", "b.ruse", status=1).stderr)

    def test_a_recording_of_bytecode_explains_itself_once_it_has_the_source(self) -> None:
        self.ruse("build", "a.ruse", "-o", "a.rbc")
        self.ruse("run", "a.rbc", "--record", "a.rec")
        bare = self.ruse("replay", "a.rec", "--timeline").stdout
        self.assertTrue("Battle > Combo" in bare and "chose" not in bare)
        self.assertIn("chose Combo", self.ruse("replay", "a.rec", "--timeline", "--source", "a.ruse").stdout)
        self.assertIn("holds no source", self.ruse("replay", "a.rec", "--engine", "jit", status=1).stderr)

    def test_a_timeline_tells_a_reload_from_a_rollback_or_a_load(self) -> None:
        recording = ROOT / "tests/unit/saves/samples/version1-meddled.recording"
        timeline = self.ruse("replay", recording, "--timeline").stdout
        self.assertEqual(
            re.findall("went back|reloaded", timeline), ["went back", "went back", "reloaded", "went back"]
        )

    def test_the_first_test_that_fails_is_recorded_or_else_the_last(self) -> None:
        self.write("t.ruse", DUELLIST + TESTS)
        self.assertIn('recording of "failing"', self.ruse("test", "t.ruse", "--record", "t.rec", status=1).stdout)
        self.assertRegex(self.ruse("replay", "t.rec", "--timeline").stdout, r"(?s)interrupt Burning.*61 ticks")
        self.ruse("test", "t.ruse", "--filter", "o", "--shake", "--record", "t.rec")
        self.assertIn("120 ticks", self.ruse("replay", "t.rec").stdout)

    def test_the_conformance_programs_replay_under_another_build(self) -> None:
        scripts = [*(ROOT / "tests/conformance").glob("co*/*.ruse")]
        self.assertTrue(scripts)
        for script in scripts:
            with self.subTest(script.name):
                self.ruse("test", script, "--no-optimise", "--record", "t.rec")
                self.assertIn("no difference", self.ruse("replay", "t.rec", "--timeline").stdout)

    def test_bad_recordings_are_refused(self) -> None:
        self.record()
        whole = (self.folder / "a.rec").read_bytes()
        for contents, cause in {
            b"": "is empty",
            DUELLIST.encode(): "not a Ruse recording",
            whole[:50]: "truncated",
            whole[:-40] + b"?" + whole[-39:]: "cannot be played from tick 179 on",
        }.items():
            with self.subTest(cause):
                self.assertIn(cause, self.ruse("replay", self.write("bad.rec", contents), status=1).stderr)

    def test_why_and_view_fail_on_damage_but_not_on_a_cut(self) -> None:
        self.record()
        whole = (self.folder / "a.rec").read_bytes()
        for contents, status in {whole[:-40] + b"?" + whole[-39:]: 1, whole[:-40]: 0}.items():
            for command in ("why", "view"):
                with self.subTest(command=command, status=status):
                    self.assertIn("warning", self.ruse(command, self.write("b.rec", contents), status=status).stderr)

    def test_no_file_is_lost_to_a_mistake(self) -> None:
        self.record()
        before = (self.folder / "a.rec").read_bytes()
        self.ruse("run", "a.ruse", "--set", "nothing=1", "--record", "a.rec", status=1)
        self.ruse("run", "a.ruse", "--seeds", "1..3", "--record", "a.rec", status=2)
        self.assertEqual((self.folder / "a.rec").read_bytes(), before)
        self.assertIn("is an input", self.ruse("run", "a.ruse", "--record", "a.ruse", status=1).stderr)
        self.assertIn("is empty", self.ruse("run", "a.ruse", "--record", "", status=1).stderr)
        self.assertIn("not source", self.ruse("view", "a.rec", "-o", "a.ruse", status=1).stderr)
        self.assertIn("No space left", self.ruse("run", "a.ruse", "--record", "/dev/full", status=1).stderr)
        self.assertIn("cannot write", self.ruse("run", "a.ruse", "--record", "no/such/a.rec", status=1).stderr)
