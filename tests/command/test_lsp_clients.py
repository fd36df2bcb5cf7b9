"""The language server with editors that differ in what they can do, and in how they name a file."""
import subprocess
from typing import Any

from lsp_client import Client, Json, ServerTest, edited, position_of, text_in

MISSPELT = "const reach = 1\nconst far = raech * 2\n"
EVERY_KIND = "enum E { a }\nstruct S { x: int }\nevent Hit\nconst c = 1\naction A { ¦ }\n"


class Capabilities(ServerTest):
    def actions(self, **context: Any) -> Any:
        self.open(MISSPELT)
        [error] = self.diagnostics()
        return self.at_cursor("codeAction", range=error["range"], context={"diagnostics": [error], **context})

    def test_a_fix_is_a_literal_only_for_an_editor_that_takes_them(self) -> None:
        literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}, "isPreferredSupport": True}
        answer = self.start({"textDocument": {"codeAction": literals}})
        self.assertEqual(answer["capabilities"]["codeActionProvider"], {"codeActionKinds": ["quickfix"]})
        self.assertEqual([(fix["kind"], fix["isPreferred"]) for fix in self.actions()], [("quickfix", True)])
        self.assertEqual([len(self.actions(only=[kind])) for kind in ["quickfix", "", "refactor"]], [1, 1, 0])

    def test_another_editor_gets_a_command_that_applies_the_fix(self) -> None:
        capabilities = self.start({"workspace": {"applyEdit": True}})["capabilities"]
        self.assertIs(capabilities["codeActionProvider"], True)
        [command] = self.actions()
        self.assertEqual(set(command), {"title", "command", "arguments"})
        self.assertIn(command["command"], capabilities["executeCommandProvider"]["commands"])
        self.client.notify("workspace/executeCommand", command, id="fix")
        changes = self.client.request_from_server("workspace/applyEdit")["edit"]["changes"]
        self.assertEqual(edited(MISSPELT, changes[self.uri()]), MISSPELT.replace("raech", "reach"))
        self.assertEqual(self.client.response(), {"jsonrpc": "2.0", "id": "fix", "result": None})
        refusal = self.client.ask("workspace/executeCommand", {**command, "command": "other"})
        self.assertEqual(refusal["error"]["code"], -32602)

    def test_an_editor_that_can_apply_no_fix_is_offered_none(self) -> None:
        self.start({})
        self.assertEqual(self.actions(), [])

    def kinds(self) -> list[list[int]]:
        """Those of the struct and the event, as the file's symbols, the workspace's symbols and completions."""
        self.open(EVERY_KIND)
        symbols = self.client.result("workspace/symbol", {"query": ""})
        lists = [self.at_cursor("documentSymbol"), symbols, self.at_cursor("completion")]
        self.highest_kind = max(item["kind"] for items in lists for item in items)
        by_name = [{item.get("name") or item["label"]: item["kind"] for item in items} for items in lists]
        return [[kinds["S"], kinds["Hit"]] for kinds in by_name]

    def test_an_editor_that_lists_no_kinds_gets_those_of_the_first_protocol(self) -> None:
        self.start({})
        self.assertEqual(self.kinds(), [[5, 5], [5, 5], [7, 7]])
        self.assertLessEqual(self.highest_kind, 18)

    def test_each_list_of_kinds_counts_for_its_own_request(self) -> None:
        def up_to(last: int) -> Json:
            return {"valueSet": list(range(1, last + 1))}

        document = {"documentSymbol": {"symbolKind": up_to(26)}, "completion": {"completionItemKind": up_to(25)}}
        self.start({"textDocument": document, "workspace": {"symbol": {"symbolKind": up_to(23)}}})
        self.assertEqual(self.kinds(), [[23, 24], [23, 5], [22, 23]])


class Watching(ServerTest):
    def next_patterns(self) -> list[Any]:
        [registration] = self.client.request_from_server("client/registerCapability")["registrations"]
        self.assertEqual(registration["method"], "workspace/didChangeWatchedFiles")
        return [watcher["globPattern"] for watcher in registration["registerOptions"]["watchers"]]

    def test_the_workspace_is_watched_and_so_are_imports_from_outside_it(self) -> None:
        self.write("my library/common.ruse", "const reach = 1\n")
        watching = {"didChangeWatchedFiles": {"dynamicRegistration": True, "relativePatternSupport": True}}
        options = {"importFolders": ["../my library"]}
        self.start({"workspace": watching}, rootUri=self.uri("game"), initializationOptions=options)
        self.assertLessEqual({"**/*.ruse", "**/ruse.json"}, set(self.next_patterns()))
        self.open("import common\nconst far = reach\n", "game/main.ruse")
        folders = [pattern["baseUri"] for pattern in self.next_patterns()]
        self.assertIn(self.uri("my library"), folders)
        self.assertNotIn(self.uri("game"), folders)
        self.assertEqual(self.diagnostics("game/main.ruse"), [])

    def test_an_editor_that_cannot_watch_is_not_asked_to(self) -> None:
        self.start({})
        self.open("")
        self.assertEqual(self.client.receive()["method"], "textDocument/publishDiagnostics")


class EditorProcess(ServerTest):
    def test_the_server_ends_with_the_editor(self) -> None:
        for on_command_line in [True, False]:
            with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as editor:
                client = Client(self.folder, *([f"--clientProcessId={editor.pid}"] if on_command_line else []))
                client.result("initialize", {"processId": None if on_command_line else editor.pid, "capabilities": {}})
                self.assertEqual(client.result("workspace/symbol", {"query": ""}), [])
            self.assertEqual(client.process.wait(), 1)
            client.close()

    def test_an_editor_that_cannot_be_seen_is_not_taken_for_dead(self) -> None:
        client = Client(self.folder, "--clientProcessId", "2147483647")
        with self.assertRaises(subprocess.TimeoutExpired):
            client.process.wait(1.5)
        client.close()


class Uris(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "link.ruse").symlink_to(self.write("real.ruse", ""))
        self.start()

    def close(self, name: str) -> None:
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})

    def test_two_uris_of_one_file_have_their_own_text_and_diagnostics(self) -> None:
        for other in ["link.ruse", self.uri("real.ruse").replace("real.", "%72eal.")]:
            self.open("const a = one\n", "real.ruse")
            self.assertIn("`one`", self.diagnostics("real.ruse")[0]["message"])
            self.open("\n\nconst b = two\n", other)
            self.assertIn("`two`", self.diagnostics(other)[0]["message"])
            for name, symbol in [("real.ruse", "a"), (other, "b")]:
                symbols = self.client.result("textDocument/documentSymbol", {"textDocument": {"uri": self.uri(name)}})
                self.assertEqual([found["name"] for found in symbols], [symbol])
            self.close(other)
            self.open("const a = 1\nconst b = ¦a + three\n", "real.ruse")
            self.assertIn("`three`", self.diagnostics("real.ruse")[0]["message"])
            self.assertEqual(self.at_cursor("definition")["uri"], self.uri("real.ruse"))

    def test_an_import_reads_the_one_that_changed_last(self) -> None:
        self.open("import real\nconst far = reach\n")
        self.assertEqual(len(self.diagnostics()), 1)
        self.open("const reach = 1\n", "real.ruse")
        self.assertEqual(self.diagnostics(), [])
        self.open("const other = 1\n", "link.ruse")
        self.assertEqual(len(self.diagnostics()), 1)
        self.close("link.ruse")
        self.assertEqual(self.diagnostics(), [])

    def test_a_rename_waits_until_the_two_agree(self) -> None:
        self.write("main.ruse", "import real\nconst far = reach\n")
        text = self.open("const reach = 1\n", "real.ruse")
        self.open("const reach = 1\nconst twice = reach * 2\n", "link.ruse")
        self.cursor = {"textDocument": {"uri": self.uri("real.ruse")}, "position": position_of(text, 7)}
        places = self.at_cursor("references", context={"includeDeclaration": True})
        self.assertEqual([text_in(text, place["range"]) for place in places], ["reach"])
        rename = {**self.cursor, "newName": "range"}
        self.assertIn("open twice", self.client.ask("textDocument/rename", rename)["error"]["message"])
        self.open(text, "link.ruse")
        changes = self.client.result("textDocument/rename", rename)["changes"]
        self.assertEqual(set(changes), {self.uri(), self.uri("real.ruse")})

    def test_every_spelling_of_a_file_uri_finds_its_imports(self) -> None:
        folder = "é #1+%"
        self.write(f"{folder}/common.ruse", "const reach = 1\n")
        for number, start in enumerate(["file:///", "file:/", "file://localhost/"]):
            self.open(
                "import common\nconst far = ¦reach\n", self.uri(f"{folder}/{number}.ruse").replace("file:///", start)
            )
            self.assertEqual(self.at_cursor("definition")["uri"], self.uri(f"{folder}/common.ruse"))
