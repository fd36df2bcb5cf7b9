// A game hears of a fault without a hook, and can bring the agent back.
#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const dividing = R"(blackboard { divisor = 0; beats = 0 }
action Beat { every 1s { beats += 10 / divisor } }
action Idle { print("idle"); wait 1min }
action Once { print("once") }
agent A { run Once; run Idle or Beat })";

bool has_stopped(Agent agent) {
  ruse_agent_info info;
  return ruse_agent_describe(agent.world(), agent.entity(), &info) && info.faulted;
}

// An agent that was assigned `Beat`, and has faulted in it.
Agent stopped_agent(Level& level) {
  const Agent agent = level.spawn();
  agent.assign("Beat");
  EXPECT_EQ(level.tick(2), (Lines{"once", "division by zero"}));
  EXPECT_TRUE(has_stopped(agent));
  EXPECT_EQ(agent.format(), "");
  return agent;
}

TEST(Faults, AreCountedAndNamedWithoutAHook) {
  for (const WorldDef& def : with_each_kind_of_jobs()) {
    World world = must(World::create(program_of(dividing), def));
    for (int i = 0; i < 300; ++i) must(world.spawn("A")).assign("Beat");
    EXPECT_TRUE(world.tick(0));
    EXPECT_EQ(world.counts().faults, 300U);
    EXPECT_STREQ(ruse_world_error(world.handle()), "a.ruse:2:35: `A` #299 faulted: division by zero");
  }
}

TEST(Faults, ARestartRunsWhatWasAssignedAndHadNotEnded) {
  Level level(dividing);
  Recording recording(level.handle());
  const Agent agent = stopped_agent(level);
  agent.set("divisor", 2);
  EXPECT_TRUE(agent.restart());
  EXPECT_EQ(level.tick(), Lines{});
  EXPECT_EQ(must(agent.get<int>("beats")), 5);
  // One that is running is left alone.
  EXPECT_TRUE(agent.restart());
  level.tick();
  EXPECT_EQ(must(agent.get<int>("beats")), 5);
  recording.expect_the_same_in_a_replay();
}

TEST(Faults, AssigningRestarts) {
  Level level(dividing);
  const Agent agent = stopped_agent(level);
  EXPECT_TRUE(agent.assign("Idle"));
  EXPECT_EQ(level.tick(), Lines{"idle"});
  EXPECT_FALSE(has_stopped(agent));
}

TEST(Faults, AReloadOfTheSameProgramRestarts) {
  Level level(dividing);
  const Agent agent = stopped_agent(level);
  agent.set("divisor", 2);
  ASSERT_TRUE(level.world.reload(level.world.program()));
  EXPECT_EQ(level.tick(), Lines{});
  EXPECT_EQ(must(agent.get<int>("beats")), 5);
}

TEST(Faults, TheHookMayRestart) {
  ruse_world* world = nullptr;
  WorldDef def;
  def.hooks.on_fault = [&](const ruse_fault& fault) { EXPECT_EQ(ruse_agent_restart(world, fault.agent), RUSE_OK); };
  Level level(dividing, def);
  world = level.handle();
  level.spawn().assign("Beat");
  level.tick(3);
  EXPECT_EQ(level.world.counts().faults, 3U);
}

TEST(Faults, AReloadOrAPatchedLoadRestarts) {
  const std::string fixed = with_edit(dividing, "/ divisor", "/ max(divisor, 1)");
  Level level(dividing), patched(fixed);
  const Agent agent = stopped_agent(level);
  const std::vector<uint8_t> save = must(level.world.save());
  ASSERT_TRUE(level.world.load(save.data(), save.size()));
  EXPECT_TRUE(has_stopped(agent));

  ASSERT_TRUE(level.world.reload(program_of(fixed)));
  ASSERT_TRUE(patched.world.load(save.data(), save.size()));
  for (Level* each : {&level, &patched}) {
    EXPECT_EQ(each->tick(), Lines{});
    EXPECT_EQ(must(each->world.agent(agent.entity()).get<int>("beats")), 10);
  }
}

}  // namespace
}  // namespace ruse::testing
