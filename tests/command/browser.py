"""Drives a headless Chromium through its debugging pipe, which needs no port and no package."""
import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

CHROMIUM = shutil.which("chromium")
PATIENCE = 120
ALT, SHIFT = 1, 8
# The keys that the browser itself acts on.
KEY_CODES = {"Tab": 9, "Enter": 13}


class Browser:
    def __init__(self, width: int = 1280, height: int = 720) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        commands, self.to_browser = os.pipe()
        self.from_browser, answers = os.pipe()
        flags = "--headless --disable-gpu --disable-background-networking --remote-debugging-pipe"
        if os.geteuid() == 0:
            flags += " --no-sandbox"  # Chromium has none for root, as in a container
        # Chromium reads descriptor 3 and writes 4.
        self.process = subprocess.Popen(
            [
                "sh",
                "-c",
                f'exec "$0" {flags} --user-data-dir="$1" 3<&0 4>&1 >/dev/null',
                str(CHROMIUM),
                self.profile.name,
            ],
            stdin=commands,
            stdout=answers,
            stderr=subprocess.DEVNULL,
        )
        os.close(commands)
        os.close(answers)
        self.unread = b""
        self.last_id = 0
        self.session: dict[str, str] = {}
        self.events: list[dict[str, Any]] = []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def close(self) -> None:
        os.close(self.to_browser)
        try:
            self.process.wait(10)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        os.close(self.from_browser)
        self.profile.cleanup()

    def receive(self) -> Any:
        while b"\0" not in self.unread:
            is_ready = select.select([self.from_browser], [], [], PATIENCE)[0]
            chunk = os.read(self.from_browser, 1 << 20) if is_ready else b""
            assert chunk, "Chromium does not answer"
            self.unread += chunk
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method: str, **parameters: Any) -> Any:
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": parameters, **self.session}
        os.write(self.to_browser, json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.last_id:
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    def heard(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, page: Path, moment: str = "") -> None:
        for url in ("about:blank", f"{page.as_uri()}#{moment}"):
            self.events.clear()
            self.call("Page.navigate", url=url)
            while not self.heard("Page.loadEventFired"):
                self.events.append(self.receive())

    def evaluate(self, expression: str) -> Any:
        """Its value once the page has drawn what is due."""
        drawn = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        answer = self.call(
            "Runtime.evaluate",
            expression=f"{drawn}.then(async () => {expression})",
            awaitPromise=True,
            returnByValue=True,
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def texts(self, selector: str) -> list[str]:
        return list(self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)"))

    def box(self, selector: str) -> Any:
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")

    def press(self, *keys: str, modifiers: int = 0) -> None:
        for key in keys:
            text = key if len(key) == 1 else "\r" if key == "Enter" else ""
            event = {"key": key, "modifiers": modifiers, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            self.call("Input.dispatchKeyEvent", type="keyDown", text=text, **event)
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        for kind, (x, y) in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", buttons=1, clickCount=1)

    def click(self, x: float, y: float) -> None:
        self.drag((x, y), (x, y))

    def photograph(self, path: Path) -> None:
        self.evaluate("0")
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
