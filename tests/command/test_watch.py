"""`ruse run --watch`, with files saved in the ways that editors save them."""

import signal
import subprocess
import time

from support import PATIENCE, RUSE, CommandTest

TELLER = """\
import pace
blackboard { motto = "none" }
action Tell { every 50ms { print("pace {10 / pace} {motto}") } }
agent A { run Tell }
"""
# Longer than an editor takes between two steps of a save.
MOMENT = 0.1


class Watch(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.script = self.write("a.ruse", TELLER)
        self.write("pace.ruse", "const pace = 10\n")
        self.log = self.folder / "log"
        self.seen = 0

    def watch(self, *arguments: str) -> None:
        with self.log.open("w") as output:
            command = [str(RUSE), "run", "--watch", *arguments]
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output)
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def expect(self, wanted: str) -> str:
        """Waits for the text, and gives what was written between the last that was expected and it."""
        before = self.wait_for(wanted, lambda: self.log.read_text()[self.seen :]).partition(wanted)[0]
        self.seen += len(before) + len(wanted)
        return before

    def stop(self, how: signal.Signals = signal.SIGINT) -> int:
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def test_it_reloads_what_is_saved_and_survives_mistakes(self) -> None:
        self.watch("a.ruse")
        self.expect("pace 1")
        self.write("pace.ruse", "const pace = \n")
        self.expect("not reloaded")
        self.expect("pace 1")
        self.write("draft", "const pace = 5\n").rename(self.folder / "pace.ruse")
        self.assertIn("kept Tell", self.expect("pace 2"))
        self.assertEqual(self.stop(), 0)

    def test_in_a_large_game_it_hears_of_every_file(self) -> None:
        enemy = 'import pace\naction Tell {{ every 50ms {{ print("{0} at {{pace}}") }} }}\nagent E{0} {{ run Tell }}\n'
        for number in range(100):
            self.write(f"e{number}.ruse", enemy.format(number))
        self.write("game.ruse", "".join(f"import e{number}\n" for number in range(100)))
        self.watch("game.ruse", "--agent", "E50")
        self.expect("50 at 10")
        self.write("e50.ruse", enemy.format(50).replace(" at ", " now at "))
        self.assertNotIn("dropped", self.expect("50 now at 10"))
        self.write("e99.ruse", enemy.format(50))
        self.assertIn("already has an agent called `E50`", self.expect("not reloaded"))
        self.write("e99.ruse", enemy.format(99))
        self.expect("reloaded in")
        self.write("pace.ruse", "const pace = 5\n")
        self.assertNotIn("restarted", self.expect("50 now at 5"))
        self.assertEqual(self.stop(), 0)

    def test_a_file_that_is_empty_or_gone_for_a_moment_is_not_loaded(self) -> None:
        self.watch("a.ruse")
        self.expect("pace 1")
        with self.script.open("w") as emptied:
            time.sleep(MOMENT)
            emptied.write(TELLER.replace("10 /", "20 /"))
        self.assertNotIn("dropped", self.expect("pace 2"))
        self.script.rename(self.folder / "a.ruse~")
        time.sleep(MOMENT)
        self.write("a.ruse", TELLER.replace("10 /", "30 /"))
        self.assertNotIn("error", self.expect("pace 3"))
        self.script.unlink()
        self.assertIn("No such file", self.expect("not reloaded"))

    def test_an_agent_that_has_stopped_starts_afresh_with_the_next_save(self) -> None:
        self.watch("a.ruse", "--set", "motto=onward", "--record", "a.rec")
        self.expect("pace 1 onward")
        for source, sign in {
            TELLER.replace("10 / pace", "10 / motto_length").replace('none" }', 'none"; motto_length = 0 }'): "by zero",
            TELLER.replace("agent A { run Tell }", ""): "dropped agent A",
            TELLER.replace("every 50ms", "if true"): "Tell is over",
        }.items():
            self.write("a.ruse", source)
            self.assertNotIn("afresh", self.expect(sign))
            self.write("a.ruse", TELLER)
            self.expect("A had stopped, and starts afresh")
            self.expect("pace 1 onward")
        self.assertEqual(self.stop(), 1)
        self.assertIn("no difference", self.ruse("replay", "a.rec", "--timeline").stdout)

    def test_it_says_whether_an_edited_starting_value_was_taken(self) -> None:
        miner = """blackboard { reach = 1; gold = 1 }
            action Dig { gold += 1; every 50ms { print("reach {reach}, gold {gold}") } }
            agent A { run Dig }"""
        self.write("a.ruse", miner)
        self.watch("a.ruse")
        self.expect("reach 1, gold 2")
        self.write("a.ruse", miner.replace(" = 1", " = 5"))
        report = self.expect("reach 5, gold 2")
        self.assertIn("tuned key reach, which took the new starting value", report)
        self.assertIn("kept key gold in spite of the new starting value", report)

    def test_an_edited_cell_reaches_a_variant_unless_it_has_a_mistake(self) -> None:
        self.write("a.ruse", f'import "mottos.csv"\n{TELLER}agent B: A {{}}\n')
        self.write("mottos.csv", "agent,motto\nA,onward\n")
        self.watch("a.ruse", "--agent", "B", "--record", "a.rec")
        self.expect("pace 1 onward")
        self.write("mottos.csv", "agent,moto\nA,upward\n")
        self.assertIn("row 1, column B", self.expect("not reloaded"))
        self.expect("pace 1 onward")
        self.write("draft", "agent,motto\nA,upward\n").rename(self.folder / "mottos.csv")
        self.assertIn("tuned key motto", self.expect("pace 1 upward"))
        self.assertEqual(self.stop(), 0)
        self.assertRegex(self.ruse("replay", "a.rec", "--timeline").stdout, r"(?s)onward.*upward.*no difference")

    def test_an_edited_base_or_option_table_reaches_a_variant(self) -> None:
        base = """action Cut { print("cut"); wait 50ms }
            action Poke { print("poke"); wait 50ms }
            options Basics { weight 1: Cut; weight 0: Poke }
            goal Battle { activate { print("ready"); choose { options Basics } } }
            agent Soldier { run Battle }"""
        self.write("base.ruse", base)
        self.write("a.ruse", "import base\ngoal Lead: Battle {}\nagent Captain: Soldier { replace Battle with Lead }\n")
        self.watch("a.ruse", "--agent", "Captain")
        self.expect("cut")
        self.write("base.ruse", base := base.replace("ready", "steady"))
        self.assertIn("Lead", self.expect("steady"))
        self.write("base.ruse", base.replace("1: Cut; weight 0", "0: Cut; weight 1.0"))
        self.expect("poke")
        self.assertNotIn("cut", self.expect("poke"))
        self.assertEqual(self.stop(), 0)

    def test_a_fault_after_a_refused_reload_quotes_the_source_that_runs(self) -> None:
        fuse = "blackboard { zero = 0 }\naction Fuse { wait 2s; zero = 1 / zero }\nagent A { run Fuse }\n"
        self.write("a.ruse", fuse)
        self.write("s.json", '{"script": "a.ruse", "agents": [{"type": "A", "at": [1, 1]}]}')
        self.watch("--arena", "s.json")
        self.expect("Fuse")
        self.write("a.ruse", "\nextern fn say(not_the_arenas: int)\n" + fuse.replace("wait 2s", "say(1)"))
        self.expect("not reloaded")
        self.assertIn("wait 2s; zero = 1 / zero", self.expect("A stopped at 2s"))

    def test_a_killed_run_replays_with_its_reloads_up_to_the_cut(self) -> None:
        self.watch("a.ruse", "--record", "a.rec")
        self.expect("pace 1")
        self.write("pace.ruse", "const pace = 5\n")
        self.expect("pace 2")
        self.stop(signal.SIGKILL)
        result = self.ruse("replay", "a.rec", "--timeline")
        self.assertRegex(result.stdout, r"(?s)pace 1.*reloaded.*kept Tell.*pace 2.*no difference")
        self.assertIn("warning: the recording was cut short", result.stderr)

    def test_a_scene_s_includes_are_watched_and_its_settings_kept(self) -> None:
        cast = '{"agents": [{"type": "A", "name": "a", "at": [2, 2], "set": {"motto": "first"}}]}'
        self.write("cast.json", cast)
        self.write("a.json", '{"script": "a.ruse", "include": "cast.json"}')
        self.watch("--arena", "a.json", "--set", "a.health=7")
        self.expect("pace 1 first")
        self.write("cast.json", '{"include": "new.json"}')
        self.assertIn("there is no scene new.json", self.expect("not reloaded"))
        self.write("new.json", cast.replace("first", "second"))
        self.expect("pace 1 second")
        self.assertEqual(self.stop(), 0)
        self.expect("a 7 of 7")

    def test_an_edited_scene_starts_again_unless_it_has_a_mistake(self) -> None:
        scene = '{"script": "a.ruse", "agents": [{"type": "A", "at": [2, 2], "set": {"motto": "first"}}]}'
        self.write("a.json", scene)
        self.watch("--arena", "a.json", "--record", "a.rec")
        self.expect("pace 1 first")
        self.write("a.json", scene.replace("motto", "moto"))
        self.assertIn("has no key `moto`", self.expect("not reloaded"))
        self.expect("pace 1 first")
        self.write("a.json", scene.replace("first", "second!"))
        self.expect("the scene has changed, and starts again")
        self.assertNotIn("first", self.expect("pace 1 second"))
        self.write("pace.ruse", "const pace = 5\n")
        self.assertIn("kept Tell", self.expect("pace 2 second"))
        self.assertEqual(self.stop(), 0)
        self.assertIn("pace 2 second", self.ruse("replay", "a.rec", "--timeline").stdout)
