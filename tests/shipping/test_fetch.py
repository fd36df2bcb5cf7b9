"""Ruse as a part of a game's own build, from a git URL. With RUSE_REBUILD_ALL=1 it reuses no object file."""

import os
import shutil
import sys
from pathlib import Path

from project import GAMES, HERE, ROOT, GameTest, attempt, build, copy_game, run

SOURCES = ("cmake", "compiler", "grammar", "link", "stdlib", "tools", "vm")


class Fetch(GameTest):
    def publish(self) -> Path:
        """A repository of the sources as they are now, which the checkout's own may not be."""
        repository = self.folder / "ruse"
        for name in SOURCES:
            shutil.copytree(ROOT / name, repository / name, ignore=shutil.ignore_patterns("node_modules"))
        shutil.copy(ROOT / "CMakeLists.txt", repository)
        git = ("git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
        run(*git, "init", "--initial-branch=main")
        run(*git, "add", ".")
        run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Ruse")
        return repository

    def test_a_game_plays_with_llvm_and_without(self) -> None:
        game = copy_game(self.folder)
        output = self.folder / "build"
        options = [f"-DRUSE_GIT_URL={self.publish().as_uri()}"]
        if not os.environ.get("RUSE_REBUILD_ALL"):
            fetched = output / "_deps" / "ruse"
            launcher = f"{sys.executable};-B;{HERE / 'reuse_objects.py'};{fetched}-src;{fetched}-build"
            options.append(f"-DCMAKE_CXX_COMPILER_LAUNCHER={launcher}")
        build(game, output, *options, targets=(*GAMES, "compiling"))
        played = self.play_all(output)
        self.assertEqual(run(output / "compiling", game / "ai" / "boss.ruse"), "Knight\nBoss\n")

        build(game, output, "-DRUSE_NATIVE=OFF", targets=("bytecode", "direct"))
        self.assertEqual(run(output / "bytecode"), played)
        self.assertEqual(run(output / "direct"), played)
        ruse = output / "_deps" / "ruse-build" / "ruse"
        self.assertIn(" 0 failed", run(ruse, "test", game / "ai" / "boss.ruse", "--engine", "c", CC="tcc"))
        refused = attempt(ruse, "run", game / "ai" / "boss.ruse", "--engine", "jit")
        self.assertEqual(refused.returncode, 1)
        self.assertIn("built without LLVM", refused.stderr)
