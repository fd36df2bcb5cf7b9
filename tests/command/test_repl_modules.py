"""`ruse repl` with a program of several modules."""
from support import CommandTest, Result

MOVES = """\
const pause = 1s
blackboard { power = 1; reach = 2 }
action Rest { wait pause }
action Swing { print("old {power}"); do Rest }
action Fight { loop { do Swing } }
"""
MAIN = "import moves\nagent Knight { run Fight }\n"
START = "let k = spawn Knight; advance"


class Modules(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("moves.ruse", MOVES)
        self.write("main.ruse", MAIN)

    def session(self, *lines: str, status: int = 0) -> Result:
        return self.ruse("repl", "main.ruse", text="\n".join(lines), status=status)

    def shown(self, *lines: str) -> list[str]:
        return self.session(*lines).stdout.splitlines()


class Redeclaring(Modules):
    def test_the_module_runs_the_action_that_was_typed(self) -> None:
        for word in ["new", "newer"]:
            earlier = ['action Swing { print("new"); do Rest }'] if word == "newer" else []
            shown = self.shown(START, *earlier, f'action Swing {{ print("{word}"); do Rest }}', "advance 1s")
            self.assertEqual(shown[-2:], ["`Swing` takes the place of the one in moves.ruse", word])
            self.assertNotRegex("\n".join(shown), "dropped .*Swing")

    def test_it_may_use_what_was_declared_at_the_prompt(self) -> None:
        lines = ('action Feint { print("feint"); wait 1s }', "action Swing { do Feint }", START, ":source")
        source = ['action Feint { print("feint"); wait 1s }', "// In moves.ruse:", "action Swing { do Feint }"]
        self.assertEqual(self.shown(*lines)[-4:], ["feint", *source])

    def test_constants_and_keys_are_replaced_too(self) -> None:
        shown = self.shown("const pause = 10s; blackboard { power = 5 }", START, "advance 5s", "moves.pause")
        self.assertEqual(shown[-2:], ["old 5", "10s"])

    def test_so_is_a_declaration_of_the_standard_library(self) -> None:
        shown = self.shown("import std.combat", "fn check_target() -> bool { return false }")
        self.assertIn("takes the place of the one in std/combat.ruse", shown[-1])

    def test_reload_brings_back_the_modules_own(self) -> None:
        shown = self.shown("action Swing { wait 1s }", ":reload", START)
        self.assertEqual(shown[-2:], ["the file takes the place of what was typed for Swing", "old 1"])

    def test_one_that_does_not_fit_says_that_the_module_keeps_its_own(self) -> None:
        shown = self.shown(START, "action Swing(times: int) { wait 1s }", "advance 1s")
        self.assertRegex(shown[-2], "^moves.ruse goes on with its own `Swing`, since .*`times`")
        self.assertEqual(shown[-1], "old 1")
        self.assertNotRegex("\n".join(shown), "dropped|restarted")

    def test_an_error_has_its_place_and_changes_nothing(self) -> None:
        result = self.session("action Swing { do Nothing }", START, status=1)
        self.assertIn("<input 1>:1:19: error:", result.stderr)
        self.assertEqual(result.stdout, "old 1\n")

    def test_the_rest_of_an_edited_module_keeps_its_lines(self) -> None:
        self.assertIn("moves.ruse:5", self.session("action Rest { wait 2s }", START, ":why").stdout)

    def test_an_agent_does_not_take_the_place_of_a_behaviour(self) -> None:
        lines = ('action Guard { print("halt"); wait 1s }', "agent Guard { run Guard }", "let g = spawn Guard; advance")
        self.assertEqual(self.shown(*lines)[-1], "halt")


class Names(Modules):
    def test_full_names_and_their_tails_work_and_short_ones_are_shown(self) -> None:
        self.write("enemies/imp.ruse", "blackboard { rage = 3 }\naction Sulk { wait until rage > 5 }\n")
        lines = ("import enemies.imp", "agent Imp { run Sulk }", "let i = spawn Imp; advance")
        shown = self.shown(*lines, "i.rage + i.imp.rage + i.enemies.imp.rage", ":blackboard i", ":stack i")
        self.assertIn("9", shown)
        self.assertLessEqual({"  rage = 3", "  Sulk"}, set(shown))

    def test_what_is_private_stays_so_in_an_edited_module(self) -> None:
        secrets = "private blackboard { a = 1 }\nshared { private b = 1 }\nprivate sense c: int\nprivate const d = 1\n"
        self.write("moves.ruse", MOVES + secrets)
        result = self.session("action Swing { print(a + b + c + d); wait 1s }", START, *"abcd", status=1)
        self.assertEqual(result.stdout.splitlines()[-1], "3")
        self.assertEqual(result.stderr.count("is private"), 4)

    def test_a_private_declaration_is_not_replaced(self) -> None:
        self.write("moves.ruse", MOVES.replace("action Swing", "private action Swing"))
        self.assertEqual(self.shown('action Swing { print("new") }', START), ["old 1"])

    def test_a_typed_renamed_line_carries_a_key_over(self) -> None:
        lines = ["blackboard { rage = 0 }; action Fume { wait until rage > 9 }; agent Imp { run Fume }"]
        lines += ["let i = spawn Imp; i.rage = 7"]
        lines += ["blackboard { fury = 0 }; action Fume { wait until fury > 9 }; renamed rage to fury", "i.fury"]
        self.assertEqual(self.shown(*lines)[-1], "7")
        self.assertEqual(self.shown(*lines, "const rage = 2", "rage")[-1], "2")

    def test_a_module_that_imports_the_loaded_file_sees_the_prompt(self) -> None:
        self.write("main.ruse", MAIN + "sense nerve = 1\n")
        self.write("moves.ruse", "import main\n" + MOVES.replace("{power}", "{nerve}"))
        self.assertEqual(self.shown("sense nerve = 4", START)[-1], "old 4")

    def test_a_loaded_file_has_its_project(self) -> None:
        self.write("game/ruse.json", '{"main": "ai/knight.ruse", "import_folders": ["../common"]}')
        self.write("common/tuning.ruse", "const keen = 4\n")
        self.write("game/rules.ruse", "const bold = 2\n")
        self.write("game/ai/knight.ruse", "import tuning\nimport rules\nconst nerve = keen * bold\n")
        self.assertEqual(self.ruse("repl", "game/ai/knight.ruse", text="nerve").stdout, "8\n")
        self.assertEqual(self.shown(":load game/ai/knight.ruse", "nerve"), ["8"])
        self.folder /= "game"
        self.assertEqual(self.ruse("repl", text="nerve").stdout, "8\n")
