"""What the runtime adds to a game: its size, and all that it needs from outside."""

import re

from project import BUILD, GameTest, run

RUNTIME = BUILD / "vm" / "libruse_runtime.a"
LIMIT = 256 * 1024
C_LIBRARY = {
    *("malloc", "free", "snprintf", "sqrt", "sqrtf"),
    *("bcmp", "memchr", "memcmp", "memcpy", "memmove", "memset"),
    *("strchr", "strcmp", "strcpy", "strlen", "strncmp", "strrchr", "strspn"),
}


class Footprint(GameTest):
    def link_all_of_it(self) -> str:
        """As C, so that there is no C++ library to fall back on."""
        whole = ("-Wl,--whole-archive", RUNTIME, "-Wl,--no-whole-archive")
        run("cc", "-shared", "-nostartfiles", "-Wl,--no-undefined", *whole, "-o", "all.so", folder=self.folder)
        return str(self.folder / "all.so")

    def test_its_code_and_constants_are_small_and_it_has_no_globals(self) -> None:
        sections = run("size", "-A", self.link_all_of_it())
        sizes = {name: int(size) for name, size in re.findall(r"^(\.\S+) +(\d+)", sections, re.MULTILINE)}
        code = sizes[".text"] + sizes[".rodata"] + sizes.get(".data.rel.ro", 0)
        print(f"{code / 1024:.0f} KiB of code and constants")
        self.assertLess(code, LIMIT)
        self.assertNotIn(".gcc_except_table", sizes)
        self.assertEqual([name for name in sizes if name in (".data", ".bss", ".tbss") and sizes[name] > 0], [])

    def test_it_needs_only_a_few_functions_of_the_c_library(self) -> None:
        needed = set(re.findall(r" U (\w+)", run("nm", "--dynamic", self.link_all_of_it())))
        self.assertIn("malloc", needed)
        # Some distributions harden all that they compile.
        self.assertEqual({name for name in needed - C_LIBRARY if "_chk" not in name}, set())
