"""`ruse test`."""
from xml.etree import ElementTree

from support import DUELLIST, CommandTest

MIXED = """\
test "sums" { print("hello"); expect 1 + 1 == 2 }
test "products" {
  let six = 2 * 3
  expect six == 7, "row {six - 2}"
  print("not reached")
}
"""

DIVIDER = """\
sense divisor = 0
blackboard { share = 0 }
action Divide { yield; share = 1 / divisor }
agent Divider { run Divide }
"""


class Test(CommandTest):
    def failure_of(self, declarations: str, body: str) -> str:
        self.write("a.ruse", f'{declarations}test "t" {{ {body} }}\n')
        return self.ruse("test", "a.ruse", status=1).stderr

    def test_shaking_reads_the_source_only_once(self) -> None:
        tests = 'test "a" { advance; advance }\ntest "b" { advance; advance }\n'
        self.assertIn("2 passed, 0 failed", self.ruse("test", "/dev/stdin", "--shake", text=tests).stdout)

    def test_a_failure_shows_its_place_and_values(self) -> None:
        self.write("a.ruse", MIXED)
        result = self.ruse("test", "a.ruse", status=1)
        self.assertEqual(result.stdout, "hello\nok    a.ruse: sums\nFAIL  a.ruse: products\n1 passed, 1 failed\n")
        self.assertRegex(result.stderr, r"^a.ruse:4:\d+: error: expected `six == 7`.*row 4.*6")

    def test_quiet_leaves_standard_output_to_the_scripts(self) -> None:
        self.write("a.ruse", MIXED)
        result = self.ruse("test", "--quiet", "a.ruse", status=1)
        self.assertEqual(result.stdout, "hello\n")
        self.assertTrue(result.stderr.endswith("1 passed, 1 failed\n"))

    def test_filter(self) -> None:
        self.write("a.ruse", MIXED)
        self.assertIn("1 passed, 0 failed", self.ruse("test", "a.ruse", "--filter", "sum").stdout)
        self.assertIn("no test's name", self.ruse("test", "a.ruse", "--filter", "quotients", status=1).stderr)

    def test_a_file_that_does_not_compile_fails_and_the_rest_run(self) -> None:
        self.write("a.ruse", "action {")
        self.write("b.ruse", 'test "t" { expect true }')
        self.assertIn("1 passed, 1 failed", self.ruse("test", ".", status=1).stdout)

    def test_the_seed_decides_the_draws(self) -> None:
        source = 'action Roll { print("{random()}") }\nagent A { run Roll }\ntest "t" { let a = spawn A; advance }'
        self.write("a.ruse", source)
        one, two = (self.ruse("test", "-q", "a.ruse", "--seed", seed).stdout for seed in "12")
        self.assertEqual(self.ruse("test", "-q", "a.ruse").stdout, one)
        self.assertNotEqual(one, two)

    def test_a_fault_fails_a_test_that_does_not_ask_after_it(self) -> None:
        message = self.failure_of(DIVIDER, "let a = spawn Divider; expect not faulted(a); advance 1s")
        self.assertRegex(message, r"a.ruse:3:\d+: error: division by zero")
        self.assertIn("Divider stopped at 0.016s", message)

    def test_misuse_names_its_cause(self) -> None:
        for body, cause in {
            "let a = spawn Duellist; expect a.share == 0": "Duellist does not carry `share`",
            "let a = spawn; expect a.hits == 0": "has no mind",
            "let a = spawn Duellist; destroy a; a.hits = 1": "has been destroyed",
            "let a = spawn Divider; assign a Battle": "Battle",
            "var zero = 0; expect 1 / zero == 0": "division by zero",
        }.items():
            with self.subTest(body):
                self.assertIn(cause, self.failure_of(DUELLIST + DIVIDER, body))

    def test_shaking_prints_once_and_fails_once(self) -> None:
        body = 'let a = spawn Duellist; advance 1s; print("{a.hits}"); expect a is Leap'
        self.write("a.ruse", DUELLIST + f'test "t" {{ {body} }}')
        plain = self.ruse("test", "a.ruse", status=1)
        shaken = self.ruse("test", "a.ruse", "--shake", status=1)
        self.assertEqual((shaken.stdout, shaken.stderr), (plain.stdout, plain.stderr))

    def test_junit_keeps_hostile_names_as_text(self) -> None:
        name = "</testcase> & 'x' ]]> <!-- é"
        self.write("<a>&.ruse", f'test "{name} \\"q\\"" {{ print("<b>"); expect 2 < 1, "&amp;" }}\ntest "fine" {{}}\n')
        self.write("\x1b[2J.ruse", "action {")
        self.assertNotIn("\x1b", self.ruse("test", ".", "--junit", "out.xml", status=1).stdout)
        suites = ElementTree.parse(self.folder / "out.xml").getroot()
        self.assertEqual((suites.get("tests"), suites.get("failures")), ("3", "2"))
        broken, hostile, fine = suites.iter("testcase")
        self.assertEqual(broken.get("file"), "./\ufffd[2J.ruse")
        self.assertEqual((hostile.get("name"), hostile.get("file")), (f'{name} "q"', "./<a>&.ruse"))
        self.assertIn("&amp;", hostile.findtext("failure", ""))
        self.assertEqual(hostile.findtext("system-out"), "<b>\n")
        self.assertEqual(list(fine), [])

    def test_junit_never_takes_the_place_of_a_source(self) -> None:
        source = self.write("a.ruse", MIXED)
        self.ruse("test", "--junit", "a.ruse", ".", status=1)
        self.ruse("test", "--junit", "a.ruse", self.write("b.ruse", "import a"), status=1)
        self.assertEqual(source.read_text(), MIXED)
