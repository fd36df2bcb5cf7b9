// A world sense has one value, which the game writes and every agent reads.
#include <atomic>

#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

enum class Difficulty : int32_t { easy, normal, hard };

const char* const weather = R"(
  enum Difficulty { easy, normal, hard }
  world sense difficulty = Difficulty.normal
  world sense wave = 1
  world sense motto = "hold"
  world sense heroes: list<entity, 4>
  blackboard { own = 0 }
  action Watch { wait until difficulty == .hard; print("{wave} {motto} {heroes.count} {own}") }
  action Rest { wait 1min }
  agent A { run Watch }
  agent Sleeper { run Rest })";

Lines changes_of(const std::string& before, const std::string& after, int wave, int& result) {
  Lines changes;
  WorldDef def;
  def.hooks.on_change = [&](const ruse_change& change) {
    const char* kinds[] = {"kept ", "restarted ", "dropped ", "added "};
    if (std::string_view(change.name) == "wave") changes.push_back(kinds[change.kind] + std::to_string(change.agent));
  };
  Level level(before, def);
  level.spawn();
  const ruse_key key = level.key("wave");
  ruse_world_sense_write(level.handle(), key, &wave, sizeof wave);
  EXPECT_TRUE(level.world.reload(program_of(after)));
  result = level.world.get<int>("wave").value_or(-1);
  return changes;
}

TEST(WorldSenses, ReachEveryAgentInAnyJob) {
  for (const WorldDef& def : with_each_kind_of_jobs()) {
    std::atomic<int> prints = 0;
    WorldDef own = def;
    own.hooks.on_print = [&](Agent, std::string_view text) { prints += text == "3 charge 0 0" ? 1 : 1000; };
    World world = must(World::create(program_of(weather), own));
    for (int i = 0; i < 200; ++i) ASSERT_TRUE(world.spawn("A", i % 7));
    EXPECT_EQ(must(world.get<Difficulty>("difficulty")), Difficulty::normal);
    EXPECT_STREQ(must(world.get<const char*>("motto")), "hold");
    world.tick(0);
    EXPECT_EQ(prints, 0);
    EXPECT_TRUE(world.set("wave", 3) && world.set("motto", "charge") && world.set("difficulty", Difficulty::hard));
    world.tick(1);
    EXPECT_EQ(prints, 200);
  }
}

TEST(WorldSenses, ExplainMisuse) {
  Level level(weather);
  const Agent agent = level.spawn();
  EXPECT_EQ(level.world.set("wave", 1.5F).message(), "`wave` is `int`, not `float`");
  EXPECT_EQ(level.world.set("own", 1).message(), "`own` is not a world sense");
  EXPECT_EQ(level.world.set("tide", 1).message(), "the program has no world sense `tide`");
  EXPECT_EQ(level.world.set("difficulty", 7).message(),
            "`difficulty` was given a number that is no member of its enum");
  EXPECT_EQ(agent.set("wave", 2).message(), "`wave` is a world sense: write it to the world, not to an agent");
  const int32_t waves[1] = {};
  EXPECT_EQ(level.world.bind_sense(0, Key<int>{level.key("wave")}, waves, 1).message(),
            "`wave` is a world sense, which has only one value");
  EXPECT_EQ(ruse_world_sense_write(level.handle(), level.key("wave"), nullptr, 4), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(ruse_world_sense_write(level.handle(), level.key("wave"), waves, 2), RUSE_ERROR_TYPE);
  EXPECT_EQ(ruse_world_sense_write(level.handle(), RUSE_NOT_FOUND, waves, 4), RUSE_ERROR_NOT_FOUND);
  EXPECT_EQ(ruse_world_sense_write(nullptr, 0, waves, 4), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(must(agent.get<int>("wave")), 1);
  EXPECT_EQ(level.spawn("Sleeper").get<int>("wave").code(), RUSE_ERROR_NOT_FOUND);
}

TEST(WorldSenses, LoseEntitiesThatAreGone) {
  Level level(weather);
  level.spawn();
  List<ruse_entity, 4> heroes;
  for (int i = 0; i < 3; ++i) heroes.add(must(level.world.spawn_entity()));
  ASSERT_TRUE(level.world.set("heroes", heroes) && level.world.set("difficulty", Difficulty::hard));
  level.world.destroy(heroes.items[1]);
  EXPECT_EQ(level.tick(), Lines{"1 hold 2 0"});
}

TEST(WorldSenses, ChangeOnlyAtTheEndOfATickWhenACallbackWritesThem) {
  WorldDef def;
  def.function("advance_wave", [](Agent self) {
    const int32_t wave = 9;
    const ruse_key key = ruse_key_find(ruse_world_program(self.world()), "wave");
    EXPECT_EQ(ruse_world_sense_write(self.world(), key, &wave, sizeof wave), RUSE_OK);
  });
  Level level(R"(
    world sense wave = 1
    extern fn advance_wave()
    action Main { advance_wave(); print("{wave}"); yield; print("{wave}") }
    agent A { run Main })",
              def);
  Recording recording(level.handle());
  level.spawn();
  level.spawn();
  EXPECT_EQ(level.tick(2), (Lines{"1", "1", "9", "9"}));
  recording.expect_the_same_in_a_replay();
}

TEST(WorldSenses, AreInTheHashSnapshotsSavesAndRecordings) {
  Level level(weather);
  level.spawn();
  level.world.set("motto", "charge");
  Recording recording(level.handle());
  Snapshot snapshot;
  level.world.take_snapshot(snapshot);
  const uint64_t before = level.world.hash();
  level.world.set("wave", 5);
  EXPECT_NE(level.world.hash(), before);
  const std::vector<uint8_t> save = must(level.world.save());
  level.world.restore_snapshot(snapshot);
  EXPECT_EQ(level.world.hash(), before);
  level.world.set("difficulty", Difficulty::hard);
  EXPECT_EQ(level.tick(), Lines{"1 charge 0 0"});
  recording.expect_the_same_in_a_replay();

  for (const std::string& source :
       {std::string(weather), with_edit(weather, "world sense wave", "world sense tide = 0.5\nworld sense wave")}) {
    Level other(source);
    ASSERT_TRUE(other.world.load(save.data(), save.size()));
    other.world.set("difficulty", Difficulty::hard);
    EXPECT_EQ(other.tick(), Lines{"5 charge 0 0"});
  }
}

TEST(WorldSenses, StayWithTheWorldWhenAnAgentMoves) {
  Level from(weather), to(weather);
  from.world.set("wave", 5);
  to.world.set("wave", 8);
  to.world.set("difficulty", Difficulty::hard);
  ruse_bytes save;
  ASSERT_EQ(ruse_agent_save(from.handle(), from.spawn().entity(), &save), RUSE_OK);
  EXPECT_EQ(ruse_agent_load(to.handle(), save.data, save.size, nullptr, nullptr, nullptr), RUSE_OK);
  ruse_bytes_release(&save);
  EXPECT_EQ(to.tick(), Lines{"8 hold 0 0"});
}

TEST(WorldSenses, CarryOverInAPatch) {
  int wave = 0;
  const std::string tuned = with_edit(weather, "wave = 1", "wave = 2");
  EXPECT_EQ(changes_of(weather, tuned, 1, wave), Lines{"restarted 0"});
  EXPECT_EQ(wave, 2);
  EXPECT_EQ(changes_of(weather, tuned, 7, wave), Lines{"kept 0"});
  EXPECT_EQ(wave, 7);
  EXPECT_EQ(changes_of(weather, with_edit(weather, "wave = 1", "wave = true"), 7, wave), Lines{"dropped 0"});

  const std::string own = with_edit(weather, "world sense wave", "sense wave");
  const std::string first_agent = std::to_string(ruse_entity{1} << 32);
  EXPECT_EQ(changes_of(weather, own, 7, wave), (Lines{"dropped 0", "added " + first_agent}));
  EXPECT_EQ(changes_of(own, weather, 7, wave), (Lines{"added 0", "dropped " + first_agent}));
  EXPECT_EQ(wave, 1);
}

TEST(WorldSenses, HoldAReloadToWhatTheGameWasCompiledFor) {
  Level level(weather);
  level.world.set("difficulty", Difficulty::easy);
  EXPECT_EQ(level.world.reload(program_of(with_edit(weather, "{ easy,", "{ story, easy,"))).message(),
            "the game was compiled for another layout of `difficulty`: `Difficulty.easy` is 1, not 0");
  EXPECT_EQ(level.world.reload(program_of(with_edit(weather, "world sense difficulty", "sense difficulty"))).message(),
            "`difficulty` is no longer a world sense, which the game was not compiled for");
}

}  // namespace
}  // namespace ruse::testing
