"""Relink files with gaps that the game's tools allow, and fields that the output cannot hold."""
from relink_files import START, Entry, Fsm, ImportTest, as_json, edge, flag, layer, node, part

ALL_ENDED = part("ActionEndCondition", 20, isAllEnd_=True)


class Gaps(ImportTest):
    def test_a_file_without_nodes(self) -> None:
        empty: Fsm = (layer(0), ("addAllTransition", {}), ("addTransition", {}), ("EnableBaseTransition", {}))
        self.convert(empty, warnings=("no `FSMNode`",))
        self.assertIn("EmAi is over: it succeeded", self.ruse("run", "out.ruse", "--for", "1s").stdout)

    def test_a_machine_goes_on_after_calling_one(self) -> None:
        self.write("co/co_none_fsm_ingame.json", as_json((layer(0),)))
        caller = node(2, fsmFolderName_="co", fsmName_="none")
        ended = part("FSMUnderLayerEndCondition", 20)
        self.convert((*START, caller, edge(2, 3, 20), node(3), ended), warnings=("no `FSMNode`",))
        self.play("advance", "in Node3")

    def test_a_missing_condition_is_skipped(self) -> None:
        edges = (node(2), edge(2, 3, 99), node(3), edge(3, 4, 99, 20, ops=[("and", 0)]), node(4))
        self.convert((*START, *edges, flag(20, "go")), warnings=("dropped condition 99",))
        self.play("in Node3", "a.go = true; advance", "in Node4")

    def test_a_missing_layer_is_skipped(self) -> None:
        self.convert((*START, node(2, 5)), warnings=("no `layerNo` opens layer 5",))
        self.play("in Node2")

    def test_a_patch_of_a_missing_node_is_skipped(self) -> None:
        patches = (("addTransition", (edge(77, 2),)), ("addAllTransition", (edge(78, 2), edge(0, 79))))
        warnings = ("`toNodeGuid_` 77 names no", "`toNodeGuid_` 78 names no", "`fromNodeGuid_` 79 names no")
        self.convert((*START, node(2), *patches), warnings=warnings)
        self.play("in Node2")

    def test_paths_in_another_case(self) -> None:
        self.write("data/system/FSM/co/co_base_fsm_ingame.MSG", as_json((*START, node(2))))
        self.write("data/system/fsm/other/unrelated.msg", "")
        self.convert((("className", "Co"), ("fsmName", "Base")), "--root", "data")
        self.play("in Node2")

    def test_set_quest_condition_is_an_action(self) -> None:
        self.convert((*START, node(2), part("SetQuestCondition", 5, 2)))
        self.play("expect a is SetQuestCondition")

    def test_two_spellings_of_an_accent_are_two_keys(self) -> None:
        flags = (flag(20, "caf\u00e9"), flag(21, "cafe\u0301"))
        self.convert((*START, node(2), edge(2, 3, 20, 21, ops=[("and", 0)]), node(3), *flags))
        self.play("a.caf\u00e9 = true; advance", "in Node2", "a.caf\u00e9_2 = true; advance", "in Node3")


class Timers(ImportTest):
    def convert_timer(self, *warnings: str, **fields: object) -> str:
        timer = part("TimerAction", 30, 2, **fields)
        return self.convert((*START, node(2), edge(2, 3, 20), node(3), ALL_ENDED, timer), warnings=warnings)

    def test_frames(self) -> None:
        for frames, wait in ((90, "1.5s"), (1, "1 * 1s / 60"), (91, "91 * 1s / 60")):
            text = self.convert_timer("60 in a second", waitTimeSeconds_=0, isUseFrameCount_=True, frameCount_=frames)
            self.assertIn(f"wait {wait} }}", text)
            last = f"for _ in 0..{frames} {{ advance }}; expect a is EmAi.Node2; advance; expect a is EmAi.Node3"
            self.write("frames.ruse", f'import out\ntest "counts" {{ let a = spawn EmAiAgent; {last} }}\n')
            self.ruse("test", "frames.ruse")

    def test_a_time_from_the_blackboard(self) -> None:
        self.convert_timer(isUseBlackBoardTime_=True, bbTimeName_="Delay", isUseFrameCount_=False, frameCount_=0)
        self.assertRegex(self.ruse("run", "out.ruse", "--set", "Delay=2.5").stdout, r"2\.500s .*-> Node3")

    def test_the_times_that_are_not_used(self) -> None:
        text = self.convert_timer("`frameCount_`", "`bbTimeName_`", waitTimeSeconds_=2, frameCount_=9, bbTimeName_="x")
        self.assertIn("wait 2s", text)
        self.convert_timer("`waitTimeSeconds_`", waitTimeSeconds_=2, isUseBlackBoardTime_=True, bbTimeName_="x")


class DroppedFields(ImportTest):
    def test_set_timing(self) -> None:
        def assignment(timing: int) -> Entry:
            return part("BlackBoardBoolAction", 30, 2, valueName_="busy", value_=True, setTiming_=timing)

        self.convert((*START, node(2), assignment(0)))
        self.convert((*START, node(2), assignment(1)), warnings=("`setTiming_`",))

    def test_each_gets_a_warning(self) -> None:
        operator = [{"Element": {"isAndCondition_": True, "of_operator": 1}}]
        fsm = (
            ("className", "lonely"),
            node(1, of_root=1),
            edge(1, 2, of_entry=0),
            node(2, of_node=1, fsmFolderName_="co", tailIndexOfChildNodeGuids_=3, nameHash_=7),
            edge(2, "end", 20, 21, params_=operator, of_edge=1),
            edge(2, "fail", 22),
            part("ActionEndCondition", 20, isAllEnd_=True, of_ending=1),
            part("BlackBoardIntCondition", 21, intName_="n", of_condition=1),
            part("TimeWait", 22, time_=1, of_wait=1),
            part("RandomBlackBoardInt", 23, 2, intName_="n", of_action=1),
            part("Glow", 24, 2, isReverseSuccess_=True),
            ("TimerAction", (("guid_", 25), ("parentGuid_", 2), ("randomSeconds_", 1), ("randomSeconds_", 2))),
            ("addTransition", {"of_patch": 1}),
        )
        places = "root entry node edge operator ending condition wait action patch".split()
        others = ("`className`", "`fsmFolderName_`", "`isReverseSuccess_`", "given again")
        self.convert(fsm, warnings=(*others, *(f"dropped `of_{place}`" for place in places)))
