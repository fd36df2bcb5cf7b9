"""The manual: its links lead somewhere, its Ruse compiles, and the tests in it pass.

  ```ruse                a whole program
  ```ruse continued      more of the program before it
  ```ruse fragment       statements of an action in the program before it, if there is one
  ```ruse error          a program that must not compile; with `continued`, it is not kept
  ```ruse file=a/b.ruse  a module that later blocks may import
  ```csv file=a.csv      a spreadsheet that any block of the page may import

Each is compiled with the page's own line numbers, and may hold the comments that programs.py reads.
"""
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import programs
from harness import Case, Ruse, files_in

FENCED = re.compile(r"^( *)```(.*)\n((?s:.*?))^\1```$", re.M)
LINK = re.compile(r"\]\(([^)\s]+)\)")
HEADING = re.compile(r"^#+ (.*)", re.M)
MARKS = {"continued", "fragment", "error"}


@dataclass(frozen=True)
class Block:
    line: int
    marks: list[str]
    code: str

    def after(self, source: str) -> str:
        opening, closing = (f"action Fragment{self.line} {{", "}") if "fragment" in self.marks else ("", "")
        return source + "\n" * (self.line - 1 - source.count("\n")) + f"{opening}\n{self.code}{closing}\n"


def blocks_of(page: str) -> Iterator[Block]:
    for fenced in FENCED.finditer(page):
        language, *marks = fenced[2].split() or [""]
        if language == "ruse":
            yield Block(page.count("\n", 0, fenced.start()) + 1, marks, fenced[3])


def block_problem(ruse: Ruse, block: Block, source: str, modules: dict[str, str]) -> str | None:
    if unknown := [mark for mark in block.marks if mark not in MARKS and not mark.startswith("file=")]:
        return f"`{unknown[0]}` is not a mark that a block may have"
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {**modules, "page.ruse": source}.items():
            (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(folder) / name).write_text(text, encoding="utf-8")
        path = Path(folder) / "page.ruse"
        if programs.EXPECTATION.search(block.code) or programs.OUTPUT.search(block.code):
            return programs.program_problem(ruse, path)
        has_test = programs.TEST.search(source) and "error" not in block.marks
        result = ruse.test(path) if has_test else ruse.run("check", path)
    status = 1 if "error" in block.marks else 0
    return None if result.returncode == status else f"exit status {result.returncode}, not {status}\n{result.stderr}"


def block_cases(ruse: Ruse, path: Path) -> Iterator[Case]:
    program = ""
    page = path.read_text(encoding="utf-8")
    tables = (fenced for fenced in FENCED.finditer(page) if fenced[2].startswith("csv file="))
    modules = {table[2].removeprefix("csv file="): table[3] for table in tables}
    for block in blocks_of(page):
        source = block.after(program if {"continued", "fragment"} & set(block.marks) else "")
        yield Case(f"{path}:{block.line}", partial(block_problem, ruse, block, source, dict(modules)))
        if names := [mark.removeprefix("file=") for mark in block.marks if mark.startswith("file=")]:
            modules[names[0]] = source
        elif not {"error", "fragment"} & set(block.marks):
            program = source


def prose_of(path: Path) -> str:
    return FENCED.sub("", path.read_text(encoding="utf-8"))


def anchors_of(path: Path) -> set[str]:
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in HEADING.findall(prose_of(path))}


def link_problem(path: Path) -> str | None:
    broken = []
    for link in LINK.findall(re.sub(r"`[^`\n]*`", "", prose_of(path))):
        file, _, anchor = unquote(link).partition("#")
        target = path.parent / file if file else path
        if ":" in file:
            continue
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors_of(target)):
            broken.append(link)
    return f"these links lead nowhere: {', '.join(broken)}" if broken else None


def cases(ruse: Ruse, paths: list[Path]) -> list[Case]:
    pages = files_in(paths, "*.md")
    links = [Case(str(page), partial(link_problem, page)) for page in pages]
    return links + [case for page in pages for case in block_cases(ruse, page)]
