// Each entity's 64 bits of the game's own.
#include <cstdlib>

#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const greeting = R"(extern fn greet() { }
action Live { every 100ms { greet() } }
agent A { run Live })";

constexpr uint64_t all_halves = 0xFEDCBA9880000001;

// An agent and an entity with no mind that have user data, and one between them that has none.
struct Cast {
  explicit Cast(Level& level)
      : agent(level.spawn()), plain(level.spawn()), thing(level.world.agent(must(level.world.spawn_entity()))) {
    EXPECT_TRUE(agent.set_user_data(all_halves));
    EXPECT_TRUE(thing.set_user_data(7));
  }

  void expect_in(const World& world) const {
    EXPECT_EQ(world.agent(agent.entity()).user_data(), all_halves);
    EXPECT_EQ(world.agent(plain.entity()).user_data(), 0U);
    EXPECT_EQ(world.agent(thing.entity()).user_data(), 7U);
  }

  Agent agent, plain, thing;
};

TEST(UserData, GoesWithItsEntity) {
  Level level(greeting);
  const Cast cast(level);
  cast.expect_in(level.world);
  cast.agent.destroy();
  EXPECT_EQ(cast.agent.user_data(), 0U);
  const Agent heir = level.spawn();
  ASSERT_EQ(ruse_entity_index(heir.entity()), ruse_entity_index(cast.agent.entity()));
  EXPECT_EQ(heir.user_data(), 0U);
  EXPECT_EQ(cast.agent.set_user_data(1).code(), RUSE_ERROR_STALE);
  EXPECT_EQ(ruse_entity_user_data(nullptr, heir.entity()), 0U);
}

TEST(UserData, OutlastsSavesPatchesAndReloads) {
  const std::string edited = with_edit(greeting, "action Live {", "action Live { wait 1s;");
  Level level(greeting), same(greeting), patched(edited);
  const Cast cast(level);
  level.tick();
  const std::vector<uint8_t> save = must(level.world.save());
  for (Level* other : {&same, &patched}) {
    other->spawn();
    other->spawn().set_user_data(99);
    ASSERT_TRUE(other->world.load(save.data(), save.size()));
    cast.expect_in(other->world);
  }
  ASSERT_TRUE(level.world.reload(program_of(edited)));
  cast.expect_in(level.world);
  ASSERT_TRUE(level.world.reload(program_of(with_edit(greeting, "agent A", "agent B"))));
  cast.expect_in(level.world);
}

TEST(UserData, IsRolledBack) {
  Level level(greeting), other(greeting);
  Snapshot empty, full;
  ASSERT_TRUE(level.world.take_snapshot(empty));
  const Cast cast(level);
  ASSERT_TRUE(level.world.take_snapshot(full));
  cast.plain.set_user_data(1);
  cast.thing.destroy();
  for (Level* each : {&level, &other}) {
    ASSERT_TRUE(each->world.restore_snapshot(full));
    cast.expect_in(each->world);
  }
  ASSERT_TRUE(level.world.restore_snapshot(empty));
  EXPECT_EQ(level.spawn().user_data(), 0U);
}

TEST(UserData, MovesWithAnAgent) {
  Level level(greeting), other(greeting);
  const Cast cast(level);
  for (int i = 0; i < 40; ++i) other.spawn();
  for (const Agent& agent : {cast.agent, cast.plain}) {
    ruse_bytes save;
    ruse_entity moved = RUSE_NO_ENTITY;
    ASSERT_EQ(ruse_agent_save(level.handle(), agent.entity(), &save), RUSE_OK);
    EXPECT_EQ(ruse_agent_load(other.handle(), save.data, save.size, nullptr, nullptr, &moved), RUSE_OK);
    ruse_bytes_release(&save);
    EXPECT_EQ(other.world.agent(moved).user_data(), agent.user_data());
  }
}

TEST(UserData, IsRecordedFromTheStartBetweenTicksAndFromCallbacks) {
  WorldDef def;
  def.function("greet", [](Agent agent) {
    const uint64_t before = agent.user_data();
    EXPECT_TRUE(agent.set_user_data(before + 1));
    EXPECT_EQ(agent.user_data(), before) << "it takes effect at the end of the tick";
  });
  Level level(greeting, def);
  const Cast cast(level);
  Recording recording(level.handle());
  cast.plain.set_user_data(all_halves << 8);
  level.tick(4);
  EXPECT_GT(cast.agent.user_data(), all_halves);
  recording.expect_the_same_in_a_replay();
}

TEST(UserData, IsNotInTheHash) {
  Level level(greeting);
  const Agent agent = level.spawn();
  const uint64_t hash = level.world.hash();
  agent.set_user_data(all_halves);
  EXPECT_EQ(level.world.hash(), hash);
}

TEST(UserData, TakesNoMemoryUntilItIsSet) {
  static bool refuses = false;
  WorldDef def;
  def.settings.allocator = {[](void*, size_t size) { return refuses ? nullptr : std::malloc(size); },
                            [](void*, void* memory, size_t) { std::free(memory); }, nullptr};
  Level level(greeting, def);
  const Agent agent = level.spawn();
  const size_t plain_size = must(level.world.save()).size();
  refuses = true;
  EXPECT_EQ(agent.set_user_data(1).code(), RUSE_ERROR_MEMORY);
  refuses = false;
  EXPECT_EQ(agent.user_data(), 0U);
  EXPECT_TRUE(agent.set_user_data(1));
  EXPECT_EQ(must(level.world.save()).size(), plain_size + 16);
}

}  // namespace
}  // namespace ruse::testing
