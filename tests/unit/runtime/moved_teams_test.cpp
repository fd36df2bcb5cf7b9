// A token goes back to the team that it came from, also when its holder moves to another world.
#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const taking_turns = R"(
  shared { tokens = 1 }
  extern fn bow()
  action Turn {
    wait until tokens > 0
    tokens -= 1
    defer { tokens += 1; bow(); print("{outcome}") }
    wait 1s
  }
  action Watch { wait until tokens > 99 }
  agent A { run Turn }
  agent Other { run Watch })";

struct Server {
  WorldDef def() {
    WorldDef made;
    made.function("bow", [this](Agent) { ++bows; });
    return made;
  }

  Agent take(Agent agent) {
    ruse_bytes save;
    ruse_entity moved = RUSE_NO_ENTITY;
    EXPECT_EQ(ruse_agent_save(agent.world(), agent.entity(), &save), RUSE_OK);
    EXPECT_EQ(ruse_agent_load(level.handle(), save.data, save.size, nullptr, nullptr, &moved), RUSE_OK);
    EXPECT_EQ(ruse_agent_discard(agent.world(), agent.entity()), RUSE_OK);
    ruse_bytes_release(&save);
    return level.world.agent(moved);
  }

  int bows = 0;
  Level level{taking_turns, def()};
};

TEST(MovedTeams, AnAgentThatJoinsAnotherTeamLeavesItsTokenBehind) {
  Server home, abroad;
  const Agent holder = home.level.spawn("A", 1), old_friend = home.level.spawn("Other", 1);
  const Agent new_friend = abroad.level.spawn("Other", 1);
  Recording at_home(home.level.handle()), far_away(abroad.level.handle());
  home.level.tick(2);
  abroad.take(holder);
  EXPECT_EQ(must(old_friend.get<int>("tokens")), 1);
  EXPECT_EQ(home.level.log, Lines{});
  EXPECT_EQ(home.bows, 0);
  EXPECT_EQ(abroad.level.tick(20), (Lines{"aborted", "success"}));
  EXPECT_EQ(must(new_friend.get<int>("tokens")), 1);

  home.level.spawn("A", 1);
  EXPECT_EQ(home.level.tick(20), Lines{"success"});
  EXPECT_EQ(home.bows, 1);
  at_home.expect_the_same_in_a_replay();
  far_away.expect_the_same_in_a_replay();
}

TEST(MovedTeams, AWholeTeamGoesOnAsItWas) {
  Server home, abroad;
  const Agent holder = home.level.spawn("A", 1), watcher = home.level.spawn("Other", 1);
  home.level.tick(2);
  const Agent first = abroad.take(watcher);
  const std::vector<uint8_t> save = must(abroad.level.world.save());
  ASSERT_TRUE(abroad.level.world.load(save.data(), save.size()));
  ASSERT_TRUE(abroad.level.world.reload(program_of(taking_turns)));
  abroad.take(holder);
  EXPECT_EQ(abroad.level.tick(20), Lines{"success"});
  EXPECT_EQ(must(first.get<int>("tokens")), 1);
}

}  // namespace
}  // namespace ruse::testing
