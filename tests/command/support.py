"""A test case with a scratch folder, in which it runs the `ruse` command."""
import json
import os
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RUSE = Path(os.environ.get("RUSE", ROOT / "build" / "ruse")).resolve()
HAS_NATIVE = os.environ.get("RUSE_HAS_NATIVE", "ON") == "ON"
PATIENCE = 60

Result = subprocess.CompletedProcess[str]

DUELLIST = """\
enum Move { light, heavy }
sense distance = 1.0
blackboard { hits = 0 }
event Burning
extern action Attack(move: Move) { wait 500ms }

action Combo cooldown 2s {
  push Attack(.light)
  push Attack(.heavy)
}
action Leap { wait 1s }

goal Battle {
  activate {
    hits += 1
    choose {
      if distance > 6 { weight 1: Leap } else { weight 1: Combo }
      otherwise: Leap
    }
  }
  interrupt Burning { do Attack(.heavy) }
}

agent Duellist { run Battle }
"""


class CommandTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="ruse ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def ruse(self, *arguments: str | Path, status: int = 0, text: str = "") -> Result:
        result = subprocess.run(
            [RUSE, *arguments],
            cwd=self.folder,
            input=text,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            check=False,
        )
        self.assertEqual(result.returncode, status, f"ruse {arguments}\n{result.stdout}{result.stderr}")
        return result

    def run_results(self, *arguments: str | Path) -> list[dict[str, Any]]:
        """What `ruse run --json` says of each run."""
        return [json.loads(line) for line in self.ruse("run", *arguments, "--json").stdout.splitlines()]

    def wait_for(self, wanted: str, read: Callable[[], str]) -> str:
        deadline = time.monotonic() + PATIENCE
        while wanted not in (text := read()):
            self.assertLess(time.monotonic(), deadline, f"{wanted!r} never appeared in:\n{text}")
            time.sleep(0.02)
        return text
