"""What the page of `ruse view` shows."""
import itertools
import json
import signal
import subprocess
from typing import Any

from browser import SHIFT
from keywords import KEYWORDS
from support import PATIENCE, ROOT, RUSE
from viewer import MARKUP, ViewerTest

PACK = """\
struct Grudge { against: entity?; at: vec3 }
blackboard {
  pack: list<entity, 4>
  hate: map<entity, float, 4>
  grudge: Grudge
  the_place_where_the_target_was_last_seen_or_heard: vec3?
}
shared { alarm = 0 }
event Called(whom: list<entity, 4>)
action Rally(whom: list<entity, 4>) { wait 1s }
action Lead {
  let cub = spawn Cub
  pack.add(cub)
  hate[cub] = 1.0 / 3
  grudge = Grudge(against: cub, at: vec3(1, 2, 3))
  the_place_where_the_target_was_last_seen_or_heard = vec3(-12345.678, 23456.789, 1.0 / 3)
  send cub Called(pack)
  do Rally(pack)
  destroy cub
  loop { alarm += 1; wait 1s }
}
action Play { loop { if alarm == 0 { grudge.at.x += 1 }; wait 300ms } }
agent Leader { run Lead }
action Listen { wait on Called(_); wait 9s }
agent Cub { run Play; run Listen }
"""


def overlap(a: dict[str, Any], b: dict[str, Any]) -> bool:
    return bool(a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"])


class ViewTest(ViewerTest):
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

    def test_the_current_state_of_a_tall_machine_is_in_sight(self) -> None:
        states = "".join(f"state S{n} {{ after 100ms -> S{(n + 1) % 30} }}\n" for n in range(30))
        self.show_script(f"machine Tall {{\n{states}}}\nagent A {{ run Tall }}\n")
        for moment, state in (("t=2.85", "S28"), ("t=3.15", "S1")):
            self.go_to(moment)
            self.assertEqual(self.page.texts("#machine .subject, #machine .current"), [state, state])
            panel, box = self.page.box("#machine .body"), self.page.box("#machine .current")
            self.assertTrue(panel["top"] <= box["top"] and box["bottom"] <= panel["bottom"] <= 720, (panel, box))

    def test_a_machine_and_its_source_are_shown_as_they_were_edited(self) -> None:
        script = "machine M {{\nstate Rest {{ after 100ms -> {0} }}\nstate {0} {{ after 100ms -> Rest }}\n}}\n"
        script += "agent A {{ run M }}\n"
        self.write("a.ruse", script.format("Old"))
        log = self.folder / "log"
        with log.open("w") as output:
            command = [str(RUSE), "run", "a.ruse", "--watch", "--record", "a.rec"]
            run = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output)
        self.addCleanup(run.kill)
        self.wait_for("-> Old", log.read_text)
        self.write("a.ruse", script.format("Newer"))
        self.wait_for("-> Newer", log.read_text)
        run.send_signal(signal.SIGINT)
        run.wait(PATIENCE)
        self.ruse("view", "a.rec", "-o", "a.html")
        for state, version in (("Old", 1), ("Newer", 2)):
            self.reopen(f"search=transition {state}")
            self.page.press("Enter")
            self.assertEqual(self.page.texts("#machine .current, #machine .taken"), [state, "after 100ms"])
            self.assertEqual(self.page.texts("#source .subject"), [f"a.ruse (version {version} of 2)"])

    def test_names_in_a_crowd_neither_overprint_nor_leave_the_arena(self) -> None:
        self.write("b.ruse", "action Stand { wait 9s }\nagent A { run Stand }\n")
        crowd = [{"name": f"spearman {n}", "type": "A", "at": [1 + n % 3, 1 + n // 3]} for n in range(6)]
        self.write("b.json", json.dumps({"version": 1, "script": "b.ruse", "size": [30, 30], "agents": crowd}))
        self.show("", "--arena", "b.json", "--for", "1s")
        self.page.evaluate(
            """{
            const context = document.querySelector('#arena canvas').getContext('2d');
            window.names = {};
            context.fillText = (name, x, y) => {
              const { e, f } = context.getTransform(), size = context.measureText(name);
              names[name] = {
                left: e + x - size.actualBoundingBoxLeft, right: e + x + size.actualBoundingBoxRight,
                top: f + y - size.actualBoundingBoxAscent, bottom: f + y + size.actualBoundingBoxDescent };
            } }"""
        )
        self.page.press("ArrowDown")
        names = self.page.evaluate("names")
        self.assertIn("spearman 1", names)
        self.assertGreater(len(names), 2)
        self.assertEqual([pair for pair in itertools.combinations(names, 2) if overlap(*map(names.get, pair))], [])
        self.assertGreaterEqual(min(min(box["left"], box["top"]) for box in names.values()), 0)

    def test_long_keys_and_values_are_shown_whole(self) -> None:
        self.show_script(PACK, "t=0.5", "--agent", "Leader")
        self.assertEqual(
            self.keys()["the_place_where_the_target_was_last_seen_or_heard"][0], "(-12345.68, 23456.79, 0.333)"
        )
        parts = "[...document.querySelectorAll('#keys .body, #keys .body *')]"
        self.assertEqual(self.page.evaluate(f"{parts}.filter(e => e.scrollWidth > e.clientWidth).length"), 0)

    def test_the_private_keys_of_the_library_are_folded_away(self) -> None:
        script = "import std.world\nimport std.movement\nblackboard { private own = 0 }\n"
        self.show_script(script + "action Go { own += 1; do MoveTo(vec3(5, 0, 0)) }\nagent A { run Go }", "t=1")
        shown = "[...document.querySelectorAll('.key .name')].filter(e => e.checkVisibility()).map(e => e.textContent)"
        self.assertLessEqual({"own", "position"}, set(self.page.evaluate(shown)))
        self.assertNotIn("std.movement.strode_at", self.page.evaluate(shown))
        self.page.press("k", *["ArrowDown"] * 20, "Enter")
        self.assertIn("std.movement.strode_at", self.page.evaluate(shown))
        self.reopen("t=1&key=std.movement.strode_at")
        self.assertIn("std.movement.strode_at", self.page.evaluate(shown))

    def test_entities_go_by_name_inside_other_values(self) -> None:
        self.show_script(PACK, "t=0.5", "--agent", "Leader")
        self.assertEqual(
            [self.keys()[name][0] for name in ("pack", "hate", "grudge")],
            ["[Cub]", "[Cub: 0.333]", "Grudge(against: Cub, at: (1.00, 2.00, 3))"],
        )
        self.assertEqual(self.search("rally succeeded"), ["0.016s|Leader|Rally([Cub])"])
        self.assertIn("|Cub|Called([Cub])", self.search("called")[0])

    def test_a_destroyed_agent_is_shown_as_gone(self) -> None:
        self.show_script(PACK, "t=0.5&agent=Cub", "--agent", "Leader")
        self.assertEqual((self.page.texts(".notice"), self.keys()["alarm"]), ([], ("0", "")))
        self.assertEqual(len(self.page.texts("#source .current")), 1)
        self.go_to("t=4&agent=Cub")
        self.assertEqual(self.page.texts(".notice"), ["Cub was destroyed at 1.016s."])
        self.assertEqual(self.page.texts("#keys .subject"), ["as they were when destroyed"])
        self.assertEqual(list(self.keys()), ["grudge"])
        self.assertEqual(self.page.texts("#source .current, #source .stacked, #keys .changed"), [])

    def test_agents_that_had_one_name_in_turn_are_told_apart(self) -> None:
        breed = "action Breed { loop { wait 1s; let cub = spawn Cub; wait 1s; destroy cub } }"
        script = f"{breed}\naction Play {{ wait 9s }}\nagent Den {{ run Breed }}\nagent Cub {{ run Play }}\n"
        self.show_script(script, "t=1.5&agent=Cub (2)", "--agent", "Den")
        self.assertEqual(self.page.texts(".notice"), ["Cub (2) is not spawned until 3.016s."])

    def test_the_source_of_an_agent_that_is_gone_is_where_it_last_stood(self) -> None:
        self.write("cub.ruse", "\n" * 99 + "action Play { wait 1s; destroy self }\nagent Cub { run Play }\n")
        self.show_script(
            "import cub\naction Idle { wait 9s }\nagent A { run Idle }\n",
            "t=4&agent=Cub",
            "--agent",
            "A",
            "--agent",
            "Cub",
        )
        self.assertIn("100action Play", "".join(self.page.texts("#source .line")))

    def test_a_key_says_when_it_last_changed(self) -> None:
        self.show("t=0.5")
        self.assertEqual(self.keys()["rage"], ("0", ""))
        self.page.press("End")
        self.assertEqual(self.keys()["rage"], ("5", "1.000s"))
        self.click_on(".key time")
        self.assertEqual((self.time(), self.page.texts("#why h3, #why .values")), ("1.000s", ["rage = 5", "was 0"]))

    def test_files_of_one_name_differ_and_cooling_leads_to_the_cooldown(self) -> None:
        self.write("moves/base.ruse", "\n\naction Leap cooldown 1min { wait 1s }\n")
        fight = "goal Fight { activate { choose { weight 1: Leap; otherwise: { wait 1s } } } }"
        self.write("bosses/base.ruse", f"import moves.base\n{fight}\n")
        self.show_script("import bosses.base\nagent A { run Fight }\n", "t=1.5")
        self.assertEqual(self.page.texts(".option.out .place"), ["bosses/base.ruse:2", "moves/base.ruse:3"])
        self.click_on(".option.out .reason.no .place")
        self.assertEqual(self.page.texts("#source .subject"), ["moves/base.ruse"])
        self.assertIn("cooldown 1min", self.page.texts("#source .current")[0])
