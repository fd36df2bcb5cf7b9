"""Scenes that include others, wherever a scene is used."""

import json
import re
import shutil

from support import ROOT, CommandTest

SCRIPT = """\
import std.combat
action Swing { do Animate(1) }
agent A { run Swing }
test "it swings" in "scenes/a.json" {
  advance 600ms
  expect striker is Swing
}
"""
MOVES = '{\n  "animations": {"1": {"name": "cut", "damage": 7}}\n}\n'
CAST = {
    "include": "moves.json",
    "script": "../../a.ruse",
    "agents": [{"name": "striker", "type": "A", "at": [2, 2]}, {"name": "post", "at": [3, 2]}],
}
HIT = "hits post with cut for 7"


class Includes(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.ruse", SCRIPT)
        self.write("scenes/a.json", '{"include": "parts\\\\cast.json", "seconds": 1}')
        self.write("scenes/parts/cast.json", json.dumps(CAST))
        self.write("scenes/parts/moves.json", MOVES)

    def errors(self) -> str:
        return self.ruse("run", "--arena", "scenes/a.json", status=1).stderr

    def test_paths_start_from_the_file_that_gives_them(self) -> None:
        self.assertIn(HIT, self.ruse("run", "--arena", "scenes/a.json").stdout)
        self.assertIn(HIT, self.ruse("repl", text=":arena scenes/a.json\n:timeline on\nadvance 1s\n").stdout)

    def test_an_included_file_may_be_saved_in_any_way(self) -> None:
        for encoding in ("utf-8-sig", "utf-16"):
            self.write("scenes/parts/moves.json", ("// Moves.\n" + MOVES).replace("\n", "\r\n").encode(encoding))
            self.assertIn(HIT, self.ruse("run", "--arena", "scenes/a.json").stdout)

    def test_a_setting_reaches_what_is_included(self) -> None:
        timeline = self.ruse("run", "--arena=scenes/a.json", "--set=animations.cut.damage=9", "--set=post.health=10")
        self.assertIn("with cut for 9, leaving 1", timeline.stdout)

    def test_recordings_outlive_the_files(self) -> None:
        self.ruse("run", "--arena", "scenes/a.json", "--record", "run.rec")
        self.assertIn("1 passed", self.ruse("test", "a.ruse", "--record", "test.rec").stdout)
        shutil.rmtree(self.folder / "scenes")
        (self.folder / "a.ruse").unlink()
        for recording in ("run.rec", "test.rec"):
            self.assertIn(HIT, self.ruse("replay", recording, "--timeline").stdout)
            self.assertIn("Swing", self.ruse("why", recording, "--agent", "striker", "--at", "0.3s").stdout)
            self.ruse("view", recording, "-o", "a.html")

    def test_an_included_file_is_not_written_over(self) -> None:
        for command in (["run", "--arena", "scenes/a.json"], ["test", "a.ruse"]):
            self.assertIn("is an input", self.ruse(*command, "--record", "scenes/parts/moves.json", status=1).stderr)

    def test_a_mistake_is_shown_in_its_own_file(self) -> None:
        for text, message in {
            MOVES.replace("7", '"7"'): "moves.json:2:49: error: expected a number",
            '{\n"animations" 1}': "moves.json:2:14: error: this is not valid JSON",
            '{"things": [{}]}': "moves.json:1:13: error: a thing needs `kind`",
            '{"set": {"mood": 1}}': "moves.json:1:10: error: the script has no world sense",
            '{"version": 2}': "moves.json:1:13: error: this scene is of version 2",
            "[]": "moves.json:1:1: error: a file that is included must hold an object",
            '{"include": [3]}': "moves.json:1:14: error: expected the path of a file",
            '{"include": "gone.json"}': "moves.json:1:13: error: there is no scene scenes/parts/gone.json",
            '{"include": ".."}': "moves.json:1:13: error: there is no scene",
            '{"include": "./moves.json"}': "moves.json:1:13: error: this file includes itself",
            '{"include": "../a.json"}': "moves.json:1:13: error: the includes go in a circle",
        }.items():
            with self.subTest(text):
                self.write("scenes/parts/moves.json", text)
                self.assertIn("scenes/parts/" + message, self.errors())

    def test_the_compiler_reports_a_broken_include_once(self) -> None:
        self.write("a.ruse", SCRIPT + 'test "again" in "scenes/a.json" { advance 1s }\n')
        for path in ("gone.json", "../a.json"):
            self.write("scenes/parts/moves.json", json.dumps({"include": path}))
            errors = self.ruse("check", "a.ruse", status=1).stderr
            self.assertEqual(re.findall(r"(\S+): error:", errors), ["scenes/parts/moves.json:1:13"])

    def test_limits(self) -> None:
        for depth in range(20):
            self.write(f"scenes/{depth}.json", json.dumps({"include": f"{depth + 1}.json"}))
        self.write("scenes/a.json", '{"include": "0.json"}')
        self.assertIn("scenes/15.json:1:13: error: includes are nested more than 16 deep", self.errors())
        self.write("scenes/a.json", json.dumps({"include": ["parts/cast.json"] * 300}))
        self.assertIn("more than 256 includes", self.errors())
        for name in ("0", "1"):
            self.write(f"scenes/{name}.json", "{}" + " " * (9 << 20))
        self.write("scenes/a.json", '{"include": ["0.json", "1.json"]}')
        self.assertIn("more than 16 MiB", self.errors())

    def test_the_manual_s_example_plays(self) -> None:
        section = (ROOT / "docs" / "arena.md").read_text(encoding="utf-8").partition("### Includes")[2]
        moves, scene = re.findall(r"```json\n(.*?)```", section, re.DOTALL)[:2]
        self.write("moves.json", moves)
        self.write("duel.json", scene)
        timeline = self.ruse("run", ROOT / "examples" / "boss.ruse", "--arena", "duel.json").stdout
        self.assertIn("hits Knight with slash for 14", timeline)
