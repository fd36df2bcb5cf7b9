// Files that release 0.1 wrote while it met each rule that has changed since. Its game had `max_requests` at 4, gave
// agents strings, changed a team, assigned to a stopped agent, moved an agent in from another clock, and reloaded a
// patch that renumbered a bound enum, renamed a bound extern and tuned a key.
#include <gtest/gtest.h>

#include "tests/unit/runtime/scripts.h"
#include "tests/unit/saves/programs.h"

namespace ruse::testing {
namespace {

TEST(Version1, ARecordingPlaysByTheRulesOfItsTime) {
  const std::string bytes = tests::read_test_file("samples/version1-rules.recording");
  Lines log;
  ruse_replay_def def = ruse_replay_def_default();
  def.hooks.user = &log;
  def.hooks.on_print = [](void* user, ruse_entity, const char* text, size_t size) {
    static_cast<Lines*>(user)->emplace_back(text, size);
  };
  ruse_replay* replay = nullptr;
  ASSERT_EQ(ruse_replay_create(bytes.data(), bytes.size(), &def, &replay, nullptr), RUSE_OK);
  ruse_replay_progress progress = RUSE_REPLAY_TICKED;
  while (progress < RUSE_REPLAY_COMPLETE) progress = ruse_replay_step(replay);
  EXPECT_EQ(progress, RUSE_REPLAY_COMPLETE) << ruse_replay_error(replay);
  EXPECT_EQ(ruse_world_count(ruse_replay_world(replay)).faults, 3U);
  ruse_replay_destroy(replay);
  const std::string slipped = "slipped success";
  EXPECT_EQ(log, (Lines{"10", "heard dwarf", "heard elf", "heard orc", "heard elf", slipped, slipped, "turn 2", slipped,
                        slipped, slipped, "turn 2", slipped, slipped}));
}

TEST(Version1, ASaveGoesOnUnderTheSameSourceCompiledToday) {
  const std::string save = tests::read_test_file("samples/version1-rules.save");
  enum class Blow : uint8_t { melee, missile };
  WorldDef def;
  def.function("strike", [](Agent, Blow) {});
  Level level(tests::read_test_file("samples/version1-rules.ruse"), def);
  ASSERT_TRUE(level.world.load(save.data(), save.size()));
  EXPECT_EQ(level.world.counts().dropped, 0U);
  std::vector<Agent> agents;
  for (ruse_entity each = RUSE_NO_ENTITY; (each = ruse_entity_next(level.handle(), each)) != RUSE_NO_ENTITY;)
    agents.push_back(level.world.agent(each));
  ASSERT_EQ(agents.size(), 11U);
  EXPECT_STREQ(must(agents[0].get<const char*>("name")), "dwarf");
  EXPECT_STREQ(must(agents[2].get<const char*>("name")), "orc");

  // Those that had stopped start again, and the holder of the token has 300 ms of its turn left.
  agents[8].set("divisor", 5);
  for (const ruse_time tick : {900, 1000, 1100}) level.world.tick(tick * RUSE_MILLISECOND);
  std::erase(level.log, "slipped success");
  EXPECT_EQ(level.log, (Lines{"2", "heard orc", "heard elf", "turn 2", "2"}));
}

}  // namespace
}  // namespace ruse::testing
