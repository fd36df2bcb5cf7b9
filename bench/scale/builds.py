"""How long the `ruse` command takes over a whole game, as its user meets it."""

import os
import re
import subprocess
import time
from pathlib import Path

EDITED_FILE = "enemies/brute_0.ruse"
EDITED_AGENT = "Brute0"
VARIANT = f"import std.movement\nimport enemies.brute_0\n\nagent Swift: {EDITED_AGENT} {{\n  speed = 9.5\n}}\n"


def edit(game: Path) -> None:
    """Raises one weight of one enemy, so that no two edits give the same text."""
    file = game / EDITED_FILE
    file.write_text(re.sub(r"weight (\d+)", lambda found: f"weight {int(found[1]) + 1}", file.read_text(), count=1))


def with_cache_in(folder: Path) -> dict[str, str]:
    return {**os.environ, "XDG_CACHE_HOME": str(folder)}


def time_build(ruse: Path, game: Path, cache: Path, output: Path, *options: str) -> dict[str, float]:
    command = [str(ruse), "build", str(game / "game.ruse"), "-o", str(output), *options]
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(ruse, command, with_cache_in(cache)), 0)
    if status != 0:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    return {
        "seconds": time.perf_counter() - start,
        "CPU seconds": usage.ru_utime + usage.ru_stime,
        "MB": usage.ru_maxrss * 1024 / 1e6,
    }


def time_watch(ruse: Path, game: Path, cache: Path, edits: int) -> dict[str, float]:
    """From saving a file to the line that says that it runs: the least of so many edits."""
    command = [str(ruse), "run", str(game / "game.ruse"), "--watch", "--agent", EDITED_AGENT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=with_cache_in(cache)) as run:

        def wait_for(words: bytes) -> None:
            assert run.stdout is not None
            if not any(words in line.lower() for line in run.stdout):
                raise RuntimeError(f"`ruse run --watch` ended before it said {words!r}")

        def cpu_ticks() -> int:
            return sum(map(int, Path(f"/proc/{run.pid}/stat").read_text().rsplit(")")[-1].split()[11:13]))

        try:
            wait_for(EDITED_AGENT.lower().encode())
            least, ticks_before = float("inf"), cpu_ticks()
            for _ in range(edits):
                time.sleep(0.2)
                edit(game)
                start = time.perf_counter()
                wait_for(b"reloaded in")
                least = min(least, time.perf_counter() - start)
            cpu_seconds = (cpu_ticks() - ticks_before) / os.sysconf("SC_CLK_TCK") / edits
        finally:
            run.kill()
    return {"ms": least * 1e3, "CPU ms, with 0.2 s of watching": cpu_seconds * 1e3}


def add_variant(game: Path) -> None:
    (game / "enemies" / "swift.ruse").write_text(VARIANT)
    with (game / "game.ruse").open("a") as main:
        main.write("import enemies.swift\n")
