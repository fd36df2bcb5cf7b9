"""The commands in a project, with names that repeat across its modules."""
import json
import subprocess

from support import PATIENCE, RUSE, CommandTest

BEAST = """\
import pace
blackboard {{ rage = {rage} }}
event {name}Cry
action Rest {{ print("{name} {{rage}}"); raise {name}Cry; wait pace }}
action Flee {{ print("{name} flees"); wait pace }}
goal Battle {{ activate {{ choose {{ weight rage: Rest; weight 1 - min(rage, 1): Flee }} }}; on {name}Cry {{ }} }}
agent {name} {{ run Battle or Flee }}
"""


class Project(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("game/ruse.json", '{"main": "game.ruse", "import_folders": ["../common"]}')
        self.write("common/pace.ruse", "const pace = 1s\n")
        self.write("game/enemies/imp.ruse", BEAST.format(name="Imp", rage=1))
        self.write("game/enemies/wolf.ruse", BEAST.format(name="Wolf", rage=2))
        self.write("game/enemies/all.ruse", "import enemies.imp\nimport enemies.wolf\n")
        self.write("game/game.ruse", "import enemies.all\naction Idle { wait 1s }\nagent Hero { run Idle }\n")
        self.write("game/tests/imp.ruse", 'import enemies.imp\ntest "rests" { let a = spawn Imp; advance }\n')
        self.top = self.folder
        self.folder = self.top / "game" / "enemies"

    def test_no_file_means_the_project(self) -> None:
        self.assertIn("Hero", self.ruse("run", "--for", "1s").stdout)
        self.assertIn("1 passed", self.ruse("test").stdout)
        self.assertIn("game.ruse:2", self.ruse("disasm").stdout)
        self.assertIn("Rest", self.ruse("graph", "Imp").stdout)
        self.assertIn("100%", self.ruse("odds", "wolf.Battle").stdout)
        self.write("../bad.ruse", "goal")
        self.assertEqual(json.loads(self.ruse("check", "--json", status=1).stdout)["errors"], 1)

    def test_its_folder_stands_for_its_main_file(self) -> None:
        self.folder = self.top
        self.assertIn("Hero", self.ruse("run", "game", "--for", "1s").stdout)
        self.assertIn("no ruse.json", self.ruse("run", status=2).stderr)

    def test_mistakes_in_the_project(self) -> None:
        self.write("../ruse.json", "{}")
        self.assertIn("has no `main`", self.ruse("run", status=2).stderr)
        self.assertIn("NAME is required", self.ruse("graph", "imp.ruse", status=2).stderr)
        self.write("../ruse.json", '{"main": }')
        self.assertRegex(self.ruse("run", status=1).stderr, r"ruse\.json:1:10: error")
        report = json.loads(self.ruse("check", "--json", status=1).stdout)
        self.assertEqual([row["file"] for row in report["diagnostics"]], ["../ruse.json"])

    def test_a_short_key_is_the_one_that_each_agent_carries(self) -> None:
        both = ("run", "--agent", "enemies.imp.Imp", "--agent", "wolf.Wolf", "--for", "1s")
        self.assertRegex(self.ruse(*both, "--set", "rage=5").stdout, r'(?s)"Imp 5".*"Wolf 5"')
        for name in ("wolf.rage", "enemies.wolf.rage"):
            self.assertRegex(self.ruse(*both, "--set", f"{name}=5").stdout, r'(?s)"Imp 1".*"Wolf 5"')
        (result,) = self.run_results("--agent", "Imp", "--for", "1s")
        self.assertEqual(result["moves"], {"Imp": {"imp.Rest": 1}})

    def test_a_name_that_fits_two_is_refused(self) -> None:
        for command in ("graph", "odds"):
            self.assertIn(
                "`enemies.imp.Battle` or `enemies.wolf.Battle`", self.ruse(command, "Battle", status=1).stderr
            )
        self.write("../game.ruse", "import enemies.imp\nimport enemies.wolf\nagent A { run imp.Rest; run wolf.Rest }")
        message = self.ruse("run", "--set", "rage=1", status=1).stderr
        self.assertIn("`enemies.imp.rage` or `enemies.wolf.rage`", message)

    def test_odds_take_the_keys_of_their_behaviour(self) -> None:
        report = json.loads(self.ruse("odds", "enemies.imp.Battle", "--set", "rage=0", "--json").stdout)
        self.assertEqual([option["probability"] for option in report["options"]], [0, 1])

    def test_a_scene(self) -> None:
        agents = [
            {"type": "enemies.imp.Imp", "at": [1, 1], "set": {"rage": 7}},
            {"type": "Wolf", "at": [3, 3], "set": {"enemies.wolf.rage": 8}},
            {"type": "Wolf", "at": [5, 5], "run": "wolf.Flee"},
        ]
        self.write("../scenes/s.json", json.dumps({"seconds": 1, "agents": agents}))
        timeline = self.ruse("run", "--arena", "../scenes/s.json").stdout
        self.assertRegex(timeline, r'(?s)s  Imp  .*"Imp 7".*"Wolf 8".*"Wolf flees"')

    def test_the_arena_writes_the_librarys_keys_whatever_their_namesakes(self) -> None:
        self.write("../stats.ruse", "blackboard { distance = 77.0; target = 5 }\n")
        tell = 'action Tell { wait 100ms; print("{world.distance} {stats.distance} {stats.target} {world.target}") }'
        self.write("../game.ruse", f"import std.world\nimport stats\n{tell}\nagent Hero {{ run Tell }}\n")
        for key, status, sign in (("world.target", 0, 'says "3.0 77.0 5 '), ("target", 1, "`std.world.target`")):
            agents = [{"type": "Hero", "at": [1, 1], "set": {key: "post"}}, {"name": "post", "at": [4, 1]}]
            self.write("../s.json", json.dumps({"seconds": 1, "agents": agents}))
            result = self.ruse("run", "--arena", "../s.json", status=status)
            self.assertIn(sign, result.stdout + result.stderr)

    def test_what_is_stored_names_no_folder_of_the_machine(self) -> None:
        main = self.top / "game" / "game.ruse"
        self.ruse("run", main, "--agent", "Imp", "--for", "2s", "--record", self.top / "a.rec")
        self.ruse("build", main, "-o", self.top / "game" / "a.rbc")
        self.folder = self.top / "common"
        self.assertIn("weight rage: Rest", self.ruse("disasm", "../game/a.rbc").stdout)
        (self.top / "game").rename(self.top / "moved")
        self.ruse("view", "../a.rec", "-o", "../a.html")
        for stored in ("a.rec", "a.html", "moved/a.rbc"):
            self.assertNotIn(self.top.name.encode(), (self.top / stored).read_bytes(), stored)
        self.assertIn("chose Rest", self.ruse("replay", "../a.rec", "--timeline").stdout)
        for word in ("enemies.imp.ImpCry", "ImpCry"):
            self.assertIn("imp.ruse:6", self.ruse("why", "../a.rec", word, "--agent", "enemies.imp.Imp").stdout)

    def test_watching_follows_the_project_file(self) -> None:
        hero = "agent Hero { run Tell }\n"
        self.write("../../other/pace.ruse", "const pace = 50ms\n")
        self.write("../game.ruse", 'import pace\naction Tell { every 50ms { print("pace {pace}") } }\n' + hero)
        self.write("../next.ruse", 'action Tell { every 50ms { print("the next") } }\n' + hero)
        log = self.top / "log"
        with log.open("w") as output:
            process = subprocess.Popen([RUSE, "run", "--watch"], cwd=self.folder, stdout=output, stderr=output)
        self.addCleanup(process.wait, PATIENCE)
        self.addCleanup(process.kill)
        self.wait_for("pace 1s", log.read_text)
        for project, sign in {
            '{"main": "game.ruse", "import_folders": ["../other"]}': "pace 0.05s",
            "{}": "not reloaded",
            '{"main": "next.ruse"}': "the next",
        }.items():
            self.write("../ruse.json", project)
            self.wait_for(sign, log.read_text)


class Disassembly(CommandTest):
    def test_sources_are_found_below_unless_there_are_namesakes(self) -> None:
        self.write("ai/boss.ruse", "action Idle { wait 1s }\nagent A { run Idle }\n")
        self.ruse("build", "ai/boss.ruse", "-o", "boss.rbc")
        self.assertIn("agent A {", self.ruse("disasm", "boss.rbc").stdout)
        self.write("old/boss.ruse", "// another\n")
        self.assertNotRegex(self.ruse("disasm", "boss.rbc").stdout, "agent A {|another")
        self.assertIn("agent A {", self.ruse("disasm", "boss.rbc", "-I", "ai").stdout)
