"""Projects, and what an image tells of the machine and the source that it was built from."""
import os
import shutil
import subprocess
from pathlib import Path

from support import PATIENCE, ROOT, RUSE, CommandTest

GAME = "import enemies.imp\nimport util\nagent Boss { run Stroll }\n"
IMP = "import common\nblackboard { rage = 0 }\naction Fight { rage += reach }\nagent Imp { run Fight }\n"


class NamesTest(CommandTest):
    def image(self, file: str | Path, *flags: str, folder: str = ".") -> bytes:
        output = self.folder / "out.rbc"
        command: list[str | Path] = [RUSE, "build", file, "-o", output, *flags]
        result = subprocess.run(command, cwd=self.folder / folder, capture_output=True, timeout=PATIENCE, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        return output.read_bytes()

    def write_project(self, root: str) -> None:
        self.write(f"{root}/ai/ruse.json", '{"main": "game.ruse", "import_folders": ["../common"]}')
        self.write(f"{root}/ai/game.ruse", GAME)
        self.write(f"{root}/ai/enemies/imp.ruse", IMP)
        self.write(f"{root}/ai/enemies/common.ruse", "const reach = 2\n")
        self.write(f"{root}/common/util.ruse", "action Stroll { wait 1s }\n")


class Projects(NamesTest):
    def test_a_file_anywhere_in_a_project_finds_its_modules(self) -> None:
        self.write_project(".")
        self.write("ai/trials/deep/trial.ruse", GAME)
        self.ruse("check", "ai/trials/deep/trial.ruse")

    def test_the_project_is_searched_after_the_files_folder_and_before_the_import_folders(self) -> None:
        self.write("ai/ruse.json", '{"import_folders": ["lib"]}')
        self.write("ai/src/main.ruse", 'import which\ntest "t" { print(place) }\n')
        places = ["ai/src", "ai", "ai/lib", "extra"]
        for place in places:
            self.write(f"{place}/which.ruse", f'const place = "{place}"\n')
        for place in places:
            self.assertEqual(self.ruse("test", "ai/src/main.ruse", "-I", "extra").stdout.splitlines()[0], place)
            (self.folder / place / "which.ruse").unlink()

    def test_the_nearest_project_is_used(self) -> None:
        self.write("ruse.json", "not even JSON")
        self.write_project(".")
        self.ruse("check", "ai/game.ruse")

    def test_a_project_file_as_people_save_it(self) -> None:
        self.write_project(".")
        clean = self.image("ai/game.ruse")
        text = '{\r\n  // shared with the tools\r\n  "import_folders": ["..\\\\common\\\\",],\r\n}\r\n'
        for encoding in ("utf-8-sig", "utf-16"):
            self.write("ai/ruse.json", text.encode(encoding))
            self.assertEqual(self.image("ai/game.ruse"), clean)

    def test_a_bad_project_file_is_one_error_with_its_place(self) -> None:
        self.write("game.ruse", "import util\n")
        for text, message in [
            ('{\n  "main" "game.ruse"\n}', "ruse.json:2:10: error: "),
            ("[]", "ruse.json:1:1: error: a project file holds one object"),
            ('{"main": 3}', "ruse.json:1:10: error: `main` must be the path of a file"),
            ('{"importFolders": []}', "ruse.json:1:2: error: a project has no setting `importFolders`"),
            ('{"import_folders": "lib"}', "ruse.json:1:20: error: `import_folders` must be a list"),
            ('{"import_folders": [""]}', "ruse.json:1:21: error: this must be the path of a folder"),
            ('{"main": "ai\\test.ruse"}', "ruse.json:1:10: error: this path holds a control character"),
        ]:
            self.write("ruse.json", text)
            errors = self.ruse("check", "game.ruse", status=1).stderr
            self.assertIn(message, errors)
            self.assertEqual(errors.count(": error: "), 1, errors)

    def test_a_missing_import_folder_is_named(self) -> None:
        self.write_project(".")
        shutil.rmtree(self.folder / "common")
        self.assertIn("common, which does not exist", self.ruse("check", "ai/game.ruse", status=1).stderr)


class Images(NamesTest):
    def test_the_same_source_gives_the_same_bytes_wherever_it_lies(self) -> None:
        self.write_project("one")
        self.write_project("another place/deeper")
        os.symlink(self.folder / "one" / "ai", self.folder / "link")
        for has_project in (True, False):
            first = self.image("one/ai/game.ruse", "-I", "one/common")
            self.assertNotIn(self.folder.name.encode(), first)
            self.assertIn(b"\0enemies/imp.ruse\0", first)
            self.assertIn(b"\0../common/util.ruse\0" if has_project else b"\0util.ruse\0", first)
            elsewhere = self.folder / "another place" / "deeper"
            self.assertEqual(self.image(elsewhere / "ai/game.ruse", "-I", str(elsewhere / "common")), first)
            self.assertEqual(self.image("./..//game.ruse", "-I", "../../common/", folder="one/ai/enemies"), first)
            self.assertEqual(self.image("link/game.ruse", "-I", "one/common"), first)
            for project in self.folder.glob("[oa]*/**/ruse.json"):
                project.unlink()

    def test_a_modules_path_does_not_depend_on_who_imports_it_first(self) -> None:
        self.write("enemies/common.ruse", "blackboard { reach = 2 }\n")
        self.write("enemies/imp.ruse", IMP)
        for imports in ("import enemies.imp\n", "import enemies.common\nimport enemies.imp\n"):
            self.write("game.ruse", imports)
            self.assertIn(b"\0enemies.common.reach\0", self.image("game.ruse"))

    def test_two_import_folders_may_each_have_a_module_of_one_name(self) -> None:
        for pack in ("imps", "ogres"):
            self.write(f"packs/{pack}/common.ruse", "blackboard { rage = 0 }\n")
            self.write(f"packs/{pack}/{pack}_ai.ruse", "import common\n")
        for imports in ("import ogres_ai\n", "import ogres_ai\nimport imps_ai\n"):
            self.write("ai/game.ruse", imports)
            self.assertIn(b"\0ogres.common.rage\0", self.image("ai/game.ruse", "-I", "packs/imps", "-I", "packs/ogres"))

    def test_a_shipping_image_quotes_no_source(self) -> None:
        self.write(
            "game.ruse",
            """\
sense range = 1.0
event Hit(amount: int)
action Step(size: int) { wait 1701ms }
subtree Plans { plan Step(1702); plan { wait 1703ms } }
controller Brain { subtree Plans; idle Step(1704) }
machine Guard { state S { do Step(1705) within 1706ms; when range > 1707 -> S } }
goal Battle {
  activate {
    push Step(1708)
    race { wait until range > 1709; do { wait on Hit(amount) if amount > 1710 } }
    choose { weight 1: Step(1711); otherwise: Step(1712) }
    every 1713ms { break }
  }
  interrupt when range > 1714 { do Step(1715) }
}
extern fn motto() -> string { return "1717" }
action Boast { print("{motto()}") }
agent A { run Battle or Step(1716); run Guard; run Brain; run Boast }
test "1718" { expect motto() != "1719" }
""",
        )
        self.assertRegex(self.image("game.ruse"), rb"17[01]\d")
        self.assertNotRegex(self.image("game.ruse", "--shipping"), rb"17[01]\d")

    def test_the_examples_hold_no_path(self) -> None:
        for example in sorted((ROOT / "examples").glob("*.ruse")):
            self.assertNotIn(b"examples/", self.image(example), example)
