#!/usr/bin/env python3
"""Counts the random programs in which each construct appears, and those in which it runs.

A construct has run if the game sees something else once it is made to fault, or is taken out.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

TRAP = """
private fn trap(zero: int = 0) -> int { return 1 / zero }
private action Trap { print("{trap()}") }
"""
BEFORE = r"if trap() == 0 {}; \g<0>"
AFTER = r"\g<0>; if trap() == 0 {}"
OPERAND = r"\g<0>trap() + "
MEMBER = r"\g<0> var trapped = trap()"

# Each has a pattern that finds it, and what takes the place of that.
CONSTRUCTS = {
    "agent variant": (r"^agent \w+: \w+ \{", r"\g<0> run Trap"),
    "... with only values": (r"^agent \w+: \w+ \{(?=\n(.* = .*\n)*\})", r"\g<0> run Trap"),
    "one type's own timers": (r"^( *)run Watch\w+", r"\1run Trap"),
    "goal variant": (r"\bgoal \w+: .*\{$", MEMBER),
    "machine variant": (r"\bmachine \w+: .*\{$", MEMBER),
    "controller variant": (r"\bcontroller \w+: .*\{$", MEMBER),
    "state S: base": (r": base \{$", MEMBER),
    "replace": (r"^ *replace .*", ""),
    "options": (r"(?<=  )options O\d", BEFORE),
    "scale": (r"\bscale ", OPERAND),
    "weight in a loop": (r"^ *for .*\{\n *weight ", OPERAND),
    "world sense": (r"(?<!sense )\b(weather|gloom)\b(?! = )", r"(\1 + trap())"),
    "result": (r"^ *let \w+ = (do|try) (R\d+|Ask|Find)\(.*[^{\n]$", AFTER),
    "spawn": (r"spawn Main\(brood: ", OPERAND),
    "destroy": (r"(?<=\{ )destroy ", BEFORE),
    "send team": (r"\bsend team ", BEFORE),
    "held": (r" held( 300ms)?", ""),
    "self is": (r"\(self is ", "(trap() == 0 and self is "),
    "when c for": (r"(\bwhen .*?) for (\d+m?s|\(pause \+ 50ms\))", r"\1"),
    "let ... and": (r"\b(if|require) let \w+ = [\w.]+ and ", r"\g<0>trap() == 0 and "),
    "for in an enum": (r"\bfor \w+ in (common\.)?Mood \{", r"\g<0> if trap() == 0 {}"),
    "map literal": (r"\(\[1: |\[\.calm: Pair\(a: |\b(table|v\d+) = \[(?=\w+:)(?=[a-z])", OPERAND),
    "match as a value": (r"\(match ([\w.]+) \{", r"(match (if trap() == 0 then \1 else \1) {"),
    "first arguments": (r"apply\(scaled\(3\), ", OPERAND),
    "sort": (r"\b\w+\.sort\(", BEFORE),
    "round ceil exp log": (r"\b(round|ceil|exp|log)\(", OPERAND),
    "lerp": (r", 25%\)", ", 0.25 + trap())"),
    "cross": (r"\bcross\(", r"\g<0>vec3(trap(), 0, 0) + "),
    "bits": (r"\b(bit_and|bit_or|bit_xor|shift_left|shift_right)\(", OPERAND),
}


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


def count_in(program: Path, seed: int, folder: Path) -> Counter[tuple[str, str]]:
    source = output_of(program, "--first", seed, "--print").split("// reloaded as\n")[0]
    texts = {"": source}
    for name, (pattern, replacement) in CONSTRUCTS.items():
        changed, places = re.subn(pattern, replacement, source, flags=re.MULTILINE)
        if places:
            texts[name] = changed
    files = [folder / f"{number}.ruse" for number in range(len(texts))]
    for file, text in zip(files, texts.values()):
        file.write_text(text.replace("// file ", TRAP + "// file ") + TRAP)
    digests = dict(zip(texts, output_of(program, "--first", seed, "--digest", *files).split()))
    original = digests.pop("")
    counts = Counter((name, "appears") for name in digests)
    counts.update((name, "runs") for name, digest in digests.items() if digest not in (original, "failed"))
    counts.update((name, "unknown") for name, digest in digests.items() if digest == "failed")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="ruse-differential")
    parser.add_argument("--count", type=int, default=1000, help="how many programs, from seed 1")
    arguments = parser.parse_args()
    counts: Counter[tuple[str, str]] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(1, arguments.count + 1):
            counts += count_in(arguments.program, seed, Path(folder))
    columns = ("appears", "runs", "unknown")
    print(f"{'':24}" + "".join(f"{column:>9}" for column in columns))
    for name in CONSTRUCTS:
        print(f"{name:24}" + "".join(f"{counts[name, column]:9}" for column in columns))


if __name__ == "__main__":
    main()
