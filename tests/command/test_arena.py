"""`ruse run --arena`, and the example scenes."""
import re

from support import DUELLIST, ROOT, CommandTest

SCENES = ROOT / "examples" / "scenes"
BOSS = SCENES / "boss.json"


class Examples(CommandTest):
    def assert_in_order(self, scene: str, *wanted: str) -> None:
        result = self.ruse("run", "--arena", SCENES / f"{scene}.json")
        self.assertEqual(result.stderr, "")
        rest = result.stdout
        for text in wanted:
            self.assertIn(text, rest)
            rest = rest[rest.index(text) :]

    def test_the_boss_closes_in_hits_misses_and_reacts(self) -> None:
        fights = "".join(self.ruse("run", "--arena", BOSS, "--seed", str(seed)).stdout for seed in (1, 2, 3))
        for text in ("hits knight with slash", "misses knight", "Enrage", "wins"):
            self.assertIn(text, fights)
        for clause in ("Burning", "UsedItem", "when target_behind"):
            self.assertIn(f"interrupt {clause}", fights)

    def test_either_side_can_win(self) -> None:
        self.assertEqual(
            {line["winner"] for line in self.run_results("--arena", BOSS, "--seeds", "1..12")}, {"boss", "knight"}
        )

    def test_the_companion_joins_a_link_attack(self) -> None:
        self.assert_in_order("companion", "Follow", "With you!", "hits ogre with link strike")

    def test_the_cow_eats_and_is_tipped(self) -> None:
        self.assert_in_order("cow", "uses wheat", "is tipped", "Moo?!", "Flee")

    def test_the_goat_breaks_the_crate(self) -> None:
        self.assert_in_order("goat", "hits goat", "hides in crate", "breaks", "hits farmer")

    def test_every_wolf_gets_a_turn(self) -> None:
        (result,) = self.run_results("--arena", SCENES / "squad.json")
        self.assertEqual([agent["name"] for agent in result["agents"] if agent["hits"] + agent["misses"] == 0], [])

    def test_the_guard_patrols_rests_and_fights(self) -> None:
        self.assert_in_order("guard", "Patrol", "uses bread", "Halt!", "hits thief")

    def test_the_tutorial_shows_what_its_commands_print(self) -> None:
        page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
        first, *rest = re.findall(r"```ruse.*?\n(.*?)```", page, re.DOTALL)
        timeline, summary = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
        self.write("bandit.ruse", first)
        self.assertEqual(self.ruse("run", "bandit.ruse", "--for", "3s").stdout, timeline)
        self.write("bandit.ruse", "".join(rest))
        self.write("bandit.json", re.findall(r"```json\n(.*?)```", page, re.DOTALL)[0])
        self.assertIn("2 passed, 0 failed", self.ruse("test", "bandit.ruse").stdout)
        self.assertIn(summary, self.ruse("run", "--arena", "bandit.json", "--seeds", "1..40").stdout)


class Scenes(CommandTest):
    def test_a_mistake_is_shown_at_its_place(self) -> None:
        self.write("s.json", '{\n  "agents": [{"name": "é", "at": [1, "2"]}]\n}')
        self.assertIn("s.json:2:38: error: expected a number", self.ruse("run", "--arena", "s.json", status=1).stderr)

    def test_what_the_script_lacks_is_shown_in_the_scene(self) -> None:
        self.write("a.ruse", DUELLIST)
        self.write("s.json", '{"agents": [{"type": "Knight", "at": [1, 1]}]}')
        self.assertIn("has no `script`", self.ruse("run", "--arena", "s.json", status=1).stderr)
        errors = self.ruse("run", "a.ruse", "--arena", "s.json", status=1).stderr
        self.assertIn("s.json:1:22: error: the script has no agent `Knight`", errors)
        self.assertIn("import std.opponent", errors)

    def test_an_unknown_animation_is_warned_of_once(self) -> None:
        self.write("a.ruse", "import std.combat\naction Wave { do Animate(7); do Animate(7) }\nagent A { run Wave }")
        self.write("s.json", '{"script": "a.ruse", "seconds": 3, "agents": [{"type": "A", "at": [1, 1]}]}')
        errors = self.ruse("run", "--arena", "s.json", "--seeds", "1..2").stderr
        self.assertEqual(errors, "s.json: warning: A uses animation 7, which the scene does not describe\n")

    def test_a_kind_that_differs_only_in_case_or_spaces_is_warned_of(self) -> None:
        self.write("s.json", (SCENES / "cow.json").read_text().replace('"wheat"', '" Wheat"'))
        errors = self.ruse("run", SCENES.parent / "cow.ruse", "--arena", "s.json", "--for", "2s").stderr
        self.assertEqual(errors, 's.json: warning: cow uses the kind "wheat", which the scene spells " Wheat"\n')
