// Keys, senses and events, used well and badly.
#include <cmath>

#include "tests/unit/runtime/scripts.h"

namespace ruse::testing {
namespace {

const char* const every_type = R"(
  enum Mood { calm, angry = 5 }
  blackboard { b = false; i = 0; f = 0.0; t = 0s; v: vec3; s = ""; e: entity?; m: Mood; l: list<int, 2>; o: float? }
  blackboard { spare = 0 }
  sense distance = 9.0
  event Hit(amount: float, mood: Mood)
  event Seen(who: entity)
  goal Main {
    activate { wait until distance < 2; print("{b} {i} {f} {t} {v} {s} {e == self} {m} {l} {o}"); wait 1min }
    on Hit(amount, mood) { print("hit {amount} {mood}") }
    on Seen { print("seen") }
  }
  agent A { run Main })";

struct HitFields {
  float amount;
  int32_t mood;
};

// A refused call must also leave the world as it was.
class Misuse : public ::testing::Test {
 protected:
  void refused(const Status& status, ruse_status code, const std::string& message) const {
    EXPECT_EQ(status.code(), code) << message;
    EXPECT_EQ(status.message(), message);
    EXPECT_EQ(level.world.hash(), before) << message;
  }
  void refused(ruse_status status, ruse_status code, const std::string& message) const {
    refused(Status(status, level.handle()), code, message);
  }

  Level level{every_type};
  Agent agent = level.spawn();
  uint64_t before = level.world.hash();
};

TEST(Keys, EachTypeIsWrittenAndReadBack) {
  Level level(every_type);
  const Agent agent = level.spawn();
  const auto round_trip = [&](const char* name, auto value) {
    EXPECT_TRUE(agent.set(name, value)) << name;
    return must(agent.get<decltype(value)>(name));
  };
  EXPECT_TRUE(round_trip("b", true));
  EXPECT_EQ(round_trip("i", -3), -3);
  EXPECT_EQ(round_trip("f", 0.25f), 0.25f);
  EXPECT_EQ(round_trip("t", RUSE_SECOND), RUSE_SECOND);
  EXPECT_EQ(round_trip("v", ruse_vec3{1, 2, 3}).z, 3);
  EXPECT_STREQ(round_trip("s", "né"), "né");
  EXPECT_EQ(round_trip("e", agent.entity()), agent.entity());
  EXPECT_EQ(round_trip("m", 5), 5);
  EXPECT_EQ(round_trip("l", List<int32_t, 2>{1, {7, 99}}).items[1], 0);
  EXPECT_EQ(round_trip("o", std::optional(2.0f)), 2.0f);
  EXPECT_EQ(level.tick(), Lines{});
  const float near = 1;
  EXPECT_EQ(ruse_key_write_named(level.handle(), agent.entity(), "distance", &near, sizeof near), RUSE_OK);
  EXPECT_EQ(level.tick(), Lines{"true -3 0.25 1s vec3(1.0, 2.0, 3.0) né true angry [7] 2.0"});
}

TEST(Keys, AndCooldownsOfTheSameNameBothOutliveAReload) {
  const std::string script = R"(
    blackboard { dodge = 0 }
    action dodge cooldown 9s { dodge += 5 }
    action Main { do dodge; yield; print("{dodge} {ready(dodge)}") }
    agent A { run Main })";
  Level level(script);
  level.spawn();
  level.tick();
  ASSERT_TRUE(level.world.reload(program_of("blackboard { first = 0; second = 0 }" + script)));
  EXPECT_EQ(level.tick(), Lines{"5 false"});
}

TEST(Senses, AreReadFromTheGamesArrayAtAnyStride) {
  struct Unit {
    char name[12];
    float distance = 9;
  };
  std::vector<Unit> units(70);
  Level level(
      "sense distance = 9.0\naction Main { wait until distance < 2; print(\"{distance}\") }\nagent A { run Main }");
  const Key<float> distance = level.world.program().key<float>("distance");
  ASSERT_TRUE(level.world.bind_sense(0, distance, &units[0].distance, 70, sizeof(Unit)));
  Agent last;
  for (size_t i = 0; i < units.size(); ++i) last = level.spawn();
  EXPECT_EQ(level.world.spawn("A").message(), "`A` needs 71 slots, but a sense is bound to an array of 70");
  EXPECT_EQ(last.set(distance, 1).message(), "`distance` is bound to the game's array: write it there");
  EXPECT_EQ(level.tick(2), Lines{});
  units[3].distance = 1.5f;
  units[68].distance = 0.5f;
  units[5].distance = NAN;
  units[69].distance = 4;
  EXPECT_EQ(level.tick(2), (Lines{"1.5", "0.5"}));
  ASSERT_TRUE(level.world.bind_sense<float>(0, distance, nullptr, 0));
  units.clear();
  EXPECT_EQ(must(last.get(distance)), 4);
}

TEST(Events, ArriveInOrderUnlessTheirEntityIsGone) {
  Level level(every_type);
  const Agent agent = level.spawn();
  const ruse_entity stays = must(level.world.spawn_entity()), goes = must(level.world.spawn_entity());
  EXPECT_TRUE(agent.post("Seen", goes) && agent.post("Hit", HitFields{2, 5}) && agent.post("Seen", stays));
  level.world.destroy(goes);
  EXPECT_EQ(level.tick(2), (Lines{"hit 2.0 angry", "seen"}));
}

TEST_F(Misuse, WrongTypesAndValues) {
  refused(agent.set("f", 1), RUSE_ERROR_TYPE, "`f` is `float`, not `int`");
  refused(agent.get<bool>("s"), RUSE_ERROR_TYPE, "`s` is `string`, not `bool`");
  refused(agent.set("l", List<int32_t, 3>{}), RUSE_ERROR_TYPE, "`l` holds 2 items, not 3");
  refused(agent.post("Hit", 2.0f), RUSE_ERROR_TYPE, "`Hit` is `(amount: float, mood: Mood)`, of 8 bytes, not 4");
  EXPECT_EQ(agent.set("m", 1).code(), RUSE_ERROR_TYPE);
  EXPECT_EQ(agent.set("l", List<int32_t, 2>{3}).code(), RUSE_ERROR_TYPE);
  EXPECT_EQ(agent.set("s", ruse_string{9999}).code(), RUSE_ERROR_TYPE);
  EXPECT_EQ(agent.post("Hit", HitFields{2, 1}).code(), RUSE_ERROR_TYPE);
  const float values[1] = {};
  refused(ruse_sense_bind(level.handle(), 0, level.key("f"), values, 4, 4, 1), RUSE_ERROR_TYPE,
          "`f` is not a sense of type bool, int, float, time, vec3 or an enum");
}

TEST_F(Misuse, NamesThatTheProgramOrTheAgentLacks) {
  refused(agent.set("rage", 1), RUSE_ERROR_NOT_FOUND, "the program has no key `rage`");
  refused(agent.set(level.world.program().key<bool>("rage"), true), RUSE_ERROR_NOT_FOUND,
          "the program has no such key");
  refused(agent.post("Boom"), RUSE_ERROR_NOT_FOUND, "the program has no event `Boom`");
  refused(level.world.spawn("B"), RUSE_ERROR_NOT_FOUND, "the program has no agent type `B`");
  refused(level.world.spawn(7), RUSE_ERROR_NOT_FOUND, "the program has no such agent type");
  refused(agent.get<int32_t>("spare"), RUSE_ERROR_NOT_FOUND, "`A` does not carry `spare`");
  refused(agent.set("spare", 1), RUSE_OK, "");
}

TEST_F(Misuse, HandlesThatAreStaleMindlessOrMadeUp) {
  const Agent gone = level.spawn();
  gone.destroy();
  const Agent heir = level.spawn(), mindless = level.world.agent(must(level.world.spawn_entity()));
  before = level.world.hash();
  const std::pair<Agent, const char*> handles[] = {{gone, "entity #1 is gone"},
                                                   {mindless, "entity #2 has no mind"},
                                                   {heir.other(RUSE_NO_ENTITY), "the entity is none"},
                                                   {heir.other(UINT64_MAX), "entity #4294967295 is gone"}};
  for (const auto& [bad, message] : handles) {
    for (const Status& status : {bad.set("i", 1), Status(bad.get<int32_t>("i")), bad.post("Hit", HitFields{}),
                                 bad.assign("Main"), bad.set_team(1), bad.set_period(2), bad.inspect([](auto&) {})}) {
      refused(status, RUSE_ERROR_STALE, message);
    }
    EXPECT_FALSE(bad.is("Main"));
    EXPECT_EQ(bad.format(), "");
  }
  refused(gone.destroy(), RUSE_ERROR_STALE, "entity #1 is gone");
}

TEST_F(Misuse, NullsAndTimeThatGoesBack) {
  ruse_world* world = level.handle();
  const ruse_entity entity = agent.entity();
  refused(ruse_key_get_int(world, entity, level.key("i"), nullptr), RUSE_ERROR_ARGUMENT, "`value` is NULL");
  refused(ruse_key_set_string(world, entity, level.key("s"), nullptr), RUSE_ERROR_ARGUMENT, "`text` is NULL");
  refused(ruse_event_post(world, entity, 0, nullptr, 8), RUSE_ERROR_ARGUMENT, "`fields` is NULL");
  refused(ruse_agent_assign(world, entity, nullptr), RUSE_ERROR_ARGUMENT, "`behaviour` is NULL");
  refused(ruse_agent_inspect(world, entity, nullptr, nullptr), RUSE_ERROR_ARGUMENT, "`visit` is NULL");
  refused(ruse_entity_spawn(world, nullptr), RUSE_ERROR_ARGUMENT, "`entity` is NULL");
  EXPECT_EQ(ruse_key_write_named(world, entity, nullptr, &entity, 4), RUSE_ERROR_ARGUMENT);
  refused(agent.set_period(256), RUSE_ERROR_ARGUMENT, "a period can be at most 255, not 256");
  refused(level.world.tick(-1), RUSE_ERROR_ARGUMENT, "time cannot go back: the world is at 0 ns");
  refused(Agent().set("i", 1), RUSE_ERROR_NOT_FOUND, "the program has no key `i`");
  refused(Agent().destroy(), RUSE_ERROR_ARGUMENT, "`world` is NULL");
  EXPECT_TRUE(level.world.tick(RUSE_NEVER - 1));
}

TEST_F(Misuse, BadDefinitionsAndBadBytecode) {
  const auto message_for = [&](auto change) {
    WorldDef def;
    change(def.settings);
    return World::create(level.world.program(), def).message();
  };
  EXPECT_EQ(message_for([](auto& def) { def = {}; }), "`job_count` is 0; start from ruse_world_def_default()");
  EXPECT_EQ(message_for([](auto& def) { def.job_count = 2; }), "a `job_count` above 1 needs `parallel_for`");
  EXPECT_EQ(World::create(Program()).code(), RUSE_ERROR_ARGUMENT);
  const std::vector<uint8_t> bytecode = bytecode_of(every_type);
  EXPECT_EQ(Program::load(bytecode.data(), bytecode.size() - 1).code(), RUSE_ERROR_FORMAT);
  EXPECT_FALSE(Program::load(nullptr, 100));
}

}  // namespace
}  // namespace ruse::testing
