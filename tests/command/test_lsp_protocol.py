"""The language server's life, its documents and its diagnostics."""
import json

from lsp_client import Client, ServerTest, edited, position_of, text_in

MISSPELT = 'sense distance: float\naction A { print("😀é"); if distanse > 2 { wait 1s } }\n'


class Session(ServerTest):
    def test_requests_come_only_between_initialize_and_shutdown(self) -> None:
        client = Client(self.folder, "--stdio")
        self.assertEqual(client.ask("workspace/symbol", {"query": ""})["error"]["code"], -32002)
        capabilities = client.result("initialize", {"capabilities": {}})["capabilities"]
        self.assertIs(capabilities["renameProvider"], True)
        self.assertEqual(client.ask("initialize", {"capabilities": {}})["error"]["code"], -32600)
        self.assertIsNone(client.result("shutdown"))
        self.assertEqual(client.ask("workspace/symbol", {"query": ""})["error"]["code"], -32600)
        client.notify("exit")
        self.assertEqual(client.close(), 0)

    def test_exit_without_shutdown_is_a_failure(self) -> None:
        client = Client(self.folder)
        client.notify("exit")
        self.assertEqual(client.process.wait(), 1)
        client.close()

    def test_input_without_framing_is_refused(self) -> None:
        for header in ["Hello: 1", "Content-Length: many", "Content-Length: -1", "Content-Length: 99999999999"]:
            self.assertIn("Content-Length", self.ruse("lsp", text=header + "\r\n\r\n{}", status=1).stderr)

    def test_bad_messages_get_errors_and_the_session_goes_on(self) -> None:
        self.start()
        deep = b'{"id": ' + b"[" * 100_000 + b"]" * 100_000 + b', "method": "shutdown"}'
        for content, code in [
            (b"{oops", -32700),
            (b"", -32700),
            (b"[]", -32600),
            (b'{"id": 1}', -32600),
            (deep, -32600),
        ]:
            self.client.send_bytes(content)
            self.assertEqual(self.client.response()["error"]["code"], code)
        self.client.notify("$/cancelRequest", {"id": 1})
        self.client.notify("unheard/of")
        self.client.notify("textDocument/didOpen", {"textDocument": 3})
        self.assertEqual(self.client.ask("$/unheardOf")["error"]["code"], -32601)
        self.assertEqual(self.client.ask("textDocument/hover", {"textDocument": {}})["error"]["code"], -32602)
        self.client.notify("workspace/symbol", {"query": ""}, id="text")
        self.assertEqual(self.client.response(), {"jsonrpc": "2.0", "id": "text", "result": []})

    def test_every_request_is_answered_at_every_place_in_broken_text(self) -> None:
        self.start()
        text = self.open('import std.\n) . ] goal G { activate { do X(a.b[0]., "{\n-> ((. 1. /* 😀')
        places = [position_of(text, offset) for offset in range(len(text) + 1)] + [{"line": 99, "character": 99}]
        for name in ["main.ruse", "missing.ruse"]:
            for place in places:
                self.cursor = {"textDocument": {"uri": self.uri(name)}, "position": place}
                for method in ["completion", "hover", "signatureHelp", "definition", "references", "codeAction"]:
                    self.at_cursor(method, range={"start": place, "end": place})


class Diagnostics(ServerTest):
    def test_columns_count_utf16_units_whatever_the_line_endings(self) -> None:
        self.start()
        for form in [MISSPELT, MISSPELT.replace("\n", "\r\n"), "\ufeff" + MISSPELT.replace("\n", ";", 1)]:
            text = self.open(form)
            [error] = self.diagnostics()
            self.assertEqual(text_in(text, error["range"]), "distanse")
            self.assertIn("did you mean `distance`", error["message"])

    def test_edits_are_applied_by_range(self) -> None:
        self.start()
        text = self.open(MISSPELT.replace("\n", "\r\n"))
        place = text.index("se >")
        self.change(position_of(text, place), position_of(text, place + 1), "c")
        self.assertEqual(self.diagnostics(), [])

    def test_text_that_is_not_unicode_keeps_its_columns(self) -> None:
        self.start()
        self.open("")
        for bad in [b"\\ud800", b"\xff"]:
            self.version += 1
            document = {"uri": self.uri(), "version": self.version}
            parameters = {"textDocument": document, "contentChanges": [{"text": "/* @ */ const a = b"}]}
            message = json.dumps({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": parameters})
            self.client.send_bytes(message.encode().replace(b"/* @", b"/* " + bad))
            self.assertEqual([error["range"]["start"]["character"] for error in self.diagnostics()], [18])

    def test_half_written_code_hides_no_other_mistake(self) -> None:
        self.start()
        text = self.open("action Half { do \n}\n" + MISSPELT)
        self.assertIn("distanse", [text_in(text, error["range"]) for error in self.diagnostics()])

    def test_unsaved_imports_count_until_they_are_closed(self) -> None:
        self.write("my énemies/common.ruse", "const reach = 1\n")
        main, common = "my énemies/main.ruse", "my énemies/common.ruse"
        self.start()
        text = self.open("import common\nconst far = range * 2\n", main)
        self.assertEqual(len(self.diagnostics(main)), 1)
        self.open("const range = 1\n", common)
        self.assertEqual(self.diagnostics(main), [])
        self.open("const range = oops\n", common)
        [error] = self.diagnostics(main)
        self.assertEqual(text_in(text, error["range"]), "common")
        self.assertEqual(error["relatedInformation"][0]["location"]["uri"], self.uri(common))
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(common)}})
        self.assertIn("`range`", self.diagnostics(main)[0]["message"])
        self.assertIn({"uri": self.uri(common), "diagnostics": []}, self.client.published)

    def test_a_module_that_appears_on_the_disk_is_noticed(self) -> None:
        self.start(initializationOptions={"importFolders": ["library"]})
        self.open("import common\n", "untitled:Untitled-1")
        self.assertEqual(len(self.diagnostics("untitled:Untitled-1")), 1)
        self.write("library/common.ruse", "const reach = 1\n")
        self.client.notify("workspace/didChangeWatchedFiles", {"changes": []})
        self.assertEqual(self.diagnostics("untitled:Untitled-1"), [])

    def test_an_agent_over_the_limit_is_reported_after_a_pause(self) -> None:
        self.start()
        keys = [f"k{number}" for number in range(40)]
        declarations = "; ".join(f"{key}: list<time, 4000>" for key in keys)
        uses = "; ".join(f"{key}.clear()" for key in keys)
        self.open(f"blackboard {{ {declarations} }}\naction A {{ {uses} }}\nagent Huge {{ run A }}\n")
        self.assertEqual(self.diagnostics(), [])
        self.assertIn("1 MiB", self.diagnostics()[0]["message"])

    def fixes(self, diagnostic: dict[str, object]) -> dict[str, str]:
        actions = self.at_cursor("codeAction", range=diagnostic["range"], context={"diagnostics": [diagnostic]})
        return {fix["title"]: edited(self.texts["main.ruse"], fix["edit"]["changes"][self.uri()]) for fix in actions}

    def test_a_quick_fix_carries_out_the_help(self) -> None:
        self.start()
        self.open(MISSPELT)
        fixes = self.fixes(self.diagnostics()[0])
        self.assertEqual(fixes, {"Change `distanse` to `distance`": MISSPELT.replace("distanse", "distance")})

    def test_quick_fixes_allow_each_warning_of_a_line(self) -> None:
        self.start()
        self.open("sense n: int\naction A {\n  let half: float = n / 2\n}\nagent B { run A }\n")
        for count in [2, 1]:
            warnings = self.diagnostics(severity=2)
            self.assertEqual(len(warnings), count)
            self.open(self.fixes(warnings[0])[f"Allow `{warnings[0]['code']}` on this line"])
        self.assertEqual(self.diagnostics(severity=2), [])
