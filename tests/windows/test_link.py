"""The tools attached to a Windows game, which is built with the libraries in the zip."""
import functools
import http.client
import os
import re
import shutil
import subprocess
from pathlib import Path

from editor import DebugClient
from wine import GUARD, PATIENCE, ROOT, WindowsTest, machine


@functools.cache
def game_program() -> Path:
    output = machine().folder / "game"
    toolchain = ROOT / "tests/shipping/toolchains/x86_64-windows.cmake"
    prefixes = f"-DCMAKE_PREFIX_PATH={machine().package};{os.environ['RUSE_LIBRARIES']}"
    configure = [ROOT / "tests/windows/game", "-B", output, "-G", "Ninja", "--toolchain", toolchain, prefixes]
    for arguments in (configure, ["--build", output]):
        result = subprocess.run(["cmake", *map(str, arguments)], capture_output=True, text=True, check=False)
        assert result.returncode == 0, result.stdout + result.stderr
    shutil.copy(machine().package / "bin/libcsv.dll", output)
    return output / "game.exe"


class Link(WindowsTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("敵/guard.ruse", GUARD)
        self.links = self.machine.local / "links"
        shutil.rmtree(self.links, ignore_errors=True)
        self.game = self.start(game_program())
        self.wait_for("round 2 é")
        (self.address,) = self.links.iterdir()

    def test_the_debugger_holds_the_game_and_sends_it_an_edit(self) -> None:
        client = DebugClient(self)
        client.ask("attach")
        client.break_at(f"{self.place}\\敵\\guard.ruse", 5)
        frame = client.frame_after("configurationDone")
        self.assertEqual((frame["source"]["path"], frame["line"]), (f"{self.place}\\敵\\guard.ruse", 5))
        client.evaluate("rounds = 100000", frame)
        self.write("敵/guard.ruse", GUARD.replace('"round ', '"lap '))
        client.take(lambda message: "has taken the new code" in str(message))
        client.ask("disconnect")
        self.wait_for("lap 100003 é")

    def test_the_live_view_serves_its_page(self) -> None:
        self.start(self.machine.ruse, "view", "--live")
        self.wait_for("http://")
        found = re.search(r"http://127\.0\.0\.1:(\d+)(/\w+/)", self.logged())
        assert found, self.logged()
        port, page = int(found[1]), found[2]

        def get(path: str) -> tuple[int, str]:
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
            self.addCleanup(connection.close)
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()

        self.assertEqual(get(page)[0], 200)
        self.wait_for("Round", lambda: get(page + "viewer")[1])
        self.assertEqual(get("/")[0], 403)

    def test_only_its_user_can_read_the_secret(self) -> None:
        # Wine turns a file's rights into its mode, and back. It gives the owner's rights to the owner's group too.
        self.assertEqual(self.address.stat().st_mode & 0o007, 0)
        self.assertIn("Guard", self.ruse("repl", "--attach", given=":agent\n"))
        self.address.chmod(0o644)
        self.assertIn("no game of yours is running", self.ruse("repl", "--attach", status=1))

    def test_a_game_that_ends_takes_its_address_away(self) -> None:
        self.write("stop", "")
        self.assertEqual(self.game.wait(PATIENCE), 0)
        self.assertEqual(list(self.links.iterdir()), [])

    def test_the_address_of_a_game_that_crashed_is_removed(self) -> None:
        self.game.kill()
        self.game.wait()
        self.assertIn("no game of yours is running", self.ruse("repl", "--attach", status=1))
        self.assertEqual(list(self.links.iterdir()), [])
