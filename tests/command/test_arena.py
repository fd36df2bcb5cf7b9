"""`ruse run --arena`, batches of seeds, and the example scenes."""
import json
import os
import pty
import re
import signal
import subprocess
import sys
from typing import Any

from support import HAS_NATIVE, PATIENCE, ROOT, RUSE, CommandTest

SCENES = ROOT / "examples" / "scenes"
BOSS = SCENES / "boss.json"

PICKY = """\
blackboard { rage = 0 }
action Common { wait 1s }
action Rare { wait 1s }
action Angry { wait 1s }
action Unused { choose { weight 1: Rare } }
goal Pick {
  activate {
    choose {
      weight 1_000_000: Common
      weight 0.001: Rare
      weight rage: Angry
    }
  }
}
agent Picky { run Pick or Unused }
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


class ArenaTest(CommandTest):
    def lines(self, *arguments: Any) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.ruse("run", *arguments, "--json").stdout.splitlines()]


class Examples(ArenaTest):
    def assert_in_order(self, scene: str, *wanted: str) -> None:
        result = self.ruse("run", "--arena", SCENES / f"{scene}.json")
        self.assertEqual(result.stderr, "")
        rest = result.stdout
        for text in wanted:
            self.assertIn(text, rest)
            rest = rest[rest.index(text) :]

    def test_the_boss_closes_in_hits_misses_and_reacts(self) -> None:
        fights = "".join(self.ruse("run", "--arena", BOSS, "--seed", str(seed)).stdout for seed in (1, 2, 3))
        for text in ("hits knight with slash", "misses knight", "Enrage", "wins"):
            self.assertIn(text, fights)
        for clause in ("Burning", "UsedItem", "when target_behind"):
            self.assertIn(f"interrupt {clause}", fights)

    def test_either_side_can_win(self) -> None:
        self.assertEqual(
            {line["winner"] for line in self.lines("--arena", BOSS, "--seeds", "1..12")}, {"boss", "knight"}
        )

    def test_the_companion_joins_a_link_attack(self) -> None:
        self.assert_in_order("companion", "Follow", "With you!", "hits ogre with link strike")

    def test_the_cow_eats_and_is_tipped(self) -> None:
        self.assert_in_order("cow", "uses wheat", "is tipped", "Moo?!", "Flee")

    def test_the_goat_breaks_the_crate(self) -> None:
        self.assert_in_order("goat", "hits goat", "hides in crate", "breaks", "hits farmer")

    def test_every_wolf_gets_a_turn(self) -> None:
        (result,) = self.lines("--arena", SCENES / "squad.json")
        self.assertEqual([agent["name"] for agent in result["agents"] if agent["hits"] + agent["misses"] == 0], [])

    def test_the_guard_patrols_rests_and_fights(self) -> None:
        self.assert_in_order("guard", "Patrol", "uses bread", "Halt!", "hits thief")

    def test_the_tutorial_shows_what_its_commands_print(self) -> None:
        page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
        first, *rest = re.findall(r"```ruse.*?\n(.*?)```", page, re.DOTALL)
        timeline, summary = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
        self.write("bandit.ruse", first)
        self.assertEqual(self.ruse("run", "bandit.ruse", "--for", "3s").stdout, timeline)
        self.write("bandit.ruse", "".join(rest))
        self.write("bandit.json", re.findall(r"```json\n(.*?)```", page, re.DOTALL)[0])
        self.assertIn("2 passed, 0 failed", self.ruse("test", "bandit.ruse").stdout)
        self.assertIn(summary, self.ruse("run", "--arena", "bandit.json", "--seeds", "1..40").stdout)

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

    def test_the_librarys_page_is_fresh(self) -> None:
        subprocess.run([sys.executable, "-B", ROOT / "stdlib" / "document.py", "--check"], check=True)


class Scenes(ArenaTest):
    def test_a_mistake_is_shown_at_its_place(self) -> None:
        self.write("s.json", '{\n  "agents": [{"name": "é", "at": [1, "2"]}]\n}')
        self.assertIn("s.json:2:38: error: expected a number", self.ruse("run", "--arena", "s.json", status=1).stderr)

    def test_what_the_script_lacks_is_shown_in_the_scene(self) -> None:
        self.write("a.ruse", PICKY)
        self.write("s.json", '{"agents": [{"type": "Knight", "at": [1, 1]}]}')
        self.assertIn("has no `script`", self.ruse("run", "--arena", "s.json", status=1).stderr)
        errors = self.ruse("run", "a.ruse", "--arena", "s.json", status=1).stderr
        self.assertIn("s.json:1:22: error: the script has no agent `Knight`", errors)
        self.assertIn("import std.opponent", errors)

    def test_an_unknown_animation_is_warned_of_once(self) -> None:
        self.write("a.ruse", "import std.combat\naction Wave { do Animate(7); do Animate(7) }\nagent A { run Wave }")
        self.write("s.json", '{"script": "a.ruse", "seconds": 3, "agents": [{"type": "A", "at": [1, 1]}]}')
        errors = self.ruse("run", "--arena", "s.json", "--seeds", "1..2").stderr
        self.assertEqual(errors, "s.json: warning: A uses animation 7, which the scene does not describe\n")

    def test_a_kind_that_differs_only_in_case_or_spaces_is_warned_of(self) -> None:
        self.write("s.json", (SCENES / "cow.json").read_text().replace('"wheat"', '" Wheat"'))
        errors = self.ruse("run", SCENES.parent / "cow.ruse", "--arena", "s.json", "--for", "2s").stderr
        self.assertEqual(errors, 's.json: warning: cow uses the kind "wheat", which the scene spells " Wheat"\n')

    def test_it_does_not_matter_how_the_file_was_saved(self) -> None:
        text = BOSS.read_text().replace("../boss.ruse", str(SCENES.parent / "boss.ruse"))
        wanted = self.lines("--arena", BOSS, "--for", "5s")
        windows, old_mac = text.replace("\n", "\r\n"), text.replace("\n", "\r")
        for saved in (text.encode("utf-8-sig"), windows.encode("utf-16"), old_mac.encode()):
            self.assertEqual(self.lines("--arena", self.write("my scene.json", saved), "--for", "5s"), wanted)


class Batches(ArenaTest):
    def test_parts_concatenate_to_the_whole(self) -> None:
        whole, first, rest = (self.lines("--arena", BOSS, "--seeds", seeds) for seeds in ("1..3", "1", "2..3"))
        self.assertEqual(first + rest, whole)
        self.assertEqual(len({line["hash"] for line in whole}), 3)

    def test_every_engine_plays_the_same_fights(self) -> None:
        for scene in (BOSS, SCENES / "guard.json"):
            wanted = self.lines("--arena", scene)
            for flags in [["--no-sleep"]] + ([["--engine", "jit"]] if HAS_NATIVE and scene == BOSS else []):
                self.assertEqual(self.lines("--arena", scene, *flags), wanted)

    def test_the_summary_agrees_with_the_lines(self) -> None:
        lines = self.lines("--arena", BOSS, "--seeds", "1..5")
        result = self.ruse("run", "--arena", BOSS, "--seeds", "1..5")
        self.assertEqual(result.stderr, "", "no progress bar without a terminal")
        wins = sum(line["winner"] == "boss" for line in lines)
        self.assertRegex(result.stdout, rf"boss +{wins} +{wins * 20}\.0%")
        self.assertIn(f"median {sorted(line['seconds'] for line in lines)[2]:.1f}s", result.stdout)
        slams = sum(line["moves"]["Boss"].get("Slam", 0) for line in lines)
        self.assertRegex(result.stdout, rf"Slam +{slams} +{slams / 5:.2f} a run")

    def test_options_that_were_never_chosen_have_their_reasons(self) -> None:
        self.write("a.ruse", PICKY)
        summary = self.ruse("run", "a.ruse", "--seeds", "1..2", "--for", "10s").stdout
        self.assertEqual(
            summary.partition("Never chosen\n")[2],
            "  Rare  a.ruse:10: Picky passed it over 20 times\n"
            "  Angry  a.ruse:11: it never had any weight for Picky\n"
            "  Rare  a.ruse:5: its `choose` was never reached\n",
        )
        (line,) = self.lines("a.ruse", "--for", "10s", "--set", "rage=2000000000")
        self.assertEqual(line["chosen"], {"Picky": {"Angry": 10, "Common": 0, "Rare": 0}})

    def test_a_fault_names_a_seed_and_the_batch_goes_on(self) -> None:
        self.write("a.ruse", 'action Risk { print("{1 / random(0, 1)}") }\nagent A { run Risk }')
        result = self.ruse("run", "a.ruse", "--seeds", "1..20", "--json", "--for", "1s", status=1)
        lines = [json.loads(line) for line in result.stdout.splitlines()]
        self.assertEqual(len(lines), 20)
        first = next(line["seed"] for line in lines if line["faults"])
        self.assertRegex(result.stderr, rf"^a.ruse:1:\d+: division by zero in A, first with --seed {first}\n")

    def test_bad_ranges_are_refused(self) -> None:
        for seeds in ("5..1", "1..", "a..b", "1-5", "1..99999999999999999999"):
            self.ruse("run", "--arena", BOSS, "--seeds", seeds, status=2)

    def test_a_terminal_gets_a_progress_bar_and_ctrl_c_a_summary(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        command = [str(RUSE), "run", "--arena", str(BOSS), "--for", "1s", "--seeds", "1..1000000000"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, encoding="utf-8") as batch:
            self.addCleanup(os.close, terminal)
            try:
                self.wait_for(" of 1000000000 runs", lambda: os.read(screen, 4096).decode(errors="replace"))
            finally:
                batch.send_signal(signal.SIGINT)
            self.assertRegex(batch.communicate(timeout=PATIENCE)[0], r"^\d+ runs?\n")
        self.assertEqual(batch.returncode, 1)
