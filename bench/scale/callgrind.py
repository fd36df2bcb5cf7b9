"""Counts instructions under callgrind. Unlike times, counts do not depend on what else the machine is doing."""

import subprocess
import tempfile
from collections import Counter
from pathlib import Path


class Profile:
    """The calls that one run of a command made, with all that they led to."""

    def __init__(self, *command: str | Path) -> None:
        self.calls: Counter[str] = Counter()
        self.instructions: Counter[str] = Counter()
        with tempfile.NamedTemporaryFile("r") as file:
            options = ("--quiet", "--tool=callgrind", "--compress-strings=no", f"--callgrind-out-file={file.name}")
            self.output = subprocess.check_output(["valgrind", *options, *command], text=True)
            callee = ""
            lines = iter(file)
            for line in lines:
                if line.startswith("cfn="):
                    # `ruse::bench::Battle::tick()` goes by `Battle::tick`.
                    path = line[4:].replace("(anonymous namespace)::", "").split("(")[0].strip()
                    callee = path.removeprefix("ruse::bench::").removesuffix(".localalias")
                elif line.startswith("calls="):
                    self.calls[callee] += int(line[6:].split()[0])
                    self.instructions[callee] += int(next(lines).split()[1])

    def per_call(self, function: str) -> float:
        if not self.calls[function]:
            raise LookupError(f"`{function}` was never called")
        return self.instructions[function] / self.calls[function]
