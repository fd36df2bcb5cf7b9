"""`ruse odds` and `:odds`."""
import json
import math
import re
import xml.etree.ElementTree as xml
from collections import Counter
from typing import Any

from support import ROOT, CommandTest

BOSS = ROOT / "examples" / "boss.ruse"

FIGHTER = """\
enum Stance { low, high }
sense distance = 1.0
blackboard { rage = 0; stance = Stance.low }
extern action Hit(move: int) { print("hit {move}"); wait 100ms }
extern fn cornered() -> bool

action Combo cooldown 8s {
  push Hit(1)
  push Hit(1)
  if chance(25%) { push Hit(2) }
}
action Once {
  choose {
    if distance > 6 { weight 30: Hit(3); weight 10: Combo } else if distance >= 2.5 { weight 60: Combo }
    weight 20 + rage: Hit(4)
    if since(Hit(3)) < 2s { limit 5: Hit(4) }
  }
}
action Moody {
  let mood = random(1, 4)
  if chance(30%) { rage = 40 }
  choose { weight mood * 10: Combo; weight 5 + rage: Hit(4) }
}
action Wild {
  let mood = random()
  choose { if mood < 0.3 { weight 3: Hit(5) }; weight 1: Hit(4) }
}
action Wary { choose best { if cornered() { weight 2: Hit(1) }; weight 1: Hit(2) } }
action Posed { choose { match stance { .low: weight 1: Hit(1); .high: weight 0: Hit(2) }; otherwise: Hit(9) } }
machine Fork {
  state A { when true -> choose { weight 1: B; weight 3: C } }
  state B { do Hit(1) }
  state C { do Hit(2) }
}
agent Calm { run Moody or Wild }
"""


class OddsTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.ruse", FIGHTER)

    def json(self, *arguments: str) -> Any:
        return json.loads(self.ruse("odds", "a.ruse", *arguments, "--json").stdout)

    def chances(self, *arguments: str) -> dict[str, float]:
        return {o["step"]: round(o["probability"], 5) for o in self.json(*arguments)["options"] if o["probability"]}

    def frequencies(self, step: str, runs: int) -> Counter[tuple[str, ...]]:
        """What real agents hit with, each from its own random stream."""
        test = f'test "runs" {{ for i in 0..{runs} {{ let a = spawn Real; advance 400ms; destroy a; print("over") }} }}'
        self.write("real.ruse", f"{FIGHTER}\nagent Real {{ run {step} }}\n{test}\n")
        fights = self.ruse("test", "real.ruse", "--quiet").stdout.split("over\n")[:-1]
        self.assertEqual(len(fights), runs)
        return Counter(tuple(f"Hit({move})" for move in re.findall(r"\d", fight)) for fight in fights)

    def test_the_json_has_each_weight_and_chance(self) -> None:
        self.assertEqual(
            self.json("Once", "--set", "distance=7", "--set", "rage=40")["options"],
            [
                {"step": "Hit(3)", "weight": 30, "probability": 0.3},
                {"step": "Combo", "weight": 10, "probability": 0.1},
                {"step": "Hit(4)", "weight": 60, "probability": 0.6},
            ],
        )

    def test_odds_agree_with_the_frequencies_of_real_runs(self) -> None:
        runs = 3000
        for step in ("Moody", "Wild", "Fork"):
            options = self.json(step, "--follow", "--samples", "3000", "--for", "1s")["options"]
            told = {tuple(s["actions"]): s for option in options for s in option["sequences"]}
            seen = self.frequencies(step, runs)
            self.assertEqual(set(told), set(seen), step)
            for actions, sequence in told.items():
                chance = sequence["probability"]
                slack = 4 * math.sqrt(chance * (1 - chance) / runs) + sequence.get("error", 0)
                self.assertAlmostEqual(seen[actions] / runs, chance, delta=slack, msg=f"{step} {actions}")

    def test_draws_that_can_be_counted_give_exact_chances(self) -> None:
        combo = sum(p / 4 * m / (m + 5 + rage) for m in (10, 20, 30, 40) for p, rage in ((0.3, 40), (0.7, 0)))
        self.assertAlmostEqual(self.chances("Moody")["Combo"], combo, places=5)
        self.assertIn("can fall in 8 ways", self.ruse("odds", "a.ruse", "Moody").stdout)

    def test_other_draws_are_sampled_and_it_says_so(self) -> None:
        answer = self.json("Wild", "--samples", "2000")
        self.assertEqual(answer["samples"], 2000)
        first = answer["options"][0]
        self.assertAlmostEqual(first["error"], 1.96 * 0.75 * math.sqrt(0.3 * 0.7 / 2000), delta=0.001)
        self.assertAlmostEqual(first["probability"], 0.3 * 0.75, delta=2 * first["error"])
        table = self.ruse("odds", "a.ruse", "Wild", "--samples", "500").stdout
        self.assertRegex(table, r"(?s)±\d.*Sampled from 500 runs.*a.ruse:25")

    def test_cooldowns_limits_queries_and_otherwise(self) -> None:
        table = self.ruse(
            "odds", "a.ruse", "Once", "--set", "distance=3", "--since", "Combo=4s", "--since", "Hit(3)=1s"
        ).stdout
        self.assertRegex(table, r"Hit\(3\) +0 +0% +not offered: `distance > 6` is false")
        self.assertRegex(table, r"Combo +0 +0% +cooling: started 4s ago")
        self.assertRegex(table, r"Hit\(4\) +5 +100% +█+ +limit 5 lowers it from 20")
        self.assertEqual(self.chances("Once", "--set", "distance=3", "--since", "Combo=8s")["Combo"], 0.75)
        self.assertEqual(self.chances("Wary", "--set", "cornered=true"), {"Hit(1)": 1})
        self.assertEqual(self.chances("Wary", "--set", "cornered=false"), {"Hit(2)": 1})
        self.assertEqual(self.chances("Posed", "--set", "stance=high"), {"Hit(9)": 1})

    def test_keys_start_as_those_of_the_agent_that_runs_it(self) -> None:
        self.write("a.ruse", FIGHTER + "agent Angry { rage = 160; distance = 3; run Once }")
        self.assertEqual(self.chances("Once")["Combo"], 0.25)
        self.assertEqual(self.chances("Angry")["Combo"], 0.25)
        self.assertEqual(self.chances("Once", "--agent", "Calm"), {"Hit(4)": 1})

    def test_a_sweep_finds_the_exact_edges(self) -> None:
        def bands(*arguments: str) -> list[str]:
            return re.findall(r"\n\n(.*)", self.ruse("odds", "a.ruse", *arguments).stdout)

        self.assertEqual(
            bands("Once", "--sweep", "distance=0..11"),
            ["0 <= distance < 2.5", "2.5 <= distance <= 6", "6 < distance <= 11"],
        )
        self.assertEqual(
            bands("Once", "--set", "distance=3", "--sweep", "since(Combo)=0s..20s"),
            ["0s <= since(Combo) < 8s", "8s <= since(Combo) <= 20s"],
        )
        self.assertEqual(bands("Posed", "--sweep", "stance"), ["stance = low", "stance = high"])
        self.assertEqual(bands("Once", "--set", "distance=3", "--sweep", "rage=0..40"), ["0 <= rage <= 40"])
        slope = self.ruse("odds", "a.ruse", "Once", "--set", "distance=3", "--sweep", "rage=0..40").stdout
        self.assertRegex(slope, r"Combo +75% +66.7% +60% +54.5% +50%")

    def test_against_shows_what_an_edit_changed(self) -> None:
        self.write("old.ruse", FIGHTER.replace("weight 60: Combo", "weight 20: Combo; weight 40: Hit(7)"))
        table = self.ruse("odds", "a.ruse", "Once", "--set", "distance=3", "--against", "old.ruse").stdout
        self.assertRegex(table, r"Combo +60 +25% → +75% +\+50.0")
        self.assertRegex(table, r"Hit\(7\) +0 +50% → +0% +-50.0 +gone")

    def test_the_chart_is_xml_whose_names_stay_text(self) -> None:
        self.write(
            "a.ruse",
            "sense d = 0.0\nextern action Say(s: string)\n"
            'action A { choose { weight d: Say("<&>"); weight 1: Say("b") } }',
        )
        self.ruse("odds", "a.ruse", "A", "--sweep", "d=0..3", "--svg", "a.svg")
        chart = xml.parse(self.folder / "a.svg")
        self.assertEqual([area[0].text for area in chart.findall("{*}polygon")], ['Say("<&>")', 'Say("b")'])

    def test_the_boss_has_a_four_hit_combo(self) -> None:
        table = self.ruse("odds", BOSS, "Battle", "--set", "distance=2", "--set", "target=spawn", "--follow").stdout
        self.assertRegex(table, r" 13%  (Attack\([^)]*\)( > )?){4}\n")
        self.assertIn("fails: by `require let foe = target`", self.ruse("odds", BOSS, "Battle", "--follow").stdout)

    def test_mistakes_are_named(self) -> None:
        for arguments, status, message in (
            ("Onse", 1, "did you mean `Once`?"),
            ("Hit", 1, "needs a value for `move`"),
            ("Hit(1)", 1, "reaches no `choose`"),
            ("Wary", 1, "give the query an answer"),
            ("Once --set distanse=1", 1, "did you mean `distance`?"),
            ("Once --set distance=far", 1, "cannot set `distance`"),
            ("Once --since Comb=1s", 1, "did you mean `since(Combo)`?"),
            ("Once --since Combo=4", 1, "is not a time"),
            ("Once --sweep distance=5..1", 2, "must go up"),
            ("Once --sweep distance", 2, "give the range"),
            ("Once --sweep rage=0..1.5", 1, "is not an int"),
            ("Once --svg a.ruse", 1, "is an input"),
            ("Once --set stance=high", 0, "does not use `stance`"),
        ):
            self.assertIn(message, self.ruse("odds", "a.ruse", *arguments.split(), status=status).stderr)

    def test_the_repl_asks_with_an_agents_keys_and_cooldowns(self) -> None:
        lines = "agent A { run Once or Combo }\nlet a = spawn A\na.distance = 3\n"
        lines += ":odds Once\nassign a Combo\nadvance 1s\n:odds a Once\n"
        self.assertRegex(
            self.ruse("repl", "a.ruse", text=lines).stdout,
            r"(?s)Combo +60 +75%.*18.8%  Hit\(1\) ×2 > Hit\(2\).*cooling",
        )
