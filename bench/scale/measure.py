#!/usr/bin/env python3
"""Measures the rows of "A whole game" in docs/performance.md, for this release or for another."""

import argparse
import os
import re
import subprocess
import tempfile
from pathlib import Path

import builds
import costs

ROOT = Path(__file__).resolve().parents[2]
WHOLE_GAME, SMALL_GAME, NATIVE_GAME, PLAYED_GAME = 1200, 60, 100, 50


def show(subject: str, figures: dict[str, float]) -> None:
    for name, value in figures.items():
        print(f"{subject}: {name}: {value:,.{0 if value >= 100 else 2}f}", flush=True)


class Measurer:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.ruse = (options.ruse or options.build / "ruse").resolve()

    def game(self, types: int) -> Path:
        game = Path(tempfile.mkdtemp(dir=self.folder))
        language = ["--for-0.1"] if self.options.old else []
        generator = self.options.generator or self.options.build / "ruse-bench"
        subprocess.run([generator, "--write-game", game, "--types", str(types), *language], check=True)
        return game

    def probe(self, *objects: Path) -> Path:
        cache = (self.options.build / "CMakeCache.txt").read_text()
        source = re.findall(r"^CMAKE_HOME_DIRECTORY:INTERNAL=(.*)", cache, re.MULTILINE)[0]
        files = sorted([*ROOT.glob("bench/probe/*.cpp"), *ROOT.glob("bench/host/*.cpp")])
        compiler = [os.environ.get("CXX", "c++"), "-std=c++20", "-O2", f"-I{ROOT}", f"-I{source}/vm/include"]
        if not (self.folder / "probe.o").exists():
            (self.folder / "probe.cpp").write_text("".join(f'#include "{file}"\n' for file in files))
            subprocess.run([*compiler, "-c", "probe.cpp"], cwd=self.folder, check=True)
        runtime = self.options.build.resolve() / "vm" / "libruse_runtime.a"
        subprocess.run([*compiler, "probe.o", *objects, runtime, "-o", "probe"], cwd=self.folder, check=True)
        return self.folder / "probe"

    def time_builds(self, subject: str, game: Path, output: Path, *options: str) -> None:
        show(f"{subject}, cold", builds.time_build(self.ruse, game, game / "cache", output, *options))
        builds.edit(game)
        show(f"{subject}, after one edit", builds.time_build(self.ruse, game, game / "cache", output, *options))

    def watch(self) -> None:
        for types in (WHOLE_GAME, SMALL_GAME):
            game = self.game(types)
            show(f"--watch, {types} types", builds.time_watch(self.ruse, game, game / "cache", edits=5))

    def bytecode(self) -> None:
        game, output = self.game(WHOLE_GAME), self.folder / "game.rbc"
        lines = sum(file.read_text().count("\n") for file in game.rglob("*.ruse"))
        self.time_builds("ruse build", game, output)
        size = output.stat().st_size
        show("bytecode", {"lines": lines, "bytes": size, "bytes a line": size / lines})
        if not self.options.old:
            builds.add_variant(game)
            builds.time_build(self.ruse, game, game / "cache", output)
            show("bytecode", {"bytes for a variant that changes a value": output.stat().st_size - size})

    def native(self) -> None:
        self.time_builds("native", self.game(NATIVE_GAME), self.folder / "game.o", "--emit", "object")

    def memory(self) -> None:
        for types in (WHOLE_GAME, SMALL_GAME):
            program = costs.build(self.ruse, self.game(types) / "game.ruse", self.folder / "game.rbc")
            for command, subject in (("empty", "an empty world"), ("save", "one agent's save, in bytes")):
                output = subprocess.check_output([self.probe(), command, program], text=True)
                show(f"{subject}, {types} types", costs.numbers_in(output))

    def crowd(self) -> None:
        for agents, declarations in ((10_000, ""), (100_000, ""), (10_000, costs.LARGE_EVENT)):
            subject = f"instructions, {agents:,} agents{', beside a 3 kB event' if declarations else ''}"
            show(subject, costs.crowd_costs(self.ruse, self.probe(), self.folder, agents, declarations))

    def frames(self) -> None:
        source = self.game(PLAYED_GAME) / "game.ruse"
        probe = self.probe(costs.build(self.ruse, source, self.folder / "game.o", "--emit", "object"))
        for engine, program in (("VM", costs.build(self.ruse, source, self.folder / "game.rbc")), ("native", "native")):
            show(f"instructions, {engine}", costs.frame_costs(probe, str(program)))
            output = subprocess.check_output([probe, "frames", str(program), "9"], text=True)
            show(f"a frame, {engine}", costs.numbers_in(output))


def main() -> None:
    parts = ("watch", "bytecode", "native", "memory", "crowd", "frames")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder of the release to measure")
    parser.add_argument("--part", action="append", choices=parts, help="only this one; may be repeated")
    parser.add_argument("--is-0.1", dest="old", action="store_true", help="write the game without variants")
    parser.add_argument("--generator", type=Path, help="the ruse-bench that writes the game; by default the build's")
    parser.add_argument("--ruse", type=Path, help="the command that compiles it; by default the build's")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        measurer = Measurer(options, Path(folder))
        for part in options.part or parts:
            getattr(measurer, part)()


if __name__ == "__main__":
    main()
