"""The language server with variants, `replace`, option tables and spawns."""
from typing import Any

from lsp_client import Json, ServerTest, edited, text_in

BASE = """\
enum Mood { calm, wild }
blackboard { speed = 3.0; mood = Mood.calm }
shared { alarm = false }
sense distance = 1.0
world sense hard = false
event Shout
action Cuts { wait 1s }
action Pokes { wait 1s }
fn keenness() -> float { return 1 }
fn laziness() -> float { return 0.5 }
options Basics(keen: float) { weight 40 * keen: Cuts }
options Archery(keen: float) { weight keen: Pokes }
goal Battle(reach: float = 2) cooldown 3s {
  var blows = 0
  let pause = 1s
  enter { blows += 1 }
  activate { choose { options Basics(keenness() * reach) } }
  interrupt Shout if blows > 0 held { wait pause; wait pause; wait pause; wait pause }
  exit { print("base") }
}
machine Guard {
  state Patrol {
    var laps = 0
    layer { state Walk { after 1s -> Look { laps += 1 } }; state Look {} }
    on Shout -> Search
  }
  state Search { after 1s -> Patrol }
  state Rest {}
}
agent Soldier { speed = 2; mood = .wild; run Battle }
"""

VARIANTS = """\
import base
goal Command: Battle { var blows = 5; enter { print("{blows} {reach}") }; on Shout {}; exit { print("own") } }
machine Sentry: Guard {
  state Patrol: base {
    layer { state Look: base { when laps > 3 -> Walk } }
    when hard -> Snipe
  }
  state Search { after 5s -> Patrol }
  state Snipe { when self is Sentry.Rest -> Search }
}
agent Spearman: Soldier { speed = 2.5; replace Cuts with Pokes }
"""

MORE = """\
import variants
machine Sniper: Sentry { state Search: base { when true -> Snipe } }
"""

HEIRS = "import more\nmachine Hunter: Sniper {}\n"
FILES = {"base.ruse": BASE, "variants.ruse": VARIANTS, "more.ruse": MORE, "heirs.ruse": HEIRS}


class RosterTest(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        for name, text in FILES.items():
            self.write(name, text)
        self.capabilities = self.start()["capabilities"]

    def point(self, name: str, marked: str) -> None:
        """Puts the cursor in the first place of that file that reads so."""
        self.assertIn(marked.replace("¦", ""), FILES[name])
        self.open(FILES[name].replace(marked.replace("¦", ""), marked, 1), name)

    def place(self, uri: str, span: Json) -> str:
        name = uri.rsplit("/", 1)[1]
        return f"{name}:{span['start']['line'] + 1} {text_in(FILES[name], span)}"

    def places(self, method: str, **more: Any) -> list[str]:
        found = self.at_cursor(method, **more)
        return [self.place(each["uri"], each["range"]) for each in (found if isinstance(found, list) else [found])]


class Navigation(RosterTest):
    def test_a_definition_leads_to_the_base(self) -> None:
        for marked, wanted in [
            (": ¦Battle", "base.ruse:13 Battle"),
            (": ¦Soldier", "base.ruse:30 Soldier"),
            ("Patrol: ¦base", "base.ruse:22 Patrol"),
            ("Look: ba¦se", "base.ruse:24 Look"),
            ("var ¦blows", "base.ruse:14 blows"),
            ("{¦reach}", "base.ruse:13 reach"),
            ("when ¦laps", "base.ruse:23 laps"),
            ("Sentry.¦Rest", "base.ruse:28 Rest"),
            ("-> ¦Search", "variants.ruse:8 Search"),
            ("replace ¦Cuts", "base.ruse:7 Cuts"),
            ("with ¦Pokes", "base.ruse:8 Pokes"),
            ("when ¦hard", "base.ruse:5 hard"),
        ]:
            self.point("variants.ruse", marked)
            self.assertEqual(self.places("definition"), [wanted], marked)
        self.assertEqual(self.diagnostics("variants.ruse"), [])

    def test_the_implementations_are_all_the_variants(self) -> None:
        self.point("base.ruse", "machine ¦Guard")
        wanted = ["heirs.ruse:2 Hunter", "more.ruse:2 Sniper", "variants.ruse:3 Sentry"]
        self.assertEqual(self.places("implementation"), wanted)
        self.point("base.ruse", "-> ¦Search")
        self.assertEqual(self.places("implementation"), ["more.ruse:2 Search", "variants.ruse:8 Search"])
        self.point("base.ruse", "action ¦Cuts")
        self.assertEqual(self.places("implementation"), [])

    def test_the_hierarchy_goes_one_step_each_way(self) -> None:
        self.point("more.ruse", ": ¦Sentry")
        [item] = self.at_cursor("prepareTypeHierarchy")
        for method, wanted in ("supertypes", "base.ruse:21 Guard"), ("subtypes", "more.ruse:2 Sniper"):
            found = self.client.result(f"typeHierarchy/{method}", {"item": item})
            self.assertEqual([self.place(each["uri"], each["selectionRange"]) for each in found], [wanted])
        self.point("base.ruse", "event ¦Shout")
        self.assertIsNone(self.at_cursor("prepareTypeHierarchy"))

    def test_symbols_are_those_that_the_file_declares(self) -> None:
        self.point("variants.ruse", "¦import")
        symbols = {symbol["detail"]: symbol["children"] for symbol in self.at_cursor("documentSymbol")}
        self.assertEqual(list(symbols), ["goal Command: Battle", "machine Sentry: Guard", "agent Spearman: Soldier"])
        states = [state["detail"] for state in symbols["machine Sentry: Guard"]]
        self.assertEqual(states, ["state Patrol: base", "state Search", "state Snipe"])

    def test_semantic_tokens_say_what_each_name_is(self) -> None:
        legend = self.capabilities["semanticTokensProvider"]["legend"]
        body = "choose { options Basics(n) }; spawn Soldier(speed: 1); if hard { send team Shout }"
        lines = self.open(f"import base\n/* 😀 */ action 戦(n: float) {{\n{body} }}\n").split("\n")
        data, line, column, found = self.at_cursor("semanticTokens/full")["data"], 0, 0, []
        for down, right, length, kind, flags in zip(*[iter(data)] * 5):
            line, column = line + down, right if down else column + right
            text = lines[line].encode("utf-16-le")[2 * column : 2 * (column + length)].decode("utf-16-le")
            modifiers = [name for bit, name in enumerate(legend["tokenModifiers"]) if flags >> bit & 1]
            found.append(" ".join([text, legend["tokenTypes"][kind], *modifiers]))
        declared = ["base namespace declaration", "戦 function declaration", "n parameter declaration"]
        used = ["Basics function", "n parameter", "Soldier class", "speed property", "hard property readonly"]
        self.assertEqual(found, [*declared, *used, "Shout event"])


class Renaming(RosterTest):
    def test_a_name_changes_in_every_base_and_variant(self) -> None:
        for name, marked in [
            ("base.ruse", "state ¦Search"),
            ("more.ruse", "state ¦Search"),
            ("variants.ruse", "state ¦Look"),
            ("variants.ruse", "-> ¦Patrol"),
            ("base.ruse", "state ¦Rest"),
            ("base.ruse", "var ¦blows"),
            ("base.ruse", "var ¦laps"),
            ("base.ruse", "(¦reach"),
            ("base.ruse", "options ¦Basics"),
            ("base.ruse", "action ¦Cuts"),
            ("base.ruse", "goal ¦Battle"),
            ("base.ruse", "sense ¦hard"),
        ]:
            self.point(name, marked)
            old = marked.split("¦")[1]
            changes = self.at_cursor("rename", newName="other")["changes"]
            for each, text in FILES.items():
                self.assertEqual(edited(text, changes.get(self.uri(each), [])), text.replace(old, "other"), marked)
            count = sum(text.count(old) for text in FILES.values())
            self.assertEqual(len(self.places("references", context={"includeDeclaration": True})), count, marked)

    def test_a_state_cannot_come_to_take_the_place_of_another(self) -> None:
        self.write("quiet.ruse", "import base\nmachine Quiet: Guard { state Doze {} }\n")
        self.point("base.ruse", "state ¦Rest")
        refusal = self.client.ask("textDocument/rename", {**self.cursor, "newName": "Doze"})["error"]["message"]
        self.assertEqual(refusal, "`Doze` is taken: the state at quiet.ruse:2 would take the place of its base's")


class Hovering(RosterTest):
    def written_out(self, name: str, marked: str) -> list[str]:
        self.point(name, marked)
        lines: list[str] = self.at_cursor("hover")["contents"]["value"].split("\n")
        return lines[1:-1]

    def test_a_goal(self) -> None:
        wanted = """\
goal Command: Battle {
  // takes reach: float = 2, from Battle
  // cooldown 3s, from Battle
  var blows = 5
  let pause = 1s  // from Battle
  enter { blows += 1 }  // from Battle
  enter { print("{blows} {reach}") }
  activate { choose { options Basics(keenness() * reach) } }  // from Battle
  on Shout {}
  interrupt Shout if blows > 0 held { ... }  // from Battle
  exit { print("own") }
  exit { print("base") }  // from Battle
}"""
        self.assertEqual(self.written_out("variants.ruse", "¦Command"), wanted.split("\n"))

    def test_a_machine(self) -> None:
        wanted = """\
machine Sniper: Sentry {
  state Patrol {
    var laps = 0  // from Guard
    layer {
      state Walk { ... }  // from Guard
      state Look {
        when laps > 3 -> Walk  // from Sentry
      }
    }
    when hard -> Snipe  // from Sentry
    on Shout -> Search  // from Guard
  }
  state Search {
    when true -> Snipe
    after 5s -> Patrol  // from Sentry
  }
  state Rest { ... }  // from Guard
  state Snipe { ... }  // from Sentry
}"""
        self.assertEqual(self.written_out("heirs.ruse", "¦Sniper"), wanted.split("\n"))

    def test_an_agent(self) -> None:
        members = [
            "speed = 2.5",
            "mood = .wild  // from Soldier",
            "run Battle  // from Soldier",
            "replace Cuts with Pokes",
        ]
        wanted = ["agent Spearman: Soldier {", *[f"  {member}" for member in members], "}"]
        self.assertEqual(self.written_out("variants.ruse", "¦Spearman"), wanted)

    def test_a_variant_is_called_with_the_parameters_of_its_base(self) -> None:
        self.open("import variants\naction A { do Command(¦) }\n")
        self.assertEqual(self.at_cursor("signatureHelp")["signatures"][0]["label"], "Command(reach: float = 2)")


class Completing(RosterTest):
    def labels(self, marked: str) -> set[str]:
        self.open(f"import base\nimport variants\n{marked}\n")
        return {item["label"] for item in self.at_cursor("completion")} - {"base", "variants"}

    def test_just_what_fits(self) -> None:
        for marked, wanted in [
            ("agent A: ¦", "Soldier Spearman"),
            ("private goal A: B¦ {}", "Battle Command"),
            ("machine A: ¦ {}", "Guard Sentry"),
            ("machine A: Sentry { state Rest {}\n  state ¦\n}", "Patrol Search Snipe"),
            ("machine A: Guard { state Re¦st {} }", "Patrol Search Rest"),
            ("machine A: Sentry { state Patrol: base { layer { state ¦ } } }", "Walk Look"),
            ("machine A: Sentry { state Patrol { layer { state ¦ } } }", ""),
            ("machine A { state ¦ }", ""),
            ("machine A: Sentry { state New { after 1s -> ¦ } }", "New Patrol Search Rest Snipe end fail choose"),
            ("action A { wait until self is Sentry.¦ }", "Patrol Search Rest Snipe"),
            ("action A { choose { options ¦ } }", "Basics Archery"),
            ("options ¦", ""),
            ("world ¦", "sense"),
            ("agent A: Soldier { replace Cuts ¦ }", "with"),
            ("agent A: Soldier { replace Basics with ¦ }", "Archery"),
            ("agent A: Soldier { speed = 1; replace base.keenness with ¦ }", "laziness"),
            ("agent A: Soldier {\n  replace Cuts with ¦\n}", "Pokes Battle Command Guard Sentry"),
            ("action A { spawn Soldier(speed: 1, ¦) }", "speed: mood: distance:"),
            ("enum E { x }\naction A { spawn base.Soldier(mood: .¦) }", "calm wild"),
            ("action A { send team ¦ }", "Shout"),
        ]:
            self.assertEqual(self.labels(marked), set(wanted.split()), marked)
        self.open("import base\nmachine A: Guard { state Rest: ¦ }\n")
        self.assertEqual([item["label"] for item in self.at_cursor("completion")], ["base"])

    def test_among_others(self) -> None:
        for marked, wanted, unwanted in [
            ("agent A: Soldier { replace ¦ }", "Cuts Battle keenness Basics", "speed Soldier"),
            ("goal A: Command { enter { print(¦) } }", "reach blows pause", "laps"),
            ("machine A: Sentry { state Patrol: base { when ¦ } }", "laps", "blows"),
            ("machine A: Sentry { state Patrol { when ¦ } }", "hard", "laps"),
            ("action A { do Command(¦) }", "reach:", "keen:"),
            ("action A -> ¦", "vec3 Mood", "end"),
            ("action A(options: int, world: int) { print(options ¦) }", "and", "Basics"),
        ]:
            self.assertEqual(self.labels(marked) & set(f"{wanted} {unwanted}".split()), set(wanted.split()), marked)
