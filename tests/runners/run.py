#!/usr/bin/env python3
"""Runs the tests that are data: `run.py programs tests/language/goals --engine jit`. Each suite's file says more."""
import argparse
import sys
from pathlib import Path

import diagnostics
import docs
import programs
from harness import ROOT, Ruse, default_program, run_cases

DEFAULT_PATHS = {
    "programs": ["tests/conformance", "tests/language"],
    "diagnostics": ["tests/diagnostics"],
    "docs": ["README.md", "docs"],
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=DEFAULT_PATHS)
    parser.add_argument("paths", nargs="*", type=Path, help="files or folders; the whole suite by default")
    parser.add_argument("--ruse", type=Path, default=default_program(), help="the program; $RUSE or build/ruse")
    parser.add_argument("--engine", default="vm")
    for flag in ("--shake", "--no-sleep", "--no-optimise"):
        parser.add_argument(flag, dest="flags", action="append_const", const=flag, default=[])
    parser.add_argument("--accept", action="store_true", help="take the diagnostics that are given as the right ones")
    options = parser.parse_intermixed_args()

    ruse = Ruse(options.ruse.resolve(), ("--engine", options.engine, *options.flags))
    paths = options.paths or [ROOT / path for path in DEFAULT_PATHS[options.suite]]
    if options.suite == "diagnostics":
        cases = diagnostics.cases(ruse, paths, options.accept)
    else:
        cases = (docs if options.suite == "docs" else programs).cases(ruse, paths)
    return 0 if run_cases(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
