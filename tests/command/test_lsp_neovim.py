"""Headless Neovim, set up with the lines that the manual gives, as a real client of the language server."""
import json
import os
import re
import subprocess
from pathlib import Path

from support import PATIENCE, ROOT, RUSE, CommandTest


class Neovim(CommandTest):
    def test_diagnostics_completion_and_rename(self) -> None:
        [setup] = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(encoding="utf-8"), re.DOTALL)
        self.write("init.lua", setup)
        self.write("drive.lua", Path(__file__).with_name("neovim.lua").read_bytes())
        common = self.write("common.ruse", "sense distance: float\r\nsense danger: float\r\n")
        boss = self.write("the boss.ruse", 'import common\naction A {\n  print("😀"); wait until distanse < 2\n}\n')
        homes = {f"XDG_{kind}_HOME": str(self.folder / ".neovim") for kind in ["CONFIG", "CACHE", "DATA", "STATE"]}
        result = subprocess.run(
            [
                "nvim",
                "--headless",
                "-n",
                "-i",
                "NONE",
                "-u",
                "init.lua",
                boss,
                "-c",
                "luafile drive.lua",
                "-c",
                "cquit",
            ],
            cwd=self.folder,
            env={**os.environ, **homes, "PATH": f"{RUSE.parent}{os.pathsep}{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
            check=False,
        )
        self.assertEqual(result.returncode, 0, result.stderr)
        seen = json.loads(result.stdout)
        self.assertEqual(seen["marked"], "distanse")
        self.assertEqual(seen["offered"], ["distance"])
        self.assertEqual(boss.read_text(encoding="utf-8").split("\n")[2], '  print("😀"); wait until gap < 2')
        self.assertEqual(common.read_bytes(), b"sense gap: float\r\nsense danger: float\r\n")
