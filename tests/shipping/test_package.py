"""What CPack makes, unpacked somewhere else."""

import re
import shlex
import shutil
import tempfile
from pathlib import Path

from project import BUILD, GAMES, HAS_NATIVE, ROOT, GameTest, attempt, build, copy_game, run


class Package(GameTest):
    packages: Path
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.packages = Path(tempfile.mkdtemp(prefix="ruse-"))
        cls.addClassCleanup(shutil.rmtree, cls.packages)
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", cls.packages)
        cls.prefix = cls.packages / "moved here"
        cls.prefix.mkdir()
        (archive,) = cls.packages.glob("*.tar.gz")
        run("tar", "-xf", archive, "-C", cls.prefix, "--strip-components=1")

    def build_with_package(self, source: Path, *options: str) -> Path:
        output = self.folder / "build"
        build(source, output, f"-DCMAKE_PREFIX_PATH={self.prefix}", *options)
        return output

    def pkg_config(self, package: str) -> list[str]:
        (found,) = self.prefix.rglob(f"{package}.pc")
        return shlex.split(run("pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=str(found.parent)))

    def test_the_command_needs_nothing_of_the_checkout(self) -> None:
        shutil.copy(ROOT / "examples" / "boss.ruse", self.folder)
        engine = "aot" if HAS_NATIVE else "vm"
        output = run(self.prefix / "bin" / "ruse", "test", "boss.ruse", "--engine", engine, folder=self.folder)
        self.assertRegex(output, r"[1-9]\d* passed, 0 failed")
        for file in [*self.prefix.rglob("*.cmake"), *self.prefix.rglob("*.pc")]:
            self.assertNotIn(str(ROOT), file.read_text(), file)

    def test_the_deb_holds_the_same_files_and_names_what_it_needs(self) -> None:
        (package,) = self.packages.glob("*.deb")
        run("dpkg-deb", "--extract", package, self.folder)
        self.assertEqual(
            {file.name for file in (self.folder / "usr").rglob("*") if file.is_file()},
            {file.name for file in self.prefix.rglob("*") if file.is_file()},
        )
        self.assertIn("libfmt", run("dpkg-deb", "--field", package, "Depends"))
        self.assertIn("libcsv", run("dpkg-deb", "--field", package, "Depends"))
        self.assertNotIn("llvm", run("dpkg-deb", "--field", package, "Depends"))
        build(ROOT / "examples" / "host", self.folder / "build", f"-DCMAKE_PREFIX_PATH={self.folder / 'usr'}")

    def test_a_game_plays_alike_in_every_mode_and_follows_its_imports(self) -> None:
        game = copy_game(self.folder)
        output = self.build_with_package(game)
        before = self.play_all(output)
        self.assertEqual(run(output / "compiling", game / "ai" / "boss.ruse"), "Knight\nBoss\n")
        self.assertIn("no work to do", run("cmake", "--build", output))

        imported = game / "ai" / "modules" / "physics.ruse"
        imported.write_text(imported.read_text().replace("gravity = 39.5", "gravity = 39.6"))
        log = run("cmake", "--build", output)
        self.assertEqual(log.count("Compiling Ruse program orbits"), len(GAMES))
        self.assertNotIn("program boss", log)
        self.assertNotIn("main.c", log)
        self.assertNotEqual(self.play_all(output), before)

    def test_the_linker_names_a_missing_extern(self) -> None:
        if not HAS_NATIVE:
            self.skipTest("needs native code")
        code = self.folder / "ogre.o"
        script = ROOT / "examples" / "host" / "ogre.ruse"
        run(self.prefix / "bin" / "ruse", "build", script, "--emit", "object", "--direct", "-o", code)
        (self.folder / "main.c").write_text("int main(void) { return 0; }\n")
        result = attempt("cc", "main.c", code, *self.pkg_config("ruse"), folder=self.folder)
        self.assertNotEqual(result.returncode, 0)
        for name in ("ogre_start_Attack", "ogre_end_Attack", "ogre_fn_shout"):
            self.assertIn(name, result.stderr)

    def test_the_c_host_builds_with_cmake_and_with_pkg_config(self) -> None:
        host = ROOT / "examples" / "host"
        ruse = self.prefix / "bin" / "ruse"
        run(ruse, "build", host / "ogre.ruse", "--emit=c", "-o", "ogre.c", "--header=ogre.ruse.h", folder=self.folder)
        run("cc", "-std=c99", "-I.", host / "main.c", "ogre.c", *self.pkg_config("ruse"), folder=self.folder)
        fight = run(self.folder / "a.out")
        self.assertIn('3.33s  "You will pay for that!"', fight)

        for mode in ("bytecode", "native") if HAS_NATIVE else ("bytecode",):
            self.assertEqual(run(self.build_with_package(host, f"-DMODE={mode}") / "host"), fight)

    def test_the_first_game_of_the_guide_prints_what_the_guide_says(self) -> None:
        page = (ROOT / "docs" / "embedding.md").read_text(encoding="utf-8")
        *sources, printed = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)[:4]
        for name, text in zip(("guard.ruse", "main.cpp", "CMakeLists.txt"), sources):
            (self.folder / name).write_text(text, encoding="utf-8")
        self.assertEqual(run(self.build_with_package(self.folder) / "first"), printed)

    def test_the_compiler_links_with_pkg_config(self) -> None:
        game = copy_game(self.folder)
        run("cc", "compiling.c", *self.pkg_config("ruse-compiler"), folder=game)
        self.assertEqual(run(game / "a.out", game / "ai" / "boss.ruse"), "Knight\nBoss\n")

    def test_a_game_links_the_shared_libraries(self) -> None:
        game = copy_game(self.folder)
        lines = (
            "cmake_minimum_required(VERSION 3.22)",
            "project(Game LANGUAGES C)",
            "find_package(Ruse REQUIRED COMPONENTS shared_runtime shared_link shared_compiler)",
            "add_executable(compiling compiling.c)",
            "target_link_libraries(compiling Ruse::shared_link Ruse::shared_compiler)",
        )
        (game / "CMakeLists.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
        self.assertEqual(run(self.build_with_package(game) / "compiling", game / "ai" / "boss.ruse"), "Knight\nBoss\n")


class Install(GameTest):
    def test_building_the_command_as_run_sh_does_builds_all_that_is_installed(self) -> None:
        run("cmake", "-S", ROOT, "-B", self.folder, "-G", "Ninja", "-DRUSE_TESTS=OFF")
        rules = (self.folder / "cmake_install.cmake").read_text(encoding="utf-8")
        installed = re.findall(rf'TYPE (?:STATIC_LIBRARY|SHARED_LIBRARY|EXECUTABLE) FILES "{self.folder}/(.+?)"', rules)
        self.assertGreaterEqual(len(installed), 4)
        commands = run("ninja", "-C", self.folder, "-t", "commands", "ruse")
        self.assertLessEqual(set(installed), set(re.findall(r"(?: qc| -o) (\S+)", commands)))
