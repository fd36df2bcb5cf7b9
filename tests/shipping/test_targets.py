"""Every target is emitted with its lines, and three more run both engines to this machine's checksums.

test_package.py shows that this machine's engines agree.
"""

import os
import shutil
import tempfile
from pathlib import Path

from project import HERE, ROOT, RUSE, GameTest, attempt, build, copy_game, run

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

    def cross_compile(self, toolchain: str, build_type: str = "") -> Path:
        """Builds the runtime alone."""
        build(
            self.game,
            self.folder / "build",
            f"-DCMAKE_TOOLCHAIN_FILE={HERE / 'toolchains' / toolchain}.cmake",
            f"-DCMAKE_BUILD_TYPE={build_type}",
            f"-DRUSE_FOLDER={ROOT}",
            "-DRUSE_COMPILER=OFF",
            "-DRUSE_WERROR=ON",
            f"-DRUSE_EXECUTABLE={RUSE}",
        )
        return self.folder / "build"

    def test_arm64_linux(self) -> None:
        # Only this target can fuse float operations, and a compiler that was let would do so only when optimising.
        self.assertEqual(self.play_all(self.cross_compile("aarch64-linux", "Release"), "qemu-aarch64"), self.expected)

    def test_windows(self) -> None:
        output = self.cross_compile("x86_64-windows")
        wine = {"WINEPREFIX": str(self.folder / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
        self.addCleanup(lambda: attempt("wineserver", "--kill", folder=output, **wine))
        self.assertEqual(self.play_all(output, "wine", suffix=".exe", **wine), self.expected)

    def test_webassembly(self) -> None:
        output = self.cross_compile("wasm32-wasi")
        self.assertEqual(self.play_all(output, "node", "--no-warnings", "--eval", RUN_UNDER_WASI), self.expected)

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
        commands = ("-ex", f"break orbits.ruse:{line}", "-ex", "run", "-ex", "backtrace")
        session = run("gdb", "--batch", "--nx", *commands, self.game / "build" / "direct")
        self.assertRegex(session, rf"\n{line}\s+report\(body, samples\)\n")
        self.assertRegex(session, r"#\d+ .*(Orbit|Probe).* at .*orbits\.ruse:\d+\n(.*\n)*#\d+ .* main ")
