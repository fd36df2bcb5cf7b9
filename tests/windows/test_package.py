"""The zip, and that its ruse.exe gives the results that Linux does."""
import os
import re
import shutil
import subprocess

from wine import ROOT, WindowsTest

PARTS_OF_WINDOWS = {"advapi32.dll", "bcrypt.dll", "kernel32.dll", "msvcrt.dll", "user32.dll", "ws2_32.dll"}


def without_times(report: bytes) -> bytes:
    return re.sub(rb"[\d.]+ ?m?s\b", b"", report)


class Package(WindowsTest):
    def test_it_needs_nothing_but_windows(self) -> None:
        programs = [path for path in (self.machine.package / "bin").iterdir() if path.suffix in (".exe", ".dll")]
        self.assertIn(self.machine.ruse, programs)
        for program in programs:
            headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", program], text=True)
            needed = set(re.findall(r"dll name: (\S+)", headers.lower()))
            self.assertIn("kernel32.dll", needed)
            self.assertEqual(needed - PARTS_OF_WINDOWS - {path.name.lower() for path in programs}, set(), program)

    def test_it_has_the_licences_and_the_source_of_libcsv(self) -> None:
        licences = self.machine.package / "share/doc/ruse/licences"
        names = " ".join(os.listdir(licences))
        for library in "fmt cli11 nlohmann fast-float utfcpp xxhash utf8proc libcsv httplib libz gcc mingw".split():
            self.assertIn(library, names)
        self.assertIn("winpthreads", (licences / "mingw-w64-common.txt").read_text())
        self.assertIn("LESSER GENERAL PUBLIC", (licences / "libcsv-source/COPYING.LESSER").read_text())
        self.assertIn("csv_parse", (licences / "libcsv-source/libcsv.c").read_text())

    def test_its_stack_is_deep_enough_for_the_limits(self) -> None:
        headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", self.machine.ruse], text=True)
        self.assertRegex(headers, r"SizeOfStackReserve\s+0*1000000\n")
        nested = "choose { weight 1: {" * 127 + "x = " + "s + " * 254 + "1; yield" + "} }" * 127
        self.write("deep.ruse", f"sense s: int\nblackboard {{ x = 0 }}\naction Main {{ {nested} }}\n")
        self.write(
            "a.ruse", 'import deep\nagent A { run Main }\ntest "t" { let a = spawn A; advance; expect a.x == 1 }'
        )
        self.assertIn("1 passed", self.ruse("test", "a.ruse"))
        self.write("deep.ruse", "const a = " + "(" * 100_000)
        self.assertIn("nested too deeply", self.ruse("check", "deep.ruse", status=1))

    def test_the_examples_pass_their_tests(self) -> None:
        shutil.copytree(self.machine.package / "share/ruse/examples", self.folder / "examples")
        report = self.ruse_bytes("test", "examples")
        self.assertRegex(report, rb"\n[1-9]\d+ passed, 0 failed")
        self.assertEqual(without_times(report), without_times(self.on_linux("test", "examples")))


class SameResults(WindowsTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "examples", self.folder / "examples")

    def test_bytecode_is_the_same_to_the_byte(self) -> None:
        builds = [(f"examples/{path.name}", "--tests") for path in sorted((ROOT / "examples").glob("*.ruse"))]
        # A project with folders, a spreadsheet and the standard library.
        builds += [("examples/keep", "--trace"), ("examples/keep", "--shipping")]
        for path, option in builds:
            with self.subTest(path=path, option=option):
                built = self.ruse_bytes("build", path.replace("/", "\\"), option, "-o", "-")
                self.assertGreater(len(built), 500)
                self.assertEqual(built, self.on_linux("build", path, option, "-o", "-"))

    def test_a_large_program_is_the_same_from_the_cache(self) -> None:
        for number in range(100):
            script = f"action Wait {{ wait {number + 1}s }}\nagent E{number} {{ run Wait }}\n"
            self.write(f"敵/e{number}.ruse", script)
        self.write("game.ruse", "".join(f"import 敵.e{number}\n" for number in range(100)))
        expected = self.on_linux("build", "game.ruse", "-o", "-")
        cache = self.machine.local / "cache"
        before = set(cache.glob("*.entry"))
        self.assertEqual(self.ruse_bytes("build", "game.ruse", "-o", "-"), expected)
        entries = {path: path.stat().st_ino for path in set(cache.glob("*.entry")) - before}
        self.assertGreater(len(entries), 1)
        for path in entries:
            os.utime(path, (1, 1))
        self.assertEqual(self.ruse_bytes("build", "game.ruse", "-o", "-"), expected)
        self.assertTrue(any(path.stat().st_mtime > 1 and path.stat().st_ino == entries[path] for path in entries))

    def test_a_fight_its_recording_and_its_page_are_the_same(self) -> None:
        fight = ("run", "--for", "5s", "--arena")
        timeline = self.ruse_bytes(*fight, "examples\\scenes\\boss.json", "--record", "記録.rec")
        self.assertIn(b"chose", timeline)
        self.assertEqual(timeline, self.on_linux(*fight, "examples/scenes/boss.json", "--record", "linux.rec"))
        recording = (self.folder / "記録.rec").read_bytes()
        self.assertEqual(recording, (self.folder / "linux.rec").read_bytes())
        self.assertEqual(self.ruse_bytes("replay", "-", given=recording), self.on_linux("replay", "-", given=recording))
        self.ruse("view", f"{self.place}\\記録.rec")
        self.assertEqual((self.folder / "記録.rec.html").read_bytes(), self.on_linux("view", "記録.rec", "-o", "-"))

    def test_a_recording_of_a_project_is_rebuilt_from_its_own_sources(self) -> None:
        self.write("lib/pace.ruse", "const pace = 300ms\n")
        self.write("ai/imp.ruse", "import lib.pace\ngoal G { activate { choose { weight 1: { wait pace } } } }\n")
        self.write("game.ruse", "import ai.imp\nagent Imp { run G }\n")
        self.ruse("run", "game.ruse", "--for", "1s", "--record", "a.rec")
        for folder in ("lib", "ai"):
            shutil.rmtree(self.folder / folder)
        self.assertEqual(self.ruse_bytes("why", "a.rec"), self.on_linux("why", "a.rec"))

    def test_odds_and_batches_are_the_same(self) -> None:
        for command in ("odds examples/boss.ruse Battle", "run examples/goat.ruse --seeds 1..8 --for 5s"):
            with self.subTest(command):
                self.assertEqual(self.ruse_bytes(*command.split()), self.on_linux(*command.split()))
