"""The C# library, taken from the packages that the build has made, and used outside the checkout.

The tests of .NET run where `dotnet` is on the PATH.
"""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
import zipfile
from pathlib import Path

from interface import HEADER_FOLDERS, names_of, read_interface
from project import BUILD, HERE, ROOT, RUSE, Argument, GameTest, attempt, build, copy_game, run

PACKAGES = BUILD / "csharp" / "packages"
SOURCES = HERE / "csharp"
# Mono keeps its facade beside mscorlib.
MCS = ("mcs", "-nologo", "-langversion:7.2", "-warn:4", "-warnaserror", "-r:Facades/netstandard.dll")
DOTNET = {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1"}
needs_dotnet = unittest.skipUnless(shutil.which("dotnet"), "needs the .NET SDK")


def the_package() -> Path:
    (package,) = PACKAGES.glob("Ruse.*.nupkg")
    return package


def unpack_library(folder: Path) -> None:
    """Puts the library and this machine's native libraries side by side, where Mono finds them."""
    (platform,) = (BUILD / "csharp" / "runtimes").iterdir()
    with zipfile.ZipFile(the_package()) as package:
        for name in package.namelist():
            if name.startswith(("lib/netstandard2.1/", f"runtimes/{platform.name}/native/")):
                (folder / Path(name).name).write_bytes(package.read(name))


def build_script(script: Path, folder: Path, *options: str) -> Path:
    """Writes its bytecode, and gives its generated class."""
    path = script.relative_to(folder) if script.parent == folder else script
    command: tuple[Argument, ...] = (RUSE, "build", path, *options)
    run(*command, "-o", f"{script.stem}.rbc", folder=folder)
    generated = folder / f"{script.stem}.ruse.cs"
    run(*command, "--emit", "csharp", "-o", generated, folder=folder)
    return generated


def dotnet_build(project: Path, *options: Argument) -> None:
    """With no source of packages but the build's own."""
    offline = ("--source", PACKAGES, "--packages", project.parent / ".packages", "--disable-build-servers")
    run("dotnet", "build", project, *offline, *options, folder=project.parent, **DOTNET)


class Library(unittest.TestCase):
    """The tests in the folder csharp, on each kind of runtime."""

    folder: Path
    c_host: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp(prefix="ruse-"))
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        game = copy_game(cls.folder)
        shutil.copytree(game / "ai", cls.folder, dirs_exist_ok=True)
        shutil.copytree(SOURCES, cls.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("Mirror.cs"))
        shutil.copy(HERE / "bindings" / "awkward.ruse", cls.folder)
        for name in ("boss", "orbits", "lab", "awkward"):
            build_script(cls.folder / f"{name}.ruse", cls.folder, "-I", "modules")
        for name in ("boss", "orbits"):
            outputs = ("--emit=c", "-o", f"{name}.c", f"--header={name}.ruse.h")
            run(RUSE, "build", f"ai/{name}.ruse", "-I", "ai/modules", *outputs, folder=game)
        runtime = BUILD / "vm" / "libruse_runtime.a"
        run("cc", f"-I{HEADER_FOLDERS[0]}", "main.c", "boss.c", "orbits.c", runtime, "-lm", folder=game)
        cls.c_host = run(game / "a.out")
        unpack_library(cls.folder)
        run(*MCS, "-r:Ruse.dll", "-out:Tests.exe", *cls.folder.glob("*.cs"), folder=cls.folder)

    def assert_passes(self, *command: Argument, **variables: str) -> None:
        variables["RUSE_LINK_FOLDER"] = tempfile.mkdtemp(dir=self.folder)
        self.assertRegex(run(*command, folder=self.folder, **variables), r"^\d\d passed, 0 failed\n$")
        self.assertRegex(self.c_host, r"^boss \w{16}: \d{3,} ticks attacking, 0 faults\norbits \w{16}: \d{4} reports")
        self.assertEqual(run(*command, "hashes", folder=self.folder, **variables), self.c_host)

    def test_on_mono(self) -> None:
        self.assert_passes("mono", "Tests.exe")
        self.assertIn("9 ticks, up to 0.8s, with no difference", run(RUSE, "replay", self.folder / "lab.rec"))

    def test_on_mono_fully_ahead_of_time(self) -> None:
        """There is then no JIT, as under IL2CPP, so code that would be made at run time is an error."""
        ahead = self.folder / "ahead"
        ahead.mkdir()
        unpack_library(ahead)
        mono = Path(re.findall(r"RUSE_NETSTANDARD:\w+=(.+)", (BUILD / "CMakeCache.txt").read_text())[0])
        for assembly in (mono, mono.parents[1] / "mscorlib.dll", self.folder / "Tests.exe"):
            shutil.copy(assembly, ahead)
        for name in ("mscorlib.dll", "netstandard.dll", "Ruse.dll", "Tests.exe"):
            run("mono", "--aot=full,nodebug", "-O=-all,gshared,intrins", name, folder=ahead, MONO_PATH=str(ahead))
        self.assert_passes("mono", "--full-aot", ahead / "Tests.exe", MONO_PATH=str(ahead))

    @needs_dotnet
    def test_on_dotnet(self) -> None:
        project = self.folder / "dotnet" / "Tests.csproj"
        project.parent.mkdir()
        project.write_text(
            """<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <OutputType>Exe</OutputType>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
  </PropertyGroup>
  <ItemGroup><Compile Include="../*.cs" /><PackageReference Include="Ruse" Version="*" /></ItemGroup>
</Project>"""
        )
        dotnet_build(project, "-c", "Release", "-o", project.parent / "out")
        self.assert_passes("dotnet", project.parent / "out" / "Tests.dll")

    def test_a_tool_attaches_writes_a_key_and_sends_code(self) -> None:
        links = {"RUSE_LINK_FOLDER": tempfile.mkdtemp(dir=self.folder)}
        command = ("mono", "Tests.exe", "link")
        with subprocess.Popen(
            command, cwd=self.folder, env=os.environ | links, stdout=subprocess.PIPE, text=True
        ) as game:
            try:
                assert game.stdout is not None
                self.assertEqual(game.stdout.readline(), "listening\n")
                tool = subprocess.run(
                    (RUSE, "repl", "--attach"),
                    input=":agent warden\nhurt = 12.0\n:reload\n:reload\n",
                    cwd=self.folder,
                    env=os.environ | links,
                    capture_output=True,
                    text=True,
                    timeout=120,
                    check=False,
                )
                self.assertIn("not in a cutscene", tool.stdout + tool.stderr)
                self.assertEqual(game.communicate(timeout=120)[0], "hurt 12, 2 reloads\n")
            finally:
                game.kill()


class Assembly(GameTest):
    def test_its_structs_functions_and_enums_are_those_of_the_headers(self) -> None:
        unpack_library(self.folder)
        run(*MCS, SOURCES / "Mirror.cs", "-out:Mirror.exe", folder=self.folder)
        assertions = run("mono", "Mirror.exe", "Ruse.dll", folder=self.folder)
        self.assertGreater(assertions.count("static_assert"), 400)
        (self.folder / "mirror.cpp").write_text(assertions)
        run("c++", "-std=c++17", "-fsyntax-only", *(f"-I{each}" for each in HEADER_FOLDERS), self.folder / "mirror.cpp")

    def test_it_needs_only_the_standard_and_uses_no_reflection(self) -> None:
        unpack_library(self.folder)
        listing = run("ikdasm", self.folder / "Ruse.dll")
        self.assertEqual(
            re.findall(r"\.assembly extern (\S+)\s*{[^}]*\.ver (\S+)", listing), [("netstandard", "2:1:0:0")]
        )
        self.assertIn("System.Span", listing)
        # An indexer has a DefaultMemberAttribute, and `typeof` is GetTypeFromHandle.
        self.assertNotRegex(
            listing,
            r"System\.(Reflection\.(?!DefaultMember)|Activator|Linq|Dynamic|Type::Get(?!TypeFromHandle))"
            r"|Marshal::(SizeOf|PtrToStructure)",
        )

    @needs_dotnet
    def test_its_source_builds_against_the_standards_own_reference(self) -> None:
        if not any(Path(shutil.which("dotnet") or "").resolve().parent.glob("packs/NETStandard.Library.Ref")):
            self.skipTest("this SDK would have to download the reference")
        project = shutil.copytree(ROOT / "csharp" / "Ruse", self.folder / "Ruse") / "Ruse.csproj"
        dotnet_build(project)

    def test_the_generated_code_compiles_for_a_whole_game_and_for_names_that_csharp_has_taken(self) -> None:
        unpack_library(self.folder)
        scripts = (ROOT / "examples" / "keep" / "game.ruse", SOURCES / "taken.ruse")
        run(
            *MCS,
            "-target:library",
            "-r:Ruse.dll",
            *(build_script(each, self.folder) for each in scripts),
            folder=self.folder,
        )


class Example(GameTest):
    def copy_example(self) -> Path:
        shutil.copy(ROOT / "examples" / "boss.ruse", self.folder)
        return Path(
            shutil.copytree(
                ROOT / "examples" / "csharp", self.folder / "my game", ignore=shutil.ignore_patterns("bin", "obj")
            )
        )

    def play_on_mono(self, game: Path) -> str:
        output = self.folder / "mono"
        output.mkdir()
        unpack_library(output)
        run(
            *MCS,
            "-r:Ruse.dll",
            "-out:Game.exe",
            game / "Game.cs",
            build_script(self.folder / "boss.ruse", output),
            folder=output,
        )
        return run("mono", output / "Game.exe")

    def test_it_plays_the_boss_from_the_package(self) -> None:
        fight = self.play_on_mono(self.copy_example())
        self.assertGreater(fight.count("the boss: "), 8)
        self.assertRegex(fight, r"10.00s  the boss breaks off\n10.4\ds  the boss: ray\n")
        self.assertIn("the player strikes", fight)

    @needs_dotnet
    def test_its_project_plays_the_same_on_dotnet(self) -> None:
        game = self.copy_example()
        fight = run("dotnet", "run", "--disable-build-servers", f"--property:RuseBuild={BUILD}", folder=game, **DOTNET)
        self.assertEqual(fight, self.play_on_mono(game))

    def test_the_first_game_of_the_guide_prints_what_the_guide_says(self) -> None:
        page = (ROOT / "docs" / "csharp.md").read_text(encoding="utf-8")
        script, source, printed = (
            re.findall(rf"```{kind}\n(.*?)```", page, re.DOTALL)[0] for kind in ("ruse", "csharp", "text")
        )
        (self.folder / "guard.ruse").write_text(script, encoding="utf-8")
        (self.folder / "Game.cs").write_text(source, encoding="utf-8")
        unpack_library(self.folder)
        run(*MCS, "-r:Ruse.dll", "Game.cs", build_script(self.folder / "guard.ruse", self.folder), folder=self.folder)
        self.assertEqual(run("mono", "Game.exe", folder=self.folder), printed)


class Packages(GameTest):
    def pack(self, *others: Path) -> subprocess.CompletedProcess[str]:
        runtimes = ";".join(map(str, (BUILD / "csharp" / "runtimes", *others)))
        options = (
            "-DVERSION=1.2.3",
            f"-DLIBRARY={BUILD / 'csharp'}",
            f"-DRUNTIMES={runtimes}",
            f"-DOUTPUT={self.folder / 'out'}",
        )
        return attempt("cmake", *options, "-P", ROOT / "csharp" / "packaging" / "Pack.cmake")

    def test_the_unity_package_has_the_same_libraries_and_a_meta_for_each_asset(self) -> None:
        unity = PACKAGES / "dev.ruse"
        self.assertEqual(
            f"Ruse.{json.loads((unity / 'package.json').read_text())['version']}.nupkg", the_package().name
        )
        unpack_library(self.folder)
        self.assertGreaterEqual(
            {file.name for file in self.folder.iterdir()},
            {"Ruse.dll", "libruse.so", "libruse-link.so", "libruse-compiler.so"},
        )
        for file in self.folder.iterdir():
            self.assertIn(file.read_bytes(), [each.read_bytes() for each in unity.rglob(file.name)])
        assets = [path for path in unity.rglob("*") if path.suffix != ".meta"]
        guids = {re.findall(r"^guid: (\w{32})$", Path(f"{path}.meta").read_text(), re.MULTILINE)[0] for path in assets}
        self.assertEqual(len(guids), len(assets))

    def test_they_take_the_libraries_of_a_windows_build_which_work_under_wine(self) -> None:
        windows = self.folder / "windows"
        toolchain = f"-DCMAKE_TOOLCHAIN_FILE={HERE / 'toolchains' / 'x86_64-windows.cmake'}"
        options = ("-DRUSE_COMPILER=OFF", "-DRUSE_LINK=ON", "-DRUSE_WERROR=ON", "-DCMAKE_BUILD_TYPE=None")
        build(ROOT, windows, toolchain, *options, targets=("ruse_csharp_native",))
        self.assertEqual(self.pack(windows / "csharp" / "runtimes").returncode, 0)
        with zipfile.ZipFile(self.folder / "out" / "Ruse.1.2.3.nupkg") as package:
            package.extractall(self.folder / "nuget")
        self.assertTrue(any((self.folder / "nuget").glob("runtimes/linux-*/native/libruse.so")))
        meta = (self.folder / "out" / "dev.ruse" / "Plugins" / "win-x64" / "libruse.dll.meta").read_text()
        self.assertRegex(meta, r"OS: Windows\n.*\n +Standalone: Win64\n.*\n +enabled: 1")

        native = self.folder / "nuget" / "runtimes" / "win-x64" / "native"
        of_runtime = names_of("function", read_interface(self.folder, "ruse.h"))
        of_link = names_of("function", read_interface(self.folder, "ruse/link.h")) - of_runtime
        for name, functions in (("libruse.dll", of_runtime), ("libruse-link.dll", of_link)):
            headers = run("x86_64-w64-mingw32-objdump", "-p", native / name)
            self.assertEqual(set(re.findall(r"^\t\[ *\d+\] (\w+)$", headers, re.MULTILINE)), functions)
            self.assertLessEqual(set(re.findall(r"DLL Name: (lib\S+)", headers)), {"libruse.dll"})

        host = ROOT / "examples" / "host"
        run(RUSE, "build", host / "ogre.ruse", "--emit=c", "-o", "ogre.c", "--header=ogre.ruse.h", folder=native)
        sources = ("-I.", f"-I{HEADER_FOLDERS[0]}", host / "main.c", "ogre.c")
        run("x86_64-w64-mingw32-gcc-posix", *sources, "libruse.dll", folder=native)
        run("cc", *sources, BUILD / "vm" / "libruse_runtime.a", "-lm", folder=native)
        wine = {"WINEPREFIX": str(self.folder / "wine"), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
        self.addCleanup(lambda: attempt("wineserver", "--kill", folder=native, **wine))
        self.assertEqual(run("wine", "a.exe", folder=native, **wine), run(native / "a.out"))

    def test_a_folder_that_holds_no_library_is_refused(self) -> None:
        result = self.pack(self.folder)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("libruse", result.stderr)
        self.assertFalse((self.folder / "out").exists())
