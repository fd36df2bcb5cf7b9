"""A Windows machine under Wine, with the zip unpacked on it. scripts/windows.sh --test runs the tests here."""
import atexit
import functools
import os
import shutil
import subprocess
import tempfile
import time
import unittest
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
LINUX_RUSE = Path(os.environ["RUSE"]).resolve()
PATIENCE = 120
# No code page but UTF-8 has all of these letters.
USER = "Zoë 名"
GAMES = "Игры é 🎮"

GUARD = """\
blackboard { rounds = 0 }
action Round {
  rounds += 1
  print("round {rounds} é")
  wait 200ms
}
goal Watch { activate { do Round } }
agent Guard { run Watch }
"""


class Machine:
    """Ruse is on C:, and the user's files are on D:, which is also the shared folder \\\\server\\share."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="ruse-wine-")).resolve()
        atexit.register(shutil.rmtree, self.folder)
        prefix = self.folder / "wine"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "USER": USER,
            "LC_ALL": "C.UTF-8",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
        }
        self.drive = self.folder / "d"
        self.drive.mkdir()
        prefix.mkdir()
        # The server stays up between programs, which would otherwise each start Windows anew.
        self.serve("wineserver", f"--persistent={PATIENCE}")
        atexit.register(self.serve, "wineserver", "--kill")
        self.serve("wine", "wineboot", "--init")
        (prefix / "dosdevices/unc/server").mkdir(parents=True)
        for name in ("d:", "unc/server/share"):
            (prefix / "dosdevices" / name).unlink(missing_ok=True)
            (prefix / "dosdevices" / name).symlink_to(self.drive)
        self.local = prefix / "drive_c/users" / USER / "AppData/Local/ruse"

        programs = prefix / "drive_c" / "Programs é"
        with zipfile.ZipFile(os.environ["RUSE_ZIP"]) as package:
            package.extractall(programs)
        (self.package,) = programs.iterdir()
        self.ruse = self.package / "bin" / "ruse.exe"

    def serve(self, *command: str) -> None:
        nowhere = subprocess.DEVNULL
        subprocess.run(command, env=self.environment, stdin=nowhere, stdout=nowhere, stderr=nowhere, check=True)


@functools.cache
def machine() -> Machine:
    return Machine()


class WindowsTest(unittest.TestCase):
    """Each test has a folder, which is `folder` to Linux and `place` to Windows. Programs start in it."""

    def setUp(self) -> None:
        self.machine = machine()
        name = self.id().rpartition(".")[2][:30] + str(len(list(self.machine.drive.glob("*/*"))))
        self.folder = self.machine.drive / GAMES / name
        self.folder.mkdir(parents=True)
        self.place = f"D:\\{GAMES}\\{name}"
        self.log = self.folder / "log"

    def write(self, name: str, contents: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def finish(self, command: list[str | Path], status: int, given: bytes) -> bytes:
        result = subprocess.run(
            command, cwd=self.folder, env=self.machine.environment, input=given, capture_output=True, timeout=PATIENCE
        )
        self.assertEqual(result.returncode, status, (result.stdout + result.stderr).decode(errors="replace")[-3000:])
        return result.stderr if status != 0 and result.stderr else result.stdout

    def ruse_bytes(self, *arguments: str, status: int = 0, given: bytes = b"") -> bytes:
        """What ruse.exe prints; or if it is meant to fail, its errors."""
        return self.finish(["wine", self.machine.ruse, *arguments], status, given)

    def ruse(self, *arguments: str, status: int = 0, given: str = "") -> str:
        return self.ruse_bytes(*arguments, status=status, given=given.encode()).decode()

    def on_linux(self, *arguments: str, status: int = 0, given: bytes = b"") -> bytes:
        return self.finish([LINUX_RUSE, *arguments], status, given)

    def start(self, program: Path, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
        """Unless `streams` says otherwise, it has no input, and prints to the log."""
        with self.log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, **streams}
            process = subprocess.Popen(
                ["wine", program, *arguments], cwd=self.folder, env=self.machine.environment, **streams
            )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def logged(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_for(self, wanted: str, text: Callable[[], str] | None = None) -> None:
        text = text or self.logged
        deadline = time.monotonic() + PATIENCE
        while wanted not in text():
            self.assertLess(time.monotonic(), deadline, f"no `{wanted}` in:\n{text()[-2000:]}")
            time.sleep(0.02)
