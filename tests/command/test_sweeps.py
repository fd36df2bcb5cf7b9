"""Balancing: `ruse run --sweep`, `--against` and `--svg`, and `--set` with an agent's name."""

import json
import math
import re
import shlex
from typing import Any
from xml.etree import ElementTree

from support import HAS_NATIVE, ROOT, CommandTest

BOSS = ROOT / "examples" / "scenes" / "boss.json"
SVG = "{http://www.w3.org/2000/svg}"

# Red strikes first with the chance `luck`, and else blue does. One blow ends the fight.
TOSS = """\
import std.combat
import std.space
enum Mood { calm, wild }
world sense mood = Mood.calm
blackboard { luck = 50%; is_late = false; foe: entity? = none }
action Strike { do Animate(1, at: foe) }
action Toss { if is_late or not chance(luck) { wait 5s }; do Strike }
action Answer { wait 500ms; do Strike }
action Tell { print("{mood}") }
agent Red { run Toss; run Tell }
agent Blue { run Answer }
"""
DUEL: dict[str, Any] = {
    "script": "toss.ruse",
    "animations": {"1": {"name": "jab", "seconds": 0.2, "damage": 100}},
    "agents": [
        {"name": "red", "type": "Red", "team": "red", "at": [2, 2], "set": {"foe": "blue"}},
        {"name": "blue", "type": "Blue", "team": "blue", "at": [3, 2], "facing": 180, "set": {"foe": "red"}},
    ],
}

PACK = """\
blackboard { rank = 0; size = 1; pal: entity? = none }
action Howl { print("rank {rank} size {size} {pal != none}"); wait 9s }
action Call { spawn Wolf; wait 9s }
agent Wolf { run Howl }
agent Hound { run Howl }
agent Caller { run Call }
agent Absent { run Howl }
"""
DEN = {
    "script": "pack.ruse",
    "seconds": 0.2,
    "agents": [
        {"type": "Wolf", "at": [2, 2]},
        {"type": "Wolf", "name": "grey", "at": [4, 2]},
        {"type": "Hound", "name": "rex", "at": [6, 2]},
        {"type": "Caller", "name": "caller", "body": False},
    ],
}


class Duel(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("toss.ruse", TOSS)
        self.write("s.json", json.dumps(DUEL))

    def play(self, options: str, status: int = 0) -> str:
        result = self.ruse("run", "--arena", "s.json", *shlex.split(options), status=status)
        if status != 0:
            self.assertEqual(result.stdout, "")
        return result.stdout if status == 0 else result.stderr

    def lines(self, options: str) -> list[dict[str, Any]]:
        return self.run_results("--arena", "s.json", *shlex.split(options))


class Settings(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("pack.ruse", PACK)
        self.write("s.json", json.dumps(DEN))

    def howls(self, *settings: str) -> dict[str, str]:
        timeline = self.ruse("run", "--arena", "s.json", *(f"--set={each}" for each in settings)).stdout
        return dict(re.findall(r'(\w+(?: \d)?) +says "(.*)"', timeline))

    def test_a_name_picks_one_agent_and_a_type_also_those_that_are_spawned(self) -> None:
        self.assertEqual(
            self.howls("rank=1", "Wolf.rank=2", "grey.rank=3", "rex.pal=grey"),
            {
                "Wolf": "rank 2 size 1 false",
                "grey": "rank 3 size 1 false",
                "rex": "rank 1 size 1 true",
                "Wolf 2": "rank 2 size 1 false",
            },
        )

    def test_fields_of_agents_and_of_spawns(self) -> None:
        (line,) = self.run_results("--arena", "s.json", "--set=health=9", "--set=Wolf.health=7", "--set=grey.health=5")
        health = {agent["name"]: agent["health"] for agent in line["agents"]}
        self.assertEqual(health, {"Wolf": 7, "grey": 5, "rex": 9, "Wolf 2": 7})

    def test_a_key_comes_before_a_field_of_the_scene(self) -> None:
        self.assertEqual(self.howls("size=4")["rex"], "rank 0 size 4 false")
        errors = self.ruse("run", "--arena", "s.json", "--set", "scene.size=[5, 5]", status=1).stderr
        self.assertIn("outside the arena", errors)
        self.assertIn("the scene is wrong with scene.size=[5, 5]", errors)

    def test_a_type_works_without_an_arena(self) -> None:
        timeline = self.ruse("run", "pack.ruse", "--agent=Wolf", "--agent=Hound", "--set=Hound.rank=4").stdout
        self.assertEqual(re.findall(r"rank (\d)", timeline), ["0", "4"])

    def test_a_setting_is_the_same_as_an_edit_of_the_file(self) -> None:
        scene = json.loads(BOSS.read_text())
        scene["agents"][0].update(health=200, at=[12, 8])
        scene["agents"][1]["items"]["flask"] = 0
        scene["animations"]["3000"]["damage"] = 3
        scene.update(items={"firebomb": {"seconds": 0.25}}, seconds=12)
        self.write("edited.json", json.dumps(scene))
        settings = "boss.health=200 boss.at.x=12 Knight.items.flask=0 animations.slash.damage=3"
        options = [f"--set={each}" for each in f"{settings} items.firebomb.seconds=250ms seconds=12".split()]
        edited = self.run_results(BOSS.parent.parent / "boss.ruse", "--arena", "edited.json", "--seeds", "1..3")
        self.assertEqual(self.run_results("--arena", BOSS, "--seeds", "1..3", *options), edited)

    def test_a_recording_holds_what_was_set(self) -> None:
        self.ruse("run", "--arena", "s.json", "--set", "Wolf.rank=2", "--record", "a.rec")
        self.assertRegex(self.ruse("replay", "a.rec", "--timeline").stdout, 'Wolf 2 +says "rank 2')

    def test_mistakes_name_their_cause(self) -> None:
        for setting, message in {
            "grey.helth=1": "`grey` has no key or field `helth`; did you mean `health`?",
            "gray.health=1": "did you mean `grey.health`?",
            "grey.health=0": "cannot set `grey.health=0`: this must be from 1 to",
            "grey.health=150%": "expected a number",
            "grey.at=[1": "it is not valid JSON",
            "grey.at.z=1": "`at` has no item `z`",
            "grey.type=Fox": "the script has no agent `Fox`",
            "Wolf.rank=high": "cannot set `Wolf.rank`",
            "Absent.rank=1": "there is no `Absent` in this run",
            "items.flsk.heal=1": "have no `flsk`; did you mean `flask`?",
            "items.flask.hael=1": "an item has no field `hael`",
            "sword.damage=1": "did you mean `animations.sword.damage`?",
            "script=b.ruse": "can be changed only in its file",
        }.items():
            with self.subTest(setting):
                self.assertIn(message, self.ruse("run", "--arena", "s.json", "--set", setting, status=1).stderr)


class Sweeps(Duel):
    def test_the_grid_has_every_combination_in_order(self) -> None:
        lines = self.lines("--seeds 1..2 --sweep red.health=200,300 --sweep mood --sweep red.is_late")
        self.assertEqual(
            [(line["sweep"], line["seed"]) for line in lines],
            [
                ({"red.health": health, "mood": mood, "red.is_late": is_late}, seed)
                for health in (200, 300)
                for mood in ("calm", "wild")
                for is_late in (False, True)
                for seed in (1, 2)
            ],
        )

    def test_values_and_ranges(self) -> None:
        for sweep, values in {
            "luck=0.1..0.3:0.1": [0.1, 0.2, 0.3],
            "luck=0%..50%:25%,90%": ["0%", "25%", "50%", "90%"],
            "red.health=1..3": [1, 2, 3],
            "red.at=[2, 2],[4,2.5]": [[2, 2], [4, 2.5]],
            "mood=.wild": ["wild"],
        }.items():
            self.assertEqual([line["sweep"][sweep.split("=")[0]] for line in self.lines(f"--sweep '{sweep}'")], values)

    def test_a_line_depends_only_on_its_own_inputs(self) -> None:
        grid = ["--arena", str(BOSS), "--seeds", "1..8", "--sweep", "boss.health=200,300", "--sweep", "boss.speed=3,5"]
        lines = self.run_results(*grid)
        self.assertEqual(self.run_results(*grid, "--jobs", "1"), lines)
        self.assertEqual(lines[20].pop("sweep"), {"boss.health": 300, "boss.speed": 3})
        alone = self.run_results("--arena", BOSS, "--seed=5", "--set=boss.health=300", "--set=boss.speed=3")
        self.assertEqual(alone, [lines[20]])

    def test_every_engine_plays_the_same_grid(self) -> None:
        options = "--seeds 1..20 --sweep luck=20%,80%"
        for engine in ("jit", "aot") if HAS_NATIVE else ():
            self.assertEqual(self.lines(f"{options} --engine {engine}"), self.lines(options))

    def test_win_rates_have_wilsons_margin(self) -> None:
        options = "--seeds 1..50 --sweep luck=0,0.3"
        wins = sum(line["winner"] == "red" for line in self.lines(options))
        rate, pull = wins / 50, 1.96**2 / 50
        high = (rate + pull / 2 + 1.96 * math.sqrt((rate * (1 - rate) + pull / 4) / 50)) / (1 + pull)
        summary = self.play(options)
        self.assertRegex(summary, r"\n  0 +100\.0% +±7\.1 +0\.0% +±7\.1 ")
        self.assertRegex(summary, rf"\n  0\.3 .* {100 * rate:.1f}% +±{100 * (high - rate):.1f} ")

    def test_blows_add_up_to_what_the_arena_counted(self) -> None:
        options = ["--arena", str(BOSS), "--seeds", "1..10"]
        lines = self.run_results(*options)
        for line in lines:
            boss, blows = line["agents"][0], line["blows"]["Boss"]
            self.assertEqual(sum(blow["hits"] for blow in blows), boss["hits"])
            self.assertEqual(sum(blow["attempts"] for blow in blows), boss["hits"] + boss["misses"])
            self.assertAlmostEqual(sum(blow["damage"] for blow in blows), boss["damage_dealt"], places=2)
        combo = [blow for line in lines for blow in line["blows"]["Boss"] if blow["move"] == "LightCombo"]
        attempts, hits, damage = (sum(blow[name] for blow in combo) for name in ("attempts", "hits", "damage"))
        row = rf"LightCombo +{attempts} +{100 * hits / attempts:.1f}% +\S+ +{damage / hits:.1f} +{damage / 10:.1f}\n"
        self.assertRegex(self.ruse("run", *options).stdout, row)

    def test_a_blow_that_strikes_two_counts_once(self) -> None:
        self.write("s.json", json.dumps({**DUEL, "agents": [*DUEL["agents"], {"at": [3.8, 2.4]}]}))
        blow = {"move": "Strike", "blow": "jab", "attempts": 1, "hits": 1, "blocked": 0, "damage": 200}
        self.assertEqual(self.lines("--set luck=1")[0]["blows"], {"Red": [blow]})

    def test_a_sweep_that_changes_nothing_is_pointed_out(self) -> None:
        summary = self.play("--seeds 1..9 --sweep mood --sweep luck=0,1")
        self.assertEqual(re.findall("Every value of `(.*)`", summary), ["mood"])

    def test_a_fault_names_the_options_that_give_it(self) -> None:
        self.write("a.ruse", 'blackboard { n = 1 }\naction Risk { print("{1 / n}") }\nagent A { run Risk }')
        errors = self.ruse("run", "a.ruse", "--seeds", "4..5", "--sweep", "n=1,0", status=1).stderr
        self.assertIn("division by zero in A, first with --seed 4 --set n=0\n", errors)

    def test_misuse_is_refused_before_any_run(self) -> None:
        for options, status, message in [
            ("--sweep luck", 2, "give the values to sweep"),
            ("--sweep luck=1,,2", 2, "a value is missing"),
            ("--sweep luck=1,1.0", 2, "has `1.0` twice"),
            ("--sweep mood --sweep mood", 2, "swept twice"),
            ("--sweep luck=0.5..2", 2, "not a range with a step"),
            ("--sweep luck=0..1:0", 2, "must go up"),
            ("--sweep luck=0..1000000000000", 2, "more than 4096 values"),
            ("--sweep luck=1..100 --sweep seconds=1..100", 2, "more than 4096 combinations"),
            ("--sweep mood --watch", 2, "--watch does not go with --sweep"),
            ("--sweep mood --record a.rec", 2, "--record does not go with --sweep"),
            ("--jobs 0", 2, "at least 1"),
            ("--sweep mod", 1, "did you mean `mood`?"),
            ("--sweep red.mood", 1, "is a world sense"),
            ("--json --sweep mood=calm,sad", 1, "`sad`"),
            ("--svg toss.ruse", 1, "is an input"),
            ("--svg no/a.svg", 1, "its folder does not exist"),
            ("--svg a.svg --set blue.team=red", 1, "fewer than two teams"),
        ]:
            with self.subTest(options):
                self.assertIn(message, self.play(options, status))


class Against(Duel):
    def test_a_script_a_scene_and_results_give_one_answer(self) -> None:
        self.write("old.ruse", TOSS.replace("50%", "20%"))
        self.write("old.json", "// Before.\n" + json.dumps({**DUEL, "script": "old.ruse"}))
        lines = self.play("old.ruse --seeds 1..80 --json")
        self.write("old.jsonl", lines)
        self.write("windows.txt", lines.replace("\n", "\r\n").encode("utf-16"))
        pairs = zip(map(json.loads, lines.splitlines()), self.lines("--seeds 1..60"))
        gained = sum(old["winner"] != new["winner"] for old, new in pairs)
        for old in ("old.ruse", "old.json", "old.jsonl", "windows.txt"):
            report = self.play(f"--seeds 1..60 --against {old}")
            self.assertRegex(report, rf"red .* \+{100 * gained / 60:.1f} +{gained} +0 +<0.001  wins more\n")
            self.assertTrue(report.endswith("The odds of winning have changed.\n"))
        self.assertIn("Every run has the same winner", self.play("toss.ruse --seeds 1..60 --against old.json"))

    def test_other_dice_are_not_a_change(self) -> None:
        self.write("old.ruse", TOSS.replace("not chance(luck)", "chance(luck)"))
        report = self.play("--seeds 1..100 --sweep red.health=1..12 --against old.ruse")
        self.assertIn("No clear change in the odds of winning.\nThe difference could be luck.", report)
        self.assertIn("Every run has the same winner", self.play("--seeds 1..9 --against toss.ruse"))

    def against_flips(self, cells: int, flips: set[tuple[int, int]]) -> str:
        """Red wins every run now, and lost those of the given health and seed before."""
        lines = [
            {"seed": seed, "sweep": {"red.health": health}, "winner": "blue" if (health, seed) in flips else "red"}
            for seed in range(1, 21)
            for health in range(1, cells + 1)
        ]
        self.write("old.jsonl", "\n".join(map(json.dumps, lines)))
        return self.play(f"--seeds 1..20 --set luck=1 --sweep red.health=1..{cells} --against old.jsonl")

    def test_what_is_clear_in_one_setting_may_be_luck_among_many(self) -> None:
        flips = {(1, seed) for seed in range(1, 7)}
        self.assertIn("0.031  wins more", self.against_flips(1, flips))
        self.assertIn("No clear change", self.against_flips(8, flips))

    def test_small_changes_add_up_but_one_seed_counts_once(self) -> None:
        spread = {(seed % 8 + 1, seed) for seed in range(1, 17)}
        self.assertIn("have changed over all the settings", self.against_flips(8, spread))
        same_seeds = {(health, seed) for health in range(1, 9) for seed in (1, 2)}
        self.assertIn("No clear change", self.against_flips(8, same_seeds))

    def test_lines_keep_the_output_to_themselves(self) -> None:
        self.write("old.ruse", TOSS.replace("50%", "0%"))
        result = self.ruse("run", "--arena", "s.json", "--seeds", "1..30", "--against", "old.ruse", "--json")
        self.assertEqual(
            [json.loads(line)["against"] for line in result.stdout.splitlines()], [{"winner": "blue"}] * 30
        )
        self.assertIn("have changed", result.stderr)

    def test_an_old_script_may_come_through_a_pipe_and_lack_a_swept_key(self) -> None:
        old = TOSS.replace("is_late = false; ", "").replace("is_late or ", "")
        result = self.ruse("run", "--arena", "s.json", "--seeds=1..40", "--sweep=is_late", "--against=-", text=old)
        self.assertIn("has no `is_late`, and plays without it", result.stderr)
        self.assertIn("in 1 of 2 settings", result.stdout)

    def test_what_cannot_be_compared_is_refused(self) -> None:
        lines = self.play("--seeds 1..2 --json")
        for text, options, message in [
            (lines, "--seeds 1..18446744073709551615", "old has no run with seed 3"),
            (lines, "--sweep mood", "seed 1 and mood=calm, but has runs with no sweep"),
            (lines[:-9], "", "old:2: this line is damaged or cut short"),
            ('{"seed": 1, "winner": "red"}\n{"seed": 1.0, "winner": null}', "", "old:2: an earlier line"),
            ('{"seed": 1, "winner": "green"}', "", "no such team"),
            ('{"seed": 1}', "", "no `winner`"),
            ("[]", "", "as `--json` printed them"),
            ("", "", "old is empty"),
            (json.dumps(DUEL).replace('"team": "red"', '"team": "pink"'), "", "its teams must be the same"),
            ("action A { wait 1s }\nagent B { run A }", "", "old: the scene and the script do not fit"),
        ]:
            with self.subTest(message):
                self.write("old", text)
                self.assertIn(message, self.play(f"--against old {options}", status=1))


class Manual(CommandTest):
    def test_the_tuning_page_shows_what_its_commands_print(self) -> None:
        def words(text: str) -> str:
            return " ".join(re.sub(r"[-+<±]?\d+(\.\d+)?", " ", text).split())

        (self.folder / "examples").symlink_to(ROOT / "examples")
        page = (ROOT / "docs" / "tuning.md").read_text(encoding="utf-8")
        section = page[page.index("## Sweep the numbers") : page.index("## Ask why")]
        examples = re.findall(r"^\$ ruse ((?:.*\\\n)*.*)\n((?:[^$`\n].*\n|\n)*)", section, re.MULTILINE)
        self.assertEqual(len(examples), 3)
        for command, shown in examples:
            arguments, _, output = command.replace("\\\n", "").partition(" > ")
            printed = self.ruse(*shlex.split(arguments)).stdout
            if output:
                self.write(output, printed)
            for part in shown.split("...\n"):
                self.assertIn(words(part), words(printed))


class Charts(Duel):
    def dots(self, options: str) -> dict[str, float]:
        """The height of each, by its tip."""
        circles = ElementTree.fromstring(self.play(f"{options} --svg -")).iter(f"{SVG}circle")
        return {tip: -float(dot.attrib["cy"]) for dot in circles if (tip := dot.findtext(f"{SVG}title"))}

    def test_each_team_has_a_dot_for_each_setting(self) -> None:
        for sweeps, settings in [("", 1), ("--sweep luck=0,1,2", 3), ("--sweep mood --sweep luck=1..7", 14)]:
            self.assertEqual(len(self.dots(sweeps)), 2 * settings)
        dots = self.dots("--seeds 1..20 --sweep luck=0,1 --sweep mood --sweep is_late")
        self.assertEqual(len(dots), 16)
        self.assertGreater(
            dots["luck=1, mood=wild, is_late=false: red wins 100% (83.9% to 100%)"],
            dots["luck=0, mood=wild, is_late=false: red wins 0% (0% to 16.1%)"],
        )

    def test_names_stay_text(self) -> None:
        name = '<b>&"\x9b'
        self.write("s.json", json.dumps(DUEL).replace('"red"', json.dumps(name)))
        summary = self.ruse("run", "--arena=s.json", f"--sweep={name}.health=1,2", "--against=s.json", "--svg=a.svg")
        self.assertNotIn("\x9b", summary.stdout)
        texts = [each.text for each in ElementTree.parse(self.folder / "a.svg").iter(f"{SVG}text")]
        self.assertIn('<b>&"\\u009b.health', texts)
