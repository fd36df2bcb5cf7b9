"""Make and Ninja rebuild a program when what it was made from changes, and only then."""

import re
import time
from pathlib import Path

from project import RUSE, GameTest, attempt, run, write_script_project

ALONE = "agent Wolf { }\n"
IMPORTING = "import pack\n" + ALONE


class RebuildTest(GameTest):
    def write(self, name: str, text: str) -> Path:
        # A file's time moves in steps of some milliseconds, and an edit must be later than the last build.
        time.sleep(0.03)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path


class Depfiles(RebuildTest):
    def follow_an_import(self, *command: str) -> None:
        def builds() -> bool:
            return "Wolf: " in run(*command, folder=self.folder)

        self.write("wolf.ruse", IMPORTING)
        imported = self.write("my #1 $lib/pack.ruse", "const size = 3\n")
        self.assertTrue(builds())
        self.assertFalse(builds())
        self.write("my #1 $lib/pack.ruse", "const size = 4\n")
        self.assertTrue(builds())

        imported.unlink()
        missing = attempt(*command, folder=self.folder)
        self.assertNotEqual(missing.returncode, 0)
        self.assertIn("wolf.ruse:1:", missing.stdout + missing.stderr)
        self.write("wolf.ruse", ALONE)
        self.assertTrue(builds())
        self.assertFalse(builds())

    def test_make(self) -> None:
        command = f"'{RUSE}' build $< -I 'my #1 $$lib' -o $@ --depfile wolf.d"
        self.write("Makefile", f"wolf.rbc: wolf.ruse\n\t{command}\n-include wolf.d\n")
        self.follow_an_import("make")

    def test_ninja(self) -> None:
        command = f"'{RUSE}' build $in -I 'my #1 $$lib' -o $out --depfile wolf.d"
        self.write("build.ninja", f"rule ruse\n  command = {command}\n  depfile = wolf.d\nbuild a: ruse wolf.ruse\n")
        self.follow_an_import("ninja")


class WithNinja(RebuildTest):
    generator = "Ninja"

    def configure(self, arguments: str) -> None:
        write_script_project(self.folder, arguments)
        run("cmake", "-S", self.folder, "-B", self.folder / "build", "-G", self.generator)

    def builds(self) -> bool:
        return "Compiling Ruse program" in run("cmake", "--build", self.folder / "build")

    def test_an_import_is_edited_and_then_removed(self) -> None:
        self.write("my ai/wolf.ruse", IMPORTING)
        imported = self.write("my ai/pack.ruse", "const size = 3\n")
        self.configure('SOURCES "my ai/wolf.ruse"')
        self.assertTrue(self.builds())
        self.assertFalse(self.builds())
        self.write("my ai/pack.ruse", "const size = 4\n")
        self.assertTrue(self.builds())
        imported.unlink()
        self.write("my ai/wolf.ruse", ALONE)
        self.assertTrue(self.builds())
        self.assertFalse(self.builds())

    def test_an_edit_compiles_only_the_c_that_it_touches(self) -> None:
        def compiled() -> set[str]:
            return set(
                re.findall(r"Building C object .*wolf\.(\w+)\.c", run("cmake", "--build", self.folder / "build"))
            )

        self.write("wolf.ruse", "import pack\naction Howl { wait 1s }\nagent Wolf { run Howl }\n")
        self.write("pack.ruse", "action Yap { wait 1s }\nagent Cub { run Yap }\n")
        self.configure("SOURCES wolf.ruse MODE native-c C_FILES 3")
        self.assertEqual(compiled(), {"1", "2", "3", "ruse"})
        self.assertFalse(self.builds())
        self.write("pack.ruse", "action Yap { wait 2s }\nagent Cub { run Yap }\n")
        (edited,) = compiled() - {"ruse"}
        code = (self.folder / f"build/ruse_programs/game/wolf.{edited}.c").read_text(encoding="utf-8")
        self.assertIn('"pack.ruse"', code)
        self.assertFalse(self.builds())

    def test_a_cell_of_a_spreadsheet_is_edited(self) -> None:
        self.write("wolf.ruse", 'import "my tables/pack.csv"\nsense size = 1\n' + ALONE)
        self.write("my tables/pack.csv", "agent,size\nWolf,3\n")
        self.configure("SOURCES wolf.ruse")
        self.assertTrue(self.builds())
        self.assertFalse(self.builds())
        self.write("my tables/pack.csv", "agent,size\nWolf,4\n")
        self.assertTrue(self.builds())

    def test_the_nearest_project_is_followed_as_it_comes_changes_and_goes(self) -> None:
        def howl() -> str:
            self.assertTrue(self.builds())
            self.assertFalse(self.builds())
            code = (self.folder / "build/ruse_programs/game/wolf.ruse.h").read_text(encoding="utf-8")
            (name,) = set(re.findall(r"Howl(?:Given|Far|Edited|Near)", code))
            return str(name)

        for name in ("Given", "Far", "Edited", "Near"):
            self.write(f"{name}/pack.ruse", f"event Howl{name}\n")
        self.write("my ai/wolves/wolf.ruse", IMPORTING)
        self.configure('SOURCES "my ai/wolves/wolf.ruse" IMPORT_FOLDERS Given')
        self.assertEqual(howl(), "HowlGiven")
        self.write("ruse.json", '{"import_folders": ["Far"]}')
        self.assertEqual(howl(), "HowlFar")
        self.write("ruse.json", '{"import_folders": ["Edited"]}')
        self.assertEqual(howl(), "HowlEdited")
        near = self.write("my ai/ruse.json", '{"import_folders": ["../Near"]}')
        self.assertEqual(howl(), "HowlNear")
        near.unlink()
        self.assertEqual(howl(), "HowlEdited")


class WithMake(WithNinja):
    generator = "Unix Makefiles"
