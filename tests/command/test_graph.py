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

    def test_a_wrong_name_gets_a_suggestion(self) -> None:
        result = self.ruse("graph", self.write("a.ruse", MACHINE), "digrahp", status=1)
        self.assertIn("did you mean `digraph`?", result.stderr)
