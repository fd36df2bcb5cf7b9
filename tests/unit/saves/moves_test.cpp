// One agent goes to another world.
#include <gtest/gtest.h>

#include "tests/unit/saves/skirmish.h"

namespace ruse::tests {
namespace {

using EntityMap = std::map<ruse_entity, ruse_entity>;

ruse_entity arrive(Skirmish& game, const std::string& save, EntityMap map) {
  const auto look_up = [](void* user, ruse_entity saved) { return (*static_cast<EntityMap*>(user))[saved]; };
  ruse_entity agent = RUSE_NO_ENTITY;
  game.check(ruse_agent_load(game.world, save.data(), save.size(), look_up, &map, &agent));
  return agent;
}

std::string shown(ruse_entity entity) { return '#' + std::to_string(ruse_entity_index(entity)); }

// Ticks a world whose game does nothing more, and gives the agent's stack after each tick.
std::string story_of(Skirmish& game, ruse_entity agent) {
  std::string story;
  for (int tick = 0; tick < 20; ++tick) {
    game.check(ruse_world_tick(game.world, ruse_world_now(game.world) + tick_length));
    story += game.stack(agent) + '\n';
  }
  return story;
}

TEST(Moves, AnAgentDoesTheSameOnAServerWithAnotherClock) {
  for (int tick = 1; tick < fight_ticks; ++tick) {
    SCOPED_TRACE(tick);
    Skirmish home(skirmish());
    home.populate();
    home.play_to(tick);
    home.ledger.distances = {};
    const ruse_entity leaving = home.ledger.soldiers[2];

    // Its entities have the same indices, so that the stacks read alike, but are of a later generation.
    Skirmish abroad(skirmish(driver::Engine::jit));
    EntityMap map;
    for (int index = 0; index < 3; ++index) abroad.check(ruse_entity_spawn(abroad.world, &abroad.ledger.player));
    abroad.disband();
    for (const ruse_entity entity : {home.ledger.player, home.ledger.soldiers[0], home.ledger.soldiers[1]})
      abroad.check(ruse_entity_spawn(abroad.world, &map[entity]));
    if (!ruse_entity_alive(home.world, home.ledger.player)) map.erase(home.ledger.player);
    abroad.check(ruse_world_tick(abroad.world, 1000 * RUSE_SECOND));
    abroad.ledger.tick = tick;

    const ruse_entity arrived = arrive(abroad, home.save(leaving), map);
    const ruse_entity beast = arrive(abroad, home.save(home.ledger.beast), {});
    std::erase_if(abroad.ledger.running = home.ledger.running,
                  [&](auto& entry) { return entry.first.first != leaving; });
    ASSERT_EQ(abroad.picked_up.size(), abroad.ledger.running.size());
    abroad.ledger.running.clear();
    for (const auto& [action, ends_at] : abroad.picked_up) abroad.ledger.running[action] = 0;

    for (const ruse_entity other : {home.ledger.soldiers[0], home.ledger.soldiers[1]})
      home.check(ruse_agent_set_period(home.world, other, RUSE_PAUSED));
    ASSERT_EQ(story_of(abroad, arrived), story_of(home, leaving));
    ASSERT_EQ(story_of(abroad, beast), story_of(home, home.ledger.beast));
    for (const char* key : {"rage", "foe", "grudges", "tokens", "blows", "last_move"})
      ASSERT_EQ(abroad.key(arrived, key), home.key(leaving, key)) << key;
  }
}

class Move : public ::testing::Test {
 protected:
  Move() {
    home.populate();
    home.play_to(13);
    leaving = home.ledger.soldiers[0];
    home.check(ruse_key_write_named(home.world, leaving, "foe", &home.ledger.player, sizeof(ruse_entity)));
    save = home.save(leaving);
  }

  Skirmish home{skirmish()}, abroad{skirmish()};
  ruse_entity leaving;
  std::string save;
};

TEST_F(Move, TheGameMapsItsEntitiesAndTheRestCountAsDestroyed) {
  ruse_entity player = RUSE_NO_ENTITY;
  for (int count = 0; count < 9; ++count) abroad.check(ruse_entity_spawn(abroad.world, &player));
  const ruse_entity mapped = arrive(abroad, save, {{home.ledger.player, player}});
  EXPECT_EQ(abroad.key(mapped, "foe"), shown(player));
  EXPECT_EQ(abroad.key(mapped, "taunt"), "come on");
  const ruse_entity alone = arrive(abroad, save, {});
  EXPECT_EQ(abroad.key(alone, "foe"), "none");
  EXPECT_NE(home.key(leaving, "grudges").find(shown(home.ledger.soldiers[1])), std::string::npos);
  EXPECT_EQ(abroad.key(alone, "grudges").find(shown(home.ledger.soldiers[1])), std::string::npos);
}

TEST_F(Move, PendingEventsComeAlong) {
  ruse_entity player = RUSE_NO_ENTITY;
  abroad.check(ruse_entity_spawn(abroad.world, &player));
  const ruse_entity arrived = arrive(abroad, save, {{home.ledger.player, player}});
  for (const auto& [action, ends_at] : abroad.picked_up) abroad.ledger.running[action] = 0;
  abroad.check(ruse_world_tick(abroad.world, 0));
  EXPECT_EQ(std::stoi(abroad.key(arrived, "rage")), std::stoi(home.key(leaving, "rage")) + 1);
}

TEST_F(Move, ATeamThatIsThereAlreadyKeepsItsKeys) {
  const int32_t many = 50;
  ruse_entity local = RUSE_NO_ENTITY;
  abroad.check(ruse_agent_spawn(abroad.world, ruse_agent_type_find(abroad.program.get(), "Soldier"), 1, &local));
  abroad.check(ruse_key_write_named(abroad.world, local, "blows", &many, sizeof many));
  EXPECT_EQ(abroad.key(arrive(abroad, save, {}), "blows"), "50");
}

TEST(Moves, ATeamThatMovesToAPatchGetsAllItsTokensBack) {
  const auto holding = [](const std::string& waits) {
    return compile_skirmish(
        {{"agent Beast { run Graze }", "shared { seats = 2 }\naction Sit { seats -= 1; defer { seats += 1 }; " + waits +
                                           " }\nagent Beast { run Sit }"}});
  };
  Skirmish home(holding("wait 1s"));
  Skirmish abroad(holding("wait 1s; wait 1s"));
  ruse_entity agents[2] = {};
  for (ruse_entity& agent : agents)
    home.check(ruse_agent_spawn(home.world, ruse_agent_type_find(home.program.get(), "Beast"), 1, &agent));
  home.check(ruse_world_tick(home.world, 0));
  ASSERT_EQ(home.key(agents[0], "seats"), "0");
  for (ruse_entity& agent : agents) agent = arrive(abroad, home.save(agent), {});
  EXPECT_EQ(abroad.key(agents[0], "seats"), "2");
}

TEST(Moves, AKeyThatTheOldCodeCannotHoldIsLeftAsItIs) {
  const auto seating = [](const std::string& capacity, const std::string& waits) {
    return compile_skirmish(
        {{"agent Beast { run Graze }", "shared { seats: list<int, " + capacity + "> }\naction Sit { seats.add(7); " +
                                           "defer { seats.remove(7) }; " + waits + " }\nagent Beast { run Sit }"}});
  };
  const auto seat = [](Skirmish& game, int count) {
    ruse_entity agent = RUSE_NO_ENTITY;
    while (count-- > 0)
      game.check(ruse_agent_spawn(game.world, ruse_agent_type_find(game.program.get(), "Beast"), 1, &agent));
    game.check(ruse_world_tick(game.world, 0));
    return agent;
  };
  Skirmish home(seating("2", "wait 1s"));
  Skirmish abroad(seating("4", "wait 1s; wait 1s"));
  const ruse_entity local = seat(abroad, 3);
  arrive(abroad, home.save(seat(home, 2)), {});
  EXPECT_EQ(abroad.key(local, "seats"), "[7, 7, 7]");
}

TEST_F(Move, DiscardingRunsNoCleanup) {
  const Skirmish::Ledger before = home.ledger;
  home.check(ruse_agent_discard(home.world, leaving));
  EXPECT_FALSE(ruse_entity_alive(home.world, leaving));
  EXPECT_EQ(home.ledger.tokens, before.tokens);
  EXPECT_EQ(home.ledger.running, before.running);
}

TEST_F(Move, TheOtherServerMayRunAPatch) {
  abroad.reload(compile_skirmish(patch));
  const ruse_entity arrived = arrive(abroad, save, {});
  EXPECT_EQ(abroad.key(arrived, "rage"), home.key(leaving, "rage"));
  EXPECT_EQ(abroad.key(arrived, "motto"), "hm");
  EXPECT_TRUE(ruse_agent_is(abroad.world, arrived, "Battle"));

  Skirmish without(compile_skirmish({{"agent Beast { run Graze }", ""}}));
  const std::string beast = home.save(home.ledger.beast);
  EXPECT_EQ(ruse_agent_load(without.world, beast.data(), beast.size(), nullptr, nullptr, nullptr),
            RUSE_ERROR_NOT_FOUND);
  EXPECT_EQ(without.error(), "the program has no agent type `Beast`");
}

}  // namespace
}  // namespace ruse::tests
