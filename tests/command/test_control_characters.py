"""No command lets a script, or a file's name, steer the terminal."""
import json
import os
import pty
import re
import subprocess
import tty
from pathlib import Path

from support import PATIENCE, RUSE, CommandTest

# A colour, a title, a bell, a return, a backspace, DEL, the one-byte CSI, and two that reverse the text.
STEERING = "\x1b[31m<\x1b]0;x\x07\r\x08\x7f\x9b\u202e\u2067>"
ESCAPED = "".join(f"\\u{{{ord(character):x}}}" for character in STEERING)
NAME = f"a{STEERING}.ruse"
SCRIPT = f"""\
// \u202e\x9b
blackboard {{ motto = "{ESCAPED}" }}
action Say(text: string) {{ print(text); wait 1s }} // \u202e\x9b
action Decide {{ choose {{ weight 1: Say("{ESCAPED}"); weight 2: Say("!{ESCAPED}") }} }} // \u202e\x9b
machine Talk {{ state Loud {{ do Decide; when motto == "\u202e\x9b" -> end }} }}
agent Talker {{ run Talk }}
test "{ESCAPED}" {{ print("{ESCAPED}"); let a = spawn Talker; advance 2s; expect a.motto == "" }}
"""
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
STYLE = re.compile("\x1b\\[[0-9;]+m")


class ControlCharacters(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write(NAME, SCRIPT)

    def on_terminal(self, *arguments: str | Path, text: str = "") -> str:
        """All that the command sends to a terminal that is both its output and its errors."""
        ours, theirs = pty.openpty()
        tty.setraw(theirs)
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": ""}
        with self.write("input", text).open() as source:
            process = subprocess.Popen(
                [RUSE, *arguments], cwd=self.folder, env=environment, stdin=source, stdout=theirs, stderr=theirs
            )
        os.close(theirs)
        shown = b""
        try:
            while chunk := os.read(ours, 65536):
                shown += chunk
        except OSError:  # Linux's way to say that the other end has closed
            pass
        os.close(ours)
        process.wait(PATIENCE)
        return shown.decode()

    def test_every_command_spells_them_out(self) -> None:
        recording = f"{STEERING}.rec"
        self.write(f"bad{NAME}", f'const c = nothing + "{ESCAPED}" // \u202e\x9b\n')
        self.write(f"{STEERING}.json", json.dumps({STEERING: STEERING}))
        self.write("scene.json", json.dumps({"script": NAME, STEERING: 1}))
        self.ruse("run", NAME, "--for", "2s", "--record", recording)
        self.ruse("build", NAME, "--tests", "-o", "a.rbc")
        typed = f'"{ESCAPED}"\nprint("{ESCAPED}")\nspawn Talker\nadvance 2s\n:stack\n:blackboard\n:why\n:odds Decide\n'
        typed += (
            f'let s = "{ESCAPED}"\n:variables\nconst c = "\u202e"\n:source\n{SCRIPT.splitlines()[-1]}\n:{STEERING}\n'
        )
        runs = [
            ["build", NAME, "--emit", "ir", "--tests", "-o", "-"],
            ["build", NAME, "-o", "-"],
            ["build", NAME, "-o", f"missing/{STEERING}.rbc"],
            ["check", f"bad{NAME}"],
            ["check", f"bad{NAME}", "--json"],
            ["debug", f"--{STEERING}"],
            ["disasm", NAME],
            ["disasm", "a.rbc"],
            ["fmt", "--check", f"missing{NAME}"],
            ["fmt", "-"],
            ["graph", NAME, "Talk"],
            ["import", "relink", f"{STEERING}.json", "-o", "-"],
            ["lsp", f"--{STEERING}"],
            ["odds", NAME, "Decide"],
            ["odds", NAME, "Decide", "--json"],
            ["repl", NAME],
            ["replay", recording, "--timeline"],
            ["run", NAME, "--for", "2s"],
            ["run", "--arena", "scene.json"],
            ["test", NAME],
            ["test", NAME, "--quiet"],
            ["view", recording],
            ["view", recording, "-o", "-"],
            ["why", recording],
            [STEERING],
        ]
        commands = re.findall(r"^  ([a-z]+)  ", self.ruse("--help").stdout, re.MULTILINE)
        self.assertEqual({run[0] for run in runs} - {STEERING}, set(commands))
        for run in runs:
            with self.subTest(ascii(run)):
                shown = self.on_terminal(*run, text=typed if run[0] == "repl" else SCRIPT)
                self.assertNotIn("\x1b[31m<", shown)
                self.assertEqual(CONTROL.findall(STYLE.sub("", shown)), [])
                self.assertRegex(shown, r"\\u202e|\\u\{202e\}|\ufffd")

    def test_a_pipe_gets_them_spelled_out_too(self) -> None:
        shown = self.ruse("test", NAME, "--quiet", status=1).stdout.splitlines()[0]
        self.assertEqual(shown, r"\x1b[31m<\x1b]0;x\x07\x0d\x08\u007f\u009b\u202e\u2067>")

    def test_tabs_newlines_and_the_commands_own_colours_pass(self) -> None:
        self.write("b.ruse", 'test "t" { print("a\\tb\\r\\nc\\né"); expect false }\n')
        shown = self.on_terminal("test", "b.ruse")
        for part in ["a\tb\nc\né\n", "\x1b[31mFAIL\x1b[0m", "\x1b[1;31merror:\x1b[0m"]:
            self.assertIn(part, shown)

    def test_json_and_data_keep_their_meaning(self) -> None:
        self.write(f"bad{NAME}", "const c = nothing\n")
        report = json.loads(self.on_terminal("check", f"bad{NAME}", "--json"))
        self.assertEqual(report["diagnostics"][0]["file"], f"bad{NAME}")
        self.assertEqual(self.ruse("fmt", "-", text="// \u202e\x9b\n").stdout, "// \u202e\x9b\n")
