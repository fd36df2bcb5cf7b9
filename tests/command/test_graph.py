"""`ruse graph`, as Graphviz reads it."""
import re
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

from support import ROOT, CommandTest

MACHINE = r"""
sense stunned: bool
event Alarm
extern action Say(line: string) { wait 1s }
machine digraph {
  override when stunned -> node
  state edge { do Say("\" <b>&amp; \\N ]; } \\"); on Alarm -> 戦い }
  state 戦い {
    layer {
      state subgraph { when done -> choose { weight 3: graph; weight 1: end } }
      state graph { after 1s -> fail }
    }
    when done -> edge
    when failed -> 戦い
  }
  state node { when not stunned -> edge }
}
"""

ROSTER = """
import std.combat
const quick = 4.0
enum Need { hunger, fun }
blackboard { speed = 1.0; keen = 1.0; lack: map<Need, float, 2> }
event Alarm
event Taunted
action Cuts { wait 1s }
action Pokes { do Cuts }
action Scout -> int { wait 1s; return 2 }
action Satisfy(need: Need) { wait 1s }
options Far { weight 5: Scout }
options Basics(eager: float) { weight 40 * eager: Cuts; if speed > 2 { options Far } }
options Archery(eager: float) { weight 7: Attack(1) }
goal Battle {
  activate { choose { options Basics(keen); scale 50%: Cuts } }
  interrupt Alarm held { spawn Soldier(speed: 2) }
}
goal Command: Battle { interrupt Taunted { do Scout } }
action Live {
  choose best { for need in Need { weight lack[need] ?? 0: Satisfy(need) }; for i in 0..3 { weight i: Attack(i) } }
}
machine Guard {
  state Patrol { do Scout; on Alarm -> Search }
  state Search { do Cuts; after 1s -> Patrol }
  state Rest {}
}
machine Sentry: Guard {
  state Patrol: base { do Live; when speed > 1 for 2s -> Rest }
  state Search { do Pokes }
}
agent Soldier { speed = quick; keen = 2; run Battle }
agent Spearman: Soldier { keen = 3; replace Cuts with Pokes }
agent Captain: Spearman { replace Battle with Command; run Live }
agent Archer: Soldier { replace Basics with Archery }
"""


class GraphTest(CommandTest):
    def picture(self, *arguments: str | Path) -> xml.Element:
        dot = self.ruse("graph", *arguments).stdout
        drawn = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual((drawn.returncode, re.sub(r"(?m)^Fontconfig.*\n", "", drawn.stderr)), (0, ""), dot)
        return xml.fromstring(drawn.stdout)

    def texts(self, picture: xml.Element, kind: str) -> list[str]:
        groups = picture.findall(f".//{{*}}g[@class='{kind}']")
        return [" ".join(" ".join(text.text or "" for text in group.findall("{*}text")).split()) for group in groups]

    def test_a_machine_has_its_layers_and_overrides_apart_whatever_its_names(self) -> None:
        picture = self.picture(self.write("a.ruse", MACHINE), "digraph")
        self.assertCountEqual(self.texts(picture, "cluster"), ["digraph", "戦い", "overrides"])
        self.assertIn(r'edge do Say("\" <b>&amp; \\N ]; } \\")', self.texts(picture, "node"))
        self.assertLessEqual({"subgraph", "graph", "choose", "end", "fail"}, set(self.texts(picture, "node")))
        self.assertLessEqual({"override when stunned", "on Alarm", "3", "after 1s"}, set(self.texts(picture, "edge")))

    def test_a_goal_has_its_weights_and_interrupts(self) -> None:
        picture = self.picture(ROOT / "examples" / "boss.ruse", "Battle")
        self.assertIn("80 if enraged limit 10 if since(Slam) < 3s", self.texts(picture, "edge"))
        self.assertLessEqual({"Leap cooldown 8s", "interrupt Burning"}, set(self.texts(picture, "node")))

    def test_a_controller_has_its_subtrees(self) -> None:
        picture = self.picture(ROOT / "examples" / "cow.ruse", "Graze")
        self.assertLessEqual({"ReactToTipping subtree", "LieThere", "stop"}, set(self.texts(picture, "node")))

    def test_every_example_agent_can_be_drawn(self) -> None:
        for path in sorted((ROOT / "examples").glob("*.ruse")):
            for agent in re.findall(r"(?m)^agent (\w+)", path.read_text()):
                self.assertIn(f"{agent} agent", self.texts(self.picture(path, agent), "node"))

    def roster(self, name: str, kind: str) -> list[str]:
        return self.texts(self.picture(self.write("a.ruse", ROSTER), name), kind)

    def test_a_variant_of_an_agent_is_written_out_with_what_really_runs(self) -> None:
        nodes = self.roster("Captain", "node")
        values = "speed = quick (from Soldier) keen = 3 (from Spearman)"
        replacements = "replace Cuts with Pokes (from Spearman) replace Battle with Command"
        self.assertIn(f"Captain agent variant of Spearman {values} {replacements}", nodes)
        self.assertLessEqual({"Command variant of Battle", "Pokes", "Scout gives int"}, set(nodes))
        self.assertNotIn("Battle", nodes)
        self.assertLessEqual({"run from Soldier", "run"}, set(self.roster("Captain", "edge")))

    def test_a_behaviour_that_a_replace_copies_is_drawn_as_it_is_written(self) -> None:
        nodes = self.roster("Battle", "node")
        self.assertLessEqual({"Cuts", "interrupt Alarm held", "spawn Soldier(speed: 2)"}, set(nodes))
        self.assertNotIn("Pokes", nodes)

    def test_a_variant_of_a_behaviour_says_what_it_has_from_its_base(self) -> None:
        self.assertEqual(self.roster("Command", "edge").count("from Battle"), 2)
        self.assertEqual(self.roster("Sentry", "cluster"), ["Sentry variant of Guard"])
        states = {"Patrol do Scout (from Guard) do Live", "Search do Pokes", "Rest from Guard"}
        self.assertLessEqual(states, set(self.roster("Sentry", "node")))
        self.assertCountEqual(self.roster("Sentry", "edge"), ["", "on Alarm from Guard", "when speed > 1 for 2s"])

    def test_weights_name_their_tables_and_loops(self) -> None:
        tables = {"40 * eager from Basics(keen) scale 50%", "5 from Basics(keen), if speed > 2, from Far"}
        self.assertLessEqual(tables, set(self.roster("Battle", "edge")))
        self.assertIn("7 from Archery(keen)", self.roster("Archer", "edge"))
        self.assertLessEqual({"lack[need] ?? 0 for need in Need", "i for i in 0..3"}, set(self.roster("Live", "edge")))

    def test_a_wrong_name_gets_a_suggestion(self) -> None:
        result = self.ruse("graph", self.write("a.ruse", MACHINE), "digrahp", status=1)
        self.assertIn("did you mean `digraph`?", result.stderr)
