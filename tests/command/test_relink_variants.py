"""A file with a base becomes a variant of it, which does what the same machine does when it is in one file."""
import random
import re
from collections import Counter

from relink_files import COMMAND, START, Entry, Fsm, ImportTest, as_json, edge, flag, layer, node, part, timer
from support import ROOT

ENDED = part("ActionEndCondition", 91, isAllEnd_=True)


def based_on(name: str) -> Fsm:
    return ("className", "co"), ("fsmName", name)


def without_edge(source: int, target: int) -> Entry:
    return "EnableBaseTransition", {"EnableFalseTransition": {"ToGuid": source, "FromGuid": target}}


def without_override(target: int) -> Entry:
    return "EnableBaseAllTransition", {"EnableFalseTransition": target}


class VariantTest(ImportTest):
    def save(self, name: str, *entries: Entry) -> None:
        self.write(f"co/co_{name}_fsm_ingame.json", as_json(entries))


class Variants(VariantTest):
    def variant(self, *patches: Entry, warnings: tuple[str, ...] = ()) -> str:
        """The variant's members, on one line and without comments."""
        text = self.convert((*based_on("base"), *patches), warnings=warnings)
        [members] = re.findall(r"(?s)machine EmAi: CoBase \{(.*)\}\n\nagent", text)
        return " ".join(re.sub("//.*", "", members).split())

    def test_the_manuals_example(self) -> None:
        page = (ROOT / "docs/relink.md").read_text(encoding="utf-8")
        base, patch = re.findall(r"(?s)```json\n(.*?)```", page)
        self.write("em/em_goblin_fsm_ingame.json", base)
        self.write("em/chief.json", patch)
        [expected] = re.findall(r"(?s)```text\n(machine Chief.*?)```", page)
        self.assertIn(expected, self.ruse("import", "relink", "em/chief.json", "-o", "-").stdout)

    def test_only_what_a_patch_changes_is_written(self) -> None:
        self.save("base", *START, node(2), edge(2, 3, 20), timer(30, 2, 1.0), node(3), flag(20, "go"))
        self.assertEqual(self.variant(), "")
        self.assertEqual(self.variant(timer(31, 2, 2.0)), "state Node2: base { do { wait 2s } }")
        self.assertEqual(self.variant(("addTransition", (edge(3, 2, 20),))), "state Node3: base { when go -> Node2 }")
        self.assertEqual(self.variant(("EnableFalseComponent", 30)), "state Node2 { when go -> Node3 }")
        self.assertEqual(self.variant(without_edge(2, 3)), "state Node2 { do { wait 1s } }")
        self.assertEqual(
            self.variant(node(4), ("addAllTransition", (edge(0, 4, 21),)), flag(21, "hurt")),
            "override when hurt -> Node4 state Node4 {}",
        )
        self.ruse("check", "--werror", "out.ruse")

    def test_an_added_edge_is_tried_after_the_bases(self) -> None:
        self.save("base", *START, node(2), edge(2, 3, 20), node(3), flag(20, "go"))
        self.assertEqual(
            self.variant(node(4), ("addTransition", (edge(2, 4, 20),))),
            "state Node2 { when go -> Node3 when go -> Node4 } state Node4 {}",
        )
        self.play("a.go = true; advance", "in Node3")

    def test_a_change_within_a_layer(self) -> None:
        self.save("base", *START, node(2, 1), layer(1), node(10), edge(10, 11), node(11))
        self.assertEqual(
            self.variant(layer(1), node(12), ("addTransition", (edge(11, 12, 20),)), flag(20, "go")),
            "state Node2: base { layer { state Node11: base { when go -> Node12 } state Node12 {} } }",
        )
        self.play("in Node2.Node11", "a.go = true; advance", "in Node2.Node12")

    def test_a_chain_of_bases_and_a_base_that_is_shared_and_called(self) -> None:
        self.save("first", *START, node(2))
        self.save("base", *based_on("first"), node(3))
        self.save("dodge", *based_on("first"), node(4))
        calls = [node(5 + n, fsmFolderName_="co", fsmName_=name) for n, name in enumerate(["dodge", "first"])]
        text = self.convert((*based_on("base"), *calls))
        self.assertEqual(
            re.findall(r"machine (.*) \{", text), ["CoFirst", "CoBase: CoFirst", "EmAi: CoBase", "CoDodge: CoFirst"]
        )

    def test_what_no_variant_can_say_is_written_out_with_the_reason(self) -> None:
        self.save("base", *START, edge(0, 3, 20), node(2), node(3), flag(20, "hurt"))
        self.save("empty")
        cases = {
            "cannot remove or change an override": (*based_on("base"), without_override(3)),
            "would be tried before the base's": (*based_on("base"), ("addAllTransition", (edge(0, 2, 20),))),
            "cannot change the entry": (*based_on("base"), without_edge(1, 2), ("addTransition", (edge(1, 3),))),
            "has no nodes": (*based_on("empty"), *START, node(2)),
        }
        for reason, fsm in cases.items():
            with self.subTest(reason):
                text = self.convert(fsm)
                self.assertRegex(text, f"// Written out in full with its base, `co_.*{reason}")
                self.assertEqual(re.findall(r"machine (.*) \{", text), ["EmAi"])

    def test_a_patch_may_mend_its_base(self) -> None:
        self.save("base", *START, node(2), edge(2, 3))
        self.assertEqual(self.variant(node(3)), "state Node2: base { when true -> Node3 } state Node3 {}")
        self.save("base", *START, node(2), part("BlackBoardIntCalcAction", 30, 2, calcType_=9))
        self.assertNotIn("CoBase", self.convert((*based_on("base"), ("EnableFalseComponent", 30))))

    def test_the_warnings_of_a_patch_stay_in_the_variant(self) -> None:
        self.save("base", *START, node(2))
        patches = ("EnableFalseComponent", 77), ("addTransition", (edge(2, 55),))
        self.variant(*patches, warnings=("no component 77", "55 names no node"))


class RandomPatches(VariantTest):
    """Nodes 2 to 5 are in the top layer, and 11 to 14 in that of node 3. The patch brings nodes 5 and 14."""

    chance = random.Random(1)

    def edges(self, count: int, nodes: list[int]) -> list[tuple[int, int, int]]:
        made = []
        for _ in range(count):
            target = self.chance.choice(nodes)
            source = self.chance.choice([other for other in nodes if other // 10 == target // 10])
            made.append((source, target, self.chance.choice([20, 21, 22, 91])))
        return made

    def actions(self, guids: range, nodes: list[int]) -> list[Entry]:
        def action(guid: int, parent: int) -> Entry:
            if guid % 2:
                return timer(guid, parent, self.chance.choice([0.1, 0.3]), 0.2)
            return part("BlackBoardIntCalcAction", guid, parent, valueName_="n", calcType_=guid % 4, calcValue_=guid)

        return [action(guid, self.chance.choice(nodes)) for guid in guids]

    def trace(self, fsm: Fsm, steps: str) -> tuple[str, str]:
        self.write(COMMAND[2], as_json(fsm))
        self.ruse(*COMMAND)
        self.write("play.ruse", f'import out\ntest "plays" rate 10 {{\nlet a = spawn EmAiAgent\n{steps}}}\n')
        return (self.folder / "out.ruse").read_text(), self.ruse("test", "--quiet", "play.ruse").stdout

    def test_a_variant_does_what_the_flattened_file_does(self) -> None:
        def added(key: str, edges: list[tuple[int, int, int]]) -> Entry:
            return key, tuple(edge(*each) for each in edges)

        chance, old, new = self.chance, [2, 3, 4, 11, 12, 13], [2, 3, 4, 5, 11, 12, 13, 14]
        # Node 9 is never entered. It makes sure that both forms have every key.
        fixed = (*START, node(2), node(3, 1), node(4), node(9), *(edge(9, 2, 20 + n) for n in range(4)), ENDED)
        fixed += (part("BlackBoardIntAction", 29, 9, valueName_="n"), *(flag(20 + n, f"f{n}") for n in range(4)))
        fixed += (layer(1), node(10), edge(10, 11), node(11), node(12), node(13))
        nodes = (layer(0), node(5), layer(1), node(14))
        states = " ".join(f"{{a is EmAi.{'Node3.' * (guid > 9)}Node{guid}}}" for guid in new)
        forms: Counter[str] = Counter()
        for _ in range(25):
            edges, more_edges = self.edges(20, old), self.edges(chance.randrange(6), new)
            overrides = [(0, target, 23) for target in chance.sample(old, chance.randrange(3))]
            more_overrides = [(0, target, 22) for target in chance.sample(new, chance.randrange(2))]
            actions, more_actions = self.actions(range(30, 38), old), self.actions(range(40, 43), new)
            lost_edges = {each[:2] for each in chance.sample(edges, chance.randrange(3))}
            lost_overrides = [each for each in overrides if chance.random() < 0.3]
            lost_actions = chance.sample(actions, chance.randrange(3))

            self.save("base", *fixed, *actions, added("addTransition", edges + overrides))
            patch = (*based_on("base"), *nodes, *more_actions, added("addTransition", more_edges))
            patch += (added("addAllTransition", more_overrides), *(without_edge(*each) for each in sorted(lost_edges)))
            patch += tuple(without_override(each[1]) for each in lost_overrides)
            patch += tuple(("EnableFalseComponent", each[1]["guid_"]) for each in lost_actions)
            kept = [each for each in edges + overrides if each[:2] not in lost_edges and each not in lost_overrides]
            flat = (*fixed, *nodes, *(each for each in actions if each not in lost_actions), *more_actions)
            flat += (added("addTransition", kept + more_edges + more_overrides),)

            steps = ""
            for _ in range(40):
                steps += "".join(f"a.f{n} = {str(chance.random() < 0.4 - n / 10).lower()}; " for n in range(4))
                steps += f'advance; print("{{a.n}} {states}")\n'
            text, trace = self.trace(patch, steps)
            self.assertEqual(trace, self.trace(flat, steps)[1], text)
            forms.update(form for form in ("EmAi: CoBase", "Node3: base", "Written out in full") if form in text)
            forms["moves"] += len(set(trace.splitlines())) > 3
        self.assertGreater(min(forms["EmAi: CoBase"], forms["moves"]), 12, forms)
        self.assertEqual(len(forms), 4, forms)
