"""`ruse repl` in a real terminal, which tmux provides."""
import shlex
import subprocess

from support import DUELLIST, PATIENCE, RUSE, CommandTest


class Terminal(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("duel.ruse", DUELLIST)
        repl = shlex.join(["env", f"XDG_STATE_HOME={self.folder}", "LC_ALL=C", str(RUSE), "repl", "duel.ruse"])
        script = f'trap : INT; for i in 1 2; do {repl}; echo "status $?"; done; cat'
        self.tmux("new-session", "-d", "-x", "100", "-y", "100", "-c", str(self.folder), "sh", "-c", script)
        self.addCleanup(self.tmux, "kill-server")
        self.expect("ruse>")

    def tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", str(self.folder / "socket"), *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE, check=True).stdout

    def expect(self, text: str) -> str:
        return self.wait_for(text, lambda: self.tmux("capture-pane", "-p"))

    def press(self, *keys: str, then: str) -> str:
        self.tmux("send-keys", *keys)
        return self.expect(then)

    def test_editing_completion_and_history(self) -> None:
        self.press("let 敵 = spawn Due", "Tab", "Enter", then="spawn Duellist\nruse>")
        self.press("敵.dist", "Tab", "Enter", then="敵.distance\n1.0\nruse>")
        self.press("Up", "C-a", "41 + ", "Enter", then="\n42.0\nruse>")
        self.press(":lo", "Tab", " du", "Tab", then=":load duel.ruse")
        self.write("old-scenes/v1.2/field.json", "")
        self.press("C-u", ":ar old-scenes/v1.2/fi", "Tab", then=":ar old-scenes/v1.2/field.json")
        self.press("C-u", "C-d", then="status 0\nRuse. Type :help for help, and Ctrl-D to leave.\nruse>")
        self.press("Up", then="leave.\nruse> 41 + 敵.distance")

    def test_keywords_and_built_ins_are_completed(self) -> None:
        for start, word in [("preempt", "preemptible"), ("blackb", "blackboard"), ("norma", "normalize")]:
            self.press("C-u", start, "Tab", then=f"ruse> {word}")

    def test_a_file_whose_name_would_steer_the_terminal_is_not_completed(self) -> None:
        self.write("odd\x1b[31m.ruse", "")
        self.write("odd.ruse", "")
        self.press(":load od", "Tab", then=":load odd.ruse")

    def test_several_lines_are_one_entry_of_the_history_which_is_written_at_once(self) -> None:
        self.press("if true {", "Enter", then="{\n  ...")
        self.press("print(6 * 7)", "Enter", "}", "Enter", then="\n42\nruse>")
        self.press("Up", "C-a", "print(5); ", "Enter", then="\n5\n42\nruse>")
        self.assertIn("print(5)", (self.folder / "ruse" / "history").read_text())

    def test_ctrl_c_drops_unfinished_input(self) -> None:
        self.press("if true {", "Enter", then="{\n  ...")
        self.press("half a line", then="half a line")
        self.press("C-c", then="\nruse>\n")
        self.assertNotIn("error", self.press("6 * 7", "Enter", then="\n42\n"))

    def test_ctrl_c_stops_a_long_advance(self) -> None:
        self.press('let d = spawn Duellist; advance; print("going"); advance 1000000min', "Enter", then="\ngoing\n")
        self.press("C-c", then="stopped by Ctrl-C")
        self.expect("\nruse>\n")
        self.press("d is Battle", "Enter", then="\ntrue\n")

    def test_reload_reads_the_file_again(self) -> None:
        self.write("duel.ruse", DUELLIST + "const answer = 42 +\n")
        self.press(":reload", "Enter", then=": error: ")
        self.expect("\nruse>\n")
        self.write("duel.ruse", DUELLIST + "const answer = 42\n")
        self.press(":reload", "Enter", then=":reload\nruse>")
        self.press("answer", "Enter", then="\n42\n")
