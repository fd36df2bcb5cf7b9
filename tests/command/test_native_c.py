"""The folder that `ruse build --emit native-c` keeps, and the C compiler of `--engine c`."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from unittest import mock

from support import DUELLIST, ROOT, CommandTest

COMMON = "const sizes: list<int, 4> = [1, 2, 3, 4]\nblackboard { turn = 0 }\n"
ENEMY = """\
import common
action Count {
  every 1s { turn += 1; print("# has {sizes[turn]}") }
}
agent Enemy# { run Count }
"""
TEST = 'test "sums" { expect 1 + 1 == 2 }\n'


class Folder(CommandTest):
    def write_game(self, *enemies: int) -> None:
        self.write("common.ruse", COMMON)
        for number in enemies:
            self.write(f"enemy_{number}.ruse", ENEMY.replace("#", str(number)))
        self.write("game.ruse", "".join(f"import enemy_{number}\n" for number in enemies))

    def build(self, *options: str, script: str = "game.ruse") -> set[str]:
        """Gives the names of the files that it has written, without their digests."""
        output = self.folder / "out"
        for file in output.glob("*"):
            os.utime(file, (0, 0))
        self.ruse("build", script, "--emit", "native-c", "-o", "out", *options)
        return {self.plain(file) for file in output.iterdir() if file.stat().st_mtime != 0}

    @staticmethod
    def plain(file: Path) -> str:
        return re.sub(r"\.[0-9a-f]{8}\.c$", ".c", file.name)

    def present(self) -> set[str]:
        return {self.plain(file) for file in (self.folder / "out").iterdir()}

    def assert_compiles(self, program: str) -> None:
        listed = (self.folder / "out" / f"{program}.files").read_text().split()
        strict = ("-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}/vm/include", "-r")
        subprocess.run(["cc", *strict, *listed, "-o", self.folder / "all.o"], cwd=self.folder / "out", check=True)

    def test_each_module_has_a_file_and_an_edit_rewrites_only_its_own(self) -> None:
        self.write_game(1, 2, 3)
        always = {"game.files", "game.ruse.c"}
        modules = {f"game.{module}.c" for module in ("game", "enemy_1", "enemy_2", "enemy_3")}
        self.assertEqual(self.build(), {*always, *modules, "game.native.h"})
        self.assertEqual(self.build(), {"game.files"})
        # This moves the positions, the formats and the constants of the modules that come after it.
        more = 'const more: list<int, 4> = [9, 9, 9, 9]\naction Count {\n  print("first {more[turn]}")'
        self.write("enemy_1.ruse", ENEMY.replace("#", "1").replace("action Count {", more))
        self.assertEqual(self.build(), {*always, "game.enemy_1.c"})
        self.assert_compiles("game")

    def test_stale_files_go_and_those_of_others_stay(self) -> None:
        self.write_game(1, 2)
        self.build()
        self.build("--name", "gam")
        own = self.write("out/game.mine.c", "int mine;\n")
        self.write_game(2)
        self.build()
        self.assertEqual({name for name in self.present() if "enemy_1" in name}, {"gam.enemy_1.c"})
        self.build("--c-files", "3")
        listed = (self.folder / "out/game.files").read_text().split()
        self.assertEqual(listed, ["game.1.c", "game.2.c", "game.3.c", "game.ruse.c"])
        self.assertEqual({file.name for file in own.parent.glob("game.*.c")}, {*listed, own.name})
        self.assert_compiles("game")

    def test_a_script_with_an_error_changes_nothing(self) -> None:
        self.write_game(1)
        self.build()
        before = {file: file.read_bytes() for file in (self.folder / "out").iterdir()}
        self.write("game.ruse", "agent {")
        self.ruse("build", "game.ruse", "--emit", "native-c", "-o", "out", status=1)
        self.assertEqual({file: file.read_bytes() for file in (self.folder / "out").iterdir()}, before)

    def test_the_options_of_native_code_work(self) -> None:
        self.write("a.ruse", DUELLIST)

        def code(*options: str) -> str:
            self.build("--name", "duel", *options, script="a.ruse")
            self.assert_compiles("duel")
            (file,) = (self.folder / "out").glob("duel.a.*.c")
            return file.read_text()

        plain = code("--header", "out/duel.h", "--depfile", "duel.d")
        self.assertIn("duel_load", (self.folder / "out/duel.h").read_text())
        self.assertTrue((self.folder / "duel.d").read_text().startswith("out/duel.files: \\\n  a.ruse\n"))
        self.assertRegex(plain, r'\n#line \d+ "a.ruse"\n')
        self.assertNotIn("#line", code("--no-debug-info"))
        self.assertNotIn("duel_start_Attack", plain)
        self.assertIn("duel_start_Attack(", code("--direct"))
        self.assertLess(len(code("--shipping")), len(plain))
        self.assertGreater(code("--trace").count("ruse_c_service"), plain.count("ruse_c_service"))

    def test_names_and_text_stay_text(self) -> None:
        name = 'a" *??)\\ é\n#error x.ruse'
        self.write(name, 'action 跳ぶ { print("*/ \\" ??/ \\n#error y") }\nagent Wolf { run 跳ぶ }\n')
        self.build("--name", "odd", script=name)
        self.assert_compiles("odd")
        for file in (self.folder / "out").iterdir():
            self.assertRegex(file.name, r"^[a-z0-9_.]+$")
            self.assertTrue(file.read_bytes().isascii())

    def test_modules_of_one_name_have_files_of_their_own(self) -> None:
        self.write("common.ruse", COMMON)
        self.write("cave/wolf.ruse", ENEMY.replace("#", "1"))
        self.write("wood/Wolf.ruse", ENEMY.replace("#", "2"))
        self.write("game.ruse", "import cave.wolf\nimport wood.Wolf\n")
        self.build()
        self.assertEqual(len(list((self.folder / "out").glob("game.wolf.*.c"))), 2)
        self.assert_compiles("game")

    def test_misuse_is_explained(self) -> None:
        self.write("a.ruse", DUELLIST)
        for options, status, cause in (
            ("--emit native-c -o -", 2, "must name a folder"),
            ("--emit native-c -o out --c-files 0", 2, "from 1 to"),
            ("--emit c -o out --c-files 2", 2, "goes with --emit native-c"),
            ("--emit native-c -o out --header out/a.ruse.c", 2, "named for two outputs"),
            ("--emit native-c -o a.ruse", 1, "cannot make the folder a.ruse"),
        ):
            with self.subTest(options):
                self.assertIn(cause, self.ruse("build", "a.ruse", *options.split(), status=status).stderr)
        self.assertEqual([file.name for file in self.folder.iterdir()], ["a.ruse"])


class Engine(CommandTest):
    def run_test(self, status: int = 0, **variables: str) -> str:
        self.write("a.ruse", TEST)
        temporary = self.folder / "temporary files"
        temporary.mkdir(exist_ok=True)
        with mock.patch.dict(os.environ, {"CC": "", "CFLAGS": "", "TMPDIR": str(temporary)} | variables):
            result = self.ruse("test", "a.ruse", "--engine", "c", status=status)
        self.assertEqual(list(temporary.iterdir()), [])
        return result.stdout + result.stderr

    def test_it_tells_the_same_fight_as_the_vm(self) -> None:
        self.write("a.ruse", DUELLIST)
        fight = ("run", "a.ruse", "--for", "5s")
        self.assertIn("Attack(.heavy)", expected := self.ruse(*fight).stdout)
        self.assertEqual(self.ruse(*fight, "--engine", "c").stdout, expected)

    def test_cc_may_have_arguments_or_spaces(self) -> None:
        spaced = self.write("my tools/my cc", f'#!/bin/sh\nexec {shutil.which("cc")} "$@"\n')
        spaced.chmod(0o755)
        for compiler in ("cc -O0", str(spaced), f'"{spaced}" -O0'):
            self.assertIn("1 passed", self.run_test(CC=compiler))

    def test_a_compiler_that_is_missing_or_fails_is_named(self) -> None:
        self.assertIn("no `cc`, `gcc` or `clang` on the PATH", self.run_test(1, PATH=str(self.folder)))
        self.assertIn("cannot run `no-such-cc`, the C compiler that CC names", self.run_test(1, CC="no-such-cc"))
        self.assertRegex(self.run_test(1, CFLAGS="-ffast-math"), r"(?s)the C compiler `cc` failed.*-fno-fast-math")
