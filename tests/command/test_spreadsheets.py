"""`import "soldiers.csv"`: tables as spreadsheets save them, their mistakes, and the tools that follow them."""
import codecs
import re

from lsp_client import ServerTest, edited
from support import CommandTest

SCRIPT = """\
import "soldiers.csv"
enum Temper { calm, wild }
sense armed = false
blackboard { speed = 1.0; guard_chance = 0.0; health = 1; rest = 0s; temper: Temper }
action Report { print("{speed} {guard_chance} {health} {rest} {temper} {armed}") }
agent Soldier { run Report }
agent Militia: Soldier {}
agent Captain: Soldier {}
test "rows" { spawn Soldier; spawn Militia; spawn Captain; advance }
"""
TABLE = """\
agent,speed,guard_chance,health,rest,temper,armed
Soldier,3,30%,100,900ms,calm,true
Militia,2.5,,,1.4s,,false
Captain,,0.5,1200,,wild,
"""
VALUES = "3.0 0.3 100 0.9s calm true\n2.5 0.3 100 1.4s calm false\n3.0 0.5 1200 0.9s wild true\n"
SEMICOLONS = TABLE.replace(",", ";").replace(".", ",")
HEADER, *ROWS = TABLE.splitlines(keepends=True)

FORMS: dict[str, str | bytes] = {
    "plain": TABLE,
    "semicolons and decimal commas": SEMICOLONS,
    "semicolons and decimal points": TABLE.replace(",", ";"),
    "tabs": TABLE.replace(",", "\t"),
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "quoted decimal commas": re.sub(r"(\d)\.(\w+)", r'"\1,\2"', TABLE),
    "a declared separator": "sep=|\n" + TABLE.replace(",", "|"),
    "all in quotes": re.sub(r"[^,\n]+", r'"\g<0>"', TABLE),
    "spaces round quotes": re.sub(r"[^,\n]+", r' "\g<0>" ', TABLE),
    "a mark and CRLF": codecs.BOM_UTF8 + TABLE.replace("\n", "\r\n").encode(),
    "CR": TABLE.replace("\n", "\r"),
    "Unicode text": TABLE.replace(",", "\t").encode("utf-16"),
    "no final newline": TABLE.rstrip(),
    "titles": "The keep; its soldiers,,\nSoldier\nSpeed,in metres a second\n\n" + TABLE,
    "a title with commas over semicolons": "Soldiers, by rank, and speed\n" + SEMICOLONS,
    "empty rows": TABLE.replace("\n", "\n\n,,,,,,\n"),
    "empty columns": re.sub(r"(?m)^(.+)$", r",\1,,", TABLE.replace(",", ",,")),
    "short rows": TABLE.replace(",\n", "\n"),
    "spaces": TABLE.replace(",", " \u00a0, "),
    "TRUE": TABLE.replace("true", "TRUE").replace("false", "False"),
    "headers in words": "Kind of soldier,Speed,Guard Chance,HEALTH,Rest,Temper,Armed\n" + "".join(ROWS),
    "no first header": TABLE.removeprefix("agent"),
    "rows in another order": HEADER + "".join(reversed(ROWS)),
    "notes": "#,"
    + HEADER.replace("\n", ",# Why\n")
    + "".join(f"{n},{row}".replace("\n", ',"a ""tough"" one,\nSoldier"\n') for n, row in enumerate(ROWS))
    + ",# Archer,9\n",
    "formatted numbers": TABLE.replace("100", "100.00").replace("1200", "1 200").replace("30%", "30.0 %"),
    "thousands and decimals": TABLE.replace("1200", '"1,200.00"').replace("1.4s", "1.4 s"),
    "exponents": TABLE.replace("0.5", "5.00E-01"),
}

MISTAKES = {
    'agent,health\nSoldier,"1,500"': "row 2, column B (`health`): `1,500` could mean two numbers",
    "agent;speed\nSoldier;1.500": "write `1.5` or `1500`",
    "agent;speed\nSoldier;1,500\nMilitia;2.5": "row 2, column B (`speed`): `1,500` could mean two numbers",
    "agent,speed\nSoldier,2,5": "row 2, column C: this cell's column has no header",
    "Title\n\nagent,speed,rest\nSoldier,3,2": "row 4, column C (`rest`): `2` is not a value of type `time`",
    'agent,#,speed\nSoldier,"a\nb",3\nMilitia,,fast': "row 3, column C (`speed`): `fast` is not a value",
    "agent,health\nSoldier,2.5": "write a whole number",
    "agent,health\nSoldier,3000000000": "write a whole number",
    "agent,health\nSoldier,1.23457E+08": "row 2, column B (`health`)",
    "agent,speed\nSoldier,nan": "row 2, column B (`speed`)",
    "agent,speed\nSoldier,=B3*2": "this is a formula",
    "agent,speed\nSoldier,#DIV/0!": "a formula that failed",
    "agent,temper\nSoldier,mild": "which has calm, wild",
    "agent,speed,Gaurd Chance\nSoldier,1,1": "`guard_chance`",
    "agent,sped\nSoldier,1": "row 1, column B: there is no `sped`",
    "agent,speed,Speed\nSoldier,1,2": "row 1, column C: `speed` already has a column",
    "agent,speed\nSolder,1": "row 2, column A: there is no agent `Solder`",
    "agent,speed\n,1": "row 2, column B: this row has a value, but names no agent",
    "agent,speed\nSoldier,1\nSoldier,2": "row 3, column B: `Soldier` already has a starting value for `speed`",
    "Captain,4\nagent,speed\nSoldier,1": "row 1, column A: `Captain` is above the header",
    'agent,speed\nSoldier,"1\nMilitia,2': "row 2, column B: this cell starts with a quote",
    "Soldier,1\nMilitia,2": "row 1, column A: this spreadsheet has no header",
    "": "this spreadsheet has no header",
}


class Spreadsheets(CommandTest):
    def values(self, table: str | bytes, script: str = SCRIPT) -> str:
        self.write("a.ruse", script)
        self.write("soldiers.csv", table)
        return self.ruse("test", "--quiet", "a.ruse").stdout

    def mistake(self, table: str | bytes, script: str = SCRIPT) -> str:
        self.write("a.ruse", script)
        self.write("soldiers.csv", table)
        message = self.ruse("check", "a.ruse", status=1).stderr
        self.assertEqual(message.count(" error: "), 1, message)
        return message

    def test_every_form_gives_the_same_values(self) -> None:
        for name, table in FORMS.items():
            with self.subTest(name):
                self.assertEqual(self.values(table), VALUES)

    def test_three_decimals_are_a_fraction_where_the_table_says_so(self) -> None:
        for table in ["agent,speed\nSoldier,1.125", "agent;speed\nSoldier;1,125", "a;speed;rest\nSoldier;1.125;0.5s"]:
            self.assertRegex(self.values(table), r"^1\.125 ")

    def test_each_mistake_gets_one_message_that_names_its_cell(self) -> None:
        for table, expected in MISTAKES.items():
            with self.subTest(table):
                message = self.mistake(table)
                self.assertRegex(message, r"^soldiers\.csv:\d+:\d+: error: row \d+, column [A-Z]")
                self.assertIn(expected, message)

    def test_a_file_that_is_missing_or_is_not_text(self) -> None:
        self.assertIn("there is no spreadsheet lost.csv", self.mistake("", SCRIPT.replace("soldiers", "lost")))
        self.assertIn("legacy code page", self.mistake(f"Armée\n{TABLE}".encode("cp1252")))
        self.assertIn("binary file", self.mistake(b"PK\x03\x04\x14\x00\x00\x00"))

    def test_a_value_in_both_the_block_and_a_cell(self) -> None:
        message = self.mistake(TABLE, SCRIPT.replace("Militia: Soldier {}", "Militia: Soldier { speed = 2 }"))
        self.assertIn("`speed` already has a starting value in a spreadsheet, in row 3, column B", message)

    def test_a_variants_own_value_takes_the_place_of_its_bases(self) -> None:
        script = SCRIPT.replace("{ run Report }", "{ health = 7; run Report }")
        script = script.replace("Captain: Soldier {}", "Captain: Militia { speed = 9 }")
        rows = self.values("agent,speed,health\nSoldier,2,\nMilitia,,8", script).splitlines()
        self.assertEqual([row.split()[0:3:2] for row in rows], [["2.0", "7"], ["2.0", "8"], ["9.0", "8"]])

    def test_each_type_of_value(self) -> None:
        script = """import "soldiers.csv"
            enum Temper { calm, wild }
            struct Band { near: float; far: float }
            const long = 12.0
            blackboard {
              home: vec3; band: Band; moves: list<int, 4>; moods: map<Temper, float, 2>
              cry = ""; limit: int? = 3; reach = 0.0; on_guard: bool?
            }
            agent A {}
            test "t" {
              let a = spawn A
              expect a.home == vec3(1, 0, -2.5) and a.band == Band(1, 12) and a.moves == [1, 2]
              expect a.moods[.wild] == 0.5 and a.limit == none and a.reach == -12 and a.on_guard == true
              print(a.cry)
            }"""
        cells = 'vec3(1, 0, -2.5);Band(far: long, near: 1);[1, 2];[wild: 50%];"Halt; {1,5} ""m""";none;-long;TRUE'
        table = f"agent;home;band;moves;moods;cry;limit;reach;on_guard\nA;{cells}"
        self.assertEqual(self.values(table, script), 'Halt; {1,5} "m"\n')
        self.assertIn("put the whole value in quotes", self.mistake("agent,home\nA,vec3(1, 0, 2)", script))

    def test_keys_that_no_agent_can_start_with(self) -> None:
        script = 'import "soldiers.csv"\nworld sense level = 1\nsense foe: entity?\nconst far = 2\nagent A {}\n'
        self.assertIn("one value for the whole world", self.mistake("agent,level\nA,2", script))
        self.assertIn("cannot give an entity", self.mistake("agent,foe\nA,spawn", script))
        self.assertIn("only a key can have a starting value", self.mistake("agent,far\nA,3", script))

    def test_names_and_the_path_are_as_the_importing_file_sees_them(self) -> None:
        self.write("imp.ruse", "blackboard { rage = 0; private secret = 0 }\nagent Imp {}\n")
        self.write("orc.ruse", "blackboard { rage = 0 }\n")
        self.write("army/roster.ruse", 'import imp\nimport orc\nimport "../tables/my numbers.csv"\n')
        self.write("a.ruse", 'import army.roster\nimport imp\ntest "t" { let i = spawn Imp; expect i.imp.rage == 4 }\n')
        self.write("tables/my numbers.csv", "agent,imp.Rage\nimp.Imp,4\n")
        self.ruse("test", "a.ruse")
        for header, expected in {"rage": "orc.rage", "secret": "private"}.items():
            self.write("tables/my numbers.csv", f"agent,{header}\nImp,4\n")
            self.assertRegex(self.ruse("check", "a.ruse", status=1).stderr, f"(?s)row 1, column B: .*{expected}")
        self.write("army/roster.ruse", 'import "../tables/my numbers.csv"\nagent Runt {}\n')
        self.write("tables/my numbers.csv", "agent,Rage\nRunt,4\n")
        self.assertIn("add `import imp` to the file that imports", self.ruse("check", "a.ruse", status=1).stderr)

    def test_a_recording_and_a_depfile_hold_the_table(self) -> None:
        self.write(
            "ai/a.ruse",
            """import "tables/keen.csv"
            blackboard { keen = 1.0 }
            action Cut { wait 1s }
            action Rest { wait 1s }
            goal Battle { activate { choose { weight keen: Cut; weight 1: Rest } } }
            agent A { run Battle }""",
        )
        table = self.write("ai/tables/keen.csv", "agent;keen\r\nA;3,0\r\n".encode("utf-16"))
        self.ruse("build", "ai/a.ruse", "-o", "a.rbc", "--depfile", "a.d")
        self.assertIn("ai/tables/keen.csv", (self.folder / "a.d").read_text())
        self.ruse("run", "ai/a.ruse", "--for", "2s", "--record", "a.rec")
        table.unlink()
        self.assertIn("no difference", self.ruse("replay", "a.rec").stdout)
        self.assertIn("75%", self.ruse("why", "a.rec", "Cut", "--at", "0s").stdout)


class InAnEditor(ServerTest):
    def test_an_error_shows_on_the_import_until_the_file_is_mended(self) -> None:
        self.write("soldiers.csv", TABLE.replace("2.5", "fast"))
        self.start({"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}})
        self.assertIn("**/*.{csv,tsv}", str(self.client.request_from_server("client/registerCapability")))
        self.open("// The roster.\n" + SCRIPT)
        [error] = self.diagnostics()
        self.assertEqual(error["range"]["start"], {"line": 1, "character": 7})
        self.assertIn("soldiers.csv:3: row 3, column B", error["message"])
        cell = error["relatedInformation"][0]["location"]
        self.assertEqual((cell["uri"], cell["range"]["start"]), (self.uri("soldiers.csv"), {"line": 2, "character": 8}))
        for table, lines in {b"Arm\xe9e": [1], TABLE.encode(): []}.items():
            self.write("draft", table).rename(self.folder / "soldiers.csv")
            self.client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": cell["uri"], "type": 2}]})
            self.assertEqual([found["range"]["start"]["line"] for found in self.diagnostics()], lines)

    def test_a_rename_changes_the_cells_of_a_table_that_another_file_imports(self) -> None:
        table = self.write("numbers.csv", "Agent,Guard Chance\nSoldier,30%\n").read_text()
        self.write("roster.ruse", 'import main\nimport "numbers.csv"\n')
        self.start()
        for source, expected in {
            "sense guard_¦chance = 0.0\nagent Soldier {}\n": "Agent,other\nSoldier,30%\n",
            "sense guard_chance = 0.0\nagent Sol¦dier {}\n": "Agent,Guard Chance\nother,30%\n",
        }.items():
            self.open(source)
            changes = self.at_cursor("rename", newName="other")["changes"]
            self.assertEqual(edited(table, changes[self.uri("numbers.csv")]), expected)
