"""Paths, files and the standard streams."""
import os
import signal
import subprocess

from wine import GAMES, GUARD, PATIENCE, WindowsTest

MAIN = 'import 敵.común\naction Tell { every 50ms { print("pace {pace}") } }\nagent A { run Tell }\n'


class Paths(WindowsTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("ruse.json", '{"main": "ai\\\\Jefe ñ.ruse"}')
        self.write("ai/Jefe ñ.ruse", MAIN)
        self.write("敵/común.ruse", "const pace = 1\n")

    def test_every_way_to_name_a_file_gives_the_same_bytecode(self) -> None:
        expected = self.on_linux("build", "-o", "-")
        file = f"{self.place}\\ai\\Jefe ñ.ruse"
        shared = "\\\\server\\share" + file[2:]
        for path in (".", "ai\\Jefe ñ.ruse", "敵\\..\\ai/Jefe ñ.ruse", file, file.swapcase(), shared):
            with self.subTest(path):
                self.assertEqual(self.ruse_bytes("build", path, "-o", "-"), expected)

    def test_an_error_names_its_file(self) -> None:
        self.assertEqual(self.ruse("check", "--werror", self.place), self.on_linux("check", "--werror").decode())
        self.write("敵/común.ruse", "const pace = é\r\n")
        self.assertEqual(self.ruse_bytes("check", status=1), self.on_linux("check", status=1))
        self.assertIn(f"D:/{GAMES}/{self.folder.name}/敵/común.ruse:1:14", self.ruse("check", self.place, status=1))
        self.assertIn("No such file", self.ruse("check", "Q:\\なし.ruse", status=1))

    def test_a_name_in_a_script_must_match_in_case(self) -> None:
        self.write("Lib/a.ruse", "const n = 1\n")
        self.write("folder.ruse", "import lib.a\n")
        self.write("file.ruse", "import Lib.A\n")
        self.write("Room.json", '{"version": 1}')
        self.write("scene.ruse", 'test "t" in "room.json" { advance }\n')
        for script, listed in (("folder", "Lib/a.ruse"), ("file", "Lib/a.ruse"), ("scene", "Room.json")):
            with self.subTest(script):
                self.assertIn(b"there is no", self.on_linux("check", f"{script}.ruse", status=1))
                self.assertIn(f"the file is `{listed}`", self.ruse("check", f"{script}.ruse", status=1))

    def test_an_input_is_not_overwritten_under_another_name(self) -> None:
        self.assertIn("is an input", self.ruse("build", "-o", f"{self.place}\\敵\\COMÚN.RUSE".lower(), status=1))
        self.assertEqual((self.folder / "敵/común.ruse").read_text(), "const pace = 1\n")

    def test_a_depfile_has_drives_and_slashes(self) -> None:
        self.ruse("build", f"{self.place}\\ai\\Jefe ñ.ruse", "-o", f"{self.place}\\出.rbc", "--depfile", "出.d")
        place = self.place.replace("\\", "/").replace(" ", "\\ ")
        rule = (self.folder / "出.d").read_bytes().decode().split("\n\n")[0].split(" \\\n  ")
        files = ["出.rbc:", "ai/Jefe\\ ñ.ruse", "ruse.json", "敵/común.ruse"]
        self.assertEqual(rule, [f"{place}/{file}" for file in files])

    def test_watching_sees_each_save(self) -> None:
        process = self.start(self.machine.ruse, "run", "--watch", f"{self.place}\\ai\\Jefe ñ.ruse")
        self.wait_for("pace 1")
        # These have the same size, and their times are within one second.
        for pace in (2, 3):
            os.utime(self.write("draft", f"const pace = {pace}\n"), (0, 1e9 + pace / 10))
            (self.folder / "draft").rename(self.folder / "敵/común.ruse")
            self.wait_for(f"pace {pace}")
        self.write("敵/común.ruse", "const pace =\n")
        self.wait_for("not reloaded")
        self.write("敵/común.ruse", "const pace = 4\r\n")
        self.wait_for("pace 4")
        # Wine makes Ctrl-C of this.
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), 0)


class Writing(WindowsTest):
    def test_a_file_is_replaced_in_one_step(self) -> None:
        path = self.write("敵/a.ruse", "const  a=1\r\n".encode("utf-16"))
        os.link(path, self.folder / "old")
        self.assertIn("敵/a.ruse is not formatted", self.ruse("fmt", "--check", "敵", status=1))
        self.ruse("fmt", "敵\\A.RUSE")
        self.assertEqual(path.read_bytes(), b"const a = 1\n")
        self.assertEqual((self.folder / "old").read_bytes(), "const  a=1\r\n".encode("utf-16"))
        self.assertEqual(os.listdir(path.parent), ["a.ruse"])

    def test_a_file_that_cannot_be_replaced_stays_whole(self) -> None:
        self.write("a.ruse", GUARD)
        self.write("out/locked.rbc", "old").chmod(0o444)
        self.assertIn("it is read-only", self.ruse("build", "a.ruse", "-o", "out\\locked.rbc", status=1))
        self.assertIn("directory", self.ruse("build", "a.ruse", "-o", "out", status=1))
        # This keeps its recording open.
        self.start(self.machine.ruse, "run", "a.ruse", "--watch", "--record", "out\\open.rec")
        self.wait_for("round 2")
        self.assertIn("cannot write out\\open.rec", self.ruse("build", "a.ruse", "-o", "out\\open.rec", status=1))
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["locked.rbc", "open.rec"])
        self.assertEqual((self.folder / "out/locked.rbc").read_text(), "old")
        self.assertIn("with no difference", self.ruse("replay", "out\\open.rec"))

    def test_nul_takes_what_is_written_to_it(self) -> None:
        self.write("a.ruse", GUARD)
        self.assertIn("Guard: ", self.ruse("build", "a.ruse", "-o", "NUL"))
        self.assertEqual(os.listdir(self.folder), ["a.ruse"])


class Streams(WindowsTest):
    def test_they_carry_exact_bytes(self) -> None:
        # In text mode, Windows would drop each CR, add one to each LF, and stop at byte 26.
        self.write("a.ruse", GUARD)
        bytecode = self.ruse_bytes("build", "a.ruse", "-o", "-")
        self.assertIn(b"\n", bytecode)
        self.assertIn('"round 1 é"\n'.encode(), self.ruse_bytes("run", "-", "--for", "1s", given=bytecode))
        text = 'const  a="\u0a0d\u1a1a"\r\n'.encode("utf-16")
        self.assertIn(b"\r\n\x1a", text)
        self.assertEqual(self.ruse_bytes("fmt", "-", given=text).decode(), 'const a = "\u0a0d\u1a1a"\n')

    def test_a_reader_that_leaves_gets_no_complaint(self) -> None:
        self.write("a.ruse", GUARD)
        process = self.start(self.machine.ruse, "run", "a.ruse", "--for", "100000s", stdout=subprocess.PIPE)
        assert process.stdout
        self.assertIn(b"Guard", process.stdout.readline())
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), 1)
        self.assertEqual(self.logged(), "")
