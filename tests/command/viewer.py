"""A test case that drives the page of `ruse view` in Chromium, at the size of a small laptop."""
import json
import unittest

from browser import CHROMIUM, Browser
from support import CommandTest

MARKUP = "</script><img src=x onerror=alert(1)><!--"

SCRIPT = f"""\
blackboard {{ rage = 0; motto = "{MARKUP}" }}
extern action Say(line: string) {{ wait 2s }}
action Leap cooldown 1min {{ wait 1s; rage += 5; wait 1s }}
goal Battle {{
  activate {{
    choose {{
      weight 1: Leap
      otherwise: Say(motto) within 1s
    }}
  }}
}}
machine Watch {{
  state Rest {{ after 2s -> Fight }}
  state Fight {{ layer {{ state Close {{ after 1s -> Slash }}; state Slash {{ do Say("ha") }} }} }}
}}
agent Boss {{ run Battle }}
agent Guard {{ run Watch }}
"""

# The chart's measures, in pixels.
GUTTER, RULER, ROW = 116, 24, 18


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class ViewerTest(CommandTest):
    page: Browser

    @classmethod
    def setUpClass(cls) -> None:
        cls.page = Browser()
        cls.addClassCleanup(cls.page.close)

    def tearDown(self) -> None:
        self.assertEqual(self.page.heard("Runtime.exceptionThrown"), [])
        self.assertEqual(len(self.page.heard("Network.requestWillBeSent")), 1, "it loads nothing but itself")

    def show(self, moment: str = "", *run: str) -> None:
        self.write("a.ruse", SCRIPT)
        self.ruse("run", *(run or "a.ruse --agent Boss --agent Guard --for 5s".split()), "--record", "a.rec")
        self.ruse("view", "a.rec", "-o", "a.html")
        self.page.open(self.folder / "a.html", moment)

    def spot(self, seconds: float, row: float) -> tuple[float, float]:
        """Row 0 holds the first agent's decisions, and row -1 is the ruler."""
        box = self.page.box("#chart canvas")
        return box["x"] + GUTTER + (box["width"] - GUTTER) * seconds / 5, box["y"] + RULER + (row + 0.5) * ROW

    def time(self) -> str:
        return self.page.texts("output")[0].split()[0]

    def show_script(self, script: str, moment: str = "", *run: str) -> None:
        self.write("b.ruse", script)
        self.show(moment, "b.ruse", "--for", "5s", *run)

    def click_on(self, selector: str) -> None:
        box = self.page.box(selector)
        self.page.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def keys(self) -> dict[str, tuple[str, str]]:
        """Each key's value, and when it last changed."""
        names, times = self.page.texts(".key .name"), self.page.texts(".key time")
        values = self.page.evaluate("[...document.querySelectorAll('.key .value')].map(e => e.firstChild.data)")
        return dict(zip(names, zip(values, times)))

    def search(self, words: str) -> list[str]:
        """The matches in sight, each with its parts joined by bars."""
        self.page.press("Escape", "/", *words)
        rows = "[...document.querySelectorAll('.hits .row')]"
        return list(self.page.evaluate(f"{rows}.map(row => [...row.children].map(e => e.textContent).join('|'))"))

    def address(self, wanted: str) -> str:
        """The page writes it a moment after a change."""
        return self.wait_for(wanted, lambda: str(self.page.evaluate("location.hash")))[1:]

    def go_to(self, moment: str) -> None:
        """As if it were typed into the address bar."""
        self.page.evaluate(
            f"new Promise(done => {{ onhashchange = () => done(); location.hash = {json.dumps(moment)} }})"
        )

    def reopen(self, moment: str) -> None:
        self.assertEqual(self.page.heard("Runtime.exceptionThrown"), [])
        self.page.open(self.folder / "a.html", moment)
