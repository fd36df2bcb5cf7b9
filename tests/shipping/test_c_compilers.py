"""Generated C gives the VM's results with any compiler and flags, or refuses to compile.

test_targets.py has the compilers for other platforms.
"""

import shutil
import tempfile
import unittest
from pathlib import Path

from project import BUILD, ROOT, RUSE, GameTest, attempt, copy_game, run

STRICT = f"-Wall -Wextra -pedantic -Werror -I{ROOT}/vm/include"
FUSING = "-ffp-contract=fast -march=native"
CAN_FUSE = "#define __FP_FAST_FMAF" in run("gcc", "-march=native", "-dM", "-E", "-xc", "/dev/null")

COMPILERS = (
    f"gcc -std=c99 -O0 {FUSING}",
    "gcc -std=c99 -O1 -fsanitize=undefined,float-cast-overflow -fsanitize-undefined-trap-on-error",
    f"gcc -std=c99 -O2 {FUSING} -DRUSE_C_PORTABLE -fstrict-aliasing -Wstrict-aliasing=1",
    f"g++ -std=c++11 -O3 {FUSING}",
    "clang-19 -std=c99 -O0 -fsanitize=undefined -fsanitize-trap=all -Wconversion",
    f"clang-19 -std=c99 -O3 {FUSING}",
    # No macro shows these parts of fast maths.
    "clang++-19 -xc++ -std=c++20 -O2 -funsafe-math-optimizations -march=native",
    "tcc",
)


class Compilers(GameTest):
    game: Path
    expected: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.game = copy_game(Path(tempfile.mkdtemp(prefix="ruse-")))
        cls.addClassCleanup(shutil.rmtree, cls.game.parent)
        for name in ("boss", "orbits"):
            outputs = ("-o", f"{name}.c", "--header", f"{name}.ruse.h")
            run(RUSE, "build", f"ai/{name}.ruse", "-I", "ai/modules", "--emit=c", *outputs, folder=cls.game)
        run("gcc", f"-I{ROOT}/vm/include", "-c", "main.c", "boss.c", "orbits.c", folder=cls.game)
        cls.expected = cls.play(cls.game / "orbits.o")

    @classmethod
    def play(cls, *objects: Path) -> str:
        run("gcc", "main.o", "boss.o", *objects, BUILD / "vm/libruse_runtime.a", "-lm", folder=cls.game)
        return run(cls.game / "a.out")

    def setUp(self) -> None:
        super().setUp()
        self.assert_plays(self.expected)
        run(RUSE, "build", "ai/orbits.ruse", "-I", "ai/modules", "--emit=native-c", "-o", self.folder, folder=self.game)
        self.sources = (self.folder / "orbits.files").read_text().split()

    def compile(self, compiler: str) -> list[Path]:
        run(*compiler.split(), *STRICT.split(), "-c", *self.sources, folder=self.folder)
        return [(self.folder / source).with_suffix(".o") for source in self.sources]

    def test_a_game_heavy_with_floats_plays_as_on_the_vm(self) -> None:
        for compiler in COMPILERS:
            with self.subTest(compiler):
                self.assertEqual(self.play(*self.compile(compiler)), self.expected)

    def test_each_primitive_is_right_at_its_edges(self) -> None:
        for compiler in COMPILERS:
            with self.subTest(compiler):
                name, *flags = compiler.split()
                tests = (BUILD / "tests/unit/native/native_tests", "--gtest_filter=*InC")
                self.assertIn("PASSED  ] 1 test", run(*tests, CC=name, CFLAGS=" ".join([*flags, STRICT])))

    @unittest.skipUnless(CAN_FUSE, "this processor cannot fuse")
    def test_the_game_would_show_a_fused_operation(self) -> None:
        prelude = self.folder / "orbits.native.h"
        prelude.write_text(prelude.read_text().replace("RUSE_C_ROUND(x); ", ""))
        self.assertNotEqual(self.play(*self.compile(f"gcc -O2 {FUSING}")), self.expected)

    def test_flags_that_would_change_results_are_refused(self) -> None:
        for compiler, advice in (
            ("gcc -ffast-math", "-fno-fast-math"),
            ("gcc -funsafe-math-optimizations", "-fno-fast-math"),
            ("clang-19 -ffinite-math-only", "-fno-fast-math"),
            ("clang-19 -fno-honor-nans", "use of NaN"),
            ("clang-cl-19 /fp:fast", "/fp:precise"),
            ("gcc -mfpmath=387", "-mfpmath=sse"),
            ("i686-linux-gnu-gcc", "-mfpmath=sse"),
        ):
            with self.subTest(compiler):
                result = attempt(*compiler.split(), "-c", self.sources[0], folder=self.folder)
                self.assertRegex(result.stderr, f"error: .*{advice}")

    def test_clang_accepts_it_with_the_options_of_msvc(self) -> None:
        for language in ("/TC", "/TP"):
            run("clang-cl-19", language, "/W4", "/WX", "/c", f"-I{ROOT}/vm/include", *self.sources, folder=self.folder)

    def test_gdb_stops_at_a_line_of_a_script(self) -> None:
        self.play(*self.compile("gcc -g"))
        lines = (self.game / "ai" / "orbits.ruse").read_text().splitlines()
        line = lines.index("    report(body, samples)") + 1
        commands = ("-ex", "directory ai", "-ex", f"break orbits.ruse:{line}", "-ex", "run")
        session = run("gdb", "--batch", "--nx", *commands, "./a.out", folder=self.game)
        self.assertRegex(session, rf"\n{line}\s+report\(body, samples\)\n")
