"""Holds the runtime's calls to their costs in instructions. Usage: test_costs.py RUSE RUSE_BENCH RUSE_PROBE"""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import costs

RUSE, BENCH, PROBE = map(Path, sys.argv[1:4])


class Costs(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        os.environ["XDG_CACHE_HOME"] = folder.name

    def test_writes_and_finishes_take_the_short_way(self) -> None:
        subprocess.run([BENCH, "--write-game", self.folder, "--types", "8"], check=True)
        counted = costs.frame_costs(PROBE, costs.build(RUSE, self.folder / "game.ruse", self.folder / "game.rbc"))
        print(counted)
        self.assertLess(counted["ruse_key_set_float"], 70)
        self.assertLess(counted["ruse_key_set_vec3"], 90)
        self.assertLess(counted["ruse_action_finish"], 120)

    def test_a_deed_costs_the_same_among_more_agents_and_beside_a_large_event(self) -> None:
        few = costs.crowd_costs(RUSE, PROBE, self.folder, 2_000)
        print(few)
        self.assertLess(few["ruse_key_write_many, for each agent"], 70)
        self.assertLess(few["ruse_key_write_as"], 90)
        for agents, declarations in ((20_000, ""), (2_000, costs.LARGE_EVENT)):
            for deed, cost in costs.crowd_costs(RUSE, PROBE, self.folder, agents, declarations).items():
                self.assertLess(cost, few[deed] * 1.2, f"{deed}, among {agents} agents. {declarations}")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
