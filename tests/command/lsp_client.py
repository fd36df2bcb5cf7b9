"""An editor's side of the Language Server Protocol, and a test case that has one."""
import json
import os
import subprocess
import threading
from pathlib import Path
from typing import Any

from support import PATIENCE, RUSE, CommandTest

Json = dict[str, Any]

CAPABILITIES: Json = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "rename": {"prepareSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
    }
}


def position_of(text: str, offset: int) -> Json:
    lines = text[:offset].split("\n")
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def offset_of(text: str, position: Json) -> int:
    lines = text.split("\n")
    start = sum(len(line) + 1 for line in lines[: position["line"]])
    return start + len(lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le"))


def text_in(text: str, span: Json) -> str:
    return text[offset_of(text, span["start"]) : offset_of(text, span["end"])]


def edited(text: str, edits: list[Json]) -> str:
    spans = [(offset_of(text, e["range"]["start"]), offset_of(text, e["range"]["end"]), e["newText"]) for e in edits]
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text


class Client:
    def __init__(self, folder: Path, *arguments: str) -> None:
        self.process = subprocess.Popen(
            [RUSE, "lsp", *arguments],
            cwd=folder,
            env={**os.environ, "XDG_CACHE_HOME": str(folder / ".cache")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.watchdog = threading.Timer(PATIENCE, self.process.kill)
        self.watchdog.start()
        self.last_id = 0
        self.published: list[Json] = []

    def close(self) -> int:
        self.input.close()
        self.output.read()
        self.output.close()
        self.watchdog.cancel()
        return self.process.wait()

    def send_bytes(self, content: bytes) -> None:
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(content), content))
        self.input.flush()

    def notify(self, method: str, parameters: Any = None, **more: Any) -> None:
        self.send_bytes(json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **more}).encode())

    def receive(self) -> Json:
        header = self.output.readline()
        assert header.startswith(b"Content-Length: ") and self.output.readline() == b"\r\n", header
        message: Json = json.loads(self.output.read(int(header.split()[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.published.append(message["params"])
        return message

    def request_from_server(self, method: str) -> Json:
        """Waits for one, answers it, and gives its parameters."""
        while (message := self.receive()).get("method") != method:
            pass
        self.send_bytes(json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": None}).encode())
        parameters: Json = message["params"]
        return parameters

    def response(self) -> Json:
        while "method" in (message := self.receive()):
            pass
        return message

    def ask(self, method: str, parameters: Any = None) -> Json:
        self.last_id += 1
        self.notify(method, parameters, id=self.last_id)
        response = self.response()
        assert response["id"] == self.last_id, response
        return response

    def result(self, method: str, parameters: Any = None) -> Any:
        response = self.ask(method, parameters)
        assert "result" in response, response
        return response["result"]


class ServerTest(CommandTest):
    """In the text of a document, `¦` marks the cursor."""

    def setUp(self) -> None:
        super().setUp()
        self.texts: dict[str, str] = {}
        self.version = 0
        self.cursor: Json = {}

    def start(self, capabilities: Json = CAPABILITIES, **more: Any) -> Any:
        self.client = Client(self.folder)
        self.addCleanup(self.stop, self.client)
        answer = self.client.result("initialize", {"rootUri": self.uri(""), "capabilities": capabilities, **more})
        self.client.notify("initialized", {})
        return answer

    def stop(self, client: Client) -> None:
        try:
            client.result("shutdown")
            client.notify("exit")
        finally:
            self.assertEqual(client.close(), 0)

    def uri(self, name: str = "main.ruse") -> str:
        return name if ":" in name else (self.folder / name).as_uri()

    def open(self, marked: str, name: str = "main.ruse") -> str:
        """Opens a document without saving it, or replaces its text."""
        text = marked.replace("¦", "")
        self.version += 1
        document = {"uri": self.uri(name), "version": self.version}
        if name in self.texts:
            self.client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
        else:
            self.client.notify("textDocument/didOpen", {"textDocument": {**document, "text": text}})
        self.texts[name] = text
        self.cursor = {"textDocument": {"uri": self.uri(name)}, "position": position_of(text, marked.find("¦"))}
        return text

    def change(self, start: Json, end: Json, text: str) -> None:
        self.version += 1
        document = {"uri": self.uri(), "version": self.version}
        change = {"range": {"start": start, "end": end}, "text": text}
        self.client.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def at_cursor(self, method: str, **more: Any) -> Any:
        return self.client.result(f"textDocument/{method}", {**self.cursor, **more})

    def diagnostics(self, name: str = "main.ruse", severity: int = 1) -> list[Json]:
        """Waits for the next that are published; for the document at the cursor, those of its latest version."""
        is_latest = self.cursor["textDocument"]["uri"] == self.uri(name)
        while True:
            for index, published in enumerate(self.client.published):
                if published["uri"] == self.uri(name) and (not is_latest or published.get("version") == self.version):
                    del self.client.published[index]
                    return [found for found in published["diagnostics"] if found["severity"] == severity]
            self.client.receive()
