"""`ruse repl`, from a pipe and on a console. Wine makes a console of a terminal."""
import fcntl
import os
import pty
import re
import select
import signal
import struct
import termios
import time

from wine import GUARD, PATIENCE, WindowsTest


class Prompt(WindowsTest):
    def test_it_takes_lines_as_powershell_pipes_them(self) -> None:
        self.write("敵/guard ñ.ruse", GUARD)
        lines = ['print("é")', ":load 敵\\guard ñ.ruse", "let g = spawn Guard", "if true {", "advance", "}", "g.rounds"]
        printed = self.ruse("repl", given="\ufeff" + "\r\n".join(lines) + "\r\n")
        self.assertIn("round 1 é", printed)
        self.assertEqual(printed, self.on_linux("repl", given="\n".join(lines).replace("\\", "/").encode()).decode())

    def test_a_console_edits_and_recalls_lines_and_takes_ctrl_c(self) -> None:
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 120, 0, 0))
        # Or the terminal would keep Ctrl-Z for itself.
        settings = termios.tcgetattr(terminal)
        settings[-1][termios.VSUSP] = 0
        termios.tcsetattr(terminal, termios.TCSANOW, settings)
        streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
        process = self.start(self.machine.ruse, "repl", start_new_session=True, **streams)
        shown = bytearray()

        def screen() -> str:
            while select.select([keyboard], [], [], 0)[0]:
                shown.extend(os.read(keyboard, 4096))
            return re.sub(r"\x1b\[[?\d;]*[a-zA-Z]|\s", "", shown.decode(errors="replace"))

        def press(keys: str, wanted: str) -> None:
            screen()
            shown.clear()
            os.write(keyboard, keys.encode())
            self.wait_for(wanted, screen)

        self.wait_for("Ctrl-ZandEntertoleave.ruse>", screen)
        press('print("Ж{6 * 8\x7f7}é")\r', "Ж42éruse>")
        press("\x1b[A\r", "Ж42éruse>")
        press("if true {\r", "...")
        # A terminal sends this for Ctrl-C. Wine's console then reads on until Enter.
        process.send_signal(signal.SIGINT)
        time.sleep(2)
        press("\r", "ruse>")
        press("100 + 23\r", "123ruse>")
        os.write(keyboard, b"\x1a\r")
        self.assertEqual(process.wait(PATIENCE), 0)
