// What one agent costs does not depend on the rest of the game. `benchmark_costs` counts the instructions.
#include <cstdlib>
#include <random>
#include <set>

#include "tests/unit/runtime/games.h"
#include "vm/runtime/program/program.h"

namespace ruse::testing {
namespace {

// Each type has a sense, a key and an event of its own, beside those of all.
std::string many_types(int count) {
  std::string source = "sense { distance = 9.0; health = 1.0 }\n";
  for (int type = 0; type < count; ++type) {
    source += with_edit(R"(
      sense near_# = 0
      blackboard { own_# = # }
      event Poke#
      action Main# { wait until distance < 2 or health < 0.5 or near_# > 0; wait on Poke#; print("{own_#} {near_#}") }
      agent A# { run Main# })",
                        "#", std::to_string(type));
  }
  return source;
}

ruse_allocator counting_into(size_t& bytes) {
  return {[](void* user, size_t size) {
            *static_cast<size_t*>(user) += size;
            return std::malloc(size);
          },
          [](void* user, void* memory, size_t size) {
            *static_cast<size_t*>(user) -= size;
            std::free(memory);
          },
          &bytes};
}

TEST(WholeGames, TakeMemoryInProportionToTheirTypes) {
  constexpr int types = 1200;
  const std::vector<uint8_t> bytecode = bytecode_of(many_types(types));
  size_t program_bytes = 0, world_bytes = 0;
  const ruse_allocator allocator = counting_into(program_bytes);
  const Program program = must(Program::load(bytecode.data(), bytecode.size(), &allocator));
  Lines prints;
  WorldDef def;
  def.settings.allocator = counting_into(world_bytes);
  def.hooks.on_print = [&](Agent, std::string_view text) { prints.emplace_back(text); };
  World world = must(World::create(program, def));
  EXPECT_LT(world_bytes, 1'000'000U);
  uint32_t size_of_tables = 0;
  vm::ImageError ignored;
  ASSERT_TRUE(vm::measure_image(bytecode.data(), bytecode.size(), size_of_tables, ignored));
  EXPECT_LT(program_bytes - size_of_tables, 2'000'000U);

  // The types share their tables, and none has another's cells.
  std::vector<Agent> agents;
  agents.reserve(types);
  for (int type = 0; type < types; ++type) agents.push_back(must(world.spawn(type)));
  world.tick(0);
  Lines expected;
  for (int type = 0; type < types; ++type) {
    const std::string number = std::to_string(type);
    agents[type].set(("near_" + number).c_str(), type + 1);
    EXPECT_FALSE(agents[(type + 1) % types].get<int>(("own_" + number).c_str()));
    expected.push_back(number + " " + std::to_string(type + 1));
  }
  world.tick(1);
  for (int type = 0; type < types; ++type) agents[type].post(("Poke" + std::to_string(type)).c_str());
  world.tick(2);
  EXPECT_EQ(prints, expected);
}

TEST(WholeGames, SaveOnlyWhatTheirAgentsCanRun) {
  const auto sizes_with = [](int types) {
    Level level(many_types(types));
    const Agent agent = level.spawn("A1");
    level.tick();
    ruse_bytes save{};
    EXPECT_EQ(ruse_agent_save(level.handle(), agent.entity(), &save), RUSE_OK);
    const size_t size = save.size;
    ruse_bytes_release(&save);
    return std::pair(size, must(level.world.save()).size());
  };
  const auto [agent_of_few, world_of_few] = sizes_with(2);
  const auto [agent_of_many, world_of_many] = sizes_with(300);
  EXPECT_LT(agent_of_few, 2500U);
  // Only the numbers of rows have grown.
  EXPECT_NEAR(agent_of_many, agent_of_few, 50);
  EXPECT_NEAR(world_of_many, world_of_few, 50);
}

TEST(WholeGames, SaveOnlyTheStringsThatAreHeld) {
  const char* source = R"(
    blackboard { motto = "" }
    action Main { every 100ms { print(motto) } }
    agent A { run Main })";
  const auto intern = [](const Level& level, const std::string& text) {
    ruse_string string = 0;
    EXPECT_EQ(ruse_string_intern(level.handle(), text.c_str(), &string), RUSE_OK);
    return string;
  };
  Level level(source), other(source);
  level.spawn().set("motto", "onward");
  const size_t size = must(level.world.save()).size();
  for (int line = 0; line < 1000; ++line) intern(level, "line " + std::to_string(line));
  const std::vector<uint8_t> save = must(level.world.save());
  EXPECT_EQ(save.size(), size);

  const ruse_string games_own = intern(other, "held by the game alone");
  ASSERT_TRUE(other.world.load(save.data(), save.size()));
  EXPECT_EQ(ruse_world_hash(other.handle()), ruse_world_hash(level.handle()));
  EXPECT_STREQ(ruse_string_text(other.handle(), games_own), "held by the game alone");
  EXPECT_EQ(other.tick(), Lines{"onward"});
}

TEST(WholeGames, DoNotWakeAnAgentForAKeyThatOnlyOthersWaitOn) {
  int looks = 0;
  WorldDef def;
  def.function("look", [&](Agent) { ++looks; });
  Level level(R"(
    blackboard { alarm = 0; seen = 0 }
    extern fn look()
    action Graze { seen = alarm; wait until seen > 5 }
    action Watch { wait until alarm > 0; look() }
    agent Cow { run Graze }
    agent Guard { run Watch })",
              def);
  const Agent cow = level.spawn("Cow"), guard = level.spawn("Guard");
  level.tick();
  const vm::Program& program = *level.world.program().handle();
  const ruse_key alarm = level.key("alarm");
  EXPECT_FALSE(program.is_watched(0, 0));
  EXPECT_TRUE(program.is_watched(0, 1));
  EXPECT_TRUE(program.is_watched(1, 0));
  for (const Agent agent : {cow, guard}) ASSERT_EQ(ruse_key_set_int(level.handle(), agent.entity(), alarm, 1), RUSE_OK);
  level.tick();
  EXPECT_EQ(looks, 1);
}

TEST(WholeGames, GiveOutTheLowestFreeSlotAndIndex) {
  Level level("action Main { wait 1min }; agent A { run Main }");
  struct Free {
    std::vector<ruse_entity> agents;
    std::set<uint32_t> numbers;
  } now, kept;
  std::mt19937 random(5);
  Snapshot snapshot;
  // Past 4,096, where the sets of free numbers gain a level.
  for (int round = 0; round < 12; ++round) {
    for (int count = 0; count < 1200; ++count) {
      const auto lowest = now.numbers.empty() ? static_cast<uint32_t>(now.agents.size()) : *now.numbers.begin();
      now.numbers.erase(lowest);
      ruse_agent_info info{};
      now.agents.push_back(level.spawn().entity());
      ruse_agent_describe(level.handle(), now.agents.back(), &info);
      ASSERT_EQ(std::pair(ruse_entity_index(now.agents.back()), info.slot), std::pair(lowest, lowest));
    }
    for (int count = 0; count < 400; ++count) {
      std::swap(now.agents[random() % now.agents.size()], now.agents.back());
      level.world.destroy(now.agents.back());
      now.numbers.insert(ruse_entity_index(now.agents.back()));
      now.agents.pop_back();
    }
    if (round == 2) {
      ASSERT_TRUE(level.world.take_snapshot(snapshot));
      kept = now;
    } else if (round == 6) {
      ASSERT_TRUE(level.world.restore_snapshot(snapshot));
      now = kept;
    } else if (round == 10) {
      const std::vector<uint8_t> save = must(level.world.save());
      ASSERT_TRUE(level.world.load(save.data(), save.size()));
    }
  }
}

TEST(WholeGames, SaveAnAgentWithOnlyTheStringsThatItHolds) {
  const char* const source = R"(
    sense { name = ""; unread = "" }
    shared { motto = "" }
    event Told(line: string)
    action Main { wait on Told(line); print("{name} {motto} {line}") }
    agent A { run Main })";
  Level level(source), other(source);
  const Agent agent = level.spawn("A", 1);
  level.tick();
  for (const char* key : {"name", "unread", "motto"}) agent.set(key, (std::string(key) + "!").c_str());
  agent.post("Told", "line!");
  const auto save = [&] {
    ruse_bytes bytes{};
    EXPECT_EQ(ruse_agent_save(level.handle(), agent.entity(), &bytes), RUSE_OK);
    std::string copy(bytes.data, bytes.data + bytes.size);
    ruse_bytes_release(&bytes);
    return copy;
  };
  const std::string before = save();
  EXPECT_NE(before.find("unread!"), std::string::npos);
  ruse_string string = 0;
  for (int line = 0; line < 1000; ++line) ruse_string_intern(level.handle(), std::to_string(line).c_str(), &string);
  EXPECT_TRUE(save() == before);
  ASSERT_EQ(ruse_agent_load(other.handle(), before.data(), before.size(), nullptr, nullptr, nullptr), RUSE_OK);
  EXPECT_EQ(other.tick(), Lines{"name! motto! line!"});
}

}  // namespace
}  // namespace ruse::testing
