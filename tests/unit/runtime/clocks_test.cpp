// Each agent has a clock, which it keeps when it moves, and which the game may slow down or stop.
#include <cmath>

#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const eating = R"(
  blackboard { hungry_at = 0s; meals = 0 }
  action Live { loop { wait until now >= hungry_at; meals += 1; hungry_at = now + 10s; yield } }
  agent A { run Live })";

void play(World& world, int ticks, ruse_time step = 100 * RUSE_MILLISECOND) {
  for (int i = 0; i < ticks; ++i) ASSERT_TRUE(world.tick(world.now() + step));
}

Agent move_agent(Agent agent, World& to) {
  ruse_bytes save;
  ruse_entity moved = RUSE_NO_ENTITY;
  EXPECT_EQ(ruse_agent_save(agent.world(), agent.entity(), &save), RUSE_OK);
  EXPECT_EQ(ruse_agent_load(to.handle(), save.data, save.size, nullptr, nullptr, &moved), RUSE_OK);
  ruse_bytes_release(&save);
  return to.agent(moved);
}

TEST(Clocks, AMovedAgentsStoredTimesStillMakeSense) {
  constexpr ruse_time hour = 3600 * RUSE_SECOND;
  for (const auto& [here, there] : {std::pair{hour, ruse_time{0}}, {0, 2400 * hour}}) {
    Level old_server(eating), new_server(eating);
    old_server.world.tick(here);
    new_server.world.tick(there);
    const Agent stayed = old_server.spawn();
    play(old_server.world, 5);
    Recording recording(new_server.handle());
    const Agent moved = move_agent(stayed, new_server.world);
    play(old_server.world, 600);
    play(new_server.world, 600);
    EXPECT_EQ(must(stayed.get<int>("meals")), 7);
    EXPECT_EQ(must(moved.get<int>("meals")), 7);
    EXPECT_EQ(moved.now(), stayed.now());
    EXPECT_EQ(move_agent(moved, old_server.world).now(), old_server.world.now());
    recording.expect_the_same_in_a_replay();
  }
}

const char* const swinging = R"(
  event Hit(damage: int)
  extern action Swing
  action Combo { defer { print("over at {now}") }; wait 7s; print("{now}"); do Swing; print("{now}"); wait 1min }
  goal Fight { activate { do Combo }; on Hit(damage) { print("hit for {damage} at {now}") } }
  agent A { run Fight })";

WorldDef def_with_swing(ruse_action_reply reply = ruse_action_succeeds_after(700 * RUSE_MILLISECOND)) {
  WorldDef def;
  def.action("Swing", [=](Agent, Ticket) { return reply; });
  return def;
}

TEST(Clocks, AScaleStretchesWaitsAndActions) {
  Level level(swinging, def_with_swing());
  const Agent agent = level.spawn();
  ASSERT_TRUE(agent.set_time_scale(0.7F));
  EXPECT_EQ(level.tick(100), Lines{});
  EXPECT_EQ(level.tick(), Lines{"7s"});
  EXPECT_EQ(level.tick(9), Lines{});
  EXPECT_EQ(level.tick(), Lines{"7.7s"});
  ruse_agent_info info;
  ASSERT_TRUE(ruse_agent_describe(level.handle(), agent.entity(), &info));
  EXPECT_EQ(info.time_scale, 0.7F);
  agent.destroy();
  EXPECT_EQ(level.log, Lines{"over at 7.7s"});
}

TEST(Clocks, AFrozenAgentDoesNothingAndItsEventsWait) {
  Level level(swinging, def_with_swing(ruse_action_running()));
  Recording recording(level.handle());
  const Agent agent = level.spawn(), other = level.spawn();
  level.tick(71);
  agent.set_time_scale(0);
  agent.post("Hit", 1);
  other.post("Hit", 9);
  EXPECT_EQ(level.tick(10), Lines{"hit for 9 at 7.1s"});
  agent.post("Hit", 2);
  level.world.finish({agent.entity(), 1});
  Snapshot snapshot;
  level.world.take_snapshot(snapshot);
  const std::vector<uint8_t> save = must(level.world.save());

  const auto expect_a_thaw = [&] {
    EXPECT_EQ(level.tick(10), Lines{});
    agent.set_time_scale(1);
    EXPECT_EQ(level.tick(), (Lines{"hit for 1 at 7.1s", "hit for 2 at 7.1s", "7.1s"}));
  };
  expect_a_thaw();
  ASSERT_TRUE(level.world.restore_snapshot(snapshot));
  expect_a_thaw();
  ASSERT_TRUE(level.world.load(save.data(), save.size()));
  ASSERT_TRUE(level.world.reload(program_of(with_edit(swinging, "1min", "2min"))));
  expect_a_thaw();
  recording.expect_the_same_in_a_replay();
}

TEST(Clocks, AScaledAgentSleepsWithoutMissingItsTime) {
  const char* const script = R"(
    blackboard { beats = 0; last = 0s }
    action Beat { loop { wait random(1ms, 3s); beats += 1; last = now } }
    agent A { run Beat })";
  WorldDef awake;
  awake.settings.no_sleep = true;
  Level sleeper(script, with_each_kind_of_jobs()[1]), watcher(script, awake);
  const std::vector<float> scales = {0, 0.000001F, 0.01F, 0.3F, 1, 1.7F, 1000};
  std::vector<ruse_entity> agents;
  for (int i = 0; i < 70; ++i) {
    watcher.spawn();
    agents.push_back(sleeper.spawn().entity());
  }
  for (size_t round = 0; round < 20; ++round) {
    for (Level* level : {&sleeper, &watcher}) {
      for (size_t i = 0; i < agents.size(); ++i)
        level->world.agent(agents[i]).set_time_scale(scales[(i + round * (i % 3)) % scales.size()]);
      play(level->world, 50, 16'666'667);
    }
    ASSERT_EQ(sleeper.world.hash(), watcher.world.hash()) << round;
  }
  EXPECT_GT(must(sleeper.world.agent(agents[4]).get<int>("beats")), 3);
}

TEST(Clocks, AnActionIsPickedUpWithItsEndOnTheWorldsClock) {
  ruse_time ends_at = 0;
  WorldDef def = def_with_swing();
  def.hooks.on_pick_up = [&](const ruse_saved_action& action) { ends_at = action.ends_at; };
  Level level(swinging, def), other(swinging, def);
  const Agent agent = level.spawn();
  level.tick(73);
  agent.set_time_scale(0.5F);
  other.world.tick(100 * RUSE_SECOND);
  move_agent(agent, other.world);
  EXPECT_EQ(ends_at, 101 * RUSE_SECOND);
}

TEST(Clocks, AScaleOutOfRangeIsRefused) {
  Level level(eating);
  const Agent agent = level.spawn();
  for (const float scale : {-0.1F, 1001.0F, NAN, INFINITY})
    EXPECT_EQ(agent.set_time_scale(scale).message(), "a time scale must be from 0 to 1000");
}

}  // namespace
}  // namespace ruse::testing
