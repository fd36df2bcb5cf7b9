// No agent faults or loses a request because others were busy, and no result depends on the order of jobs.
#include <array>
#include <set>
#include <unordered_map>

#include "tests/unit/runtime/games.h"
#include "vm/format/string_numbers.h"

namespace ruse::testing {
namespace {

TEST(BusyTicks, EachOfACrowdMaySendAnEvent) {
  std::set<uint64_t> hashes;
  for (const WorldDef& def : with_each_kind_of_jobs()) {
    Level level(R"(
      event Ping
      blackboard { heard = 0 }
      goal Chat { activate { send self Ping; wait 1min }; on Ping { heard += 1 } }
      agent A { run Chat })",
                def);
    std::vector<Agent> agents(10'000);
    for (Agent& agent : agents) agent = level.spawn();
    level.tick(3);
    EXPECT_EQ(level.world.counts().faults, 0U);
    EXPECT_TRUE(std::ranges::all_of(agents, [](Agent agent) { return must(agent.get<int>("heard")) == 1; }));
    hashes.insert(level.world.hash());
  }
  EXPECT_EQ(hashes.size(), 1U);
}

TEST(BusyTicks, CallbacksRequestsArriveInTickOrder) {
  constexpr int wolves = 200;
  std::vector<ruse_entity> pack;
  WorldDef howling;
  howling.function("howl", [&](Agent self) {
    const auto number = static_cast<int32_t>(ruse_entity_index(self.entity()));
    for (const ruse_entity wolf : pack) EXPECT_TRUE(self.other(wolf).post("Help", number));
  });
  for (const WorldDef& def : with_each_kind_of_jobs(howling)) {
    Level level(R"(
      event Help(caller: int)
      extern fn howl()
      blackboard { in_order = 0 }
      goal Hunt { enter { howl() }; on Help(caller) if caller == in_order { in_order += 1 } }
      agent A { run Hunt })",
                def);
    pack.clear();
    // Teams spread neighbours over the jobs.
    for (int i = 0; i < wolves; ++i) pack.push_back(level.spawn("A", i % 7).entity());
    level.tick(2);
    for (const ruse_entity wolf : pack) ASSERT_EQ(must(level.world.agent(wolf).get<int>("in_order")), wolves);
  }
}

TEST(BusyTicks, ALeaderMayAnswerAWholeCrowd) {
  Level level(R"(
    event Help(from: entity)
    event Coming
    sense leader: entity?
    blackboard { heard = 0; answered = false }
    goal Talk {
      enter { send leader Help(self) }
      on Help(from) { for i in 0..20 { heard += 1 }; send from Coming }
      on Coming { answered = true }
    }
    agent A { run Talk })");
  const Agent leader = level.spawn();
  Agent last;
  for (int i = 0; i < 10'000; ++i) (last = level.spawn()).set("leader", leader.entity());
  EXPECT_EQ(level.tick(3), Lines{});
  EXPECT_EQ(must(leader.get<int>("heard")), 200'000);
  EXPECT_TRUE(must(last.get<bool>("answered")));
}

TEST(BusyTicks, AWriteToAKeyThatIsNotCarriedIsNoRequest) {
  WorldDef def;
  def.settings.max_requests_per_agent = 1;
  def.function("note", [](Agent self) { EXPECT_TRUE(self.set("spare", 1)); });
  Level level(R"(
    event Ping
    blackboard { spare = 0 }
    extern fn note()
    action Chat { every 100ms { note(); note(); send self Ping } }
    agent A { run Chat })",
              def);
  level.spawn();
  EXPECT_EQ(level.tick(2), Lines{});
}

TEST(BusyTicks, ACrowdThatCleansUpAtOnceLosesNothing) {
  const std::string script = R"(
    event Bye
    blackboard { heard = 0 }
    action Work { defer { for i in 0..20 { send self Bye } }; wait 1min }
    goal Main { activate { do Work }; on Bye { heard += 1 } }
    agent A { run Main })";
  Level level(script);
  Agent last;
  for (int i = 0; i < 500; ++i) last = level.spawn();
  level.tick();
  ASSERT_TRUE(level.world.reload(program_of(with_edit(script, "wait 1min", "yield; wait 1min"))));
  EXPECT_EQ(level.tick(), Lines{});
  EXPECT_EQ(must(last.get<int>("heard")), 20);
}

TEST(BusyTicks, OnlyTheAgentThatSendsWithoutEndFaults) {
  Level level(R"(
    event Ping
    action Flood { loop { send self Ping; send self Ping; send self Ping } }
    action Chat { send self Ping; wait on Ping; print("heard") }
    agent A { run Flood }
    agent B { run Chat })");
  level.spawn();
  level.spawn("B");
  EXPECT_EQ(level.tick(2),
            (Lines{"it sends more events than one agent may in a tick, or there is no memory for them", "heard"}));
}

TEST(BusyTicks, ASendThatTheAllocatorRefusesIsAFault) {
  static bool refuses = false;
  WorldDef def;
  def.settings.allocator = {[](void*, size_t size) { return refuses ? nullptr : std::malloc(size); },
                            [](void*, void* memory, size_t) { std::free(memory); }};
  def.settings.max_requests = 4;
  Level level("event Ping; action Chat { send self Ping; wait 1s }; agent A { run Chat }", def);
  for (int i = 0; i < 100; ++i) level.spawn();
  refuses = true;
  EXPECT_GT(level.tick().size(), 90U);
  refuses = false;
  EXPECT_EQ(level.world.counts().lost_requests, 0U);
}

const char* const naming = R"(
  extern fn name_of(who: entity) -> string
  extern fn faction() -> string
  blackboard { name = ""; side = "" }
  action Ask { name = name_of(self); side = faction(); if name == "wolf 1" { print("{name} of {side}") } }
  agent A { run Ask })";

WorldDef def_with_names() {
  WorldDef def;
  def.function("name_of", [](Agent self, ruse_entity who) {
    ruse_string string = 0;
    const std::string name = "wolf " + std::to_string(ruse_entity_index(who));
    EXPECT_EQ(ruse_string_intern(self.world(), name.c_str(), &string), RUSE_OK);
    return string;
  });
  def.function("faction", [](Agent) { return "the wild"; });
  return def;
}

TEST(BusyTicks, ACallbackMayAnswerWithAnyString) {
  std::set<std::vector<uint8_t>> saves;
  for (const WorldDef& def : with_each_kind_of_jobs(def_with_names())) {
    Level level(naming, def);
    Agent last;
    for (int i = 0; i < 1000; ++i) last = level.spawn();
    EXPECT_EQ(level.tick(), Lines{"wolf 1 of the wild"});
    const std::vector<uint8_t> save = must(level.world.save());
    const uint64_t hash = level.world.hash();
    ASSERT_TRUE(level.world.load(save.data(), save.size()));
    EXPECT_EQ(level.world.hash(), hash);
    EXPECT_STREQ(must(last.get<const char*>("name")), "wolf 999");
    saves.insert(save);
  }
  EXPECT_EQ(saves.size(), 1U);
}

std::array<std::string, 2> texts_that_hash_alike() {
  std::unordered_map<uint32_t, std::string> seen;
  for (int i = 0;; ++i) {
    const std::string text = "wolf " + std::to_string(i * 7919LL);
    const auto [first, is_new] = seen.emplace(vm::hashed_number(text.data(), text.size()), text);
    if (!is_new) return {first->second, text};
  }
}

TEST(BusyTicks, StringsThatHashAlikeGiveOneStateHashInAnyOrderOfJobs) {
  const std::array<std::string, 2> texts = texts_that_hash_alike();
  WorldDef named;
  named.function("name_of", [&](Agent, ruse_entity who) { return texts[ruse_entity_index(who) < 500].c_str(); });
  named.function("faction", [](Agent) { return "the wild"; });
  std::set<uint64_t> hashes;
  std::set<ruse_string> numbers;
  for (const WorldDef& def : with_each_kind_of_jobs(named)) {
    Level level(naming, def);
    Agent last;
    for (int i = 0; i < 1000; ++i) last = level.spawn();
    level.tick();
    EXPECT_EQ(must(last.get<const char*>("name")), texts[0]);
    ruse_string number = 0;
    ASSERT_EQ(ruse_string_intern(level.handle(), texts[0].c_str(), &number), RUSE_OK);
    numbers.insert(number);
    hashes.insert(level.world.hash());
    const std::vector<uint8_t> save = must(level.world.save());
    ASSERT_TRUE(level.world.load(save.data(), save.size()));
    hashes.insert(level.world.hash());
    last.set("name", "the wild");
    EXPECT_FALSE(hashes.contains(level.world.hash()));
  }
  EXPECT_EQ(numbers.size(), 2U) << "the order of jobs must matter to the numbers, or this shows nothing";
  EXPECT_EQ(hashes.size(), 1U);
}

TEST(BusyTicks, StringsThatCallbacksMadeAreReplayed) {
  Level level(naming, def_with_names());
  Recording recording(level.handle());
  for (int i = 0; i < 20; ++i) level.spawn();
  level.tick(2);
  recording.expect_the_same_in_a_replay();
}

TEST(BusyTicks, ALongStringIsPrintedWhole) {
  const std::string speech(100'000, 'a');
  WorldDef def;
  def.function("speech", [&](Agent) { return speech.c_str(); });
  Level level(R"(extern fn speech() -> string; action Say { print("{speech()}!") }; agent A { run Say })", def);
  level.spawn();
  EXPECT_TRUE(level.tick() == Lines{speech + "!"});
}

}  // namespace
}  // namespace ruse::testing
