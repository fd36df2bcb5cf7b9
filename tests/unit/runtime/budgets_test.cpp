// A slip in a crowd's script ends soon, while a lone agent keeps its million turns.
#include <ctime>

#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const counting = R"(
  sense limit = 0
  blackboard { turns = 0 }
  action Count { while turns < limit { turns += 1 } }
  agent Cow { run Count }
  agent Boss { run Count })";

// How far the first of so many cows counts, beside a boss that counts to 900,000.
int turns_of_a_cow(int cows, const WorldDef& def = {}) {
  Level level(counting, def);
  const Agent cow = level.spawn("Cow"), boss = level.spawn("Boss");
  for (int i = 1; i < cows; ++i) level.spawn("Cow");
  cow.set("limit", INT32_MAX);
  boss.set("limit", 900'000);
  EXPECT_EQ(level.tick(), Lines{"over its budget of loop turns and calls for one tick"});
  EXPECT_EQ(must(boss.get<int>("turns")), 900'000);
  return must(cow.get<int>("turns"));
}

TEST(Budgets, ACrowdSharesTwentyMillionTurns) {
  EXPECT_NEAR(turns_of_a_cow(1), 1'000'000, 1);
  EXPECT_NEAR(turns_of_a_cow(19), 1'000'000, 1);
  EXPECT_NEAR(turns_of_a_cow(999), 20'000, 1);
  for (const WorldDef& def : with_each_kind_of_jobs()) EXPECT_NEAR(turns_of_a_cow(9999, def), 2000, 1);
  EXPECT_NEAR(turns_of_a_cow(200'000), 1000, 1);
}

TEST(Budgets, ACrowdsTurnsMayHoldRealWork) {
  Level level(R"(
    sense busy = false
    blackboard { x = 0.0 }
    action Think { if busy { for i in 0..1900 { x = sin(x) + cos(x) + 0.5 } } }
    agent A { run Think })");
  level.spawn().set("busy", true);
  for (int i = 1; i < 10'000; ++i) level.spawn();
  EXPECT_EQ(level.tick(), Lines{});
}

TEST(Budgets, DoNotGrowAsACrowdIsDestroyed) {
  Level level(R"(
    sense slips = false
    action Live { defer { var turns = 0; while slips { turns += 1; if turns == 4000 { print("long") } } }; wait 1min }
    agent A { run Live })");
  std::vector<Agent> agents(10'000);
  for (Agent& agent : agents) agent = level.spawn();
  level.tick();
  agents[9000].set("slips", true);
  for (const Agent agent : agents) agent.destroy();
  EXPECT_EQ(level.log, Lines{"over its budget of loop turns and calls for one tick"});
}

// This gives the figures in docs/guarantees.md. It is for a Release build on a quiet machine.
TEST(Budgets, DISABLED_TimeTheEndOfASlip) {
  for (const std::string slip : {"if target != none { wait 1s }", "send self Ping", "x = sin(x) + cos(x)"}) {
    for (const int agents : {1, 10'000}) {
      Level level(
          "sense target: entity?; blackboard { x = 0.0 }; event Ping; agent A { run Spin }\n"
          "action Spin { loop { " +
          slip + " } }");
      for (int i = 0; i < agents; ++i) level.spawn();
      const std::clock_t start = std::clock();
      level.tick();
      const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      std::printf("%s, %d agents: %.3f s\n", slip.c_str(), agents, seconds);
      EXPECT_EQ(level.world.counts().faults, static_cast<uint64_t>(agents));
      EXPECT_LT(seconds, agents == 1 ? 1 : 2);
    }
  }
}

TEST(Budgets, OneThatTheGameSetsHoldsInAnyCrowd) {
  WorldDef def;
  def.settings.budget = 1'000'000;
  EXPECT_NEAR(turns_of_a_cow(9999, def), 1'000'000, 1);
}

}  // namespace
}  // namespace ruse::testing
