"""`ruse repl` with a program so large that each line is compiled with only a part of it."""
import test_repl
import test_repl_modules
from support import HAS_NATIVE, CommandTest

ENEMY = """\
import moves
enum Mood{n} {{ calm{n}, wild{n} }}
fn number{n}() -> int {{ return {n} }}
goal Hunt{n} {{ activate {{ choose {{ weight 1: Swing; weight 3: Rest }} }} }}
agent Enemy{n} {{ power = {n}; run Hunt{n} }}
"""


def add_enemies(test: CommandTest, main: str, text: str = "action Idle{n} {{ wait 1s }}\n") -> None:
    for n in range(30):
        test.write(f"enemy_{n}.ruse", text.format(n=n))
    imports = "".join(f"import enemy_{n}\n" for n in range(30))
    test.write(main, (test.folder / main).read_text() + imports)


class LikeASmallProgram(test_repl.Repl):
    def setUp(self) -> None:
        super().setUp()
        add_enemies(self, "a.ruse")


class RedeclaringLikeInASmallProgram(test_repl_modules.Redeclaring):
    def setUp(self) -> None:
        super().setUp()
        add_enemies(self, "main.ruse")


class ModulesThatWereLeftOut(test_repl_modules.Modules):
    def setUp(self) -> None:
        super().setUp()
        add_enemies(self, "main.ruse", ENEMY)

    def test_a_line_may_name_anything_in_them(self) -> None:
        lines = ("1", "number7()", "Mood8.wild8", "let e = spawn Enemy9", "2", "e.power")
        self.assertEqual(self.shown(*lines), ["1", "7", "wild8", "2", "9"])

    def test_an_agent_outlives_the_line_that_named_its_type(self) -> None:
        lines = ("spawn Enemy5", "advance 1s", "destroy enemy5; advance", "1", ":rewind 500ms", ":stack")
        self.assertIn("  Hunt5", self.shown(*lines))

    def test_a_save_may_hold_any_type(self) -> None:
        self.shown("spawn Enemy5", "advance 1s", ":save five.save")
        shown = self.shown("1", ":restore five.save", "advance 1s", ":stack")
        self.assertIn("  Hunt5", shown)

    def test_a_scene_may_hold_any_type(self) -> None:
        self.write("s.json", '{"agents": [{"name": "e", "type": "Enemy6", "at": [3, 3]}]}')
        self.assertIn("  Hunt6", self.shown(":arena s.json", "1", ":reset", "advance", ":stack"))

    def test_odds_may_be_asked_of_any_behaviour(self) -> None:
        self.assertRegex("\n".join(self.shown("1", ":odds Hunt3")), r"75%.*Rest|Rest.*75%")

    def test_one_can_be_redeclared_before_it_is_used(self) -> None:
        shown = self.shown("1", "fn number4() -> int { return 44 }", "enemy_4.number4()")
        self.assertEqual(shown[1:], ["`number4` takes the place of the one in enemy_4.ruse", "44"])

    def test_a_redeclaration_must_fit_all_of_them(self) -> None:
        self.write("moves.ruse", test_repl_modules.MOVES + "fn spare() -> int { return 1 }\n")
        self.write("enemy_20.ruse", "import moves\nfn more() -> int { return spare() + 1 }\n")
        shown = self.shown("1", "fn spare() -> bool { return true }", "more()")
        self.assertRegex(shown[1], "^moves.ruse goes on with its own `spare`")
        self.assertEqual(shown[2], "2")

    def test_a_slip_is_answered_with_a_name_from_one(self) -> None:
        self.assertIn("`Enemy12`", self.session("1", "spawn enemy12", status=1).stderr)

    def test_jit_follows_the_types_that_are_added(self) -> None:
        if not HAS_NATIVE:
            self.skipTest("built without LLVM")
        lines = ("spawn Enemy1", "advance", "spawn Enemy2", "advance", ":stack")
        shown = self.ruse("repl", "main.ruse", "--engine", "jit", text="\n".join(lines)).stdout.splitlines()
        self.assertLessEqual({"  Hunt1", "  Hunt2"}, set(shown))
