"""`ruse check`, and how imports are found."""
import json

from support import CommandTest


class Check(CommandTest):
    def test_json_holds_the_place_and_the_help(self) -> None:
        name = 'a "quoted" \\ name.ruse'
        self.write(name, "sense 距離: float\nsense distance: float\nfn f() -> float { return 距離 + distnace }\n")
        result = self.ruse("check", "--json", name, status=1)
        self.assertEqual(result.stderr, "")
        report = json.loads(result.stdout)
        (error,) = [row for row in report["diagnostics"] if row["severity"] == "error"]
        self.assertEqual(report["errors"], 1)
        self.assertEqual((error["file"], error["line"], error["column"], error["end_column"]), (name, 3, 31, 39))
        self.assertIn("`distance`", error["help"])

    def test_json_of_a_sound_file_and_of_a_missing_one(self) -> None:
        self.write("a.ruse", "")
        self.assertEqual(json.loads(self.ruse("check", "--json", "a.ruse").stdout)["diagnostics"], [])
        self.assertEqual(json.loads(self.ruse("check", "--json", "b.ruse", status=1).stdout)["errors"], 1)

    def test_a_warning_fails_only_with_werror(self) -> None:
        self.write("a.ruse", "action A { let idle_hands = 1; yield }\nagent B { run A }\n")
        self.assertIn(": warning: ", self.ruse("check", "a.ruse").stderr)
        self.ruse("check", "--werror", "a.ruse", status=1)

    def test_a_mistake_in_a_shared_module_is_reported_once(self) -> None:
        self.write("ai/common.ruse", "const reach = nowhere\n")
        self.write("ai/a.ruse", "import common\n")
        self.write("ai/b.ruse", "import common\n")
        self.assertEqual(self.ruse("check", "ai", status=1).stderr.count(": error: "), 1)


class Imports(CommandTest):
    def origin_seen_by(self, main: str, *options: str) -> str:
        self.write(main, 'import enemies.common\ntest "t" { print("{origin}") }\n')
        return self.ruse("test", "--quiet", *options, main).stdout.strip()

    def test_the_main_files_folder_comes_before_import_folders(self) -> None:
        self.write("first/enemies/common.ruse", 'const origin = "first"\n')
        self.write("second/enemies/common.ruse", 'const origin = "second"\n')
        self.assertEqual(self.origin_seen_by("ai/boss.ruse", "-I", "first", "-I", "second"), "first")
        self.write("ai/enemies/common.ruse", 'const origin = "beside"\n')
        self.assertEqual(self.origin_seen_by("ai/boss.ruse", "-I", "first"), "beside")

    def test_a_module_finds_its_own_folder_by_name(self) -> None:
        self.write("ai/enemies/common.ruse", 'const origin = "above"\n')
        self.assertEqual(self.origin_seen_by("ai/enemies/bosses/dragon.ruse"), "above")

    def test_a_missing_module_says_where_to_put_it(self) -> None:
        self.write("a.ruse", "import enemies.common\nimport std.combta\n")
        messages = self.ruse("check", "a.ruse", status=1).stderr
        self.assertIn("`enemies/common.ruse`", messages)
        self.assertIn("std.combat", messages)

    def test_the_standard_library_needs_no_files(self) -> None:
        self.write("a.ruse", "import std.movement\nagent A { run Wander }\n")
        self.ruse("check", "a.ruse")
