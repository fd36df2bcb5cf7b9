"""`ruse view --live` and `ruse repl --attach`, on a game that the test starts."""
import contextlib
import http.client
import json
import os
import re
import signal
import socket
import subprocess
import time
import unittest
from collections.abc import Callable
from pathlib import Path
from unittest import mock

from browser import CHROMIUM, Browser
from support import PATIENCE, ROOT, RUSE, CommandTest

GAME = RUSE.parent / "tests" / "debugger" / "linked_game"


class LiveTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        environment = mock.patch.dict(os.environ, RUSE_LINK_FOLDER=str(self.folder / "links"))
        environment.start()
        self.addCleanup(environment.stop)

    def start(self, *command: str | Path) -> tuple[subprocess.Popen[str], str]:
        """The process, and its first line."""
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, encoding="utf-8")
        assert process.stdout is not None
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process, process.stdout.readline()

    def start_game(self) -> subprocess.Popen[str]:
        script = self.write("guard.ruse", (ROOT / "tests/debugger/guard.ruse").read_text())
        game, line = self.start(GAME, script, "watch")
        self.assertEqual(line, "ready\n")
        return game

    def eventually(self, holds: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not holds():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.05)


class Prompt(LiveTest):
    def test_it_asks_about_the_game_and_sets_its_keys(self) -> None:
        self.start_game()
        lines = [
            ":agent",
            ":agent Guard 2",
            'motto = "stand"',
            ":wait 1s",
            ":blackboard",
            "rounds > 0",
            ":why",
            ":odds",
        ]
        printed = self.ruse("repl", "--attach", text="\n".join([*lines, ":reload", ":agent Guard", "motto"])).stdout
        self.assertRegex(printed, r'^Guard\nGuard 2\nGuard 2 at .*\n  motto = "stand"\n  rounds = \d+\ntrue\n')
        self.assertRegex(printed, r"Guard 2 is running[\s\S]*Round.*75%")
        self.assertTrue(printed.endswith('the game has taken the new code\n"halt"\n'), printed)

    def test_mistakes_are_named(self) -> None:
        self.assertIn("no game of yours is running", self.ruse("repl", "--attach", status=1).stderr)
        self.start_game()
        self.assertIn("watch (process", self.ruse("repl", "--attach", "--game", "wach", status=1).stderr)
        errors = self.ruse("repl", "--attach", text=":rewind\nrounds = 1.5\nrondus = 1\nlight()", status=1).stderr
        self.assertRegex(
            errors, "no command `:rewind`.*\n.*`rounds`.*\n.*no key `rondus`.*\n.*did not ask the game for `light"
        )

    def test_a_wrong_secret_is_refused_at_both_ends(self) -> None:
        self.start_game()
        (address,) = (self.folder / "links").iterdir()
        text = address.read_text()
        for pattern, cause in ((r"(secret=)\w", "does not take its secret"), (r"(secret=\w{63})\w", "is not the game")):
            address.write_text(re.sub(pattern, r"\1x", text))
            self.assertIn(cause, self.ruse("repl", "--attach", status=1).stderr)


class Page(LiveTest):
    def setUp(self) -> None:
        super().setUp()
        self.game = self.start_game()
        self.viewer, line = self.start(RUSE, "view", "--live")
        found = re.search(r"http://127\.0\.0\.1:(\d+)(/\w{32}/)", line)
        assert found, line
        self.address, self.port, self.path = found[0], int(found[1]), found[2]

    def get(self, path: str, **headers: str) -> tuple[int, str]:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read().decode()

    def test_it_needs_the_secret_and_its_own_host_and_origin(self) -> None:
        status = self.path + "status"
        self.assertEqual(self.get(status, Origin=f"http://127.0.0.1:{self.port}")[0], 200)
        for path in ("/", "/status", f"/{'0' * 32}/status"):
            self.assertEqual(self.get(path)[0], 403)
        for headers in ({"Host": f"site.example:{self.port}"}, {"Origin": "http://site.example"}, {"Origin": "null"}):
            self.assertEqual(self.get(status, **headers)[0], 403)
        self.assertEqual(self.get(self.path + "../guard.ruse")[0], 404)

    def test_a_request_that_is_too_long_or_too_slow_is_dropped(self) -> None:
        start = f"GET {self.path}status HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\n"
        for rest in ("Padding: 0123456789\r\n" * 4000 + "\r\n", ""):
            with socket.create_connection(("127.0.0.1", self.port), PATIENCE) as connection:
                with contextlib.suppress(ConnectionError):
                    connection.sendall((start + rest).encode())
                    self.assertEqual(self.get(self.path + "status")[0], 200)
                    self.assertEqual(connection.recv(100), b"")
        self.assertIn("ticks", self.get(self.path + "status", **{"Accept-Encoding": "br, gzip"})[1])

    def test_it_outlasts_the_game(self) -> None:
        self.eventually(lambda: json.loads(self.get(self.path + "status")[1])["ticks"] > 30)
        self.game.terminate()
        self.eventually(lambda: "the game has gone" in self.get(self.path + "status")[1])
        self.assertIn("Guard 2", self.get(self.path + "viewer")[1])
        self.viewer.send_signal(signal.SIGINT)
        self.assertEqual(self.viewer.wait(PATIENCE), 0)

    @unittest.skipUnless(CHROMIUM, "Chromium is not installed")
    def test_the_page_follows_the_game_until_it_is_clicked(self) -> None:
        browser = Browser()
        self.addCleanup(browser.close)
        browser.call("Page.navigate", url=self.address)
        shown = "document.querySelector('iframe:not(.loading)')?.contentDocument"

        def ticks() -> int:
            return int(
                browser.evaluate(f"JSON.parse({shown}?.getElementById('recording').text ?? '{{}}').times?.length ?? 0")
            )

        self.eventually(ticks)
        first = ticks()
        self.eventually(lambda: ticks() > first)
        browser.click(400, 300)
        self.assertIn("Frozen", browser.texts("span")[0])
        frozen = ticks()
        time.sleep(1)
        self.assertEqual(ticks(), frozen)
        browser.evaluate("document.querySelector('button').click()")
        self.eventually(lambda: ticks() > frozen)
