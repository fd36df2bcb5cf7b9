"""`ruse lsp` and `ruse debug`, with paths and URIs as editors on Windows write them."""
from pathlib import PureWindowsPath
from urllib.parse import quote, unquote

from editor import DebugClient, Json, LanguageClient
from wine import GUARD, PATIENCE, USER, WindowsTest

MAIN = "import 敵.común\r\nimport std.movement\r\nconst far = reach\r\n"
WATCHING = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True, "relativePatternSupport": True}}}


def at(uri: str, line: int, character: int) -> Json:
    return {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}


class LanguageServer(WindowsTest):
    def setUp(self) -> None:
        super().setUp()
        self.path = quote(self.place[2:].replace("\\", "/"))
        self.write("敵/común.ruse", "const reach = 3\n")

    def serve(self, root: str, *arguments: str) -> None:
        self.client = LanguageClient(self, "lsp", *arguments)
        self.client.ask("initialize", {"rootUri": root, "capabilities": WATCHING})
        self.client.notify("initialized", {})

    def errors_of(self, uri: str, text: str) -> list[str]:
        self.client.notify("textDocument/didOpen", {"textDocument": {"uri": uri, "version": 1, "text": text}})
        found = self.client.told("textDocument/publishDiagnostics", uri=uri)["diagnostics"]
        return [each["message"] for each in found if each["severity"] == 1]

    def definition(self, uri: str, line: int, character: int) -> str:
        found = self.client.ask("textDocument/definition", at(uri, line, character))
        return str((found[0] if isinstance(found, list) else found)["uri"])

    def test_each_form_of_uri_finds_its_imports(self) -> None:
        self.serve(f"file:///d%3A{self.path}")
        drives = {
            "file:///d%3A": "file:///D:",
            "file:///D:": "file:///D:",
            "file://server/share": "file://server/share",
        }
        for number, (given, answered) in enumerate(drives.items()):
            with self.subTest(given):
                uri = f"{given}{self.path}/{number}.ruse"
                self.assertEqual(self.errors_of(uri, MAIN), [])
                self.assertEqual(self.definition(uri, 2, 13), f"{answered}{self.path}/{quote('敵/común')}.ruse")
        self.assertIn("`é`", self.errors_of("untitled:Untitled-1", "const a = é\n")[0])
        self.client.ask("shutdown")
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(PATIENCE), 0)

    def test_unsaved_text_counts_in_whichever_case_its_file_was_opened(self) -> None:
        root = f"file:///d%3A{self.path}"
        self.serve(root)
        imported = f"file:///D:{quote(unquote(self.path).swapcase())}/{quote('敵/COMÚN')}.ruse"
        self.assertEqual(self.errors_of(imported, "const reach = 3\nconst extra = 4\n"), [])
        self.assertEqual(self.errors_of(f"{root}/a.ruse", MAIN.replace("reach", "extra")), [])
        renamed = self.client.ask("textDocument/rename", {**at(f"{root}/a.ruse", 2, 13), "newName": "more"})
        self.assertEqual(set(renamed["changes"]), {imported, f"{root}/a.ruse"})

    def test_the_standard_library_opens_from_the_users_folder(self) -> None:
        root = f"file:///d%3A{self.path}"
        self.serve(root)
        self.assertEqual(self.errors_of(f"{root}/a.ruse", MAIN), [])
        start = f"file:///C:/users/{quote(USER)}/AppData/Local/ruse/"
        uri = self.definition(f"{root}/a.ruse", 1, 13)
        self.assertTrue(uri.startswith(start), uri)
        self.assertIn("action", (self.machine.local / uri.removeprefix(start)).read_text())

    def test_a_folder_on_another_drive_is_watched(self) -> None:
        self.serve("file:///c%3A/users", "-I", self.place)
        self.assertEqual(self.errors_of("file:///c%3A/users/a.ruse", MAIN), [])
        self.client.take(lambda message: f"'baseUri': 'file:///D:{self.path}/{quote('敵')}'" in str(message))


class Debugger(WindowsTest):
    def test_it_launches_a_script_and_stops_at_a_breakpoint(self) -> None:
        self.write("敵/Guard.ruse", GUARD)
        self.write("main.ruse", "import 敵.Guard\n")
        path = f"{self.place}\\敵\\Guard.ruse"
        client = DebugClient(self)
        # VS Code gives the drive in lower case.
        client.ask("launch", program="main.ruse", cwd="d" + self.place[1:], agent="Guard")
        client.break_at(path.lower(), 5)
        frame = client.frame_after("configurationDone")
        self.assertEqual((PureWindowsPath(frame["source"]["path"]), frame["line"]), (PureWindowsPath(path), 5))
        self.assertEqual(client.evaluate("rounds", frame), "1")
        self.assertEqual(client.evaluate("rounds", client.frame_after("continue", threadId=client.thread)), "2")
        self.assertEqual(client.evaluate("rounds", client.frame_after("reverseContinue", threadId=client.thread)), "1")
        client.ask("disconnect")
        self.assertEqual(client.process.wait(PATIENCE), 0)
