"""The page that `ruse view` writes, driven in Chromium."""
import unittest

from browser import CHROMIUM, SHIFT, Browser
from keywords import KEYWORDS
from support import ROOT, CommandTest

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
class ViewTest(CommandTest):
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

    def test_the_source_shows_every_keyword_of_the_language_as_one(self) -> None:
        self.write(
            "b.ruse",
            f"/*\n{' '.join(KEYWORDS)}\nx.wait éwait; state = 1 */\nagent A {{ run B }}\naction B {{ yield }}\n",
        )
        self.show("", "b.ruse", "--for", "1s")
        self.assertEqual(self.page.texts("#source .keyword"), [*KEYWORDS, "agent", "run", "action", "yield"])

    def test_a_project_shows_its_modules_by_short_names_and_without_the_machines_paths(self) -> None:
        self.write("game/ruse.json", '{"import_folders": ["../common"]}')
        watch = "machine Watch { state Rest { when rage > 1 -> Fight }; state Fight { after 1s -> Rest } }"
        self.write("common/enemies/imp.ruse", f"blackboard {{ rage = 0 }}\n{watch}\n")
        main = self.write("game/ai/main.ruse", "import enemies.imp\nagent Imp { run Watch }\n")
        self.show("t=0.5", str(main), "--for", "1s")
        self.assertNotIn(self.folder.name, (self.folder / "a.html").read_text(encoding="utf-8"))
        self.assertEqual(self.page.texts("#source .subject"), ["../common/enemies/imp.ruse"])
        self.assertIn("machine Watch", self.page.texts("#source .current")[0])
        shown = self.page.texts("body")[0]
        self.assertIn("rage", self.page.texts("#keys")[0])
        self.assertIn("Fight", self.page.texts("#machine")[0])
        self.assertNotRegex(shown, r"imp\.(rage|Watch)")

    def test_a_click_on_a_frame_says_why_it_started_and_ended(self) -> None:
        self.show()
        self.page.click(*self.spot(2.5, 2))
        self.assertEqual(self.page.texts("#why .outcome"), ["timed out"])
        self.assertEqual(self.page.texts("#why .ending"), ["cut short by within 1s"])
        self.assertRegex(self.page.texts("#why .option.out")[0], "Leap0%weight 1a.ruse:7coolingstarted 2s ago")
        self.assertIn("otherwise: Say(motto)", self.page.texts("#source .current")[0])
        self.assertIn(MARKUP, self.page.texts("#why h3")[0])
        self.assertEqual(self.page.texts("img"), [])

    def test_frames_are_coloured_by_outcome(self) -> None:
        self.show()
        box = self.page.box("#chart canvas")
        for seconds, colour in ((1.5, [0x2F, 0x80, 0x61]), (2.5, [0xB9, 0x77, 0x2A])):
            x, y = self.spot(seconds, 2)
            pixel = f"getContext('2d').getImageData({x - box['x']}, {y - box['y'] + 9}, 1, 1).data"
            self.assertEqual(self.page.evaluate(f"[...document.querySelector('#chart canvas').{pixel}]")[:3], colour)

    def test_scrubbing_moves_the_keys_and_the_source(self) -> None:
        self.show()
        self.assertEqual(self.page.texts("#keys .changed"), [])
        self.page.drag(self.spot(4, -1), self.spot(1.21, -1))
        self.assertEqual(self.time(), "1.200s")
        self.assertEqual(self.page.texts("#keys .changed .value"), ["50"])
        self.assertEqual(self.page.texts("#keys del"), ["0"])
        self.assertIn("action Leap", self.page.texts("#source .current")[0])

    def test_the_keyboard_steps_plays_and_changes_agent(self) -> None:
        self.show()
        self.page.press("ArrowRight", modifiers=SHIFT)
        self.page.press("ArrowRight")
        self.assertEqual(self.time(), "1.016s")
        self.page.press("]")
        self.assertEqual(self.time(), "2.000s")
        self.page.press("ArrowDown")
        self.assertEqual(self.page.texts("#machine .current"), ["Fight", "Close"])
        self.assertEqual(self.page.texts("#machine .taken"), ["after 2s"])
        self.page.press("End", "ArrowLeft", "ArrowLeft", " ")
        self.wait_for("4.983s", self.time)
        self.assertEqual(self.page.texts("#machine .current"), ["Fight", "Slash"])

    def test_search_goes_from_match_to_match(self) -> None:
        self.show()
        self.page.press("/", *"say timed")
        self.assertEqual(self.page.texts(".hits h4"), ["2 matches"])
        self.page.press("Enter", "Enter")
        self.assertEqual((self.page.texts(".hits h4"), self.time()), (["2 of 2 matches"], "3.000s"))
        self.page.press("Escape")
        self.assertEqual(self.page.texts(".hits"), [])

    def test_the_arena_is_drawn_where_there_was_one(self) -> None:
        self.show("t=3&agent=knight", "--arena", str(ROOT / "examples" / "scenes" / "boss.json"), "--for", "5s")
        self.assertEqual((self.time(), self.page.texts("#why .subject")), ("3.000s", ["knight"]))
        picture = "document.querySelector('#arena canvas').toDataURL()"
        later = self.page.evaluate(picture)
        self.page.press("Home")
        self.assertNotEqual(self.page.evaluate(picture), later)

    def test_a_recording_that_was_cut_short_is_shown_with_a_warning(self) -> None:
        self.show()
        whole = (self.folder / "a.rec").read_bytes()
        self.write("a.rec", whole[:-200])
        self.assertIn("cut short", self.ruse("view", "a.rec", "-o", "a.html").stderr)
        self.assertIn("is an input", self.ruse("view", "a.rec", "-o", "a.rec", status=1).stderr)
        self.page.open(self.folder / "a.html")
        self.assertIn("cut short", self.page.texts(".warning")[0])
