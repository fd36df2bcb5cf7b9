"""A tick split over threads gives the same results, and has no data race."""

import os
import platform
import re

from project import HAS_NATIVE, HERE, ROOT, RUSE, GameTest, attempt, build, run


class Threads(GameTest):
    def test_one_tbb_gives_one_result_for_any_thread_count_in_both_modes(self) -> None:
        results = []
        for mode in ("bytecode", "native") if HAS_NATIVE else ("bytecode",):
            options = (f"-DCMAKE_PREFIX_PATH={os.environ['RUSE_PREFIX']}", f"-DMODE={mode}")
            build(ROOT / "examples" / "crowd", self.folder, *options)
            found = re.findall(r"\d{4,} swings, hash \w+", run(self.folder / "crowd", "1000"))
            self.assertEqual(len(found), 4)
            results += found
        self.assertEqual(len(set(results)), 1, results)

    def test_thread_sanitizer_finds_no_race_but_a_planted_one(self) -> None:
        build(HERE / "races", self.folder, f"-DRUSE_EXECUTABLE={RUSE}")
        # The sanitizer's fixed address ranges clash with the widest random layouts.
        races = ("setarch", platform.machine(), "--addr-no-randomize", str(self.folder / "races"))
        command = races if attempt(*races[:-1], "true").returncode == 0 else races[-1:]
        first, *others = run(*command).splitlines()
        self.assertRegex(first, r"^\d{3,} swings")
        self.assertEqual(others, [first] * 3)
        self.assertIn("data race", attempt(*command, "planted", TSAN_OPTIONS="halt_on_error=1").stderr)
