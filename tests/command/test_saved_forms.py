"""Scripts and scenes as people save them, and the limits on a script, from both sides."""
import codecs
import re
from collections.abc import Callable

from support import ROOT, CommandTest

FORMS: dict[str, Callable[[str], bytes]] = {
    "mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "no-break spaces": lambda text: text.replace("  ", "\u00a0\u00a0").replace(" = ", "\u00a0=\u00a0").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}

REFUSED: dict[str, Callable[[str], bytes]] = {
    "curly quote": lambda text: re.sub(r'"(\w+)"', r"“\1”", text).encode(),
    "legacy code page": lambda text: text.replace("wheat", "blé").encode("cp1252"),
    "UTF-16 without a byte-order mark": lambda text: text.encode("utf-16-le"),
    "binary file": lambda text: b"PK\x03\x04\x14\x00\x00\x00" + text.encode(),
}

SCRIPT = (ROOT / "examples/cow.ruse").read_text(encoding="utf-8")
SCENE = (ROOT / "examples/scenes/cow.json").read_text(encoding="utf-8")
MIB = 1 << 20


class SavedForms(CommandTest):
    def play(self, script: bytes = SCRIPT.encode(), scene: bytes = SCENE.encode(), status: int = 0) -> str:
        files = self.write("my farm (2)/牛.ruse", script), "--arena", self.write("my farm (2)/a field.json", scene)
        result = self.ruse("run", *files, "--for", "3s", status=status)
        return result.stderr if status else result.stdout

    def test_every_form_plays_the_same(self) -> None:
        expected = self.play()
        self.assertIn("prankster", expected)
        for name, saved in FORMS.items():
            with self.subTest(name):
                self.assertEqual(self.play(script=saved(SCRIPT)), expected)
                self.assertEqual(self.play(scene=saved(SCENE)), expected)

    def test_other_forms_get_a_message_that_names_the_cause(self) -> None:
        for cause, saved in REFUSED.items():
            with self.subTest(cause):
                self.assertIn(cause, self.play(script=saved(SCRIPT), status=1))
                self.assertIn(cause, self.play(scene=saved(SCENE), status=1))
        self.assertIn("colour code", self.play(script=b"\x1b[32m" + SCRIPT.encode(), status=1))

    def test_a_mistake_is_at_the_same_place_in_every_form(self) -> None:
        for name, saved in FORMS.items():
            with self.subTest(name):
                self.write("a.ruse", saved("// 😀\n\nconst 距離 = nowhere\n"))
                self.assertIn(
                    "a.ruse:3:12: error: there is no `nowhere`", self.ruse("check", "a.ruse", status=1).stderr
                )

    def test_names_strings_and_modules_in_any_script(self) -> None:
        self.write("враги/общее.ruse", FORMS["UTF-16 LE"]("enum Удар { 軽い, ثقيل }\n"))
        self.write("A.RUSE", 'import враги.общее\ntest "😀" { let größe: Удар = .軽い; print("{größe} ✓") }\n')
        self.assertEqual(self.ruse("test", "--quiet", ".").stdout, "軽い ✓\n")


class Limits(CommandTest):
    def check_both_sides(self, source_of: Callable[[int], str], limit: int, message: str) -> None:
        self.write("a.ruse", source_of(limit))
        result = self.ruse("test", "a.ruse")
        self.assertIn("1 passed", result.stdout + result.stderr)
        self.write("a.ruse", source_of(limit + 1))
        self.assertIn(message, self.ruse("check", "a.ruse", status=1).stderr)

    def test_a_file_has_16_mib(self) -> None:
        self.check_both_sides(lambda size: 'test "t" {} //'.ljust(size, "x"), 16 * MIB, "the limit is 16 MiB")

    def test_nesting_has_256_levels(self) -> None:
        def nested(opening: str) -> Callable[[int], str]:
            return (
                lambda levels: f"""blackboard {{ depth = 0 }}
                action A {{ {opening * (levels - 1)} depth = 1 {"}" * (levels - 1)} }}
                agent B {{ run A }}
                test "t" {{ let b = spawn B; advance; expect b.depth == 1 }}"""
            )

        for opening in ["if depth == 0 {", "for _ in 0..1 {", "commit {", "do {"]:
            with self.subTest(opening):
                self.check_both_sides(nested(opening), 256, "the limit is 256 levels")

    def test_an_agent_has_1_mib(self) -> None:
        def agent_of(kibibytes: int) -> str:
            return f"""blackboard {{ small: list<int, 256>; large: list<int, {(kibibytes - 1) * 256}> }}
                action A {{ small.add(1); large.add(2) }}
                agent B {{ run A }}
                test "t" {{ let b = spawn B; advance; expect b.large[0] == 2 }}"""

        self.check_both_sides(agent_of, 1023, "the limit of 1 MiB")
