"""Each limit from both sides, scripts that are small but explode, and growth. All run under caps on memory and time."""
import os
import resource
import subprocess
from collections.abc import Callable

from support import RUSE, CommandTest

MEMORY = 1 << 30
SECONDS = 30
PLAY = 'agent A { run Main }\ntest "plays" { let a = spawn A; advance; advance; print("faulted: {faulted(a)}") }\n'


def each(count: int, line: str) -> str:
    """The line for each level from 1 up, where `#` is its number and `@` that of the level below."""
    return "".join(line.replace("#", str(level)).replace("@", str(level - 1)) + "\n" for level in range(1, count + 1))


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


class CappedTest(CommandTest):
    def capped(self, source: str, status: int) -> tuple[str, resource.struct_rusage]:
        self.write("a.ruse", source + PLAY)
        with open(self.folder / "output", "w+", encoding="utf-8") as output:
            child = subprocess.Popen(
                [RUSE, "test", "a.ruse"], cwd=self.folder, stdout=output, stderr=output, preexec_fn=cap
            )
            _, ending, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(ending)
            output.seek(0)
            text = output.read()
        self.assertEqual(child.returncode, status, text[-2000:])
        return text, usage

    def runs(self, source: str) -> None:
        self.assertIn("faulted: false", self.capped(source, 0)[0])

    def faults(self, source: str) -> None:
        self.assertIn("faulted: true", self.capped(source, 0)[0])

    def is_refused(self, source: str, message: str) -> None:
        self.assertIn(message, self.capped(source, 1)[0][-2000:])

    def has_limit(self, script: Callable[[int], str], most: int, message: str) -> None:
        self.runs(script(most))
        self.is_refused(script(most + 1), message)

    def has_fault_beyond(self, script: Callable[[int], str], most: int) -> None:
        self.runs(script(most))
        self.faults(script(most + 1))


class Limits(CappedTest):
    def test_behaviours_nest_256_deep(self) -> None:
        def script(n: int) -> str:
            return "action B0 { yield }\n" + each(n - 2, "action B# { do B@ }") + f"action Main {{ do B{n - 2} }}\n"

        self.has_limit(script, 256, "more than 256 levels")

    def test_subtrees_nest_256_deep(self) -> None:
        def script(n: int) -> str:
            chain = each(n - 1, "subtree T# { subtree T@ }")
            return f"subtree T0 {{ stop }}\n{chain}controller Main {{ subtree T{n - 1} }}\n"

        self.has_limit(script, 256, "more than 256 levels")

    def test_types_nest_256_deep(self) -> None:
        def script(n: int) -> str:
            chain = each(n - 1, "struct S# { inner: S@ }")
            return f"struct S0 {{ n: int }}\n{chain}action Main {{ var s: S{n - 1}; yield; s = s }}\n"

        self.runs(script(255))
        self.is_refused(script(257), "256 levels")

    def test_a_value_has_1_mib(self) -> None:
        self.has_limit(lambda n: f"action Main {{ var xs: list<int, {n}>; xs.add(1) }}\n", (1 << 18) - 1, "1 MiB")

    def test_shared_keys_have_1_mib(self) -> None:
        def script(n: int) -> str:
            keys = f"shared {{ xs: list<int, {(1 << 17) - 1}>; ys: list<int, {n}> }}\n"
            return keys + "action Main { xs.add(1); ys.add(1) }\n"

        self.has_limit(script, (1 << 17) - 1, "1 MiB")

    def test_the_deepest_calls_have_64_mib(self) -> None:
        def script(n: int) -> str:
            chain = each(n, "fn f#() { var xs: list<int, 262143>; xs.add(1); f@() }")
            return f"fn f0() {{}}\n{chain}action Main {{ f{n}() }}\n"

        self.has_limit(script, 64, "64 MiB")

    def test_a_body_has_256_push_lines(self) -> None:
        self.has_limit(lambda n: "action B {}\naction Main {\n" + each(n, "push B; do B") + "}\n", 256, "256 `push`")

    def test_a_controller_runs_10000_subtrees(self) -> None:
        def script(n: int) -> str:
            hundred = "subtree Leaf {}\nsubtree Hundred {\n" + each(99, "subtree Leaf") + "}\n"
            return (
                hundred + "controller Main {\n" + each(100, "subtree Hundred") + each(n - 10000, "subtree Leaf") + "}\n"
            )

        self.has_limit(script, 10000, "10,000 subtrees")

    def test_subtrees_come_to_2_mib_and_20_times_the_source(self) -> None:
        def script(n: int) -> str:
            long = "subtree T { let n = 1 /*" + " " * 100_000 + "*/; stop }\n"
            return long + "controller Main {\n" + each(n, "subtree T") + "}\n"

        self.has_limit(script, 41, "2 MiB")

    def test_a_goal_has_10000_pairs_of_interrupts(self) -> None:
        def script(n: int) -> str:
            return "event E\ngoal Main {\n" + each(100, "interrupt E resume {}") + each(n, "interrupt E {}") + "}\n"

        self.has_limit(script, 100, "10,000 pairs")

    def test_a_queue_holds_16_steps(self) -> None:
        self.has_fault_beyond(lambda n: f"action B {{}}\naction Main {{ for i in 0..{n} {{ push B }} }}\n", 16)

    def test_calls_go_200_deep(self) -> None:
        self.has_fault_beyond(lambda n: f"fn f(n: int) {{ if n > 1 {{ f(n - 1) }} }}\naction Main {{ f({n}) }}\n", 200)

    def test_a_tick_has_a_million_turns(self) -> None:
        self.has_fault_beyond(lambda n: f"action Main {{ for i in 0..{n} {{}} }}\n", 1_000_000)

    def test_a_turn_has_512_parts(self) -> None:
        def script(n: int) -> str:
            body = "if s > 0 {\n" + each(n - 3, "return") + "}"
            return f"sense s: int\naction Main {{ for i in 0..1000000 {{ {body} }} }}\n"

        self.has_fault_beyond(script, 512)

    def test_a_long_branch_costs_nothing_until_it_is_taken(self) -> None:
        function = "sense s: int\nblackboard { x = 0 }\nfn f() { if s > 0 {\n" + each(3000, "x += # * s") + "} }\n"
        self.runs(function + "action Main { for i in 0..500000 { f() } }\n")

    def test_cleanup_has_three_spare_budgets(self) -> None:
        def script(n: int) -> str:
            step = "action B { defer { for i in 0..1000000 {} } }\n"
            return step + "action Main {\n" + each(n, "do B") + "for i in 0..1000 {} }\n"

        self.has_fault_beyond(script, 3)


class Explosions(CappedTest):
    """Most of these double at each of 60 levels."""

    def test_calls(self) -> None:
        self.faults("fn f0() {}\n" + each(60, "fn f#() { f@(); f@() }") + "action Main { f60() }\n")

    def test_steps_in_turn(self) -> None:
        self.faults("action B0 {}\n" + each(60, "action B# { do B@; do B@ }") + "action Main { do B60 }\n")

    def test_pushed_steps(self) -> None:
        self.faults("action B0 {}\n" + each(60, "action B# { push B@; push B@ }") + "action Main { do B60 }\n")

    def test_frames_side_by_side(self) -> None:
        chain = each(60, "action B# { together { do B@; do B@ } }")
        self.is_refused(f"action B0 {{ yield }}\n{chain}action Main {{ do B60 }}\n", "1 MiB")

    def test_frames_that_listen_and_commit(self) -> None:
        chain = each(60, "goal B# { activate { do B@ }; interrupt E { do B@ } }")
        self.runs(f"event E\naction B0 {{ commit {{ wait on E }} }}\n{chain}action Main {{ do B60 }}\n")

    def test_states(self) -> None:
        chain = each(60, "machine B# { state X { do B@; when done -> Y }; state Y { do B@; when done -> end } }")
        self.faults(f"action B0 {{}}\n{chain}action Main {{ do B60 }}\n")

    def test_cleanups(self) -> None:
        chain = each(60, "action B# { defer { loop {} }; do B@; do B@ }")
        self.faults(f"action B0 {{}}\n{chain}action Main {{ do B60 }}\n")

    def test_subtrees(self) -> None:
        chain = each(60, "subtree T# { subtree T@; subtree T@ }")
        self.is_refused(f"subtree T0 {{}}\n{chain}controller Main {{ subtree T60 }}\n", "10,000 subtrees")

    def test_long_subtrees_that_are_run_often(self) -> None:
        leaf = "sense n: int\nsubtree T0 {\n" + each(1000, "if n == # { stop }") + "}\n"
        chain = each(12, "subtree T# { subtree T@; subtree T@ }")
        self.is_refused(f"{leaf}{chain}controller Main {{ subtree T12 }}\n", "2 MiB")

    def test_specialisations(self) -> None:
        slots = [f"s{i}" for i in range(30)]
        parameters = ", ".join(f"ref {slot}: int" for slot in slots)
        rest = ", ".join(slots[1:])
        chain = each(30, f"fn f#({parameters}) {{ f@({rest}, x); f@({rest}, y) }}")
        start = f"blackboard {{ x = 0; y = 0 }}\nfn f0({parameters}) {{}}\n"
        self.is_refused(f"{start}{chain}action Main {{ f30({', '.join('x' for _ in slots)}) }}\n", "error")

    def test_structs(self) -> None:
        chain = each(60, "struct S# { a: S@; b: S@ }")
        self.is_refused(f"struct S0 {{ n: int }}\n{chain}action Main {{ var s: S60; s = s }}\n", "1 MiB")

    def test_empty_structs(self) -> None:
        chain = each(60, "struct S# { a: S@; b: S@ }")
        self.is_refused(f'struct S0 {{}}\n{chain}action Main {{ var s: S60; print("{{s == s}}") }}\n', "error")

    def test_constants(self) -> None:
        self.runs("const C0 = 1.0\n" + each(60, "const C# = C@ + C@") + 'action Main { print("{C60}") }\n')

    def test_constant_lists(self) -> None:
        chain = each(60, "const C# = [C@, C@]")
        self.is_refused(f'const C0 = 1\n{chain}action Main {{ let c = C60; print("{{c == c}}") }}\n', "1 MiB")

    def test_default_arguments(self) -> None:
        chain = each(60, "fn f#(n: int = f@() + f@()) -> int { return n }")
        self.is_refused(f"fn f0() -> int {{ return 1 }}\n{chain}action Main {{ f60() }}\n", "4096 parts")

    def test_a_long_loop(self) -> None:
        self.faults(
            "sense s: int\nblackboard { x = 0 }\naction Main { loop {\n" + each(30000, "x = x * s + #") + "} }\n"
        )

    def test_a_long_action_that_starts_often(self) -> None:
        leaf = "sense s: int\nblackboard { x = 0 }\naction B0 {\n" + each(30000, "x = x * s + #") + "}\n"
        self.faults(leaf + each(60, "action B# { do B@; do B@ }") + "action Main { do B60 }\n")

    def test_endless_cleanups_side_by_side(self) -> None:
        chain = each(15, "action B# { together { do B@; do B@ } }")
        main = "action Main { race { do B15; wait 1ms }; loop {} }\n"
        self.faults(f"action B0 {{ defer {{ loop {{}} }}; wait 1s }}\n{chain}{main}")

    def test_copies(self) -> None:
        self.faults("blackboard { xs: list<int, 100000> }\naction Main { loop { let ys = xs; xs = ys } }\n")


SHAPES: dict[str, Callable[[int], str]] = {
    "behaviours": lambda n: each(n, "action B# { wait 1s; x += # }\nagent A# { run B# }") + "action Main {}\n",
    "statements": lambda n: "action Main {\n" + each(n, "if s > # { x += # } else { x -= 1 }") + "}\n",
    "variables": lambda n: "action Main {\n" + each(n, "let v# = s + #; yield") + each(n, "x += v#") + "}\n",
    "steps": lambda n: "action B { yield }\naction Main {\n" + each(n, "do B within 1s; defer { x = # }") + "}\n",
    "options": lambda n: "action B(n: int) {}\naction Main { choose {\n" + each(n, "weight 1 + s: B(#)") + "} }\n",
    "states": lambda n: "machine Main {\n" + each(n, "state S@ { when s == # -> S# }") + f"state S{n} {{}} }}\n",
    "interrupts": lambda n: "goal Main {\n" + each(n, "interrupt when s == # resume { yield }") + "}\n",
    "handlers": lambda n: each(n, "event E#") + "goal Main {\n" + each(n, "interrupt E# { yield }") + "}\n",
    "plans": lambda n: each(n, "action B# { yield }")
    + "subtree T {\n"
    + each(n, "if s == # { plan B# }")
    + "}\ncontroller Main { subtree T }\n",
    "keys": lambda n: each(n, "blackboard { k# = # }") + "action Main {\n" + each(n, "x += k#") + "}\n",
}


class Growth(CappedTest):
    def test_ten_times_the_script_costs_about_ten_times_as_much(self) -> None:
        """Quadratic growth would be a hundred times. Starting the process counts, which spares a noisy machine."""
        keys = "sense s: int\nblackboard { x = 0 }\n"
        for name, shape in SHAPES.items():
            with self.subTest(name):
                small, large = (self.capped(keys + shape(n), 0)[1] for n in (300, 3000))
                seconds = [usage.ru_utime + usage.ru_stime for usage in (small, large)]
                self.assertLess(seconds[1], 30 * max(seconds[0], 0.01))
                self.assertLess(large.ru_maxrss, 12 * small.ru_maxrss)
