"""The page of `ruse view`, for a game that meddles with time."""
import subprocess

from browser import SHIFT
from support import PATIENCE, RUSE
from viewer import ViewerTest

SCRIPT = """\
blackboard { rage = 0; swings = 0 }
action Wake { wait 1500ms; require rage == 0 }
action Slam cooldown 1s { swings += 1; wait 9s }
action Flee { wait 9s }
goal Battle {
  activate {
    choose {
      if swings == 0 and since(Wake) > 1min { weight 1: Wake } else if rage == 0 { weight 1: Slam }
      otherwise: Flee
    }
  }
}
action Fade { wait 1500ms; if rage == 0 { destroy self }; wait 9s }
agent Boss { run Battle }
agent Ghost { run Fade }
"""

# Wake succeeds at 1.5s and Slam follows. The game goes back from 3s to 1s, and this time Wake fails, and Flee follows.
RETAKE = "tick 60 save tick 120 load 0 set rage 5 tick 120"


class Rollbacks(ViewerTest):
    def play(self, orders: str, moment: str = "") -> None:
        self.write("a.ruse", SCRIPT)
        self.ruse("build", "a.ruse", "-o", "a.rbc")
        game = [RUSE.with_name("rollback_game"), self.folder / "a.rbc"]
        played = subprocess.run(game, input=orders.encode(), stdout=subprocess.PIPE, timeout=PATIENCE, check=True)
        self.write("a.rec", played.stdout)
        self.ruse("view", "a.rec", "--source", "a.ruse", "-o", "a.html")
        self.page.open(self.folder / "a.html", moment)

    def title(self) -> str:
        return self.page.texts("#why h3")[0]

    def test_a_time_means_the_take_that_stood(self) -> None:
        self.play(f"spawn Boss {RETAKE}", "t=2")
        self.assertEqual((self.title(), self.page.texts(".notice")), ("had nothing to choose, so Flee", []))
        self.assertEqual(self.keys()["swings"], ("0", ""))

    def test_why_and_the_keyboard_pass_over_what_was_undone(self) -> None:
        self.play(f"spawn Boss {RETAKE}", "t=1.2")
        self.assertEqual(self.title(), "chose Wake")
        self.assertNotIn("chose Slam", "".join(self.page.texts("#why .row")))
        self.page.press("[")
        self.assertEqual((self.title(), self.time()), ("chose Wake", "0.000s"))
        self.page.press("]")
        self.assertEqual(self.title(), "had nothing to choose, so Flee")
        self.page.press("ArrowLeft", modifiers=SHIFT)
        self.assertEqual(self.time(), "0.500s")
        self.page.press("ArrowRight", modifiers=SHIFT)
        self.assertEqual((self.time(), self.keys()["rage"]), ("1.500s", ("5", "1.000s")))

    def test_an_undone_moment_says_so_and_has_an_address_of_its_own(self) -> None:
        self.play(f"spawn Boss {RETAKE}")
        self.search("chose slam")
        self.assertEqual(len(self.page.texts(".hits .undone")), 1)
        self.page.press("Enter", "Escape", "ArrowRight")
        self.reopen(self.address("t=1.516s@"))
        self.assertEqual((self.title(), self.keys()["swings"]), ("chose Slam", ("1", "1.500s")))
        self.assertIn("this moment was undone", self.page.texts(".notice")[0])
        self.click_on(".notice button")
        self.assertEqual((self.time(), self.title()), ("1.516s", "had nothing to choose, so Flee"))

    def test_a_frame_that_came_back_has_its_first_cause_and_its_last_ending(self) -> None:
        self.play(f"spawn Boss {RETAKE}")
        for seconds in (0.5, 3.2):
            self.page.click(*self.spot(seconds, 2))
            self.assertEqual(self.page.texts("#why .outcome"), ["failed"])
            self.assertIn("0.000s to 1.500s", self.page.texts("#why .about")[0])
            self.assertIn("chose Wake", self.page.texts("#why h3"))
        self.page.click(*self.spot(2.5, 2))
        self.assertEqual(self.title(), "Slamwas undone")

    def test_a_save_from_an_undone_take_brings_that_take_back(self) -> None:
        self.play("spawn Boss tick 60 save tick 60 save load 0 set rage 5 tick 120 load 1 tick 60", "t=2.5")
        self.assertEqual((self.title(), self.keys()["swings"]), ("chose Slam", ("1", "1.500s")))

    def test_a_save_of_a_world_that_changed_after_its_tick_is_placed_by_its_time(self) -> None:
        self.play("spawn Boss tick 60 set rage 0 spawn Boss save tick 120 load 0 tick 120", "t=1.2")
        self.assertEqual(self.title(), "chose Wake")
        for moment, remark in (("t=0.983s@59", " / 3.0s"), ("t=1s@60", " undone")):
            self.go_to(moment)
            self.assertEqual(self.page.texts("output small"), [remark])

    def test_a_load_with_no_tick_after_it_undoes_nothing(self) -> None:
        self.play("spawn Boss tick 60 save tick 120 load 0", "t=2&frame=2")
        self.assertEqual((self.title(), self.page.texts(".notice")), ("Slamstill running", []))

    def test_a_game_that_rolls_back_in_every_frame_reads_as_one_take(self) -> None:
        frames = "".join(f"save tick 4 load {number} tick 1 " for number in range(180))
        self.play(f"spawn Boss {frames}", "t=2.5")
        self.assertEqual(self.keys()["swings"], ("1", "1.500s"))
        self.assertEqual(
            self.page.texts("#why .row"),
            ["0.000schoicechose Wake", "1.500schoicechose Slam", "0.000sgoalBattle", "1.500sactionSlam"],
        )

    def test_a_start_is_counted_on_the_games_clock_though_the_agents_is_slow(self) -> None:
        self.play("spawn Boss slow 0.5 tick 300", "t=4")
        self.assertEqual(self.keys()["Slam"], ("1.0s ago", "3.000s"))

    def test_a_destruction_and_a_spawn_can_be_undone(self) -> None:
        self.play(f"spawn Ghost {RETAKE}", "t=2")
        self.assertEqual(self.page.texts(".notice"), [])
        self.go_to("t=2s@120")
        self.assertIn("Ghost was destroyed at 1.500s.", self.page.texts(".notice"))
        self.play("tick 60 save spawn Ghost tick 60 load 0 spawn Boss tick 60", "t=1.5&agent=Ghost")
        self.assertEqual(self.page.texts(".notice"), ["Ghost is not in the world."])
        self.page.press("ArrowDown")
        self.assertEqual((self.page.texts("#why .subject"), self.title()), (["Boss"], "chose Wake"))
