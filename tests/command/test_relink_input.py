"""Files that are damaged, inconsistent or odd: a message with the key and its position, or else plain data."""
import json
import re

from relink_files import COMMAND, ENCODINGS, START, ImportTest, as_json, edge, flag, layer, node, packed, part, timer

SOUND = (*START, node(2), edge(2, "end", 20), flag(20, "go"))


class Refusals(ImportTest):
    def test_a_file_cut_anywhere(self) -> None:
        for name, encode in ENCODINGS.items():
            whole = encode(SOUND)
            for size in range(40, len(whole) - 2, 38):
                with self.subTest(name, size=size):
                    self.assertRegex(self.refusal(whole[:size]), r"(:\d+:\d+: error:|at byte \d+:) .*cut short.* `\w+")

    def test_inconsistent_files(self) -> None:
        cases = {
            r"3:\d+: error: `childLayerId_` of node 2 names layer 0, .* cycle": (*START, node(2, 0)),
            r"6:\d+: error: `childLayerId_` of node 4 .* cycle": (*START, node(2, 1), layer(1), node(3), node(4, 0)),
            r"3:\d+: error: a second `FSMNode` has the `guid_` 1": (*START, node(1)),
            r"1:2: error: this `Transition` comes before": (edge(1, 2), node(1)),
            r"2:\d+: error: `toNodeGuid_` of `Transition` must be the guid of a node": (node(1), edge(8, 1)),
            r"2:\d+: error: `params_` must hold": (node(1), edge(1, 1, 7, ops=[("or", 0)] * 3), flag(7, "a")),
            r"1:\d+: error: `guid_` of `FSMNode` must be a whole number, not `x`": (("FSMNode", {"guid_": "x"}),),
            r"1:2: error: `FSMNode` must be a map": (("FSMNode", 1),),
            r"6:\d+: error: .* has the `guid_` 20": (*SOUND, flag(20, "again")),
            r"6:\d+: error: `calcType_` .* from 0 to 4": (*SOUND, part("BlackBoardIntCalcAction", 9, 2, calcType_=5)),
            r"2:1: error: the base that `fsmName` names": (("className", "co"), ("fsmName", "gone")),
            r"2:1: error: `fsmName` .* cycle": (("className", "em"), ("fsmName", "ai")),
            r"3:\d+: error: `fsmName_` .* cycle": (*START, node(2, fsmFolderName_="em", fsmName_="ai")),
            r"3:\d+: error: `fsmName_` .* plain names": (*START, node(2, fsmFolderName_="..", fsmName_="ai")),
        }
        for message, fsm in cases.items():
            with self.subTest(message):
                self.assertRegex(self.refusal(fsm), r"\.msg:" + message)

    def test_a_place_in_message_pack_is_the_keys_first_byte(self) -> None:
        for wide in (True, False):
            contents = packed((*START, node(2, 0)), wide)
            self.assertIn(f"at byte {contents.rindex(packed('childLayerId_', wide))}:", self.refusal(contents))

    def test_other_files(self) -> None:
        self.assertIn("empty", self.refusal(b""))
        self.assertIn("not an FSM file", self.refusal(b"GIF89a\x01\x00"))
        self.assertIn("not valid MessagePack", self.refusal(packed(SOUND, True) + b"\x01"))
        self.assertIn("cut short", self.refusal(b"\xdf\xff\xff\xff\xff"))

    def test_depth(self) -> None:
        self.assertIn("more than 64 deep in `Thing`", self.refusal(b'{"Thing": ' + b"[" * 500_000))
        self.assertIn("more than 64 deep in `Thing`", self.refusal(b"\x81\xa5Thing" + b"\x91" * 500_000))

        def nested(depth: int, width: int) -> bytes:
            fsm = []
            for n in range(depth):
                fsm += [layer(n), node(n * 10 + 1), edge(n * 10 + 1, n * 10 + 2)]
                fsm += [node(n * 10 + 2 + i, n + 1 if n + 1 < depth else -1) for i in range(width)]
            return packed(tuple(fsm), True)

        self.assertRegex(self.refusal(nested(65, 1)), r"at byte \d+: `childLayerId_` .* more than 64 deep")
        self.assertRegex(self.refusal(nested(60, 2)), r"at byte \d+: .*`FSMNode` .* limit of 4 MiB")
        self.write(COMMAND[2], nested(64, 1))
        self.ruse(*COMMAND)
        self.play("in " + ".".join(f"Node{n * 10 + 2}" for n in range(64)))

    def test_no_file_is_lost(self) -> None:
        source = self.write(COMMAND[2], as_json(SOUND))
        self.ruse(*COMMAND[:-1], source, status=1)
        self.assertEqual(source.read_text(), as_json(SOUND))
        earlier = self.write("out.ruse", "// mine\n")
        self.write(COMMAND[2], "{")
        self.ruse(*COMMAND, status=1)
        self.assertEqual(earlier.read_text(), "// mine\n")


class OddValues(ImportTest):
    def test_each_gets_a_guess_and_a_warning(self) -> None:
        guesses = {
            "several types": part("BlackBoardIntAction", 30, 2, valueName_="go", value_=4),
            "is negative": timer(31, 2, -1.0),
            "are swapped": part("RandomBlackBoardInt", 32, 2, intName_="roll", min_=2, max_=1),
            "by zero": part("BlackBoardIntCalcAction", 33, 2, valueName_="roll", calcType_=4, calcValue_=0),
            "more than 64 items": part("Path", 34, 2, points_=[{"Element": n} for n in range(65)]),
            "work of its own": part("Glow", 35, 1),
        }
        self.convert((*SOUND, *guesses.values()), warnings=tuple(guesses))
        self.play("in Node2", "expect a.go == 4", "expect a.roll in [1, 2]", "a.go_2 = true; advance")

    def test_a_guid_is_the_same_with_a_sign_or_a_point(self) -> None:
        self.write(COMMAND[2], as_json((node(1), edge(1, -5), ("FSMNode", {"guid_": 2.0**32 - 5}))))
        self.assertEqual(self.ruse(*COMMAND).stderr, "")
        self.play("in Node4294967291")

    def test_names_and_strings_stay_data(self) -> None:
        texts = ['") }\nagent Extra {} //', "*/ {x} \\", "a\rb\u2028c\x1b", "end", "if", "done", "print", "9", "_", "é"]
        for text in texts:
            with self.subTest(text):
                parts = (flag(20, text), part(text, 21, 2, **{text: text + "!"}), part(text, 22))
                output = self.convert((*START, node(2, name=text), edge(2, "end", 20, 22, ops=[("or", 0)]), *parts))
                declared = re.findall(r"^\w+", output, re.MULTILINE)
                self.assertEqual(declared, ["sense", "extern", "extern", "machine", "agent"])
                [action] = re.findall(r"^extern action (\w+)", output, re.MULTILINE)
                literal = re.sub(r"\\u(\w{4})", r"\\u{\1}", json.dumps(text + "!"))
                self.play(f"expect a is {action}({literal})")
