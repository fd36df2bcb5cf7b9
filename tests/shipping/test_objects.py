"""Native objects follow the rules of their platforms."""

import re
from pathlib import Path

from project import ROOT, RUSE, Argument, GameTest, attempt, build, copy_game, run, write_script_project

OGRE = ROOT / "examples" / "host" / "ogre.ruse"

# Its jump table and its calls through pointers need landing pads.
ORBITS = ("ai/orbits.ruse", "-I", "ai/modules")


class ObjectTest(GameTest):
    def emit(self, triple: str, *arguments: Argument, **variables: str) -> Path:
        code = self.folder / "script.o"
        options = ("--emit=object", "--target", triple, "-o", code)
        run(RUSE, "build", *(arguments or (OGRE,)), *options, folder=self.folder, **variables)
        return code

    def functions(self, code: Path) -> dict[str, list[str]]:
        """The instructions of each function."""
        listing = run("llvm-objdump-19", "-d", "--no-show-raw-insn", "--no-leading-addr", code)
        found = re.findall(r"^<(.+)>:\n((?:\s+\S.*\n)+?)(?=\n|\Z)", listing, re.MULTILINE)
        self.assertGreater(len(found), 3)
        return {name: [" ".join(line.split()) for line in body.splitlines()] for name, body in found}


class Triples(ObjectTest):
    def test_any_vendor_gives_the_same_object(self) -> None:
        for triple, usual in {
            "x86_64-conda-linux-gnu": "x86_64-linux-gnu",
            "x86_64-conda_cos7-linux-gnu": "x86_64-linux-gnu",
            "aarch64-poky-linux": "aarch64-linux-gnu",
            "aarch64-none-linux-android21": "aarch64-linux-android",
            "x86_64-uwp-windows-msvc": "x86_64-windows-msvc",
        }.items():
            with self.subTest(triple):
                self.assertEqual(self.emit(triple).read_bytes(), self.emit(usual).read_bytes())

    def test_another_system_or_calling_convention_is_refused(self) -> None:
        for triple in (
            *("x86_64-unknown-freebsd", "x86_64-sie-ps5", "arm64-apple-ios17", "aarch64-none-elf", "wasm32-plan9"),
            *("x86_64-linux-gnux32", "aarch64-conda-linux-gnu_ilp32", "i686-conda-linux-gnu", "x86_64-a-b-linux"),
        ):
            with self.subTest(triple):
                result = attempt(RUSE, "build", OGRE, "--emit=object", "--target", triple, "-o", self.folder / "a.o")
                self.assertEqual(result.returncode, 1)
                self.assertIn(f"cannot make code for the target `{triple}`", result.stderr)


class FrameRecords(ObjectTest):
    def test_on_arm64_the_frame_pointer_only_ever_points_at_one(self) -> None:
        for triple in ("arm64-apple-macos", "aarch64-windows-msvc", "aarch64-linux-gnu"):
            for name, code in self.functions(self.emit(triple)).items():
                with self.subTest(triple=triple, function=name):
                    uses = [line for line in code if re.search(r"\b[xw]29\b", line.split("[")[0])]
                    record = r"(stp|ldp) x29, x30, \[sp|mov x29, sp$|add x29, sp, #|(mov|sub|add) \w+, x29"
                    self.assertEqual([line for line in uses if not re.match(record, line)], [])
                    if any(re.match(r"blr? ", line) for line in code):
                        self.assertTrue(any(re.match(r"(mov|add) x29, sp", line) for line in uses))

    def test_an_intel_mac_has_them_too(self) -> None:
        for name, code in self.functions(self.emit("x86_64-apple-macos")).items():
            self.assertIn("movq %rsp, %rbp", code, name)


class BranchProtection(ObjectTest):
    def assert_protected(self, triple: str, note: str, landing_pad: str) -> list[str]:
        """Gives all the instructions."""
        instructions = []
        game = copy_game(self.folder)
        (self.folder / "ai").symlink_to(game / "ai")
        for arguments in (("ai/boss.ruse",), (*ORBITS, "--direct", "--no-debug-info")):
            code = self.emit(triple, *arguments)
            self.assertIn(note, run("llvm-readelf-19", "--notes", code))
            functions = self.functions(code)
            # The runtime reaches entries and visits through pointers, and a game may so reach the loader.
            called = [name for name in functions if re.search(r"\.[ev]\d+$|_load$", name)]
            self.assertGreater(len(called), 2)
            for name in called:
                self.assertRegex(functions[name][0], landing_pad, name)
            instructions += [line for body in functions.values() for line in body]
        return instructions

    def test_x86_64_has_the_notes_of_cet_and_its_landing_pads(self) -> None:
        self.assert_protected("x86_64-linux-gnu", "x86 feature: IBT, SHSTK", "^endbr64$")

    def test_arm64_has_the_notes_of_bti_and_its_landing_pads(self) -> None:
        code = self.assert_protected("aarch64-linux-gnu", "aarch64 feature: BTI, PAC", "^(bti c|paciasp)$")
        self.assertIn("autiasp", code)

    def test_a_protected_library_stays_so(self) -> None:
        (self.folder / "game.c").write_text("int game(void) { return 1; }\n")
        for triple, flag, feature in (
            ("x86_64-linux-gnu", "-fcf-protection", "IBT, SHSTK"),
            ("aarch64-linux-gnu", "-mbranch-protection=standard", "BTI, PAC"),
        ):
            run(f"{triple}-gcc", flag, "-shared", "-nostdlib", "game.c", self.emit(triple), folder=self.folder)
            self.assertIn(feature, run("llvm-readelf-19", "--notes", self.folder / "a.out"))


class WebAssembly(ObjectTest):
    def test_it_links_into_a_shared_library(self) -> None:
        for triple in ("wasm32-emscripten", "wasm32-wasi"):
            with self.subTest(triple):
                library = self.folder / "side.wasm"
                shared = ("--experimental-pic", "-shared", "--unresolved-symbols=import-dynamic", "--export=ogre_load")
                run("wasm-ld-19", *shared, self.emit(triple), "-o", library)
                self.assertIn("dylink.0", run("llvm-objdump-19", "--section-headers", library))


class DeploymentTarget(ObjectTest):
    def oldest_macos(self, code: Path) -> str:
        commands = run("llvm-objdump-19", "--macho", "--private-headers", code)
        (version,) = re.findall(r"^ +(?:minos|version) (\S+)$", commands, re.MULTILINE)
        return str(version)

    def test_it_comes_from_the_triple_or_else_the_environment(self) -> None:
        for triple, variable, expected in (
            ("arm64-apple-macos", "", "11.0"),
            ("arm64-apple-macos", "12.3", "12.3"),
            ("arm64-apple-darwin", "13", "13.0"),
            ("arm64-apple-macosx14.2", "12.3", "14.2"),
            ("x86_64-apple-macos10.13", "", "10.13"),
            ("x86_64-apple-darwin19.6.0", "", "10.15"),
            ("arm64-apple-darwin23", "", "14.0"),
        ):
            with self.subTest(triple=triple, variable=variable):
                self.assertEqual(self.oldest_macos(self.emit(triple, MACOSX_DEPLOYMENT_TARGET=variable)), expected)

    def test_what_is_no_version_is_refused(self) -> None:
        for version, variable in (("9", ""), ("11..0", ""), ("99999999999", ""), ("1.2.3.4", ""), ("", "latest")):
            with self.subTest(version or variable):
                options = ("--emit=object", f"--target=arm64-apple-macos{version}", "-o", self.folder / "a.o")
                result = attempt(RUSE, "build", OGRE, *options, MACOSX_DEPLOYMENT_TARGET=variable)
                self.assertEqual(result.returncode, 1)
                self.assertRegex(result.stderr, f"`{version or variable}` in .* is not a version of macOS")

    def test_cmake_passes_the_games_on(self) -> None:
        write_script_project(self.folder, f'SOURCES "{OGRE}" MODE native')
        mac = (
            *("-DCMAKE_SYSTEM_NAME=Darwin", "-DCMAKE_OSX_ARCHITECTURES=x86_64", "-DCMAKE_C_COMPILER=clang-19"),
            *("-DCMAKE_C_COMPILER_TARGET=x86_64-apple-macos", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"),
            "-DCMAKE_INSTALL_NAME_TOOL=llvm-install-name-tool-19",
        )
        for version, triple in (("10.14", ""), ("12.1", ""), ("10.15", "x86_64-apple-darwin")):
            options = (f"-DCMAKE_OSX_DEPLOYMENT_TARGET={version}", f"-DRUSE_TARGET={triple}")
            build(self.folder, self.folder / "build", *mac, *options, targets=("game_ruse_ogre",))
            self.assertEqual(self.oldest_macos(self.folder / "build/ruse_programs/game/ogre.ruse.o"), version)


class Reproducibility(ObjectTest):
    def test_an_object_is_the_same_from_any_folder_and_names_none(self) -> None:
        for triple, has_project in (
            ("x86_64-linux-gnu", False),
            ("x86_64-linux-gnu", True),
            ("x86_64-windows-msvc", True),
            ("arm64-apple-macos", True),
            ("wasm32-wasi", False),
        ):
            with self.subTest(triple=triple, has_project=has_project):
                first, second = (copy_game(self.folder / f"{triple}{has_project}" / name) for name in ("a", "b/c"))
                if has_project:
                    for game in (first, second):
                        (game / "ruse.json").write_text("{}", encoding="utf-8")
                options = ("--emit=object", "--target", triple, "-o")
                run(RUSE, "build", *ORBITS, *options, "near.o", folder=first)
                far = self.emit(triple, second / "ai/orbits.ruse", "-I", second / "ai/modules").read_bytes()
                self.assertEqual((first / "near.o").read_bytes(), far)
                self.assertIn(b"physics.ruse", far)
                for secret in (self.folder.name, "my game", str(ROOT)):
                    self.assertNotIn(secret.encode(), far)

    def test_a_shipping_build_holds_no_text_of_the_script(self) -> None:
        script = "sense hunger: float\naction Eat { wait until hunger > 12345.5 }\nagent Wolf { run Eat }\n"
        (self.folder / "wolf.ruse").write_text(script, encoding="utf-8")
        self.assertIn(b"hunger > 12345.5", self.emit("x86_64-linux-gnu", "wolf.ruse").read_bytes())
        self.assertNotIn(b"12345.5", self.emit("x86_64-linux-gnu", "wolf.ruse", "--shipping").read_bytes())


class DirectCalls(ObjectTest):
    def test_the_externs_of_modules_have_the_names_that_the_header_declares(self) -> None:
        for name, text in {
            "pack": "extern fn howl() -> int\nprivate extern fn sniff() -> int\nfn scent() -> int { return sniff() }",
            "wolf": "import pack\nextern fn sniff() -> int\n"
            "action Hunt { print(howl() + sniff() + scent()) }\nagent Wolf { run Hunt }",
        }.items():
            (self.folder / f"{name}.ruse").write_text(text + "\n", encoding="utf-8")
        code = self.emit("x86_64-linux-gnu", "wolf.ruse", "--direct", "--header", "wolf.h")
        needed = set(re.findall(r" U (wolf_\w+)", run("nm", code)))
        self.assertEqual(needed, {"wolf_fn_howl", "wolf_fn_sniff", "wolf_fn_pack_sniff"})
        self.assertEqual(needed, set(re.findall(r"wolf_fn_\w+", (self.folder / "wolf.h").read_text(encoding="utf-8"))))


class WhereThereAreNone(GameTest):
    """`MODE native` goes through C."""

    def assert_goes_through_c(self, *options: str, language: str = "C", **variables: str) -> None:
        (self.folder / "wolf.ruse").write_text("action Howl { wait 1s }\nagent Wolf { run Howl }\n", encoding="utf-8")
        write_script_project(self.folder, "SOURCES wolf.ruse MODE native C_FILES 1", language)
        output = self.folder / "build"
        configured = run("cmake", "-B", output, "-G", "Ninja", *options, folder=self.folder, **variables)
        self.assertIn("through C", configured)
        run("cmake", "--build", output, folder=self.folder, **variables)
        symbols = run("llvm-nm-19", output / "libgame.a")
        self.assertRegex(symbols, r" T ruse_\w+_Wolf_visits")
        self.assertIn(" T wolf_load\n", symbols)

    def test_without_llvm_in_a_project_of_cpp_alone_that_has_fast_maths(self) -> None:
        flags = "-DCMAKE_CXX_FLAGS=-ffast-math -Wall -Wextra -pedantic -Werror"
        self.assert_goes_through_c(flags, language="CXX", RUSE_LLVM=str(self.folder / "missing.so"))

    def test_for_a_console(self) -> None:
        self.assert_goes_through_c(
            *("-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_SYSTEM_PROCESSOR=x86_64", "-DCMAKE_C_COMPILER=clang-19"),
            *("-DCMAKE_C_COMPILER_TARGET=x86_64-sie-ps5", "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"),
            "-DCMAKE_C_FLAGS=-O2 -ffast-math -Wall -Wextra -pedantic -Werror",
        )

    def test_for_a_triple_that_ruse_does_not_know(self) -> None:
        self.assert_goes_through_c("-DRUSE_TARGET=arm64-apple-ios17")
