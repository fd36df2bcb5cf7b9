"""An editor's end of `ruse lsp` or `ruse debug`, which frame their messages alike."""
import json
import subprocess
import threading
from collections.abc import Callable
from typing import Any

from wine import PATIENCE, WindowsTest

Json = dict[str, Any]


class Editor:
    def __init__(self, test: WindowsTest, *arguments: str) -> None:
        self.process = test.start(test.machine.ruse, *arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        watchdog = threading.Timer(PATIENCE, self.process.kill)
        watchdog.start()
        test.addCleanup(watchdog.cancel)
        self.count = 0
        self.unread: list[Json] = []

    def send(self, message: Json) -> None:
        content = json.dumps(message, ensure_ascii=False).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self.input.flush()

    def take(self, fits: Callable[[Json], object]) -> Json:
        """The first message that fits, and has not been taken."""
        while not any(map(fits, self.unread)):
            header = self.output.readline()
            assert header.startswith(b"Content-Length: ") and self.output.readline() == b"\r\n", (header, self.unread)
            self.unread.append(json.loads(self.output.read(int(header.split()[1]))))
        found = next(filter(fits, self.unread))
        self.unread.remove(found)
        return found


class LanguageClient(Editor):
    def notify(self, method: str, parameters: Any = None, **more: Any) -> None:
        self.send({"jsonrpc": "2.0", "method": method, "params": parameters, **more})

    def ask(self, method: str, parameters: Any = None) -> Any:
        self.count += 1
        self.notify(method, parameters, id=self.count)
        return self.take(lambda message: message.get("id") == self.count and "method" not in message)["result"]

    def told(self, method: str, **wanted: Any) -> Any:
        """The parameters of the server's first such message that has these among them."""
        return self.take(lambda m: m.get("method") == method and wanted.items() <= m["params"].items())["params"]


class DebugClient(Editor):
    def __init__(self, test: WindowsTest) -> None:
        super().__init__(test, "debug")
        self.ask("initialize", adapterID="ruse")

    def ask(self, command: str, **arguments: Any) -> Any:
        self.count += 1
        self.send({"seq": self.count, "type": "request", "command": command, "arguments": arguments})
        response = self.take(lambda message: message.get("request_seq") == self.count)
        assert response["success"], response
        return response.get("body")

    def break_at(self, path: str, line: int) -> None:
        (placed,) = self.ask("setBreakpoints", source={"path": path}, breakpoints=[{"line": line}])["breakpoints"]
        assert placed["verified"], placed

    def frame_after(self, command: str, **arguments: Any) -> Any:
        """Where it next stops."""
        self.ask(command, **arguments)
        self.thread = self.take(lambda message: message.get("event") == "stopped")["body"]["threadId"]
        return self.ask("stackTrace", threadId=self.thread)["stackFrames"][0]

    def evaluate(self, expression: str, frame: Json) -> Any:
        return self.ask("evaluate", expression=expression, frameId=frame["id"], context="repl")["result"]
