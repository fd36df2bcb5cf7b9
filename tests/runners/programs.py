"""Ruse programs, held to the expectations in their comments.

  // out: TEXT       the next line that its tests print
  // error: WORD     `ruse check` reports an error on this line, and its text holds WORD
  // warning: WORD   likewise, a warning
  // fails: WORD     `ruse test` fails on this line, and its text holds WORD

Unless it expects an error or a failure, its tests must pass. It must expect something, or have a test.
"""
import re
from functools import partial
from itertools import zip_longest
from pathlib import Path

from harness import Case, Result, Ruse, files_in

HEADLINE = re.compile(r"^.+?:(\d+):\d+: (error|warning): ", re.M)
EXPECTATION = re.compile(r"// (error|warning|fails): (.+)")
OUTPUT = re.compile(r"// out:(?: (.*))?$", re.M)
TEST = re.compile(r'^\s*test\s+"', re.M)

Place = tuple[int, str]


def expected_messages(source: str) -> dict[Place, str]:
    lines = enumerate(source.split("\n"), 1)
    return {(number, found[1]): found[2].strip() for number, line in lines if (found := EXPECTATION.search(line))}


def reported_messages(result: Result, error_kind: str) -> dict[Place, str]:
    parts = HEADLINE.split(result.stderr)[1:]
    messages: dict[Place, str] = {}
    for line, kind, text in zip(parts[0::3], parts[1::3], parts[2::3]):
        place = int(line), error_kind if kind == "error" else kind
        # A quoted source line holds the expectation itself.
        rows = [row for row in text.splitlines() if not EXPECTATION.search(row)]
        messages[place] = messages.get(place, "") + " ".join(rows)
    return messages


def message_problem(result: Result, expected: dict[Place, str], error_kind: str) -> str | None:
    reported = reported_messages(result, error_kind)
    for (line, kind), word in expected.items():
        if word not in reported.get((line, kind), ""):
            return f"line {line} should say `{kind}: {word}`\n{result.stderr}"
    status = 1 if any(kind == error_kind for _, kind in expected) else 0
    if any(kind == error_kind and (line, kind) not in expected for line, kind in reported):
        return f"an error that was not expected\n{result.stderr}"
    return None if result.returncode == status else f"exit status {result.returncode}\n{result.stderr}"


def output_problem(result: Result, source: str) -> str | None:
    expected = [line.rstrip() for line in OUTPUT.findall(source)]
    for number, (wanted, got) in enumerate(zip_longest(expected, result.stdout.splitlines()), 1):
        if wanted != got:
            return f"line {number} of the output should be {wanted!r}, not {got!r}"
    return None


def test_problem(ruse: Ruse, path: Path, source: str) -> str | None:
    failures = {place: word for place, word in expected_messages(source).items() if place[1] == "fails"}
    result = ruse.test(path)
    return message_problem(result, failures, "fails") or output_problem(result, source)


def program_problem(ruse: Ruse, path: Path) -> str | None:
    source = path.read_text(encoding="utf-8", errors="replace")
    diagnostics = {place: word for place, word in expected_messages(source).items() if place[1] != "fails"}
    if diagnostics and (problem := message_problem(ruse.run("check", path), diagnostics, "error")):
        return problem
    if any(kind == "error" for _, kind in diagnostics):
        return None
    if TEST.search(source) or OUTPUT.search(source):
        return test_problem(ruse, path, source)
    return None if diagnostics else "it expects nothing, and has no test"


def cases(ruse: Ruse, paths: list[Path]) -> list[Case]:
    return [Case(str(path), partial(program_problem, ruse, path)) for path in files_in(paths, "*.ruse")]
