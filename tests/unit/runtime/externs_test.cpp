// Externs as lambdas, and what they may do to the world that calls them.
#include "tests/unit/runtime/scripts.h"

namespace {

enum class Move : uint8_t { light, heavy = 7 };
struct Aim {
  ruse_vec3 at;
  bool exact;
};

}  // namespace

template <>
inline constexpr const char* ruse::script_name<Aim> = "Aim";

namespace ruse::testing {
namespace {

const char* const swinger = R"(
  extern action Swing within 1s
  action Main { loop { let landed = try Swing; print("{landed} at {now}") } }
  agent A { run Main })";

TEST(Externs, EveryKindOfValueGoesInAndComesOut) {
  WorldDef def;
  def.function("mix", [](Agent self, bool flag, ruse_time when, Move move, const char* text, std::optional<float> some,
                         std::optional<ruse_entity> who, const Aim& aim, const List<int32_t, 3>& numbers) {
    EXPECT_TRUE(flag && move == Move::heavy && some == 0.5f && who == self.entity() && aim.exact);
    EXPECT_EQ(when, 2 * RUSE_SECOND);
    EXPECT_STREQ(text, "moo");
    return Aim{{aim.at.z, static_cast<float>(numbers.count), static_cast<float>(numbers.items[1])}, false};
  });
  def.function("near", [](Agent self) { return List<ruse_entity, 2>{1, {self.entity()}}; });
  def.function("best", [](Agent, int32_t score) { return score > 0 ? std::optional(Move::heavy) : std::nullopt; });
  def.function("word", [](Agent) { return "moo"; });
  Level level(R"(
    enum Move { light, heavy = 7 }
    struct Aim { at: vec3; exact: bool }
    extern fn mix(a: bool, b: time, c: Move, d: string, e: float?, f: entity?, g: Aim, h: list<int, 3>) -> Aim
    extern fn near() -> list<entity, 2>
    extern fn best(score: int) -> Move?
    extern fn word() -> string
    action Main {
      print("{mix(true, 2s, .heavy, word(), 0.5, self, Aim(vec3(1, 2, 3), true), [4, 5]).at}")
      print("{self in near()} {best(1)} {best(0)}")
      if word() == "moo" { print("same") }
    }
    agent A { run Main })",
              def);
  level.spawn();
  EXPECT_EQ(level.tick(), (Lines{"vec3(3.0, 2.0, 5.0)", "true heavy none", "same"}));
}

TEST(Externs, EachStartHasOneEndAndAStaleTicketIsHarmless) {
  std::vector<Ticket> started, ended;
  std::vector<ruse_outcome> outcomes;
  WorldDef def;
  def.action(
      "Swing",
      [&](Agent, Ticket ticket) {
        started.push_back(ticket);
        return started.size() == 3 ? ruse_action_fails_after(200 * RUSE_MILLISECOND) : ruse_action_running();
      },
      [&](Agent, Ticket ticket, ruse_outcome outcome) {
        ended.push_back(ticket);
        outcomes.push_back(outcome);
      });
  Level level(swinger, def);
  const Agent agent = level.spawn();
  level.tick();
  EXPECT_TRUE(level.world.finish(started[0]));
  EXPECT_TRUE(level.world.finish(started[0], false));
  EXPECT_EQ(level.tick(), Lines{"true at 0.1s"});
  EXPECT_TRUE(level.world.finish(started[0]));
  EXPECT_EQ(level.tick(12), (Lines{"false at 1.1s", "false at 1.3s"}));
  agent.destroy();
  EXPECT_TRUE(level.world.finish(started[3]));
  EXPECT_EQ(started, ended);
  EXPECT_EQ(outcomes,
            (std::vector{RUSE_OUTCOME_SUCCESS, RUSE_OUTCOME_TIMEOUT, RUSE_OUTCOME_FAILURE, RUSE_OUTCOME_ABORTED}));
}

TEST(Externs, AFinishReachesAnEarlierActionAndNoBytesThatOnlyLookLikeOne) {
  std::vector<Ticket> started;
  WorldDef def;
  def.action("Swing", [&](Agent, Ticket ticket) {
    started.push_back(ticket);
    return ruse_action_running();
  });
  Level level(R"(
    extern action Swing
    action Tell(name: string) { do Swing; print(name) }
    // Its list takes the bytes that the records had, and each item is the latest ticket and a running state.
    action Hold { var all: list<int, 32>; for i in 0..32 { all.add(2) }; wait 300ms; for x in all { require x == 2 } }
    action Main { together { do Tell("first"); do Tell("second") }; do Hold; print("held") }
    agent A { run Main })",
              def);
  level.spawn();
  level.tick();
  ASSERT_EQ(started.size(), 2U);
  EXPECT_TRUE(level.world.finish(started[0]));
  EXPECT_EQ(level.tick(), Lines{"first"});
  EXPECT_TRUE(level.world.finish(started[1]));
  EXPECT_EQ(level.tick(), Lines{"second"});
  EXPECT_TRUE(level.world.finish(started[1]));
  EXPECT_EQ(level.tick(4), Lines{"held"});
}

TEST(Externs, EveryWrongOrMissingBindingIsReportedAtOnce) {
  const Program program = program_of(R"(extern fn a(x: int)
    extern fn c() { print("c") }
    extern action B
    extern fn unused()
    action Main { a(1); c(); do B }
    agent A { run Main })");
  WorldDef def;
  def.function("a", [](Agent, float) {});
  def.settings.unbound = RUSE_UNBOUND_REFUSED;
  const auto refused = World::create(program, def);
  EXPECT_EQ(refused.code(), RUSE_ERROR_BINDING);
  EXPECT_EQ(refused.message(),
            "a.ruse:1: `a` is `fn(x: int)`, but the game binds it as `fn(float)`\n"
            "a.ruse:2: `c` is `fn()`, but it has no binding, and would fall back on its stand-in\n"
            "a.ruse:3: `B` is `action()`, but it has no binding and no stand-in");
}

TEST(Externs, AStructThatTheScriptHasChangedIsRefused) {
  const auto script = [](const std::string& fields) {
    return "struct Aim { " + fields +
           " }\nextern fn aim() -> Aim\naction Main { print(\"{aim()}\") }\nagent A { run Main }";
  };
  WorldDef def;
  def.function("aim", [](Agent) { return Aim{}; });
  EXPECT_EQ(World::create(program_of(script("exact: bool")), def).code(), RUSE_ERROR_BINDING);
  Level level(script("at: vec3; exact: bool"), def);
  EXPECT_EQ(level.world.reload(program_of(script("exact: bool"))).code(), RUSE_ERROR_BINDING);
}

TEST(Callbacks, WritesToTheirOwnAgentActAtOnceAndOtherRequestsAtTheEnd) {
  Agent victim;
  std::vector<uint64_t> tags;
  WorldDef def;
  def.hooks.on_spawned = [&](Agent agent, uint64_t tag) { tags.push_back(agent.alive() ? tag : 0); };
  def.function("meddle", [&](Agent self) {
    EXPECT_TRUE(self.set("mark", 1) && victim.set("mark", 2) && victim.destroy());
    EXPECT_EQ(ruse_agent_request_spawn(self.world(), 1, RUSE_NO_TEAM, 42), RUSE_OK);
  });
  Level level(R"(
    blackboard { mark = 0 }
    extern fn meddle()
    action Meddle { meddle(); print("own {mark}") }
    action Suffer { defer { print("last {mark}") }; print("other {mark}"); wait 1s }
    agent A { run Meddle }
    agent B { run Suffer })",
              def);
  level.spawn();
  victim = level.spawn("B");
  EXPECT_EQ(level.tick(), (Lines{"own 1", "other 0", "last 2"}));
  EXPECT_EQ(tags, std::vector<uint64_t>{42});
}

TEST(Callbacks, WhatWouldPullTheWorldAwayIsRefused) {
  int calls = 0;
  WorldDef def;
  def.action("Swing", [&](Agent self, Ticket) {
    ruse_world* world = self.world();
    ruse_entity entity = RUSE_NO_ENTITY;
    ruse_snapshot* snapshot = nullptr;
    ruse_bytes bytes;
    for (const ruse_status status :
         {ruse_world_tick(world, RUSE_SECOND), ruse_world_destroy(world), ruse_agent_spawn(world, 0, 0, &entity),
          ruse_entity_spawn(world, &entity), ruse_world_reserve(world, 0, 99), ruse_snapshot_take(world, &snapshot),
          ruse_world_save(world, &bytes), ruse_world_reload(world, ruse_world_program(world)),
          ruse_agent_discard(world, self.entity())}) {
      EXPECT_EQ(status, RUSE_ERROR_BUSY);
    }
    EXPECT_STREQ(ruse_world_error(world), "not allowed from a callback");
    ++calls;
    return ruse_action_succeeds_after(100 * RUSE_MILLISECOND);
  });
  Level level(swinger, def);
  level.spawn();
  EXPECT_EQ(level.tick(2), Lines{"true at 0.1s"});
  EXPECT_EQ(calls, 2);
}

TEST(Callbacks, PassingAnAgentsLimitIsAnErrorForTheGameAndAFaultForAScript) {
  int posted = 0;
  WorldDef def;
  def.settings.max_requests_per_agent = 4;
  def.function("flood", [&](Agent self) {
    while (self.post("Poke")) ++posted;
    EXPECT_EQ(self.post("Poke").code(), RUSE_ERROR_FULL);
  });
  Level level("event Poke\nextern fn flood()\naction Main { flood(); send self Poke }\nagent A { run Main }", def);
  level.spawn();
  EXPECT_EQ(level.tick(), Lines{"it sends more events than one agent may in a tick, or there is no memory for them"});
  EXPECT_EQ(posted, 4);
}

TEST(Owners, AWorldKeepsItsProgramAndLambdasThroughMovesRollbacksAndLoads) {
  World world;
  EXPECT_EQ(world.tick(0).code(), RUSE_ERROR_ARGUMENT);
  const auto starts = std::make_shared<int>(0);
  {
    WorldDef def;
    def.action("Swing", [starts](Agent, Ticket) { return ruse_action_succeeds_after(++*starts); });
    world = must(World::create(program_of(swinger), def));
  }
  must(world.spawn("A"));
  Snapshot snapshot;
  ASSERT_TRUE(world.tick(0) && world.take_snapshot(snapshot));
  const uint64_t then = world.hash();
  const std::vector<uint8_t> save = must(world.save());
  EXPECT_TRUE(world.tick(RUSE_SECOND) && world.hash() != then);
  EXPECT_TRUE(world.restore_snapshot(snapshot) && world.hash() == then);
  EXPECT_TRUE(world.tick(RUSE_SECOND) && world.load(save.data(), save.size()) && world.hash() == then);
  EXPECT_TRUE(world.reload(program_of(swinger)) && world.tick(RUSE_SECOND / 2));
  EXPECT_GT(*starts, 1);
  world = {};
  EXPECT_EQ(starts.use_count(), 1);
}

}  // namespace
}  // namespace ruse::testing
