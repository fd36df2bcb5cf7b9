"""Finding one's way in the page of `ruse view`: search, the keyboard and the address."""
from browser import ALT, SHIFT
from viewer import ViewerTest

DUEL = """\
blackboard { stance = "low"; hits = 0; reach = 0.5 }
action Hit cooldown 1min { hits += 1; wait 1s }
action Whiten { stance = "high"; wait 1s; require reach > 5 }
goal Battle {
  activate {
    choose {
      weight 1: Hit
      if hits > 0 { weight 1: Whiten }
    }
  }
}
agent Boss { run Battle }
"""


class Navigation(ViewerTest):
    def test_search_goes_by_whole_words(self) -> None:
        self.show_script(DUEL)
        self.assertEqual(self.search('"chose hit"'), ["0.000s|Boss|chose Hit"])
        self.assertEqual(self.search("hit chose")[0], "0.000s|Boss|chose Hit")
        self.assertEqual(self.search("reach 0.5")[0], "0.000s|Boss|reach = 0.5")
        for part in ("whit", "each", "[a", "\\"):
            self.assertEqual(self.search(part), [], part)
        self.assertNotIn("|reach = 0.5", "".join(self.search("reach 5")))
        self.assertEqual(self.search("chose whit*")[0], "1.000s|Boss|chose Whiten")
        self.assertEqual(self.search('"whiten chose"'), [])

    def test_search_finds_keys_reasons_and_endings(self) -> None:
        self.show_script(DUEL)
        self.assertEqual(self.search("hit cooling")[0], "1.000s|Boss|chose Whiten|Hit: cooling · started 1s ago")
        self.assertEqual(self.search("whiten cooling"), [])
        self.assertEqual(self.search("whiten require")[0], "1.983s|Boss|Whiten|by require reach > 5")
        self.assertEqual(self.search("stance high"), ['1.000s|Boss|stance = "high"'])
        self.page.press("Enter")
        self.assertEqual((self.time(), self.page.texts(".key.selected .name")), ("1.000s", ["stance"]))

    def focus(self) -> str:
        return str(self.page.evaluate("document.activeElement.closest('.key')?.querySelector('.name').textContent"))

    def test_shortcuts_work_after_a_search(self) -> None:
        self.show()
        self.page.press("/", *"say timed", "Enter", "ArrowRight")
        self.assertEqual(self.time(), "2.016s")
        self.page.press("n")
        self.assertEqual((self.page.texts(".hits h4"), self.time()), (["2 of 2 matches"], "3.000s"))

    def test_keys_can_be_reached_and_followed(self) -> None:
        self.show_script(DUEL)
        for _ in range(8):
            if self.focus() == "None":
                self.page.press("Tab")
        self.assertEqual(self.focus(), "stance")
        self.page.press("Escape", "k", "ArrowDown")
        self.assertNotIn(self.focus(), ("stance", "None"))
        self.page.press("ArrowUp", "Enter")
        self.assertEqual((self.focus(), self.time()), ("stance", "1.000s"))
        self.page.press("End")
        self.page.press("Enter", modifiers=SHIFT)
        self.assertEqual(self.time(), "1.000s")

    def test_alt_with_an_arrow_is_left_to_the_browser(self) -> None:
        self.show("t=1")
        self.page.evaluate("{ window.taken = []; addEventListener('keydown', e => taken.push(e.defaultPrevented)) }")
        self.page.press("ArrowRight", "]", modifiers=ALT)
        self.assertEqual(self.page.evaluate("taken"), [False, True])

    def picture(self) -> list[str]:
        chart = self.page.evaluate("document.querySelector('#chart canvas').toDataURL()")
        return [self.time(), *self.page.texts("#why, #source .current, .key.selected"), chart]

    def test_the_address_keeps_the_selection_and_the_zoom(self) -> None:
        self.show()
        self.page.click(*self.spot(2.5, 2))
        for wanted, keys in (
            ("frame=", ["+"]),
            ("decision=", ["]"]),
            ("key=rage", ["k", "Enter"]),
            ("search=say", ["/", *"say", "Enter"]),
        ):
            with self.subTest(wanted):
                self.page.press(*keys)
                self.address("zoom=")
                moment, before = self.address(wanted), self.picture()
                self.reopen(moment)
                self.assertEqual(self.picture(), before)

    def test_back_returns_to_the_selection_before(self) -> None:
        self.show("t=0.5")
        self.page.press("]")
        self.address("t=2.000s")
        self.page.press("]")
        self.address("t=3.000s")
        self.page.evaluate("history.back()")
        self.wait_for("2.000s", self.time)

    def test_the_address_takes_times_as_they_are_printed(self) -> None:
        self.write("b.ruse", DUEL)
        self.show("", "b.ruse", "--for", "70s")
        for words, time in {
            "1:05.250": "1:05.250",
            "11.916s": "11.916s",
            "11.9": "11.900s",
            "500ms": "0.500s",
            "1min": "1:00.000",
            "99min": "1:09.983",
        }.items():
            self.go_to(f"t={words}")
            self.assertEqual((self.time(), self.page.texts(".warning:not([hidden])")), (time, []))

    def test_a_mistake_in_the_address_is_named(self) -> None:
        self.show("t=<b>soon&agent=Nobody&zoom=4s..1s&frame=99&decision=-1&line=9:x&key=none")
        self.assertRegex(
            self.page.texts(".warning:not([hidden])")[0],
            "t=<b>soon is not a time.*agent=Nobody names no agent.*zoom=4s..1s is not a stretch",
        )
        self.assertEqual(self.time(), "0.000s")
