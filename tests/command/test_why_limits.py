"""`why` on scripts that run away or come near a limit, and on files of one name."""
import os
import subprocess

from support import RUSE, CommandTest

RUNAWAYS = """\
blackboard { count = 0 }
action Nothing { if count < 0 { wait 1s } }
action Choose { for turn in 0..100000 { choose { weight 1: Nothing; weight 2: { count += 1 } } }; print("over") }
fn slow() -> float {
  for turn in 0..200000 { if count == -1 or count == -2 or count == -3 { return 1 } }
  return 2
}
action Weigh { choose { weight slow(): Nothing } }
agent Chooser { run Choose }
agent Weigher { run Weigh }
"""


class Limits(CommandTest):
    def test_a_runaway_loop_is_told_by_its_ends_in_little_memory(self) -> None:
        self.write("a.ruse", RUNAWAYS)
        # A child's peak memory starts from this process's, which the timeline would fill.
        run = "run a.ruse --agent Chooser --agent Weigher --for 100ms --record a.rec".split()
        subprocess.run([RUSE, *run], cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
        with subprocess.Popen([RUSE, "why", "a.rec"], cwd=self.folder, stdout=subprocess.PIPE, text=True) as why:
            assert why.stdout is not None
            printed = why.stdout.read()
            _, status, usage = os.wait4(why.pid, 0)
        self.assertEqual(status, 0)
        self.assertRegex(printed, r"Chooser chose[\s\S]*\d{6} decisions and steps are left out[\s\S]*Chooser chose")
        self.assertRegex(printed, r'Chooser says "over"[\s\S]*Weigher chose Nothing[\s\S]*weight 2 +slow\(\) = 2')
        self.assertLess(len(printed), 200_000)
        self.assertLess(usage.ru_maxrss, 80 * 1024)

    def test_trace_points_do_not_take_the_work_that_the_game_had_to_spare(self) -> None:
        # One of 1,000 agents has 192 units of work for each of 20,000 turns.
        tests = "; ".join(f"if a == b + {number} {{ a = 0 }}" for number in range(1, 5))
        body = f'if chance(0.3%) {{ for turn in 0..15000 {{ b += 1; {tests} }}; print("done") }}; wait 1h'
        self.write("a.ruse", f"blackboard {{ a = 0; b = 0 }}\naction Count {{ {body} }}\nagent A {{ run Count }}")
        played = self.ruse("run", "a.ruse", *["--agent", "A"] * 1000, "--for", "20ms", "--record", "a.rec").stdout
        result = self.ruse("why", "a.rec")
        self.assertIn("done", played)
        self.assertEqual((result.stderr, result.stdout.count("done")), ("", played.count("done")))

    def test_files_of_one_name_are_told_apart_from_the_first_line_on(self) -> None:
        for name, delay in (("north", 0), ("south", 1)):
            choice = f"wait {delay}s; choose {{ weight 1: {{ wait 1h }} }}"
            self.write(f"foes/{name}/mind.ruse", f"action Think_{name} {{ {choice} }}")
        imports = "import foes.north.mind\nimport foes.south.mind\n"
        self.write("a.ruse", imports + "agent A { run Think_north; run Think_south }")
        self.ruse("run", *"a.ruse --for 2s --record a.rec".split())
        printed = self.ruse("why", "a.rec").stdout
        self.assertRegex(printed, r" north/mind.ruse:1\n[\s\S]* south/mind.ruse:1\n")
        self.assertNotIn(" mind.ruse", printed)
