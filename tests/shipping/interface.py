"""The C API as lines of text: one for each struct, enumerator, typedef and function that a compiled game relies on."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from project import ROOT, run

HEADER_FOLDERS = (ROOT / "vm/include", ROOT / "link/include", ROOT / "compiler/driver/include")
Node = dict[str, Any]


def enumerators(enum: Node) -> Iterator[str]:
    value = -1
    for member in (node for node in enum["inner"] if node["kind"] == "EnumConstantDecl"):
        given = [node["value"] for node in member.get("inner", []) if node["kind"] == "ConstantExpr"]
        value = int(given[0]) if given else value + 1
        yield f"enum {member['name']} = {value}"


def lines_of(node: Node) -> Iterator[str]:
    name, kind = node.get("name", ""), node["kind"]
    if not name.startswith("ruse_"):
        return
    if kind == "EnumDecl":
        yield from enumerators(node)
    elif kind == "FunctionDecl":
        yield f"function {name}: {node['type']['qualType']}"
    elif kind == "TypedefDecl" and not node["type"]["qualType"].endswith(f" {name}"):
        yield f"typedef {name}: {node['type']['qualType']}"
    elif kind == "RecordDecl" and node.get("completeDefinition"):
        # An attribute, such as `packed`, would move the fields.
        parts = [part for part in node["inner"] if part["kind"] != "FullComment"]
        fields = [f"{part['name']}: {part['type']['qualType']}" if "name" in part else part["kind"] for part in parts]
        yield f"struct {name} {{ {'; '.join(fields)} }}"


def read_interface(folder: Path, *headers: str, first: Path | None = None) -> list[str]:
    """`folder` is for a file of its own. Headers in `first` take the place of the project's."""
    source = folder / "interface.c"
    source.write_text("".join(f"#include <{header}>\n" for header in headers), encoding="utf-8")
    options = [f"-I{each}" for each in (first, *HEADER_FOLDERS) if each]
    tree = json.loads(run("clang-19", "-std=c99", "-fsyntax-only", "-Xclang", "-ast-dump=json", *options, source))
    return [line for node in tree["inner"] for line in lines_of(node)]


def names_of(kind: str, lines: list[str]) -> set[str]:
    return {line.split()[1].rstrip(":") for line in lines if line.startswith(f"{kind} ")}
