"""A program with many agent types becomes native code in pieces, of which an edit compiles few again."""

import unittest

from project import BUILD, HAS_NATIVE, ROOT, RUSE, GameTest, run

TYPES = 14
COMMON = """\
const sizes: list<int, 8> = [1, 2, 3, 4, 5, 6, 7, 8]
blackboard { turn = 0 }
fn size() -> int { turn += 1; return sizes[turn] }
"""
ENEMY = """\
import common
const own: list<int, 8> = [#, 20, 30, 40, 50, 60, 70, 80]
action Count {
  every 1s { print("# has {size()} and {own[turn]}, so {60 / (2 - turn)}") }
}
agent Enemy# { run Count }
"""
HOST = """\
#include <stdio.h>
#include "ruse.h"
ruse_status game_load(const ruse_allocator*, ruse_program**, ruse_error*);
static void on_print(void* user, ruse_entity agent, const char* text, size_t size) {
  printf("%.*s\\n", (int)size, text);
}
static void on_fault(void* user, const ruse_fault* fault) {
  printf("%s:%u\\n", fault->position.file, fault->position.line);
}
int main(void) {
  ruse_program* program;
  ruse_world* world;
  ruse_entity agent;
  ruse_world_def def = ruse_world_def_default();
  def.hooks.on_print = on_print;
  def.hooks.on_fault = on_fault;
  if (game_load(NULL, &program, NULL) || ruse_world_create(program, &def, &world, NULL)) return 1;
  ruse_agent_spawn(world, ruse_agent_type_find(program, "Enemy9"), RUSE_NO_TEAM, &agent);
  return ruse_world_tick(world, 0) || ruse_world_tick(world, RUSE_SECOND);
}
"""


@unittest.skipUnless(HAS_NATIVE, "there is no LLVM")
class LargePrograms(GameTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "common.ruse").write_text(COMMON)
        for number in range(TYPES):
            (self.folder / f"enemy_{number}.ruse").write_text(ENEMY.replace("#", str(number)))
        (self.folder / "game.ruse").write_text("".join(f"import enemy_{number}\n" for number in range(TYPES)))

    def ruse(self, *arguments: str, **variables: str) -> str:
        return run(RUSE, *arguments, folder=self.folder, XDG_CACHE_HOME=str(self.folder / "cache"), **variables)

    def build(self, *options: str, **variables: str) -> bytes:
        self.ruse("build", "game.ruse", "--emit", "object", "-o", "game.o", *options, **variables)
        return (self.folder / "game.o").read_bytes()

    def kept(self) -> int:
        return len(list(self.folder.glob("cache/ruse/*")))

    def assert_object_plays(self) -> None:
        (self.folder / "host.c").write_text(HOST)
        libraries = (BUILD / "vm" / "libruse_runtime.a", "-lm")
        run("cc", f"-I{ROOT}/vm/include", "host.c", "game.o", *libraries, "-o", "host", folder=self.folder)
        self.assertEqual(run(self.folder / "host"), "9 has 2 and 20, so 60\nenemy_9.ruse:4\n")

    def test_an_edit_that_moves_the_rows_of_others_compiles_one_piece(self) -> None:
        self.build()
        self.assertEqual(self.kept(), TYPES + 1)
        more = 'const more: list<int, 8> = [9, 9, 9, 9, 9, 9, 9, 9]\naction Count {\n  print("first {more[turn]}")'
        (self.folder / "enemy_2.ruse").write_text(ENEMY.replace("#", "2").replace("action Count {", more))
        cached = self.build()
        self.assertEqual(self.kept(), TYPES + 2)
        self.assert_object_plays()
        self.assertEqual(cached, self.build("--no-cache"))

    def test_without_a_linker_it_is_compiled_whole(self) -> None:
        self.build(PATH=str(self.folder))
        self.assertEqual(self.kept(), 0)
        self.assert_object_plays()

    def test_the_engines_of_the_command_load_the_pieces(self) -> None:
        for engine in ("jit", "aot", "c"):
            timeline = self.ruse("run", "game.ruse", "--agent", "Enemy9", "--for", "500ms", "--engine", engine)
            self.assertIn("9 has 2 and 20, so 60", timeline)
