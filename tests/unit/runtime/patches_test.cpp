// Edits that leave a frame much as it was, though it must not go on as it was.
#include "tests/unit/runtime/scripts.h"

namespace ruse::testing {
namespace {

std::string edited(std::string source, const std::string& before, const std::string& after) {
  return source.replace(source.find(before), before.size(), after);
}

// What is printed from a reload, in the third tick, on.
Lines after_edit(const std::string& source, const std::string& before, const std::string& after, int ticks) {
  Level level(source + "\nagent A { run Main }");
  level.spawn("A", 1);
  level.tick(3);
  EXPECT_TRUE(level.world.reload(program_of(edited(source, before, after) + "\nagent A { run Main }")));
  return level.tick(ticks);
}

TEST(Patches, AStepThatLeavesTheBlockOfADeferDoesNotLoseIt) {
  const char* source = R"(action Main { if now == 0s { defer { print("given back") }; yield; wait 1s } })";
  EXPECT_EQ(after_edit(source, "; wait 1s }", " }; wait 1s", 20), Lines{"given back"});
}

TEST(Patches, WhatACleanupGivesBackIsFoundInEveryKindOfStatement) {
  for (const std::string statement : {"while give() > 1 {}", "match give() { _: {} }", "for i in 0..give() {}",
                                      "for i in [give()] {}", "print(\"{give()}\")", "raise Done(give())",
                                      "var xs = [0]; xs[give()] = 1", "choose { weight give(): {}; otherwise: {} }"}) {
    const std::string source = R"(
      shared { tokens = 0 }
      event Done(count: int)
      fn give() -> int { tokens += 1; print("given back"); return 0 }
      action Main { defer { )" +
                               statement + " }; wait 1s }";
    const Lines lines = after_edit(source, statement, "", 1);
    EXPECT_TRUE(!lines.empty() && lines.front() == "given back") << statement;
  }
}

TEST(Patches, AVariableThatMovesAboveAWaitIsNotReadUnset) {
  const char* source = R"(sense health = 50; action Main { wait 1s; let before = health; yield; print("{before}") })";
  EXPECT_EQ(after_edit(source, "wait 1s; let before = health;", "let before = health; wait 1s;", 20), Lines{"50"});
}

TEST(Patches, SwappedPushesKeepTheirOwnArguments) {
  const char* source = R"(
    blackboard { one = 1; two = 2 }
    action Rest { wait 1s }
    action P(n: int) { print("P {n}") }
    action Q(n: int) { print("Q {n}") }
    action Main { push Rest; push P(one); push Q(two) })";
  EXPECT_EQ(after_edit(source, "push P(one); push Q(two)", "push Q(two); push P(one)", 20), (Lines{"Q 2", "P 1"}));
}

TEST(Patches, SwappedTimersKeepTheirOwnTargets) {
  const char* source = R"(machine Main {
    state Start { after 9s -> Late; after 1s -> Soon }
    state Late { enter { print("late") } }
    state Soon { enter { print("soon") } } })";
  EXPECT_EQ(after_edit(source, "after 9s -> Late; after 1s -> Soon", "after 1s -> Soon; after 9s -> Late", 20),
            Lines{"soon"});
}

TEST(Patches, AControllerPlansAtOnceWhenOneOfItsStepsIsAborted) {
  const char* source = R"(
    action Watch { wait 60s }
    action Work { print("works"); wait 60s }
    subtree Both { plan Watch; plan Work }
    controller Main every 9s { subtree Both })";
  EXPECT_EQ(after_edit(source, "print(\"works\");", "print(\"works\"); yield;", 1), Lines{"works"});
}

TEST(Patches, ANewSharedKeyTakesTheStartingValueOfTheTeamsFirstAgent) {
  Level level("action Main { wait 1s }; agent A { run Main }");
  level.spawn("A", 1);
  ASSERT_TRUE(level.world.reload(
      program_of(R"(shared { tokens = 0 }; action Main { print("{tokens}") }; agent A { tokens = 3; run Main })")));
  EXPECT_EQ(level.tick(), Lines{"3"});
}

TEST(Patches, ASavesOldCleanupDoesNotSpeakToTheGameInOldNumbers) {
  const std::string source = R"(
    enum Slot { melee, ranged }
    extern fn release(slot: Slot)
    action Main { defer { release(.melee) }; wait 1s }
    agent A { run Main })";
  enum class Slot : uint8_t { first };
  const auto releases_under = [&](const std::string& members) {
    std::vector<int32_t> released;
    WorldDef def;
    def.function("release", [&](Agent, Slot slot) { released.push_back(static_cast<int32_t>(slot)); });
    Level old(source, def);
    old.spawn();
    old.tick();
    const std::vector<uint8_t> save = must(old.world.save());
    Level patched(edited(edited(source, "melee, ranged", members), "wait 1s", "yield; wait 1s"), def);
    EXPECT_TRUE(patched.world.load(save.data(), save.size()));
    return released;
  };
  EXPECT_EQ(releases_under("melee, ranged, thrown"), std::vector<int32_t>{0});
  EXPECT_EQ(releases_under("ranged, melee"), std::vector<int32_t>{});
}

}  // namespace
}  // namespace ruse::testing
