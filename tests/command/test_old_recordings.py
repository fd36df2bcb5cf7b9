"""A recording that release 0.1 made of ai/duel.ruse, which has strings, and a `rage` like that of lib/moves.ruse."""
from support import HAS_NATIVE, ROOT, CommandTest

RECORDING = ROOT / "tests" / "command" / "samples" / "version1.rec"


class Version1(CommandTest):
    def test_it_is_replayed_from_its_own_sources(self) -> None:
        for engine in ("vm", "jit") if HAS_NATIVE else ("vm",):
            timeline = self.ruse("replay", RECORDING, "--timeline", "--engine", engine).stdout
            self.assertRegex(timeline, r'(?s)chose Swing at 100%.*"heard come on".*"hah 1".*20 ticks.*no difference')

    def test_it_is_explained(self) -> None:
        result = self.ruse("why", RECORDING, "Swing")
        self.assertRegex(
            result.stdout,
            r"weight 2 +rage = 2 +duel\.ruse:4\n +`rage` has its starting value\n +✗ cooling +started 0\.5s ago",
        )
        self.assertEqual(result.stderr, "")

    def test_its_page_has_the_sources_without_their_folders(self) -> None:
        page = self.ruse("view", RECORDING, "-o", "-").stdout
        self.assertIn("action Swing cooldown 1s", page)
        self.assertNotRegex(page, "ai/duel|lib/moves")
