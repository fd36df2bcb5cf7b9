"""The header, and the options of `ruse build` that a game's build uses."""

import re
import shutil

from project import HAS_NATIVE, HERE, ROOT, RUSE, GameTest, attempt, run

SCRIPT = HERE / "bindings" / "awkward.ruse"
STRICTLY = ("-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-I", str(ROOT / "vm" / "include"), "-I.")


class Bindings(GameTest):
    def assert_refused(self, status: int, message: str, *options: str) -> None:
        result = attempt(RUSE, "build", SCRIPT, "-o", "out", *options, folder=self.folder)
        self.assertEqual(result.returncode, status)
        self.assertIn(message, result.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_header_and_the_embedded_bytecode_are_c_and_cpp(self) -> None:
        run(RUSE, "build", SCRIPT, "--emit", "header", "-o", "awkward.ruse.h", folder=self.folder)
        run(RUSE, "build", SCRIPT, "--emit", "c", "-o", "awkward.c", folder=self.folder)
        for language in (("cc", "-std=c99"), ("c++", "-xc++", "-std=c++11"), ("c++", "-xc++", "-std=gnu++20")):
            run(*language, *STRICTLY, HERE / "bindings" / "use.c", "awkward.c", folder=self.folder)

    def test_a_program_is_named_after_its_file(self) -> None:
        for file, name in (("fire boss.v2.ruse", "fire_boss_v2"), ("7.ruse", "script_7"), ("ruse.ruse", "script_ruse")):
            shutil.copy(SCRIPT, self.folder / file)
            self.assertIn(f" {name}_load(", run(RUSE, "build", self.folder / file, "--emit", "header", "-o", "-"))

    def test_a_shipping_build_reports_each_stand_in_that_an_agent_reaches(self) -> None:
        result = attempt(RUSE, "build", SCRIPT, "--shipping", "-o", self.folder / "out")
        self.assertEqual(result.returncode, 0)
        self.assertEqual(re.findall(r"warning: `(\w+)` would fall back", result.stderr), ["new", "goto"])

    def test_misuse_is_explained_and_writes_nothing(self) -> None:
        self.assert_refused(2, "cannot start a C name", "--name", "fire-boss")
        self.assert_refused(2, "cannot be named `ruse`", "--name", "ruse")
        self.assert_refused(2, "cannot be named `ruse_world`", "--name", "ruse_world")
        self.assert_refused(2, "--direct is for native code", "--direct")
        self.assert_refused(2, "neither --trace nor --tests", "--shipping", "--trace")
        self.assert_refused(2, "named for two outputs", "--header", "./out")
        if HAS_NATIVE:
            self.assert_refused(1, "try x86_64-linux-gnu", "--emit", "object", "--target", "mips-linux")

    def test_a_missing_llvm_or_linker_is_named(self) -> None:
        if not HAS_NATIVE:
            self.skipTest("needs native code")
        missing = str(self.folder / "missing")
        command = (RUSE, "test", ROOT / "examples" / "host" / "ogre.ruse", "--engine", "aot")
        for result, message in (
            (attempt(*command, RUSE_LLVM=missing), "set RUSE_LLVM"),
            (attempt(*command, RUSE_LINKER=missing), "the linker that RUSE_LINKER names"),
            (attempt(*command, RUSE_LINKER="false"), "the linker `false` failed"),
        ):
            self.assertEqual(result.returncode, 1)
            self.assertIn(message, result.stderr)
