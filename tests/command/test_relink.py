"""Imported machines step through the states that the format's rules predict."""
import random
import re
import zlib
from typing import Any

from relink_files import START, Entry, ImportTest, edge, flag, layer, node, packed, part, timer
from support import ROOT

LAYER_ENDED = part("FSMUnderLayerEndCondition", 90)
ACTIONS_ENDED = part("ActionEndCondition", 91, isAllEnd_=True)
OVER = "expect not (a is EmAi)"


class Layers(ImportTest):
    def test_the_manuals_example(self) -> None:
        page = (ROOT / "docs/relink.md").read_text(encoding="utf-8")
        [(source, expected)] = re.findall(r"```json\n(.*?)```.*?```ruse\n(.*?)```", page, re.DOTALL)
        self.write("goblin.json", source)
        self.assertEqual(self.ruse("import", "relink", "goblin.json", "-o", "-").stdout, expected)

    def test_a_shared_layer_is_copied_and_an_empty_one_is_nothing(self) -> None:
        top = (*START, node(2, 1), edge(2, 3, 90), node(3, 1), edge(3, 4, 90))
        inner = (layer(1), node(10), edge(10, 11), node(11), edge(11, "end", 91), timer(20, 11, 0.5))
        reopened = (layer(2), layer(7), ("layerNo_", 0), node(4, 2), edge(4, "end", 21), flag(21, "go"))
        text = self.convert((*top, *inner, *reopened, LAYER_ENDED, ACTIONS_ENDED, ("EditorSettings", {"x": 1})))
        self.assertEqual(set(re.findall(r"guid (\d+)", text)), {"1", "2", "3", "4", "10", "11"})
        self.ruse("check", "--werror", "out.ruse")
        self.play("advance 400ms", "in Node2.Node11", "advance", "in Node3.Node11", "advance 500ms", "in Node4")
        self.play("a.go = true", "advance 1s", OVER)

    def test_a_layer_has_its_own_entry_edges_and_overrides(self) -> None:
        inner = (layer(1), node(10), edge(10, 11, 20), edge(10, 12, 21), edge(0, 13, 22), node(11), node(12), node(13))
        self.convert((*START, node(2, 1), *inner, flag(20, "x"), flag(21, "y"), flag(22, "z")))
        self.play("in Node2.Entry", "a.y = true; advance", "in Node2.Node12", "a.z = true; advance", "in Node2.Node13")
        self.play("a.x = true; a.y = true; advance", "in Node2.Node11")

    def test_end_and_fail_edges(self) -> None:
        self.convert((*START, node(2), edge(2, "end", 20), edge(2, "fail", 21), flag(20, "won"), flag(21, "lost")))
        self.assertIn("it succeeded", self.ruse("run", "out.ruse", "--set", "won=true").stdout)
        self.assertIn("it failed", self.ruse("run", "out.ruse", "--set", "lost=true").stdout)

    def test_what_is_dropped_is_a_warning(self) -> None:
        fsm = (*START, node(2), edge(2, 77), edge(2, 10), layer(1), node(10), timer(20, 55, 1.0), ("version", 3))
        dropped = ("77 names no node", "another layer", "dropped layer 1", "`TimerAction` 20", "dropped `version`")
        self.convert(fsm, warnings=dropped)
        self.play("advance 1s", "in Node2")

    def test_names_come_from_the_editor_or_from_hashes(self) -> None:
        self.write("names.txt", "Other\r\n Wait For Player \r\n")
        other_top_bit = zlib.crc32(b"wait for player") ^ 1 << 31
        fsm = (*START, node(2, nameHash_=other_top_bit), node(3, name="攻撃"), node(4, name="攻撃"), node(5, nameHash_=7))
        text = self.convert(fsm, "--names", "names.txt")
        self.assertEqual(re.findall(r"state (\w+)", text), ["Wait_For_Player", "攻撃", "攻撃_2", "Node5"])


def holds(values: list[bool], ops: list[tuple[str, int]]) -> bool:
    """The operator that is reduced last is the last of those with the highest priority."""
    if not ops:
        return all(values)
    last = max(range(len(ops)), key=lambda index: (ops[index][1], index))
    left, right = holds(values[: last + 1], ops[:last]), holds(values[last + 1 :], ops[last + 1 :])
    return left and right if ops[last][0] == "and" else left or right


class RandomMachines(ImportTest):
    """Condition 20 + n reads flag n, and 30 + n is its opposite. Node 1 is the root, and source 0 an override."""

    def make_edges(self, chance: random.Random) -> None:
        self.edges = []
        for source in [0, 1, 1, *[2, 3, 4, 5, 6] * 2]:
            conditions = [chance.choice([20, 30]) + n for n in chance.sample(range(5), chance.randint(1, 4))]
            ops = [("and" if source == 0 else chance.choice(["and", "or"]), chance.randrange(3)) for _ in conditions]
            self.edges.append((source, chance.randint(2, 6), conditions, ops[1:]))

    def predict(self, state: int, flags: list[bool]) -> int:
        entered: set[int] = set()
        while True:
            for source, target, conditions, ops in self.edges:
                if source in (0, state) and holds([flags[guid % 10] == (guid < 30) for guid in conditions], ops):
                    break
            else:
                return state
            if target in entered or (source, target) == (0, state):
                return state
            entered.add(state := target)

    def test_entry_edges_overrides_priorities_and_negation(self) -> None:
        chance = random.Random(1)
        visited = set()
        for _ in range(12):
            self.make_edges(chance)
            fsm: list[Entry] = [flag(base + n, f"f{n}", base == 30) for base in (20, 30) for n in range(5)]
            for guid in range(1, 7):
                fsm += [node(guid), *(edge(s, t, *c, ops=o) for s, t, c, o in self.edges if max(s, 1) == guid)]
            used = {guid for _, _, conditions, _ in self.edges for guid in conditions}
            fsm = [entry for entry in fsm if "boolName_" not in entry[1] or entry[1]["guid_"] in used]
            self.convert(tuple(fsm), warnings=("mixes AND with OR",))
            state, steps = self.predict(1, [False] * 5), []
            for _ in range(40):
                flags = [chance.random() < 0.5 for _ in range(5)]
                visited.add(state := self.predict(state, flags))
                steps += [f"a.f{n} = {str(value).lower()}" for n, value in enumerate(flags)]
                steps += ["advance", "in Entry" if state == 1 else f"in Node{state}"]
            self.play(*steps)
        self.assertLessEqual({2, 3, 4, 5, 6}, visited)


class Components(ImportTest):
    def test_keys_are_set_and_worked_out_in_order(self) -> None:
        sums = list(enumerate([7, 2, 6, 4, 5]))
        self.convert(
            (
                *START,
                node(2),
                part("RegisterBlackBoardIntAction", 20, 2, valueName_="n", value_=3),
                *(
                    part("BlackBoardIntCalcAction", 30 + t, 2, valueName_="n", calcType_=t, calcValue_=v)
                    for t, v in sums
                ),
                part("BlackBoardFloatAction", 21, 2, valueName_="x", value_=2.5),
                *(
                    part("BlackBoardFloatCalcAction", 40 + t, 2, valueName_="x", calcType_=t, calcValue_=v)
                    for t, v in sums
                ),
                part("BlackBoardBoolAction", 22, 2, valueName_="b", value_=True),
                part("RandomBlackBoardInt", 23, 2, intName_="r", min_=-7, max_=-5),
            )
        )
        self.play("expect a.n == 2", "expect a.x == 1.25", "expect a.b", "expect a.r in [-7, -6, -5]")

    def test_each_comparison(self) -> None:
        kinds = [
            ("Int", "intName_", ["==", "<", "<=", ">", ">="]),
            ("Float", "valueName_", ["<", "<=", "==", ">", ">="]),
        ]
        for kind, field, signs in kinds:
            for number, sign in [*enumerate(signs), *([(None, "<=")] if kind == "Float" else [])]:
                fields: dict[str, Any] = {field: "v", "value_": 5} | (
                    {} if number is None else {"operatorType_": number}
                )
                tests = [
                    part(f"BlackBoard{kind}Condition", 20 + r, isReverseSuccess_=bool(r), **fields) for r in (0, 1)
                ]
                self.convert((*START, node(2), edge(2, 3, 20), node(3), edge(3, 2, 21), *tests))
                self.play(*(f"a.v = {v}; advance; expect (a is EmAi.Node3) == ({v} {sign} 5)" for v in (4, 5, 6, 5, 4)))

    def test_times(self) -> None:
        second = (node(3), edge(3, 4, 20, conditionGuid_=21), flag(21, "go"))
        third = (node(4), edge(4, "end", 91), timer(22, 4, 1.0, 0.5), ACTIONS_ENDED)
        fsm = (*START, node(2), edge(2, 3, 20), *second, *third, part("TimeWait", 20, time_=0.3))
        self.convert(fsm, warnings=("guessed `and`",))
        self.play("advance 200ms", "in Node2", "advance", "in Node3", "advance 1s", "in Node3")
        self.play(
            "a.go = true", "advance 500ms", "in Node3", "advance", "advance 900ms", "in Node4", "advance 600ms", OVER
        )

    def test_the_end_of_all_actions_or_of_any(self) -> None:
        states = (*START, node(2), edge(2, "end", 91), timer(20, 2, 0.2), timer(21, 2, 0.5))
        self.convert((*states, ACTIONS_ENDED))
        self.play("advance 400ms", "in Node2", "advance", OVER)
        self.convert((*states, part("ActionEndCondition", 91, isAllEnd_=False)), warnings=("any one action",))
        self.play("advance", "in Node2", "advance", OVER)

    def test_actions_beside_a_layer(self) -> None:
        inner = (layer(1), node(10), edge(10, 11), node(11))
        self.convert((*START, node(2, 1), edge(2, "end", 91), timer(20, 2, 0.2), ACTIONS_ENDED, *inner))
        self.play("advance", "in Node2.Node11", "advance", OVER)

    def test_an_override_that_asks_about_time_means_the_current_state(self) -> None:
        fsm = (*START, edge(0, 3, 20), node(2), node(3), part("TimeWait", 20, time_=0.2))
        self.convert(fsm, warnings=("copied it",))
        self.play("advance", "in Node2", "advance", "in Node3")

    def test_other_classes_are_externs_with_their_fields(self) -> None:
        first = part("MoveAction", 20, 2, speed_=2, id_=2**64 - 1, offset_=[1.0, 0.5, 2.0], tags_=[{"Element": "a"}])
        second = part("MoveAction", 21, 3, speed_=0.25, id_=7, curve_={"isSmooth_": True})
        fsm = (*START, node(2), edge(2, 3, 91), node(3), edge(3, "end", 22), first, second, ACTIONS_ENDED)
        text = self.convert((*fsm, part("SeesCondition", 22, range_=9, isReverseSuccess_=True)))
        self.assertIn("when not SeesCondition(range: 9) -> end", text)
        self.assertIn('do MoveAction(speed: 0.25, id: "7", curve_is_smooth: true)', text)
        self.play('expect a is MoveAction(2, "18446744073709551615", vec3(1, 0.5, 2), ["a"])', "advance 1s", OVER)


class OtherFiles(ImportTest):
    def save(self, name: str, *entries: Entry) -> None:
        self.write(f"data/system/fsm/co/co_{name}_fsm_ingame.msg", packed(entries, True))

    def test_a_node_runs_another_file_or_an_extern_in_its_place(self) -> None:
        self.save("dodge", *START, node(2), edge(2, "end", 91), timer(20, 2, 0.3), ACTIONS_ENDED)
        calls = [node(2 + i, fsmFolderName_="co", fsmName_=name) for i, name in enumerate(["dodge", "lost"])]
        fsm = (*START, calls[0], edge(2, 3, 90), calls[1], LAYER_ENDED)
        self.convert(fsm, "--root", "data", warnings=("co/co_lost_fsm_ingame.msg` was not found",))
        self.play("advance 200ms", "expect a is CoDodge.Node2", "advance", "in Lost", "expect a is CoLost")

    def test_a_base_and_each_patch(self) -> None:
        counts = [part("BlackBoardIntCalcAction", 30 + n, 2, valueName_="n", calcValue_=10**n) for n in (0, 1)]
        nodes = (*START, edge(0, 4, 21), node(2), edge(2, 3, 20), node(3), node(4))
        self.save("base", *nodes, flag(20, "old"), flag(21, "hurt"), *counts)
        base = (("className", "co"), ("fsmName", "base"))
        self.convert(base, "--root", "data")
        self.play("expect a.n == 11", "a.old = true; advance", "in Node3", "a.hurt = true; advance", "in Node4")

        patches = (
            node(5),
            ("addTransition", (edge(2, 5, 22), edge(5, 2, 20))),
            ("addAllTransition", (edge(1, 3, 23),)),
            ("EnableBaseTransition", {"EnableFalseTransition": {"ToGuid": 2, "FromGuid": 3}}),
            ("EnableBaseAllTransition", {"EnableFalseTransition": 4}),
            ("EnableFalseComponent", 31),
            ("EnableFalseComponent", 77),
        )
        fsm = (*base, *patches, flag(22, "new"), flag(23, "alarm"))
        text = self.convert(fsm, "--root", "data", warnings=("no component 77",))
        self.assertNotIn("hurt", text)
        self.play("expect a.n == 1", "a.old = true; advance", "in Node2")
        self.play("a.new = true; advance", "in Node5", "a.alarm = true; advance", "in Node3")
