"""Made-up Relink FSM files in each encoding, and a test case that imports them."""
import json
import struct
from collections.abc import Callable
from typing import Any

from support import CommandTest

# A map is a tuple of pairs if its keys repeat, and otherwise a dict.
Entry = tuple[str, Any]
Fsm = tuple[Entry, ...]


def pairs_of(value: Any) -> Fsm | None:
    return tuple(value.items()) if isinstance(value, dict) else value if isinstance(value, tuple) else None


def packed(value: Any, wide: bool) -> bytes:
    def header(size: int, small: int, limit: int, large: int) -> bytes:
        if wide:
            return struct.pack(">BI", large, size)
        return bytes([small | size]) if size < limit else struct.pack(">BH", large - 1, size)

    if (pairs := pairs_of(value)) is not None:
        return header(len(pairs), 0x80, 16, 0xDF) + b"".join(packed(k, wide) + packed(v, wide) for k, v in pairs)
    if isinstance(value, list):
        return header(len(value), 0x90, 16, 0xDD) + b"".join(packed(item, wide) for item in value)
    if isinstance(value, str):
        return header(len(value.encode()), 0xA0, 32, 0xDB) + value.encode()
    if isinstance(value, bool):
        return b"\xc3" if value else b"\xc2"
    if isinstance(value, float):
        return struct.pack(">Bf", 0xCA, value) if wide else struct.pack(">Bd", 0xCB, value)
    if -32 <= value < 128 and not wide:
        return struct.pack("b", value)
    return struct.pack(">Bq", 0xD3, value) if value < 0 else struct.pack(">BQ", 0xCF, value)


def as_json(value: Any, as_list: bool = False) -> str:
    if (pairs := pairs_of(value)) is None:
        return f"[{', '.join(map(as_json, value))}]" if isinstance(value, list) else json.dumps(value)
    if as_list:
        return "[\n" + ",\n".join(f'{{"key": {json.dumps(k)}, "value": {as_json(v)}}}' for k, v in pairs) + "]"
    separator = ",\n" if isinstance(value, tuple) else ", "
    return "{" + separator.join(f"{json.dumps(k)}: {as_json(v)}" for k, v in pairs) + "}"


def with_strings(value: Any) -> Any:
    if (pairs := pairs_of(value)) is not None:
        return tuple((key, with_strings(item)) for key, item in pairs)
    return [with_strings(item) for item in value] if isinstance(value, list) else str(value)


ENCODINGS: dict[str, Callable[[Fsm], bytes]] = {
    "MessagePack, as the game writes it": lambda fsm: packed(fsm, True),
    "MessagePack, with short headers": lambda fsm: packed(fsm, False),
    "MessagePack, with numbers as strings": lambda fsm: packed(with_strings(fsm), True),
    "JSON": lambda fsm: as_json(fsm).encode(),
    "JSON, as a list of pairs": lambda fsm: as_json(fsm, True).encode(),
    "JSON in UTF-16, with numbers as strings": lambda fsm: as_json(with_strings(fsm)).encode("utf-16"),
}


def layer(number: int) -> Entry:
    return "layerNo", number


def node(guid: int, child: int = -1, **fields: Any) -> Entry:
    return "FSMNode", {"guid_": guid, "childLayerId_": child, **fields}


def edge(source: int, target: int | str, *conditions: int, ops: Any = (), **fields: Any) -> Entry:
    """The target is a guid, "end" or "fail". Each of `ops` is "and" or "or", and a priority."""
    return "Transition", {
        "toNodeGuid_": source,
        "fromNodeGuid_": target if isinstance(target, int) else 9999,
        "isEndTransition_": target == "end",
        "isFailedTransition_": target == "fail",
        "conditionGuids_": [{"Element": guid} for guid in conditions],
        "params_": [{"Element": {"isAndCondition_": op == "and", "priority_": priority}} for op, priority in ops],
        **fields,
    }


def part(kind: str, guid: int, parent: int = 0, **fields: Any) -> Entry:
    return kind, {"guid_": guid, "parentGuid_": parent, **fields}


def flag(guid: int, name: str, reverse: bool = False) -> Entry:
    return part("BlackBoardBoolCondition", guid, boolName_=name, isReverseSuccess_=reverse)


def timer(guid: int, parent: int, seconds: float, extra: float = 0.0) -> Entry:
    return part("TimerAction", guid, parent, waitTimeSeconds_=seconds, randomSeconds_=extra)


START = (node(1), edge(1, 2))
COMMAND = ("import", "relink", "em/em_ai_fsm_ingame.msg", "-o", "out.ruse")


class ImportTest(CommandTest):
    def convert(self, fsm: Fsm, *options: str, warnings: tuple[str, ...] = ()) -> str:
        """Every encoding must give the same formatted text, and just these warnings, in it and on the terminal."""
        texts = set()
        for name, encode in ENCODINGS.items():
            self.write(COMMAND[2], encode(fsm))
            messages = self.ruse(*COMMAND, *options).stderr
            texts.add(text := (self.folder / "out.ruse").read_text(encoding="utf-8"))
            told = {line.split(": warning: ")[1] for line in messages.splitlines() if ": warning: " in line}
            for warning in warnings:
                self.assertTrue(any(warning in line for line in told), f"{name}: {warning}\n{messages}")
                self.assertTrue(any("// warning: " in x and warning in x for x in text.splitlines()), warning)
            self.assertEqual([line for line in told if not any(warning in line for warning in warnings)], [])
        self.assertEqual(len(texts), 1, "\n".join(texts))
        self.ruse("fmt", "--check", "out.ruse")
        return text

    def play(self, *steps: str) -> None:
        """Runs a test of the agent `a` at 10 ticks a second, after its first tick. `in A.B` expects that state."""
        lines = [f"expect a is EmAi.{step[3:]}" if step.startswith("in ") else step for step in steps]
        body = "\n".join(["let a = spawn EmAiAgent", "advance", *lines])
        self.write("play.ruse", f'import out\ntest "plays" rate 10 {{\n{body}\n}}\n')
        self.ruse("test", "play.ruse")

    def refusal(self, contents: Fsm | bytes, *options: str) -> str:
        self.write(COMMAND[2], contents if isinstance(contents, bytes) else as_json(contents))
        messages = self.ruse(*COMMAND, *options, status=1).stderr
        self.assertFalse((self.folder / "out.ruse").exists())
        return messages
