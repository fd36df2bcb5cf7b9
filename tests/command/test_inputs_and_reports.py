"""What the commands take as input, and the reports that other programs read."""
import json
import subprocess
from xml.etree import ElementTree

from support import DUELLIST, PATIENCE, RUSE, CommandTest


class Inputs(CommandTest):
    def piped(self, data: bytes, *arguments: str) -> str:
        result = subprocess.run(
            [RUSE, *arguments], cwd=self.folder, input=data, capture_output=True, timeout=PATIENCE, check=False
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.decode()

    def test_bytecode_source_and_recordings_may_be_piped(self) -> None:
        self.write("a.ruse", DUELLIST)
        self.ruse("build", "a.ruse", "-o", "a.rbc")
        self.ruse("run", "a.ruse", "--for", "2s", "--record", "a.rec")
        uses = [("run", "a.rbc"), ("disasm", "a.rbc"), ("run", "a.ruse"), ("replay", "a.rec"), ("why", "a.rec")]
        for command, file in uses:
            for pipe in ("-", "/dev/stdin"):
                with self.subTest(command=command, file=file, pipe=pipe):
                    data = (self.folder / file).read_bytes()
                    self.assertEqual(self.piped(data, command, pipe), self.ruse(command, file).stdout)

    def test_a_pipe_cannot_be_watched(self) -> None:
        self.assertIn("not a pipe", self.ruse("run", "-", "--watch", text=DUELLIST, status=2).stderr)

    def test_both_spellings_of_a_flag(self) -> None:
        self.write("a.ruse", DUELLIST)
        listing = self.ruse("disasm", "a.ruse", "--no-optimize").stdout
        self.assertEqual(listing, self.ruse("disasm", "a.ruse", "--no-optimise").stdout)
        self.assertNotEqual(listing, self.ruse("disasm", "a.ruse").stdout)


class Reports(CommandTest):
    def test_check_gives_json_for_an_empty_folder_and_goes_on(self) -> None:
        (self.folder / "empty").mkdir()
        self.write("bad.ruse", "goal")
        result = self.ruse("check", "--json", "empty", "missing.ruse", "bad.ruse", status=1)
        report = json.loads(result.stdout)
        self.assertEqual([row["file"] for row in report["diagnostics"]], ["empty", "missing.ruse", "bad.ruse"])
        self.assertEqual(report["errors"], 3)
        self.assertIn("no .ruse files", report["diagnostics"][0]["message"])
        self.assertEqual(result.stderr, "")

    def test_it_is_a_failure_if_no_test_ran(self) -> None:
        self.write("ai/a.ruse", DUELLIST)
        self.assertIn("there is no test in ai", self.ruse("test", "ai", status=1).stderr)
        self.write("ai/b.ruse", 'test "holds" { expect 1 < 2 }')
        self.ruse("test", "ai")

    def test_junit_names(self) -> None:
        names = ("dodges", "dodges", "dodges (2)", "dodges")
        self.write("ai/boss.ruse", "".join(f'test "{name}" {{ expect true }}\n' for name in names))
        self.write("ai/v1.2.ruse", 'test "dodges" { expect true }')
        self.write("ai/v1_2.ruse", 'test "dodges" { expect true }')
        self.ruse("test", "./ai", "--junit", "out.xml")
        cases = ElementTree.parse(self.folder / "out.xml").iter("testcase")
        self.assertEqual(
            [(case.get("classname"), case.get("name")) for case in cases],
            [
                ("ai.boss", "dodges"),
                ("ai.boss", "dodges (3)"),
                ("ai.boss", "dodges (2)"),
                ("ai.boss", "dodges (4)"),
                ("ai.v1_2", "dodges"),
                ("ai.v1_2 (2)", "dodges"),
            ],
        )

    def test_a_batch_lists_only_the_options_of_its_agents(self) -> None:
        self.write(
            "a.ruse",
            """blackboard { rage = 0; mood = 0 }
action Rest { wait 1s }
action Bite { wait 1s }
action Graze { wait 1s }
fn sulk() { choose { weight 1: { mood = 1 } } }
fn brood() { choose { weight 1: { mood = 2 } } }
goal Hunt { activate { if rage > mood { sulk(); choose { weight 1: Bite } }; do Rest } }
goal Farm { activate { brood(); choose { weight 1: Graze } } }
agent Wolf { run Hunt }
agent Cow { run Farm }
""",
        )
        self.ruse("build", "a.ruse", "--trace", "-o", "a.rbc")
        for way in (["a.ruse"], ["a.ruse", "--no-optimise"], ["a.rbc"]):
            summary = self.ruse("run", *way, "--seeds", "1..1", "--for", "2s").stdout
            self.assertEqual(
                summary.partition("Never chosen\n")[2],
                "  { mood = 1 }  a.ruse:5: its `choose` was never reached\n"
                "  Bite  a.ruse:7: its `choose` was never reached\n",
            )
