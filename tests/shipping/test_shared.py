"""The shared libraries, and the promise that a game which was built with an earlier one works with them.

With RUSE_ACCEPT=1, what is new in the headers is added to shared/interface.txt. No line of it may change or go.
"""

import ctypes
import os
import re
import shutil
from pathlib import Path

from interface import HEADER_FOLDERS, names_of, read_interface
from project import BUILD, HAS_NATIVE, HERE, ROOT, RUSE, GameTest, run

LIBRARIES = BUILD / "shared"
PROMISED = HERE / "shared" / "interface.txt"
HEADERS = {"ruse": "ruse.h", "ruse-link": "ruse/link.h", "ruse-compiler": "ruse/compiler.h"}


class Interface(GameTest):
    def broken_promises(self, first: Path | None = None) -> list[str]:
        now = read_interface(self.folder, *HEADERS.values(), first=first)
        return [line for line in PROMISED.read_text(encoding="utf-8").splitlines() if line not in now]

    def test_nothing_that_a_compiled_game_relies_on_has_changed(self) -> None:
        self.assertEqual(self.broken_promises(), [], "add a new function or struct, and leave these as they were")

    def test_all_that_the_headers_declare_is_promised(self) -> None:
        promised = PROMISED.read_text(encoding="utf-8").splitlines()
        new = [line for line in read_interface(self.folder, *HEADERS.values()) if line not in promised]
        if os.environ.get("RUSE_ACCEPT"):
            PROMISED.write_text("".join(f"{line}\n" for line in promised + new), encoding="utf-8")
        else:
            self.assertEqual(new, [], "run this test with RUSE_ACCEPT=1")

    def test_each_kind_of_unsafe_change_is_caught(self) -> None:
        for header, before, after, broken in (
            ("ruse.h", "} ruse_world_def;", "int more; } ruse_world_def;", "struct ruse_world_def"),
            ("ruse.h", "} ruse_agent_info;", "} __attribute__((packed)) ruse_agent_info;", "struct ruse_agent_info"),
            ("ruse/basics.h", "message[4092]", "message[8188]", "struct ruse_error"),
            ("ruse/basics.h", "uint32_t ruse_key;", "uint64_t ruse_key;", "typedef ruse_key:"),
            ("ruse/basics.h", "  RUSE_ERROR_FULL ", "  RUSE_ERROR_NEW, RUSE_ERROR_FULL ", "enum RUSE_ERROR_FULL"),
            ("ruse.h", "float scale);", "double scale);", "function ruse_agent_set_time_scale"),
        ):
            with self.subTest(after):
                copy = Path(shutil.copytree(ROOT / "vm" / "include", self.folder / "include", dirs_exist_ok=True))
                (copy / header).write_text((copy / header).read_text().replace(before, after))
                (line,) = self.broken_promises(copy)
                self.assertTrue(line.startswith(broken), line)


class Libraries(GameTest):
    def functions_of(self, header: str) -> set[str]:
        return names_of("function", read_interface(self.folder, header))

    def test_each_exports_its_api_and_nothing_else(self) -> None:
        of_runtime = self.functions_of("ruse.h")
        for library, header in HEADERS.items():
            symbols = run("nm", "--dynamic", "--defined-only", "--just-symbols", LIBRARIES / f"lib{library}.so")
            self.assertEqual(
                set(symbols.split()), of_runtime if library == "ruse" else self.functions_of(header) - of_runtime
            )

    def test_the_runtime_needs_only_the_c_library(self) -> None:
        needed = re.findall(r"NEEDED +(\S+)", run("objdump", "-p", LIBRARIES / "libruse.so"))
        self.assertLessEqual(set(needed), {"libc.so.6", "libm.so.6"})

    def test_another_language_can_call_the_inline_functions(self) -> None:
        library = ctypes.CDLL(str(LIBRARIES / "libruse.so"))
        for name, arguments, result in (
            ("ruse_action_running", (), 2**63 - 1),
            ("ruse_action_succeeds_after", (2**40,), 2**40),
            ("ruse_action_fails_after", (5,), -6),
        ):
            function = library[name]
            function.restype = ctypes.c_int64
            self.assertEqual(function(*map(ctypes.c_int64, arguments)), result)
        self.assertEqual(library.ruse_entity_index(ctypes.c_uint64(3 << 32 | 9)), 9)

    def test_a_callback_faults_its_agent_alike_on_every_engine(self) -> None:
        builds: list[tuple[str, ...]] = [("--emit=c", "-o", "code.c")]
        if HAS_NATIVE:
            builds += [("--emit=object", "-o", "code.o"), ("--emit=object", "--direct", "-o", "code.o")]
        outputs = []
        for options in builds:
            run(
                RUSE, "build", HERE / "shared" / "brittle.ruse", "--header=brittle.ruse.h", *options, folder=self.folder
            )
            linking = (f"-L{LIBRARIES}", f"-Wl,-rpath,{LIBRARIES}", "-lruse")
            run(
                "cc",
                "-I.",
                f"-I{HEADER_FOLDERS[0]}",
                HERE / "shared" / "brittle.c",
                options[-1],
                *linking,
                folder=self.folder,
            )
            outputs.append(run(self.folder / "a.out"))
            self.assertEqual(outputs[-1], outputs[0])
        faults = set(re.findall(r"^line (\d+): (.+)$", outputs[0], re.MULTILINE))
        self.assertEqual(
            faults, {("9", "no broom, in cleanup"), ("10", "no answer"), ("6", "no sword"), ("20", "no sheath")}
        )
        self.assertRegex(outputs[0], r"\n(\d{3,}) starts, \1 ends\n")
