"""Builds and runs the game in this folder as its makers would: from a copy, outside the checkout."""

import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = Path(os.environ.get("RUSE_BUILD_DIR", ROOT / "build")).resolve()
RUSE = BUILD / "ruse"
HAS_NATIVE = os.environ.get("RUSE_HAS_NATIVE", "ON") == "ON"
GAMES = ("bytecode", "native", "direct", "through_c")

Argument = str | Path


def attempt(*command: Argument, folder: Path | None = None, **variables: str) -> subprocess.CompletedProcess[str]:
    environment = os.environ | variables
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace", timeout=900, check=False
    )


def run(*command: Argument, folder: Path | None = None, **variables: str) -> str:
    result = attempt(*command, folder=folder, **variables)
    if result.returncode != 0:
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout}{result.stderr}")
    return result.stdout


def build(source: Path, output: Path, *options: str, targets: Sequence[str] = ("all",)) -> str:
    run("cmake", "-S", source, "-B", output, "-G", "Ninja", *options)
    return run("cmake", "--build", output, "--target", *targets)


def copy_game(folder: Path) -> Path:
    game = folder / "my game"
    shutil.copytree(HERE / "game", game)
    shutil.copy(ROOT / "examples" / "boss.ruse", game / "ai")
    return game


def write_script_project(folder: Path, arguments: str, language: str = "C") -> None:
    """A CMake project that calls ruse_add_behaviors for the library `game`, and so needs no runtime to link."""
    lines = (
        "cmake_minimum_required(VERSION 3.22)",
        f"project(Game LANGUAGES {language})",
        f'set(RUSE_EXECUTABLE "{RUSE}" CACHE FILEPATH "")',
        f'include("{ROOT}/cmake/RuseBehaviors.cmake")',
        "add_library(Ruse::runtime INTERFACE IMPORTED)",
        f'target_include_directories(Ruse::runtime INTERFACE "{ROOT}/vm/include")',
        "add_library(game STATIC)",
        f"set_target_properties(game PROPERTIES LINKER_LANGUAGE {language})",
        f"ruse_add_behaviors(game {arguments})",
    )
    (folder / "CMakeLists.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


class GameTest(unittest.TestCase):
    """Each test has a folder of its own."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="ruse-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def assert_plays(self, output: str) -> None:
        """Guards against runs that agree only because nothing happens in them."""
        boss, orbits = output.splitlines()
        self.assertRegex(boss, r"^boss \w{16}: \d{3,} ticks attacking, 0 faults$")
        self.assertRegex(orbits, r"^orbits \w{16}: \d{4} reports, \d{3} burns, \d{2,} prints, 1 faults$")

    def play_all(self, folder: Path, *runner: Argument, suffix: str = "", **variables: str) -> str:
        """Gives what every build of the game in this folder agrees on."""
        first, *others = (run(*runner, f"./{game}{suffix}", folder=folder, **variables) for game in GAMES)
        self.assert_plays(first)
        for other in others:
            self.assertEqual(other, first)
        return first
