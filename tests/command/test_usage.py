"""Exit statuses, for wrong command lines and for bad input."""
import random
import re
import subprocess

from support import DUELLIST, PATIENCE, ROOT, RUSE, CommandTest

READERS = (["check"], ["test"], ["run"], ["disasm"], ["repl"], ["build", "-o", "out"])


class Usage(CommandTest):
    def test_a_wrong_command_line_is_status_2(self) -> None:
        self.write("a.ruse", DUELLIST)
        for line, cause in {
            "": "name a command",
            "chekc a.ruse": "there is no command `chekc`",
            "check": "PATH",
            "check --jsno a.ruse": "--jsno",
            "build a.ruse": "--output",
            "build a.ruse -o x --emit wasm": "`wasm` is not one of",
            "run": "name a FILE",
            "run a.ruse b.ruse": "b.ruse",
            "run a.ruse --for 30": "30s",
            "run a.ruse --for=-1s": "length of time",
            "run a.ruse --rate 0": "from 1 to",
            "run a.ruse --rate 59.94": "whole number from 1 to",
            "run a.ruse --for 1s --for 2s": "--for is given more than once",
            "run a.ruse --seed x": "whole number",
            "run a.ruse --seed 99999999999999999999": "whole number",
            "run a.ruse --set distance": "key=value",
            "run a.ruse --seed 1 --seeds 1..2": "either",
            "run a.ruse --watch --json": "--watch",
            "test a.ruse --engine gpu": "vm, jit, aot",
            "test a.ruse --record -": "needs a file",
            "test a.ruse --record out --junit ./out": "two outputs",
            "repl --engine aot": "not one of vm, jit",
        }.items():
            with self.subTest(line):
                result = self.ruse(*line.split(), status=2)
                self.assertIn(cause, result.stderr)
                self.assertEqual(result.stdout, "")

    def test_bad_input_is_status_1(self) -> None:
        self.write("noise.ruse", random.Random(1).randbytes(2000))
        self.write("wrong.ruse", "action A { do B }\n")
        (self.folder / "empty").mkdir()
        for command in READERS:
            for name in ("missing.ruse", "noise.ruse", "wrong.ruse", "empty"):
                with self.subTest(command=command, name=name):
                    self.assertIn(name, self.ruse(*command, name, status=1).stderr)
        self.assertFalse((self.folder / "out").exists())

    def test_an_endless_file_is_refused(self) -> None:
        self.assertIn("16 MiB", self.ruse("run", "/dev/zero", status=1).stderr)

    def test_damaged_bytecode_is_refused(self) -> None:
        self.write("a.ruse", DUELLIST)
        self.ruse("build", "a.ruse", "-o", "a.rbc")
        image = (self.folder / "a.rbc").read_bytes()
        self.write("short.rbc", image[:-9])
        self.write("flipped.rbc", image[:-9] + bytes([image[-9] ^ 1]) + image[-8:])
        for command in ("run", "disasm"):
            for name in ("short.rbc", "flipped.rbc"):
                self.assertIn(name, self.ruse(command, name, status=1).stderr)

    def test_a_closed_pipe_ends_a_run_without_a_signal(self) -> None:
        command = [str(RUSE), "run", str(self.write("a.ruse", DUELLIST)), "--for", "100000min"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            assert process.stdout
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual(process.wait(PATIENCE), 1)

    def test_a_full_disk_is_reported(self) -> None:
        self.write("a.ruse", DUELLIST)
        self.assertIn("No space left", self.ruse("build", "a.ruse", "-o", "/dev/full", status=1).stderr)

    def test_the_manual_has_every_command_and_option(self) -> None:
        manual = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
        reference = (ROOT / "docs" / "command.md").read_text(encoding="utf-8")
        commands = re.findall(r"^  (\w+) ", self.ruse("--help").stdout.partition("Commands:")[2], re.M)
        self.assertIn("check", commands)
        for command in commands:
            self.assertTrue(f"`ruse {command}" in reference, f"docs/command.md lacks `ruse {command}`")
            for option in re.findall(r"--[a-z-]+", self.ruse(command, "--help").stdout):
                self.assertTrue(option in manual, f"the manual lacks `{command} {option}`")
