"""Whole messages: what `ruse check CASE.ruse` writes must be the text of CASE.expected."""
import difflib
from functools import partial
from pathlib import Path

from harness import Case, Ruse, files_in


def golden_problem(ruse: Ruse, path: Path, accept: bool) -> str | None:
    result = ruse.run("check", path.name, folder=path.parent)
    status = 1 if ": error: " in result.stderr else 0
    if result.returncode != status:
        return f"exit status {result.returncode}\n{result.stderr}"

    golden = path.with_suffix(".expected")
    if accept:
        golden.write_text(result.stderr, encoding="utf-8")
    if not golden.exists():
        return f"there is no {golden.name}; --accept writes this:\n{result.stderr}"
    expected = golden.read_text(encoding="utf-8")
    difference = "".join(difflib.unified_diff(expected.splitlines(True), result.stderr.splitlines(True), "old", "new"))
    return f"the messages have changed; --accept takes the new ones\n{difference}" if difference else None


def cases(ruse: Ruse, paths: list[Path], accept: bool) -> list[Case]:
    return [Case(str(path), partial(golden_problem, ruse, path, accept)) for path in files_in(paths, "*.ruse")]
