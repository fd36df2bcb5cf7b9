// A save holds only a slice of its program. Loading it under a patch must keep what a reload would.
#include "tests/unit/runtime/games.h"
#include "tests/unit/runtime/patching.h"

namespace ruse::testing {
namespace {

RUSE_PATCHING_SUITE(AmongOtherTypes);

// The types that come before and after `A` give every table rows that a slice leaves out.
std::string among_others(const std::string& source) {
  const std::string other = R"(
    enum Mood# { calm, wild }
    const pattern#: list<int, 8> = [#, 2, 3, 4, 5, 6, 7, 8]
    sense near_# = 0
    blackboard { own_# = Mood#.wild; word_# = "word #" }
    event Poke#(by: int)
    extern fn shout_#(text: string) { print(text) }
    action Other# { defer { print("{own_#} {pattern#[near_#]}") }; wait until near_# > 0; wait on Poke#; shout_#(word_#) }
    agent B# { run Other# }
  )";
  return with_edit(other, "#", "1") + source + with_edit(other, "#", "2");
}

TEST_P(AmongOtherTypes, TheOldCleanupRunsWithItsConstantsStringsAndFormats) {
  const std::string source = among_others(R"(
    enum Gait { walk, trot = 5 }
    const sizes: list<int, 8> = [10, 11, 12, 13, 14, 15, 16, 17]
    blackboard { step = 6; gait = Gait.trot }
    extern fn say(text: string) { print("says {text}") }
    fn twice(n: int) -> int { return 2 * n }
    action Main { defer { print("{twice(sizes[step])} {gait}"); say("farewell") }; wait 1min }
    agent A { run Main })");
  EXPECT_EQ(after_edits(source, {{"wait 1min", "wait 1s; wait 1min"}, {"farewell", "bye"}, {"16, 17", "0, 0"}}),
            (Lines{"32 trot", "says farewell"}));
}

TEST_P(AmongOtherTypes, PendingEventsDormantKeysAndOthersLiteralsAreKept) {
  const std::string source = among_others(R"(
    blackboard { heard = ""; spare = 0 }
    event Tell(text: string)
    goal Main { activate { wait 1min }; on Tell(text) { print("{heard}, {text}"); heard = text } }
    agent A { run Main })");
  start(source);
  const ruse_entity agent = spawn();
  const auto tell = [&](const char* text) {
    ruse_string string = 0;
    check(ruse_string_intern(world.handle(), text, &string));
    check(ruse_event_post(world.handle(), agent, ruse_event_find(world.program().handle(), "Tell"), &string,
                          sizeof string));
  };
  tell("word 1");
  tick();
  set(agent, "spare", 7);
  tell("word 2");
  patch(with_edits(source, {{"\"word ", "\"other "}, {"heard = text", "heard = text; print(spare)"}}));
  EXPECT_EQ(tick(), (Lines{"word 1, word 2", "7"}));
}

Modules twins(const std::string& first) {
  const std::string imp = R"(
    blackboard { rage = 0 }
    action Battle { rage += 1; wait 3s; print("{rage}") }
    agent # { run Battle })";
  return {{first + ".ruse", with_edit(imp, "#", "A")}, {"second.ruse", with_edit(imp, "#", "B")}};
}

TEST_P(AmongOtherTypes, WhatMovesToAnotherModuleIsFoundAmongItsNamesakes) {
  start({"import first\nimport second", twins("first")});
  spawn();
  tick(20);
  EXPECT_EQ(patch({"import moved\nimport second", twins("moved")}), Changes{});
  EXPECT_EQ(tick(11), Lines{"1"});
}

TEST_P(AmongOtherTypes, AKeyThatIsGoneDoesNotPassToAnothersNamesake) {
  Modules modules = twins("first");
  start({"import first\nimport second", modules});
  spawn();
  tick(20);
  modules["first.ruse"] = "action Battle { wait 3s }; agent A { run Battle }";
  EXPECT_TRUE(patch({"import first\nimport second", modules}).contains("dropped first.rage"));
}

}  // namespace
}  // namespace ruse::testing
