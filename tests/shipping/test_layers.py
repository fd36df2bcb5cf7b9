"""The build stops at an include that the layers in docs/architecture.md do not allow."""

import shutil

from project import ROOT, GameTest, attempt, run

PARTS = ("bench", "cmake", "compiler", "docs", "grammar", "link", "stdlib", "tools", "vm")


class Layers(GameTest):
    def setUp(self) -> None:
        super().setUp()
        self.copy = self.folder / "my ruse"
        for name in PARTS:
            shutil.copytree(ROOT / name, self.copy / name, ignore=shutil.ignore_patterns("node_modules"))
        shutil.copy(ROOT / "CMakeLists.txt", self.copy)
        run("cmake", "-S", self.copy, "-B", self.folder / "build", "-G", "Ninja", "-DRUSE_COMPILER=OFF")
        self.assertIn("Checking the layers", self.check_layers())
        self.assertIn("no work to do", self.check_layers())

    def check_layers(self) -> str:
        return run("cmake", "--build", self.folder / "build", "--target", "ruse_layers")

    def add_line(self, name: str, line: str) -> None:
        (self.copy / name).parent.mkdir(exist_ok=True)
        with (self.copy / name).open("a", encoding="utf-8") as file:
            file.write(line + "\n")

    def errors(self) -> list[str]:
        result = attempt("cmake", "--build", self.folder / "build")
        self.assertNotEqual(result.returncode, 0)
        return [line for line in result.stdout.splitlines() if ": error: " in line]

    def test_each_forbidden_include_is_named(self) -> None:
        forbidden = {
            "compiler/lower/lower.h": ('"compiler/check/check.h"', "compiler/check/check.h"),
            "compiler/ir/ir.h": ('"../syntax/source.h"', "compiler/syntax/source.h"),
            "compiler/model/model.h": ("<compiler/syntax/ast.h>", "compiler/syntax/ast.h"),
            "grammar/parser.y": ('"ruse.h"', "vm/include/ruse.h"),
            "tools/common/files.h": ('"tools/terminal/console.h"', "tools/terminal/console.h"),
            "tools/cli/main.cpp": ('"vm/runtime/world/host.h"', "vm/runtime/world/host.h"),
            "vm/runtime/state/state.h": ('"vm/runtime/world/host.h"', "vm/runtime/world/host.h"),
            "vm/core/maths.h": ("<fmt/format.h>", "fmt/format.h"),
        }
        for source, (spelling, _) in forbidden.items():
            self.add_line(source, f"#include {spelling}")
        self.assertCountEqual(
            [error.split(",")[0] for error in self.errors()],
            [f"{source}: error: it includes {header}" for source, (_, header) in forbidden.items()],
        )

    def test_a_new_folder_needs_a_row(self) -> None:
        self.add_line("tools/extra/extra.h", "#pragma once")
        self.assertEqual(
            self.errors(), ["tools/extra/extra.h: error: it is in none of the layers in docs/architecture.md"]
        )

    def test_a_row_needs_its_folder(self) -> None:
        shutil.rmtree(self.copy / "bench")
        self.assertEqual(self.errors(), ["docs/architecture.md: error: the layers name `bench`, which does not exist"])
