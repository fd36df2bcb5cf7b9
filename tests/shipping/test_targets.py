"""Every target is emitted with its lines, and five more run bytecode and native code to this machine's checksums.

test_package.py shows that this machine's engines agree.
"""

import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from unittest import mock

from project import HERE, ROOT, RUSE, GameTest, attempt, build, copy_game, run

TOOLCHAINS = HERE / "toolchains"
EMSCRIPTEN = Path("/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake")
FUSING_C = "-DCMAKE_C_FLAGS=-O2 -march=native -ffp-contract=fast"

FORMATS = {
    "x86_64-linux-gnu": "elf64-x86-64",
    "aarch64-linux-gnu": "elf64-littleaarch64",
    "x86_64-windows-gnu": "COFF-x86-64",
    "x86_64-windows-msvc": "COFF-x86-64",
    "wasm32-wasi": "WASM",
    "arm64-apple-macos": "Mach-O arm64",
}

RUN_UNDER_WASI = """
const wasi = new (require("node:wasi").WASI)({ version: "preview1", returnOnExit: true });
const code = new WebAssembly.Module(require("node:fs").readFileSync(process.argv[1]));
process.exitCode = wasi.start(new WebAssembly.Instance(code, { wasi_snapshot_preview1: wasi.wasiImport }));
"""


class Targets(GameTest):
    game: Path
    expected: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.game = copy_game(Path(tempfile.mkdtemp(prefix="ruse-")))
        cls.addClassCleanup(shutil.rmtree, cls.game.parent)
        build(
            cls.game,
            cls.game / "build",
            f"-DCMAKE_PREFIX_PATH={os.environ['RUSE_PREFIX']}",
            targets=("bytecode", "direct"),
        )
        cls.expected = run(cls.game / "build" / "bytecode")

    def cross_compile(self, toolchain: Path, *options: str, targets: Sequence[str] = ("all",)) -> Path:
        """Builds the runtime alone."""
        build(
            self.game,
            self.folder / "build",
            f"-DCMAKE_TOOLCHAIN_FILE={toolchain}",
            f"-DRUSE_FOLDER={ROOT}",
            "-DRUSE_COMPILER=OFF",
            "-DRUSE_WERROR=ON",
            f"-DRUSE_EXECUTABLE={RUSE}",
            *options,
            targets=targets,
        )
        return self.folder / "build"

    def test_arm64_linux(self) -> None:
        # Only this target can fuse float operations, and a compiler that was let would do so only when optimising.
        output = self.cross_compile(TOOLCHAINS / "aarch64-linux.cmake", "-DCMAKE_BUILD_TYPE=Release")
        self.assertEqual(self.play_all(output, "qemu-aarch64"), self.expected)

        # BTI holds for a library in which every object has the note. qemu then stops at a jump without a landing pad.
        scripts = output / "ruse_programs" / "native"
        run("aarch64-linux-gnu-gcc", "-shared", "-nostdlib", *scripts.glob("*.o"), "-o", output / "scripts.so")
        self.assertIn("BTI", run("llvm-readelf-19", "--notes", output / "scripts.so"))
        parts = (output / "CMakeFiles/native.dir/main.c.o", output / "scripts.so", output / "ruse/vm/libruse_runtime.a")
        run("aarch64-linux-gnu-gcc", *parts, "-lm", "-o", output / "protected")
        self.assertEqual(run("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", output / "protected"), self.expected)

    def test_windows(self) -> None:
        output = self.cross_compile(TOOLCHAINS / "x86_64-windows.cmake", FUSING_C)
        wine = {"WINEPREFIX": str(self.folder / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
        self.addCleanup(lambda: attempt("wineserver", "--kill", folder=output, **wine))
        self.assertEqual(self.play_all(output, "wine", suffix=".exe", **wine), self.expected)

    def test_webassembly(self) -> None:
        output = self.cross_compile(TOOLCHAINS / "wasm32-wasi.cmake")
        self.assertEqual(self.play_all(output, "node", "--no-warnings", "--eval", RUN_UNDER_WASI), self.expected)

    def test_emscripten(self) -> None:
        with mock.patch.dict(os.environ, NODE_PATH="/usr/share/nodejs"):
            # With its code inside, the script does not try to fetch a file, which fails in newer versions of Node.
            output = self.cross_compile(EMSCRIPTEN, "-DCMAKE_EXE_LINKER_FLAGS=-sSINGLE_FILE", "-DCMAKE_C_FLAGS=-O2")
        self.assertEqual(self.play_all(output, "node", suffix=".js"), self.expected)

    def test_32_bit_x86_gives_the_same_results(self) -> None:
        # There is no object file for it, so `MODE native` goes through C.
        output = self.cross_compile(TOOLCHAINS / "i686-linux.cmake")
        self.assertEqual(self.play_all(output, "qemu-i386"), self.expected)

    def test_32_bit_x86_is_refused_where_its_maths_or_its_layouts_would_differ(self) -> None:
        for flags, advice in (("-malign-double", "-mfpmath=sse"), ("-msse2 -mfpmath=sse", "-malign-double")):
            with self.subTest(flags), self.assertRaisesRegex(AssertionError, f"error: .*{advice}"):
                option = f"-DCMAKE_CXX_FLAGS={flags}"
                self.cross_compile(TOOLCHAINS / "i686-linux.cmake", option, targets=("ruse_runtime",))

    def test_each_object_has_its_format_and_its_lines(self) -> None:
        code = self.folder / "ogre.o"
        for triple, name in FORMATS.items():
            with self.subTest(triple):
                run(RUSE, "build", ROOT / "examples/host/ogre.ruse", "--emit=object", "--target", triple, "-o", code)
                self.assertIn(f"Format: {name}\n", run("llvm-readobj-19", code))
                reader = (
                    ("llvm-readobj-19", "--codeview") if "msvc" in triple else ("llvm-dwarfdump-19", "--debug-line")
                )
                self.assertIn("ogre.ruse", run(*reader, code))

    def test_gdb_stops_at_a_line_of_a_script_and_shows_its_callers(self) -> None:
        lines = (self.game / "ai" / "orbits.ruse").read_text().splitlines()
        line = lines.index("    report(body, samples)") + 1
        commands = ("-ex", "directory ai", "-ex", f"break orbits.ruse:{line}", "-ex", "run", "-ex", "backtrace")
        session = run("gdb", "--batch", "--nx", *commands, self.game / "build" / "direct", folder=self.game)
        self.assertRegex(session, rf"\n{line}\s+report\(body, samples\)\n")
        self.assertRegex(session, r"#\d+ .*(Orbit|Probe).* at .*orbits\.ruse:\d+\n(.*\n)*#\d+ .* main ")
