"""What the runners share: the `ruse` command, and cases that pass or have a problem."""
import os
import subprocess
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT = 120

Result = subprocess.CompletedProcess[str]


@dataclass(frozen=True)
class Ruse:
    program: Path
    test_flags: tuple[str, ...] = ()

    def run(self, *arguments: str | Path, folder: Path | None = None, text: str = "") -> Result:
        return subprocess.run(
            [self.program, *arguments],
            cwd=folder,
            input=text,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT,
            check=False,
        )

    def test(self, path: Path) -> Result:
        return self.run("test", "--quiet", *self.test_flags, path)


@dataclass(frozen=True)
class Case:
    name: str
    find_problem: Callable[[], str | None]


def default_program() -> Path:
    return Path(os.environ.get("RUSE", ROOT / "build" / "ruse")).resolve()


def files_in(paths: Iterable[Path], pattern: str) -> list[Path]:
    """A folder called `modules` holds files that are only imported."""
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            found += sorted(file for file in path.rglob(pattern) if "modules" not in file.relative_to(path).parts)
        else:
            found.append(path)
    return found


def run_cases(cases: list[Case]) -> bool:
    failed = 0
    for case in cases:
        try:
            problem = case.find_problem()
        except (OSError, subprocess.TimeoutExpired) as error:
            problem = str(error)
        if problem:
            failed += 1
            print(f"FAIL {case.name}: {problem.rstrip()}", flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed")
    return bool(cases) and failed == 0
