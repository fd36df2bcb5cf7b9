"""`ruse run --seeds`."""

import json
import os
import pty
import signal
import subprocess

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


class Batches(CommandTest):
    def test_parts_concatenate_to_the_whole(self) -> None:
        whole, first, rest = (self.run_results("--arena", BOSS, "--seeds", seeds) for seeds in ("1..3", "1", "2..3"))
        self.assertEqual(first + rest, whole)
        self.assertEqual(len({line["hash"] for line in whole}), 3)

    def test_every_engine_plays_the_same_fights(self) -> None:
        for scene in (BOSS, SCENES / "guard.json"):
            wanted = self.run_results("--arena", scene)
            for flags in [["--no-sleep"]] + ([["--engine", "jit"]] if HAS_NATIVE and scene == BOSS else []):
                self.assertEqual(self.run_results("--arena", scene, *flags), wanted)

    def test_the_summary_agrees_with_the_lines(self) -> None:
        lines = self.run_results("--arena", BOSS, "--seeds", "1..5")
        result = self.ruse("run", "--arena", BOSS, "--seeds", "1..5")
        self.assertEqual(result.stderr, "", "no progress bar without a terminal")
        wins = sum(line["winner"] == "boss" for line in lines)
        self.assertRegex(result.stdout, rf"boss +{wins} +{wins * 20}\.0%")
        self.assertIn(f"median {sorted(line['seconds'] for line in lines)[2]:.1f}s", result.stdout)
        slams = sum(line["moves"]["Boss"].get("Slam", 0) for line in lines)
        self.assertRegex(result.stdout, rf"Slam +{slams} +{slams / 5:.2f} a run")

    def test_the_counts_of_a_run_include_otherwise(self) -> None:
        steps = "action Rare cooldown 9s { wait 1s }\naction Rest { wait 1s }\n"
        goal = "goal Pick { activate { choose { weight 1: Rare; otherwise: Rest } } }\n"
        self.write("o.ruse", steps + goal + "agent A { run Pick }\n")
        (line,) = self.run_results("o.ruse", "--for", "3s", "--seeds", "1..1")
        self.assertEqual(line["chosen"], {"A": {"Rare": 1, "otherwise: Rest": 2}})

    def test_options_that_were_never_chosen_have_their_reasons(self) -> None:
        self.write("a.ruse", PICKY)
        summary = self.ruse("run", "a.ruse", "--seeds", "1..2", "--for", "10s").stdout
        self.assertEqual(
            summary.partition("Never chosen\n")[2],
            "  Rare  a.ruse:10: Picky passed it over 20 times\n"
            "  Angry  a.ruse:11: it never had any weight for Picky\n"
            "  Rare  a.ruse:5: its `choose` was never reached\n",
        )
        (line,) = self.run_results("a.ruse", "--for", "10s", "--set", "rage=2000000000")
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
