"""The language server on 5,000 lines. Run as a program, this prints its times; as a test, it sees to its answers."""
import re
import statistics
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from lsp_client import ServerTest, position_of
from support import ROOT

IS_MEASURING = __name__ == "__main__"
COMMON = re.compile(r"(sense|event|blackboard) ")


def large_source() -> str:
    """Copies of the benchmark's scripts, without comments or blank lines, and a last action to type in."""
    scripts = [
        (ROOT / f"bench/workloads/{name}.ruse").read_text().split("\n") for name in ["boss", "machine", "planner"]
    ]
    lines = [line for line in scripts[-1] if COMMON.match(line)]
    shared = "|".join(re.findall(r"[A-Z]\w*", " ".join(lines)))
    own_name = re.compile(rf"\b(?!{shared})([A-Z]\w*)")
    copy = 0
    while len(lines) < 5000:
        own = [line for line in scripts[copy % 3] if line and not line.startswith("//") and not COMMON.match(line)]
        lines += [own_name.sub(rf"\g<1>{copy}", line) for line in own]
        copy += 1
    return "\n".join(lines) + "\naction Last { do Approach0(dist¦ance) }\nagent Final { run Last }\n"


class Speed(ServerTest):
    def server_time(self) -> float:
        """The milliseconds that the server has spent on a processor, which other programs' load leaves alone."""
        if not IS_MEASURING:
            return 0
        return int(Path(f"/proc/{self.client.process.pid}/schedstat").read_text().split()[0]) / 1e6

    def work_for(self, name: str, request: Callable[[], Any], before: Callable[[], Any]) -> float:
        start = self.server_time()
        before()
        self.assertTrue(request(), name)
        if IS_MEASURING:
            time.sleep(0.1)  # until it has freed the old analysis, and published the diagnostics
        return self.server_time() - start

    def test_answers_after_a_keystroke(self) -> None:
        self.start()
        text = self.open(large_source())
        self.assertEqual(self.diagnostics(), [])
        end = position_of(text, len(text))
        screen = {"start": position_of(text, 0), "end": {"line": 100, "character": 0}}
        requests: dict[str, Callable[[], Any]] = {
            "diagnostics": lambda: self.diagnostics() == [],
            "completion": lambda: self.at_cursor("completion"),
            "hover": lambda: self.at_cursor("hover"),
            "signature": lambda: self.at_cursor("signatureHelp"),
            "definition": lambda: self.at_cursor("definition"),
            "references": lambda: self.at_cursor("references"),
            "rename": lambda: self.at_cursor("rename", newName="gap"),
            "symbols": lambda: self.at_cursor("documentSymbol"),
            "inlay hints": lambda: self.at_cursor("inlayHint", range=screen),
            "formatting": lambda: self.at_cursor("formatting", options={}),
        }
        for name, request in requests.items():
            with_keystroke, alone = [], []
            for _ in range(15 if IS_MEASURING else 1):
                with_keystroke.append(self.work_for(name, request, lambda: self.change(end, end, " ")))
                if name != "diagnostics":
                    alone.append(self.work_for(name, request, lambda: None))
            if IS_MEASURING:
                medians = [statistics.median(times or [0]) for times in (with_keystroke, alone)]
                print(f"{name:12} {medians[0]:5.1f} ms with a keystroke, {medians[1]:5.1f} ms alone")


if IS_MEASURING:
    unittest.main()
