"""`ruse fmt` as a command. The style itself is tested in tests/unit/format."""
import json
import re

from support import ROOT, CommandTest

UNTIDY = "action  A{wait 1s;yield}// rests\n\n\n\nagent B {\nrun A }"
TIDY = "action A { wait 1s; yield } // rests\n\nagent B {\n  run A\n}\n"


def untidied(source: str) -> str:
    """The same tokens, with no indents, other spaces, and blank lines at the top."""
    parts = re.split(r'(".*"|//.*)', source)
    parts[::2] = [re.sub(r"\n +", "\n", code).replace(", ", " ,").replace(" = ", "=") for code in parts[::2]]
    return "\n\n" + "".join(parts)


class Fmt(CommandTest):
    def test_formats_in_place_and_is_stable(self) -> None:
        path = self.write("ai/a.ruse", UNTIDY)
        self.assertIn("a.ruse is not formatted", self.ruse("fmt", "--check", "ai", status=1).stdout)
        self.assertEqual(path.read_text(), UNTIDY)
        self.ruse("fmt", "ai")
        self.assertEqual(path.read_text(), TIDY)
        written = path.stat().st_ino
        self.ruse("fmt", "--check", "ai")
        self.ruse("fmt", "ai")
        self.assertEqual(path.stat().st_ino, written)

    def test_without_a_path_it_takes_the_project(self) -> None:
        inside, outside = self.write("game/ai/a.ruse", UNTIDY), self.write("b.ruse", UNTIDY)
        self.ruse("fmt", status=2)
        self.write("game/ruse.json", "{}")
        self.folder /= "game"
        self.ruse("fmt")
        self.assertEqual((inside.read_text(), outside.read_text()), (TIDY, UNTIDY))

    def test_standard_input(self) -> None:
        self.assertEqual(self.ruse("fmt", "-", text=UNTIDY).stdout, TIDY)

    def test_a_file_with_errors_is_left_and_the_others_are_formatted(self) -> None:
        broken = self.write("a.ruse", "action  A { if }")
        other = self.write("b.ruse", UNTIDY)
        self.assertIn("a.ruse:1:", self.ruse("fmt", ".", status=1).stderr)
        self.assertEqual((broken.read_text(), other.read_text()), ("action  A { if }", TIDY))

    def test_the_file_is_replaced_whole_and_keeps_its_mode_and_links(self) -> None:
        path = self.write("real/a.ruse", UNTIDY)
        path.chmod(0o640)
        (self.folder / "link.ruse").symlink_to(path)
        with path.open() as reader:
            self.ruse("fmt", "link.ruse")
            self.assertEqual(reader.read(), UNTIDY)
        self.assertEqual((path.read_text(), path.stat().st_mode & 0o777), (TIDY, 0o640))
        self.assertEqual(list(path.parent.iterdir()), [path])

    def test_a_read_only_file_is_left_and_the_others_are_formatted(self) -> None:
        locked, tidy = self.write("a.ruse", UNTIDY), self.write("b.ruse", TIDY)
        other = self.write("c.ruse", UNTIDY)
        locked.chmod(0o444)
        tidy.chmod(0o444)
        [error] = self.ruse("fmt", ".", status=1).stderr.splitlines()
        self.assertRegex(error, r"a\.ruse.*read-only")
        self.assertEqual((locked.read_text(), other.read_text()), (UNTIDY, TIDY))

    def test_an_allowed_warning_stays_allowed(self) -> None:
        long = "action  A { let spare = 1; " + "wait 1s; " * 15 + "yield }"
        for line in [long + " @", "@\n" + long, "action  A {\n let spare = 1; yield @\n}"]:
            self.write("a.ruse", line.replace("@", "") + "\nagent B { run A }\n")
            self.assertIn("[unused]", self.ruse("check", "a.ruse").stderr)
            self.write("a.ruse", line.replace("@", "// ruse: allow unused") + "\nagent B { run A }\n")
            self.ruse("fmt", "a.ruse")
            self.assertEqual(self.ruse("check", "a.ruse").stderr, "")

    def test_any_encoding_becomes_utf8_with_line_feeds(self) -> None:
        path = self.write("a.ruse", UNTIDY.replace("\n", "\r\n").encode("utf-16"))
        self.ruse("fmt", "a.ruse")
        self.assertEqual(path.read_bytes(), TIDY.encode())

    def instructions(self) -> list[str]:
        """All that the bytecode holds, but for where in the source each instruction comes from."""
        self.ruse("build", "a.ruse", "--tests", "--trace", "-o", "a.rbc")
        return [line for line in self.ruse("disasm", "a.rbc").stdout.splitlines() if not line.startswith("  ; ")]

    def test_the_bytecode_stays_the_same(self) -> None:
        for path in [ROOT / "examples/boss.ruse", *ROOT.glob("tests/conformance/concurrent/*.ruse")]:
            with self.subTest(path.name):
                untidy = untidied(path.read_text(encoding="utf-8"))
                copy = self.write("a.ruse", untidy)
                before = self.instructions()
                self.ruse("fmt", "a.ruse")
                self.assertNotEqual(copy.read_text(encoding="utf-8"), untidy)
                self.assertTrue(before and self.instructions() == before)

    def test_the_editors_snippets_are_in_this_style(self) -> None:
        around = {"choose": "action A", "bands": "action A", "interrupt": "goal G", "state": "machine M"}
        for snippet in json.loads((ROOT / "tools/vscode/snippets.json").read_text(encoding="utf-8")).values():
            lines = [re.sub(r"\$\{\d:(.*?)\}", r"\1", line) for line in snippet["body"] if line.strip() != "$0"]
            if head := around.get(snippet["prefix"]):
                lines = [head + " {", *("\t" + line for line in lines), "}"]
            text = "\n".join(lines).replace("\t", "  ") + "\n"
            self.assertEqual(self.ruse("fmt", "-", text=text).stdout, re.sub(r"\{\s+\}", "{}", text))
