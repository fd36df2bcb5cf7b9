"""The language server with keywords, modules and projects."""
from keywords import KEYWORDS
from lsp_client import ServerTest, edited

IMP = "blackboard { rage = 0; private grudge = 0 }\nprivate const secret = 1\n"
IN_PROJECT = "game/ai/imp.ruse"


class Names(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        self.start()

    def labels(self, marked: str, name: str = "main.ruse") -> set[str]:
        self.open(marked, name)
        return {item["label"] for item in self.at_cursor("completion")}

    def renamed(self, new_name: str, *names: str) -> list[str]:
        changes = self.at_cursor("rename", newName=new_name)["changes"]
        texts = [self.texts.get(name) or (self.folder / name).read_text(encoding="utf-8") for name in names]
        return [edited(text, changes.get(self.uri(name), [])) for name, text in zip(names, texts)]

    def test_every_keyword_is_offered_somewhere(self) -> None:
        offered = self.labels("¦") | self.labels("action A { ¦ }") | self.labels("action A { let a = b ¦ }")
        self.assertEqual(set(KEYWORDS) - offered, set())

    def test_a_rename_finds_a_name_however_its_accent_is_typed(self) -> None:
        self.write("user.ruse", "import main\nconst far = e\u0301pe\u0301e * 2\n")
        self.open("const ¦\u00e9p\u00e9e = 1\nconst b = e\u0301p\u00e9e + 1\n")
        wanted = ["const sword = 1\nconst b = sword + 1\n", "import main\nconst far = sword * 2\n"]
        self.assertEqual(self.renamed("sword", "main.ruse", "user.ruse"), wanted)

    def test_completion_hides_what_is_private_to_another_file(self) -> None:
        self.write("enemies/imp.ruse", IMP)
        for place in ["", "imp.", "enemies.imp.", "foe."]:
            offered = self.labels(f"import enemies.imp\naction A(foe: entity) {{ let x = {place}¦ }}\n")
            self.assertEqual(offered & {"rage", "grudge", "secret"}, {"rage"}, place)
        self.assertEqual(self.labels("import enemies.imp\naction A { let x = enemies.¦ }\n"), {"imp"})
        self.assertLessEqual({"grudge", "secret"}, self.labels(IMP + "action A { let x = ¦ }\n", "enemies/imp.ruse"))

    def test_completion_after_private_and_renamed(self) -> None:
        self.assertEqual(self.labels("private ¦") & {"action", "const", "import"}, {"action", "const"})
        known = "enum Item { flask, sword }\nblackboard { fury = 0 }\n"
        self.assertEqual(self.labels(known + "renamed rage ¦"), {"to"})
        self.assertIn("fury", self.labels(known + "renamed rage to ¦"))
        self.assertEqual(self.labels(known + "renamed Item.potion to ¦"), {"flask", "sword"})

    def test_a_rename_goes_through_full_names_tails_and_renamed_lines(self) -> None:
        user = "import enemies.imp\nblackboard { private grudge = 1 }\n"
        user += "fn f() -> int { return enemies.imp.rage + imp.rage + rage + grudge }\n"
        self.write("main.ruse", user)
        module = IMP + "renamed anger to rage\n"
        self.open(module.replace("rage", "¦rage", 1), "enemies/imp.ruse")
        wanted = [text.replace("rage", "fury") for text in [user, module]]
        self.assertEqual(self.renamed("fury", "main.ruse", "enemies/imp.ruse"), wanted)
        self.open(module.replace("grudge", "¦grudge"), "enemies/imp.ruse")
        self.assertEqual(
            self.renamed("spite", "main.ruse", "enemies/imp.ruse"), [user, module.replace("grudge", "spite")]
        )


class Projects(ServerTest):
    """The editor's workspace is only a part of the project."""

    def setUp(self) -> None:
        super().setUp()
        self.write("game/ruse.json", '{"main": "game.ruse", "import_folders": ["../common"]}')
        self.write("common/tuning.ruse", "const keen = 4\nsense noise: float\n")
        self.write("game/rules.ruse", "import tuning\nconst bold = keen\n")
        self.write("game/game.ruse", "import rules\nimport ai.imp\n")
        self.start(rootUri=self.uri("game/ai"))

    def test_a_change_to_the_project_file_is_noticed(self) -> None:
        self.open("import tuning\nimport rules\nconst c = keen * bold\n", IN_PROJECT)
        self.assertEqual(self.diagnostics(IN_PROJECT), [])
        for name, text, wanted in [
            ("game/ruse.json", "{}", "there is no module `tuning`"),
            ("game/ruse.json", '{"import_folders": ["../common"], "mian": 1}', "ruse.json:1: .*`mian`"),
            ("game/ai/ruse.json", '{"import_folders": ["../../common"]}', "there is no module `rules`"),
        ]:
            # In one step, or the server might also report on the file while it is empty.
            self.write(name + ".draft", text).rename(self.folder / name)
            self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": self.uri(name), "type": 2}]})
            self.assertRegex(self.diagnostics(IN_PROJECT)[0]["message"], wanted)

    def test_an_open_project_file_has_its_own_errors(self) -> None:
        self.open('{"mian": "game.ruse"}', "game/ruse.json")
        self.assertEqual(["`mian`" in error["message"] for error in self.diagnostics("game/ruse.json")], [True])

    def test_its_modules_are_offered(self) -> None:
        self.open("import ¦", IN_PROJECT)
        self.assertLessEqual({"tuning", "rules"}, {item["label"] for item in self.at_cursor("completion")})

    def test_references_are_found_all_through_it(self) -> None:
        self.open("import tuning\nconst c = ¦keen\n", IN_PROJECT)
        places = self.at_cursor("references", context={"includeDeclaration": True})
        wanted = {self.uri(name) for name in [IN_PROJECT, "game/rules.ruse", "common/tuning.ruse"]}
        self.assertEqual({place["uri"] for place in places}, wanted)

    def test_a_rename_that_would_clash_in_the_whole_game_is_refused(self) -> None:
        self.open("sense ¦din: float\n", IN_PROJECT)
        refusal = self.client.ask("textDocument/rename", {**self.cursor, "newName": "noise"})
        self.assertIn("already has a sense called `noise`", refusal["error"]["message"])
