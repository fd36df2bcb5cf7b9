#include <gtest/gtest.h>

#include "tests/unit/saves/skirmish.h"

namespace ruse::tests {
namespace {

struct Edit {
  const char* name;
  Edits edits;
  // All that any reload of the fight reports, but for what is kept.
  std::set<std::string> changes;
};

void PrintTo(const Edit& edit, std::ostream* out) { *out << edit.name; }  // NOLINT(readability-identifier-naming)

// clang-format off
const Edit edits[] = {
    {"Comment", {{"// The game counts", "\n\n// The game, at least, counts"}}, {}},
    {"Constant", {{"pause = 300ms", "pause = 500ms"}, {"weight 60", "weight 5"}, {"distance < 3", "distance < 1"}}, {}},
    {"EnumMember", {{"enum Move { light", "enum Move { feint, light"}}, {}},
    {"NewKey", {{"  rage = 0\n", "  fear = 7\n  rage = 0\n"}, {"rage += 1", "rage += fear"}}, {"added fear"}},
    {"KeyBecomesFloat", {{"  rage = 0\n", "  rage = 0.0\n"}}, {}},
    {"KeyType", {{"last_move: Move?", "last_move = 1s"}, {"last_move = .heavy", "last_move = now"}}, {"added last_move", "dropped last_move"}},
    {"EventFields", {{"Rally(cry: string)", "Rally(cry: string, loud: bool)"}, {"Rally(taunt)", "Rally(taunt, true)"}},
     {"dropped Rally"}},
    {"Capacity", {{"float, 2>", "float, 3>"}}, {}},
    {"UnusedKey", {{"  last_move = .heavy\n", ""}}, {}},
    {"RemovedKey", {{"  last_move = .heavy\n", ""}, {"  last_move: Move?\n", ""}}, {"dropped last_move"}},
    {"Body", {{"  wait pause\n", "  wait pause\n  yield\n"}},
     {"restarted WithToken(Combo)", "restarted Combo", "restarted Attack"}},
    {"Defer", {{"  take_token()\n", ""}, {"tokens += 1; give_token()", "tokens += 1"}},
     {"restarted WithToken(Combo)", "restarted Combo", "restarted Attack"}},
    {"Exit", {{"enter { take_token() }", ""}, {"exit { if heat >= 0 { give_token() } }", ""}},
     {"restarted Angry", "restarted heat", "restarted Roar", "restarted Bellow", "restarted Attack", "restarted Glare"}},
    {"ExitThroughAFunction", {{"{ give_token() } }", "{ calm() } }"}, {"action Bellow", "fn calm() { give_token() }\naction Bellow"}},
     {}},
    {"ConstantVariable", {{"  var rounds = 0\n", "  var rounds = 0\n  var wins = 0\n"}}, {"added wins"}},
    {"GoalVariable", {{"  var rounds = 0\n", "  var rounds = 0\n  var wins = rage\n"}},
     {"restarted Battle", "restarted rounds", "restarted WithToken(Combo)", "restarted Combo", "restarted Stalk",
      "restarted Attack"}},
    {"VariableBecomesFloat", {{"var heat = 0", "var heat = 0.5"}}, {}},
    {"StateVariable", {{"var heat = 0", "var heat = 0; var since_when = now"}},
     {"restarted Angry", "restarted heat", "restarted Roar", "restarted Bellow", "restarted Attack", "restarted Glare"}},
    {"NewState", {{"  state Angry {", "  state Bored { after 1s -> Calm }\n  state Angry {"}}, {}},
    {"RemovedState", {{"-> Glare", "-> end"}, {"      state Glare { after 300ms -> end }\n", ""}},
     {"dropped Glare"}},
    {"RenamedBehaviour", {{"action Combo", "renamed Combo to Flurry\naction Flurry"}, {"(Combo)", "(Flurry)"}}, {}},
    {"RemovedBehaviour", {{"action Combo", "action Flurry"}, {"(Combo)", "(Flurry)"}},
     {"dropped WithToken(Combo)", "dropped Combo", "added Flurry", "restarted Attack"}},
    {"PlannedStep", {{"wait 600ms", "wait 300ms; wait 300ms"}}, {"restarted Forage"}},
    {"RemovedStack", {{"  run Mood\n", ""}},
     {"dropped Mood", "dropped Calm", "dropped Angry", "dropped heat", "dropped Roar", "dropped Bellow", "dropped Attack",
      "dropped Glare"}},
    {"RemovedAgent", {{"agent Beast { run Graze }", ""}}, {"dropped Beast"}},
};
// clang-format on

class Reloading : public ::testing::TestWithParam<Edit> {};

TEST_P(Reloading, AtEachTickOfAFightLeaksNothing) {
  const driver::Program edited = compile_skirmish(GetParam().edits);
  std::set<std::string> changes;
  for (int tick = 0; tick < fight_ticks; ++tick) {
    SCOPED_TRACE(tick);
    // Native code cleans up too.
    Skirmish game(skirmish(tick % 2 == 0 ? driver::Engine::vm : driver::Engine::jit));
    game.populate();
    game.play_to(tick);
    game.reload(edited);
    changes.merge(game.changes);
    game.play_to(tick + 15);
    for (const ruse_entity soldier : game.ledger.soldiers) ASSERT_TRUE(ruse_agent_is(game.world, soldier, "Battle"));

    // The old code again, and then peace.
    game.reload(skirmish());
    game.play_to(tick + 20);
    for (const ruse_entity soldier : game.ledger.soldiers) game.check(ruse_agent_assign(game.world, soldier, "Doze"));
    for (const ruse_entity soldier : game.ledger.soldiers) ASSERT_EQ(game.key(soldier, "tokens"), "1");
    game.disband();
    for (const auto& [agent, tokens] : game.ledger.tokens) ASSERT_EQ(tokens, 0);
    ASSERT_TRUE(game.ledger.running.empty());
  }
  std::erase_if(changes, [](const std::string& change) { return change.starts_with("kept"); });
  EXPECT_EQ(changes, GetParam().changes);
}

INSTANTIATE_TEST_SUITE_P(Edits, Reloading, ::testing::ValuesIn(edits), ::testing::PrintToStringParamName());

TEST(Reload, ALayoutThatMovesAtEveryTickChangesNothingThatHappens) {
  const driver::Program moved = compile_skirmish({{"  rage = 0\n", "  spare: list<string, 3> = [\"a\"]\n  rage = 0\n"},
                                                  {"rage += 1", "rage += 1; spare.clear()"},
                                                  {"enum Move { light", "enum Move { feint, light"},
                                                  {"event Hit", "event Other(at: vec3)\nevent Hit"}});
  Skirmish steady(skirmish()), shaken(skirmish());
  steady.populate();
  shaken.populate();
  for (int tick = 0; tick < fight_ticks; ++tick) {
    shaken.reload(tick % 2 == 0 ? moved : skirmish(driver::Engine::jit));
    steady.tick();
    shaken.tick();
    ASSERT_EQ(shaken.stack(shaken.ledger.beast), steady.stack(steady.ledger.beast)) << tick;
    for (const ruse_entity soldier : steady.ledger.soldiers) {
      ASSERT_EQ(shaken.stack(soldier), steady.stack(soldier)) << tick;
      for (const char* key : {"rage", "foe", "grudges", "taunt", "last_move", "tokens", "blows", "distance"})
        ASSERT_EQ(shaken.key(soldier, key), steady.key(soldier, key)) << key << " at " << tick;
    }
  }
  EXPECT_EQ(shaken.ledger.log, steady.ledger.log);
}

TEST(Reload, StepsThatComeToShareBytesDoNotBothGoOn) {
  const auto with_subtree = [](const char* lines) {
    return compile_skirmish({{"if chance(50%) { plan Forage; stop }", lines}});
  };
  Skirmish game(with_subtree("if now < 60min { plan Forage }; plan Doze"));
  game.populate();
  game.play_to(2);
  const ruse_entity beast = game.ledger.beast;
  ASSERT_TRUE(ruse_agent_is(game.world, beast, "Forage") && ruse_agent_is(game.world, beast, "Doze"));

  game.reload(with_subtree("if now < 90min { plan Forage }; plan Doze"));
  ASSERT_TRUE(ruse_agent_is(game.world, beast, "Forage") && ruse_agent_is(game.world, beast, "Doze"));
  game.reload(with_subtree("if now < 60min { plan Forage; stop }; plan Doze"));
  EXPECT_TRUE(ruse_agent_is(game.world, beast, "Forage"));
  EXPECT_FALSE(ruse_agent_is(game.world, beast, "Doze"));
  game.play_to(fight_ticks);
  game.disband();
  for (const auto& [agent, tokens] : game.ledger.tokens) EXPECT_EQ(tokens, 0);
}

TEST(Reload, TheSameBytecodeOnAnotherEngineChangesNoBit) {
  Skirmish game(skirmish());
  game.populate();
  for (int tick = 0; tick < fight_ticks; ++tick) {
    game.reload(skirmish(tick % 2 == 0 ? driver::Engine::jit : driver::Engine::vm));
    game.tick();
    ASSERT_EQ(game.hash(), unbroken_hashes()[tick]) << tick;
  }
}

TEST(Reload, AWaitKeepsItsDeadlineAndTheNextTakesTheNewLength) {
  Skirmish game(skirmish());
  game.populate();
  const auto ticks_while = [&](bool forages) {
    const int start = game.ledger.tick;
    const int tokens = game.ledger.tokens[game.ledger.beast];
    while (ruse_agent_is(game.world, game.ledger.beast, "Forage") == forages && game.ledger.tick < 500) game.tick();
    EXPECT_EQ(tokens, forages ? 1 : 0);
    return game.ledger.tick - start;
  };
  ticks_while(false);
  game.play_to(game.ledger.tick + 2);
  game.reload(compile_skirmish({{"wait 600ms", "wait 2s"}, {"chance(50%)", "now > 20s and now < 21s"}}));
  EXPECT_EQ(ticks_while(true), 4);
  ticks_while(false);
  EXPECT_EQ(ticks_while(true), 20);
}

TEST(Reload, ANewKeyTakesItsDefaultAndAnOldOneKeepsItsValue) {
  Skirmish game(skirmish());
  game.populate();
  game.play_to(20);
  const ruse_entity soldier = game.ledger.soldiers[0];
  const int32_t rage = 41;
  game.check(ruse_key_write_named(game.world, soldier, "rage", &rage, sizeof rage));
  game.reload(compile_skirmish({{"  rage = 0\n", "  fear = 7\n  rage = 3\n"}, {"rage += 1", "rage += fear"}}));
  EXPECT_EQ(game.key(soldier, "rage"), "41");
  EXPECT_EQ(game.key(soldier, "fear"), "7");
  EXPECT_EQ(game.key(soldier, "taunt"), "come on");
}

TEST(Reload, AProgramThatTheGameCannotBindChangesNothing) {
  Skirmish game(skirmish());
  game.populate();
  game.play_to(20);
  const driver::Program unbound = compile_skirmish({{"luck", "fate"}});
  EXPECT_EQ(ruse_world_reload(game.world, unbound.get()), RUSE_ERROR_BINDING);
  EXPECT_NE(game.error().find("`fate`"), std::string::npos);
  game.play_to(fight_ticks);
  EXPECT_EQ(game.hash(), unbroken_hashes().back());
}

}  // namespace
}  // namespace ruse::tests
