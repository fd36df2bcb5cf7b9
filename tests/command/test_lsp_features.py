"""What the language server knows of names, and what it offers."""
from operator import itemgetter
from pathlib import Path
from urllib.parse import unquote, urlparse

from lsp_client import Json, ServerTest, edited, position_of, text_in

COMMON = """\
enum Move { light, heavy }
enum Side { left, right }
struct Hit { place: vec3; side: Side }
sense distance: float
blackboard { hits: list<Hit, 4>; facing: Side }
event Burning
/// Swings at the *foe*.
extern action Attack(move: Move, seen: list<int, 2> = [1, 2], side: Side = .left) { wait 1s }
"""


class Writing(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("enemies/common.ruse", COMMON)
        self.start()

    def offers(self, marked: str) -> list[str]:
        self.open("import enemies.common\n" + marked)
        return [item["label"] for item in sorted(self.at_cursor("completion"), key=itemgetter("sortText"))]

    def offers_in_action(self, line: str) -> list[str]:
        return self.offers(f"action A(power: int) {{\n  let near = distance < 2\n  {line}\n}}\n")

    def test_completion_offers_just_what_fits(self) -> None:
        for line, expected in [
            ("do ¦", {"A", "Attack", "common"}),
            ("raise Bu¦", {"Burning", "common"}),
            ("do Attack(.¦", {"light", "heavy"}),
            ("do Attack(.l¦)", {"light", "heavy"}),
            ("do common.Attack(.light, side: .¦", {"left", "right"}),
            ("if facing == .¦", {"left", "right"}),
            ("defer { if outcome == .¦ }", {"success", "failure", "timeout", "aborted"}),
            ("hits[power].¦", {"place", "side"}),
            ("let x = hits[0].place.¦", {"x", "y", "z"}),
            ("let x = Side.¦", {"left", "right"}),
            ("let ¦", set()),
            ("wait 1.¦", set()),
            ("// do ¦", set()),
            ('print("hello ¦")', set()),
        ]:
            with self.subTest(line):
                self.assertEqual(set(self.offers_in_action(line)), expected)

    def test_completion_includes(self) -> None:
        for line, expected in [
            ("¦", {"wait", "choose", "near", "print"}),
            ("if dis¦", {"distance", "power", "chance", "not"}),
            ("hits.¦", {"add", "count", "pick"}),
            ("do common.¦", {"Attack"}),
            ("do Attack(¦", {"move:", "side:"}),
            ('print("{ne¦}")', {"near", "now"}),
        ]:
            with self.subTest(line):
                self.assertLessEqual(expected, set(self.offers_in_action(line)))

    def test_completion_puts_locals_first_and_keeps_them_in_their_scope(self) -> None:
        self.assertEqual(self.offers_in_action("if ¦")[:2], ["near", "power"])
        self.assertNotIn("near", self.offers("action A { let near = 1 }\naction B { if ¦ }"))

    def test_completion_outside_actions(self) -> None:
        machine = "machine M {\n  state Rest {\n    after 1s -> ¦\n  }\n  state Busy {}\n}\n"
        self.assertEqual(set(self.offers(machine)), {"Rest", "Busy", "end", "fail", "choose"})
        self.assertEqual(self.offers("import ¦"), ["enemies", "std"])
        self.assertEqual(self.offers("import enemies.¦"), ["common"])
        self.assertIn("combat", self.offers("import std.c¦"))
        self.assertIn("goal", self.offers("go¦"))
        in_test = 'action A {}\nagent B { run A }\ntest "t" {\n  let b = spawn B\n  %s\n}\n'
        self.assertIn("distance", self.offers(in_test % "b.¦"))
        self.assertIn("odds", self.offers(in_test % "expect ¦"))
        self.assertNotIn("odds", self.offers_in_action("if ¦"))

    def test_hover_shows_the_declaration_and_its_doc(self) -> None:
        text = self.open('import enemies.common\naction A { print("😀"); do Att¦ack(.light) }')
        hover = self.at_cursor("hover")
        self.assertRegex(
            hover["contents"]["value"], r"^```ruse\nextern action Attack\(.*\n```\n\nSwings at the \*foe\*"
        )
        self.assertEqual(text_in(text, hover["range"]), "Attack")
        self.open("action A { if ch¦ance(5%) {} }")
        self.assertIn("chance(", self.at_cursor("hover")["contents"]["value"])
        self.open("action A { wa¦it 1s }")
        self.assertIsNone(self.at_cursor("hover"))

    def test_signature_help_follows_the_argument(self) -> None:
        for line, expected in [
            ("do Attack(¦", "move: Move"),
            ("do Attack(.light, [min(1, 2), ¦", "seen: list<int, 2> = [1, 2]"),
            ("do Attack(.light, [1], ¦)", "side: Side = .left"),
            ("do Attack(side: ¦", "side: Side = .left"),
            ("hits.add(Hit(vec3(1, 2, 3), ¦", "side: Side"),
        ]:
            with self.subTest(line):
                self.open(f"import enemies.common\naction A {{\n  {line}\n}}\n")
                answer = self.at_cursor("signatureHelp")
                [signature] = answer["signatures"]
                start, end = signature["parameters"][answer["activeParameter"]]["label"]
                self.assertEqual(signature["label"][start:end], expected)
        self.open("action A { let x = clamp(1, ¦ }")
        self.assertEqual(len(self.at_cursor("signatureHelp")["signatures"][0]["parameters"]), 3)
        self.open("action A { let x = min(1, 2)¦ }")
        self.assertIsNone(self.at_cursor("signatureHelp"))

    def test_inlay_hints_show_the_shares_of_constant_bands(self) -> None:
        lines = [
            "import enemies.common",
            "action A { choose {",
            "  if distance > 6 { weight 1: Attack(.light)«33.3%»; weight 2: Attack(.heavy)«66.7%» }",
            "  else if distance > 3 { weight 30: Attack(.light)«75%»; weight 10: Attack(.heavy)«25%» }",
            "  else { weight distance: Attack(.light); weight 2: Attack(.heavy) }",
            "} }",
        ]
        marked = "\n".join(lines)
        text = self.open("".join(part.split("»")[-1] for part in marked.split("«")))
        hints = self.at_cursor("inlayHint", range={"start": position_of(text, 0), "end": position_of(text, len(text))})
        edits = [{"range": {"start": h["position"], "end": h["position"]}, "newText": f"«{h['label']}»"} for h in hints]
        self.assertEqual(edited(text, edits), marked)

    def test_formatting_keeps_line_endings_and_leaves_broken_text(self) -> None:
        for ending in ["\n", "\r\n"]:
            text = self.open("// é\nconst  a=1\nconst b = 2\n".replace("\n", ending))
            formatted = edited(text, self.at_cursor("formatting", options={}))
            self.assertEqual(formatted, "// é\nconst a = 1\nconst b = 2\n".replace("\n", ending))
        for text in [formatted, "const  a = ("]:
            self.open(text)
            self.assertEqual(self.at_cursor("formatting", options={}), [])


class Navigation(ServerTest):
    OTHER = "import enemies.common\r\nfn far() -> bool { return common.distance > 9 }\r\n"
    MAIN = 'import enemies.common\naction A(reach: float) { print("😀 {distance}"); wait until dist¦ance < reach }\n'

    def setUp(self) -> None:
        super().setUp()
        self.write("enemies/common.ruse", COMMON)
        self.write("other one.ruse", self.OTHER.encode("utf-16"))
        self.write("stranger.ruse", "const distance = 1\n")
        self.start()

    def refusal(self, marked: str, new_name: str) -> str:
        self.open(marked)
        return str(self.client.ask("textDocument/rename", {**self.cursor, "newName": new_name})["error"]["message"])

    def test_definition_leads_into_modules(self) -> None:
        self.open(self.MAIN)
        place = self.at_cursor("definition")
        self.assertEqual((place["uri"], text_in(COMMON, place["range"])), (self.uri("enemies/common.ruse"), "distance"))
        self.open("import enemies.com¦mon")
        self.assertEqual(self.at_cursor("definition")["uri"], self.uri("enemies/common.ruse"))

    def test_definition_opens_a_copy_of_the_standard_library(self) -> None:
        self.open("import std.com¦bat")
        copy = Path(unquote(urlparse(self.at_cursor("definition")["uri"]).path))
        self.assertTrue(copy.is_relative_to(self.folder / ".cache"))
        text = copy.read_text(encoding="utf-8").replace("\naction ", "\naction ¦", 1)
        self.open(text, copy.as_uri())
        self.assertEqual(self.diagnostics(copy.as_uri()), [])
        self.assertIn(
            "standard library", self.client.ask("textDocument/prepareRename", self.cursor)["error"]["message"]
        )

    def test_references_include_closed_files(self) -> None:
        self.open(self.MAIN)
        for with_declaration, count in [(False, 0), (True, 1)]:
            places = self.at_cursor("references", context={"includeDeclaration": with_declaration})
            names = ["enemies/common.ruse"] * count + ["main.ruse", "main.ruse", "other one.ruse"]
            self.assertEqual([place["uri"] for place in places], [self.uri(name) for name in names])
        self.assertEqual(len(self.at_cursor("documentHighlight")), 2)

    def test_rename_changes_every_file_that_means_the_name(self) -> None:
        texts = {"main.ruse": self.open(self.MAIN), "other one.ruse": self.OTHER, "enemies/common.ruse": COMMON}
        self.assertEqual(text_in(texts["main.ruse"], self.at_cursor("prepareRename")), "distance")
        changes = self.at_cursor("rename", newName="距離")["changes"]
        self.assertEqual(set(changes), {self.uri(name) for name in texts})
        for name, text in texts.items():
            self.assertEqual(edited(text, changes[self.uri(name)]), text.replace("distance", "距離"))

    def test_rename_finds_every_kind_of_mention(self) -> None:
        for marked in [
            "action A(o¦ld: int) { wait 1s * old }\naction B { do A(old: 1) }",
            "enum E { o¦ld, b }\nfn f(e: E) -> E { match e { .old: return E.old; .b: return .old } }",
            "struct S { o¦ld: int }\nfn f() -> int { return S(old: 1).old }",
            "struct O¦ld { a: int }\nblackboard { k: list<Old?, 2> }\nfn f() -> Old { return Old(a: 1) }",
            "event E(o¦ld: int)\naction A { raise E(old: 1) }",
            "event O¦ld\ngoal G { activate { wait on Old }; on Old {}; interrupt Old { send self Old } }",
            "blackboard { o¦ld = 1 }\naction A { old += 1 }\nagent B { old = 2; run A }\n"
            'test "t" { let b = spawn B; b.old = 3 }',
            "action F(ref k: int) { k = 1 }\nblackboard { o¦ld = 1 }\naction A { do F(old) }",
            "machine M { state A { when done -> choose { weight 1: Old } }; state O¦ld {} }\nagent B { run M }\n"
            'test "t" { let b = spawn B; expect b is M.Old }',
            "action O¦ld cooldown 1s {}\naction A { if ready(Old) and since(Old) > 1s { push Old }\n"
            "choose { weight 1: Old; weight 2: Old; limit 1: Old } }\nagent B { run A or Old }\n"
            'test "t" { let b = spawn B; assign b Old; expect odds(b, Old) == 0 }',
            "subtree O¦ld {}\nsubtree T { subtree Old }\ncontroller C { subtree Old }",
            "fn o¦ld(n: int) -> float { return n }\nfn f(g: fn(int) -> float) {}\n"
            "action A { f(old); let x = [1].pick(old) }",
        ]:
            with self.subTest(marked):
                text = self.open(marked)
                self.assertEqual(self.diagnostics(), [])
                edits = self.at_cursor("rename", newName="New")["changes"][self.uri()]
                expected = text.replace("cooldown", "@").replace("old", "New").replace("Old", "New")
                self.assertEqual(edited(text, edits), expected.replace("@", "cooldown"))

    def test_rename_refuses_what_would_break_a_program(self) -> None:
        self.assertIn("not a name", self.refusal(self.MAIN, "two words"))
        self.assertIn("reserved", self.refusal(self.MAIN, "while"))
        self.assertIn("`reach`", self.refusal(self.MAIN, "reach"))
        self.assertIn("`facing`", self.refusal(self.MAIN, "facing"))
        self.assertIn("fix it first", self.refusal(self.MAIN + "action B { if > distance }\n", "gap"))
        self.assertIn("no name", self.refusal("action A { wa¦it 1s }", "pause"))
        self.assertIn("its file", self.refusal("import enemies.com¦mon", "usual"))

    def test_symbols(self) -> None:
        def outline(symbols: list[Json]) -> Json:
            return {symbol["name"]: outline(symbol["children"]) for symbol in symbols}

        self.open('import enemies.common\nmachine M(n: int) { state A { layer { state B {} } } }\ntest "it works" {}')
        self.assertEqual(outline(self.at_cursor("documentSymbol")), {"M": {"A": {"B": {}}}, "it works": {}})
        found = self.client.result("workspace/symbol", {"query": "DSTN"})
        self.assertEqual(
            {(symbol["name"], symbol["location"]["uri"]) for symbol in found},
            {("distance", self.uri("enemies/common.ruse")), ("distance", self.uri("stranger.ruse"))},
        )

    def test_a_plain_editor_gets_plain_answers(self) -> None:
        self.start({})
        self.open("fn twi¦ce(n: int) -> int { return twice(n) }")
        self.assertEqual(self.at_cursor("hover")["contents"], {"kind": "plaintext", "value": "fn twice(n: int) -> int"})
        self.assertEqual([symbol["location"]["uri"] for symbol in self.at_cursor("documentSymbol")], [self.uri()])
        self.open("fn twice(n: int) -> int { return twice(¦n) }")
        self.assertEqual(self.at_cursor("signatureHelp")["signatures"][0]["parameters"], [{"label": "n: int"}])
