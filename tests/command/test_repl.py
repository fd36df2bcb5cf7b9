"""`ruse repl`, with piped input."""
import unittest

from support import DUELLIST, HAS_NATIVE, ROOT, CommandTest, Result


class Repl(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.ruse", DUELLIST)

    def session(self, *lines: str, status: int = 0, engine: str = "vm") -> Result:
        return self.ruse("repl", "a.ruse", "--engine", engine, text="\n".join(lines), status=status)

    def shown(self, *lines: str) -> list[str]:
        return self.session(*lines).stdout.splitlines()

    def test_expressions_show_their_values_without_prompts(self) -> None:
        lines = ("1 + 2", "7 / 2.0", "90s / 2", "Move.heavy", '"moo"', "max(1, 2)", 'print("hi")', "// nothing", "")
        self.assertEqual(self.shown(*lines), ["3", "3.5", "45s", "heavy", "moo", "2", "hi"])

    def test_variables_last_and_may_be_declared_again(self) -> None:
        lines = ("var n = 1", "n += 1", "let n = n * 1.5", "n", "var xs: list<string, 3>", 'xs.add("a")')
        lines_later = ('xs.add("b")', 'xs[0] == "a"', 'print("{xs[1]} {n}")')
        self.assertEqual(self.shown(*lines, *lines_later), ["3.0", "true", "true", "true", "b 3.0"])

    def test_a_variable_of_a_changed_type_stops_only_the_lines_that_read_it(self) -> None:
        changed = ("struct S { a: int }", "let a = S(a: 1)", "struct S { a: int; b = 2 }")
        self.assertEqual(self.shown(*changed, 'print("bang")', "let a = S(a: 2)", "a.b")[-2:], ["bang", "2"])
        self.assertIn("has changed since `a` was set", self.session(*changed, "a.a", status=1).stderr)

    def test_rewinding_drops_a_list_with_an_entity_that_is_yet_to_come(self) -> None:
        lines = ("advance 1s", "let late = [spawn]", "advance 1s", ":rewind 1500ms", "late.count")
        self.assertIn("`late`", self.session(*lines, status=1).stderr)

    def test_a_name_is_the_same_however_its_accent_is_typed(self) -> None:
        lines = ("let \u00e9p\u00e9e = spawn Duellist", "e\u0301pe\u0301e.hits", ":stack e\u0301p\u00e9e")
        self.assertEqual(self.shown(*lines)[:2], ["0", "\u00e9p\u00e9e = #0 (Duellist) at 0s"])

    def test_input_goes_on_until_it_is_complete(self) -> None:
        self.assertEqual(self.shown("fn twice(x: int) -> int {", "  return x *", "    2", "}", "twice(", "4)"), ["8"])
        self.assertIn("error", self.session("fn open() {", status=1).stderr)

    def test_an_error_keeps_the_state(self) -> None:
        result = self.session(
            "let d = spawn Duellist; advance",
            "action Leap { do Nothing }",
            "d.hitz",
            "let kept = 5; expect kept == 6",
            "kept = 1",
            ":nonsense",
            ":restore missing.save",
            "d.hits + kept",
            "d is Combo",
            status=1,
        )
        self.assertEqual(result.stdout, "6\ntrue\n")
        self.assertIn("<input 2>:1:18: error:", result.stderr)
        self.assertIn("<input 4>:1:15: error: expected `kept == 6`", result.stderr)
        self.assertNotIn("__", result.stderr)

    def test_an_error_in_a_loaded_file_has_its_own_place(self) -> None:
        self.assertIn("a.ruse:9:", self.session("enum Move { light }", status=1).stderr)

    def test_a_variable_whose_type_has_changed_is_refused(self) -> None:
        result = self.session("struct P { x = 1 }", "let p = P()", "struct P { y = 2s }", "p.y", "2", status=1)
        self.assertIn("`P` has changed since `p` was set", result.stderr)
        self.assertEqual(result.stdout, "2\n")

    def check_redeclaring(self, engine: str) -> None:
        result = self.session(
            "let d = spawn Duellist; d.distance = 9; advance 500ms",
            'action Leap { print("new at {now}"); yield; wait 9s }',
            "advance 100ms; d is Leap",
            engine=engine,
        )
        self.assertRegex(result.stdout, r"restarted .*\nnew at 0.5s\ntrue\n$")

    def test_running_agents_pick_up_a_declaration(self) -> None:
        self.check_redeclaring("vm")

    @unittest.skipUnless(HAS_NATIVE, "needs LLVM")
    def test_on_the_jit(self) -> None:
        self.check_redeclaring("jit")

    @unittest.skipUnless(HAS_NATIVE, "needs LLVM")
    def test_a_line_goes_on_after_native_ticks_as_it_does_on_the_vm(self) -> None:
        lines = (
            'blackboard { motto = "" }; action Talk { every 1s { print("{motto} {1 / (3 - hits)}") } }',
            "agent Duellist { run Battle; run Talk }",
            'let d = spawn Duellist; d.motto = "one"',
            'if true { let old = d.motto; d.motto = "two"; advance 1s; print("{old} {d.motto} {odds(d, Combo)}") }',
            "advance 5s",
            ":stack",
        )
        on_vm, on_jit = (self.session(*lines, status=1, engine=engine) for engine in ("vm", "jit"))
        self.assertIn("one two 1.0", on_vm.stdout)
        self.assertIn("division by zero", on_vm.stderr)
        self.assertEqual((on_jit.stdout, on_jit.stderr), (on_vm.stdout, on_vm.stderr))

    def test_an_agent_that_is_spawned_without_a_name_gets_one(self) -> None:
        shown = self.shown("spawn Duellist", "duellist", ":stack")
        self.assertEqual(shown[:2], ["let duellist = #0 (Duellist)", "#0 (Duellist)"])
        self.assertEqual(shown[-1], "  it starts with the next `advance`")

    def test_help_and_exit_need_no_colon_unless_they_are_names(self) -> None:
        self.assertEqual(self.shown("let help = 1", "help", "exit", "2"), ["1"])
        self.assertEqual(self.shown("help"), self.shown(":help"))

    def test_messages_speak_of_the_prompt(self) -> None:
        self.assertIn("error: the prompt cannot wait", self.session("wait 1s", status=1).stderr)

    def test_a_file_says_what_it_overwrites(self) -> None:
        shown = self.shown("action Leap { wait 2s }", "const mine = 1", ":reload", ":source")
        self.assertEqual(shown, ["the file takes the place of what was typed for Leap", "const mine = 1"])

    def test_a_scene_keeps_what_was_typed_over_its_script(self) -> None:
        lines = ("const slash = 3001", f":arena {ROOT / 'examples/scenes/boss.json'}", "slash")
        self.assertRegex(self.ruse("repl", ROOT / "examples/boss.ruse", text="\n".join(lines)).stdout, r"\n3001\n$")

    def test_only_a_declaration_restarts_an_agent_that_has_stopped(self) -> None:
        lines = ["action Slip { print(1 / hits) }; agent Clumsy { run Slip }", "let c = spawn Clumsy; advance"]
        lines += ["faulted(c)", "advance", ":rewind", "faulted(c)", "action Slip { wait 1s }", "faulted(c)"]
        shown = self.session(*lines, status=1).stdout.splitlines()
        self.assertEqual([line for line in shown if line in ("true", "false")], ["true", "true", "false"])

    def test_the_report_names_what_is_dropped(self) -> None:
        shown = self.shown("let d = spawn Duellist", "goal Battle { activate { do Leap } }")
        self.assertEqual(shown, ["dropped the timer of Combo"])

    def test_one_key_may_be_declared_again(self) -> None:
        lines = ("blackboard { a = 1; b = 2 }", "blackboard { b = 5 }", "action Sum { hits = a + b }")
        self.assertEqual(self.shown(*lines, "agent S { run Sum }", "let s = spawn S; advance; s.hits")[-1], "6")

    def test_typing_does_not_disturb_the_agents(self) -> None:
        start = "let d = spawn Duellist"
        end = (":stack", ":blackboard", "odds(d, Leap)")
        self.assertEqual(self.shown(start, "advance 1500ms", *end), self.shown(start, *["advance 100ms"] * 15, *end))

    def test_stack_and_blackboard(self) -> None:
        text = self.session("let d = spawn Duellist", "advance 100ms", ":stack d", ":bl").stdout
        self.assertRegex(text, r"(?s)^d = #\d \(Duellist\) at 0.083s\n.*Battle.*Combo.*Attack\(.light\)")
        for line in ("distance = 1.0  // sense", "hits = 1", "since(Combo) = 0.083s"):
            self.assertIn(f"  {line}\n", text)

    def test_rewinding_reaches_the_state_of_that_tick(self) -> None:
        start = ("let d = spawn Duellist", "advance 1s", "send d Burning")
        end = (":stack", ":blackboard")
        direct = self.shown(*start, "advance 250ms", *end)
        rewound = self.shown(*start, "advance 2s", "d.distance = 9", "advance 1s", ":rewind 2750ms", *end)
        self.assertEqual(rewound, ["back at 1.233s", *direct])
        self.assertEqual(self.shown(*start, "advance 250ms", "advance 5s", ":rewind", *end), rewound)
        self.assertIn("only the last 1s", self.session(*start, ":rewind 2s", status=1).stderr)

    def test_a_save_loads_in_another_session(self) -> None:
        self.session("let d = spawn Duellist", "advance 5s", "d.hits = 40", ":save my fight.save")
        self.assertEqual(self.shown(":restore my fight.save", "duellist.hits")[-1], "40")
        self.assertEqual(self.shown("let d = spawn Duellist", ":save", "d.hits = 3", ":restore", "d.hits")[-1], "0")

    def test_a_save_never_takes_the_place_of_the_scene(self) -> None:
        scene = self.write("s.json", '{"agents": []}')
        self.assertIn("is an input", self.session(":arena s.json", ":save ./s.json", status=1).stderr)
        self.assertEqual(scene.read_text(), '{"agents": []}')

    def test_a_typed_test_runs_at_once(self) -> None:
        self.assertEqual(
            self.shown('test "combo" { let d = spawn Duellist; advance; expect d is Combo }'), ["ok    combo"]
        )

    def test_the_timeline_can_be_switched_on(self) -> None:
        self.assertIn("chose Combo", self.session(":timeline on", "let d = spawn Duellist", "advance").stdout)
        self.assertEqual(self.shown(":timeline on", 'print("once")'), ["once"])

    def test_the_timeline_is_the_same_however_time_is_cut_into_lines(self) -> None:
        def timeline(*advances: str) -> str:
            lines = (":timeline on", "let b = spawn Boss", *advances)
            return self.ruse("repl", ROOT / "examples/boss.ruse", text="\n".join(lines)).stdout

        self.assertEqual(timeline(*["advance 1s"] * 4), timeline("advance 4s"))

    def test_an_arena_scene_rewinds_too(self) -> None:
        start = f":arena {ROOT / 'examples/scenes/boss.json'}"
        end = ("advance 3s", ":blackboard boss")
        direct = self.ruse("repl", text="\n".join((start, "advance 2s", *end))).stdout
        rewound = self.ruse("repl", text="\n".join((start, "advance 6s", ":rewind 4s", *end))).stdout
        self.assertIn("health", direct)
        self.assertEqual(rewound.replace("back at 1.983s\n", ""), direct)
