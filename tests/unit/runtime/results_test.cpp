// The results that the game gives to extern actions.
#include "compiler/driver/program.h"
#include "compiler/native/native.h"
#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const scouting = R"(
  extern action Scout(n: int) -> vec3
  action Main { for n in 0..2 { if let place = try Scout(n) { print("{place}") } else { print("failed") } } }
  agent A { run Main })";

// A game that keeps each action running.
struct Scouts {
  Scouts() {
    def.action("Scout", [this](Agent, TicketFor<ruse_vec3> given, int32_t) {
      ticket = given;
      return ruse_action_running();
    });
  }
  WorldDef def;
  TicketFor<ruse_vec3> ticket;
};

TEST(Results, ComeWhenTheGameFinishes) {
  Scouts game;
  Level level(scouting, game.def);
  Recording recording(level.handle());
  level.spawn();
  level.tick();
  const TicketFor<ruse_vec3> first = game.ticket;
  EXPECT_TRUE(level.world.finish_with(first, {1, 2, 3}));
  EXPECT_TRUE(level.world.finish_with(first, {4, 5, 6}));
  EXPECT_EQ(level.tick(), Lines{"vec3(1.0, 2.0, 3.0)"});
  EXPECT_TRUE(level.world.finish_with(first, {7, 8, 9}));
  EXPECT_EQ(level.tick(), Lines{});
  level.world.finish(game.ticket, false);
  EXPECT_EQ(level.tick(), Lines{"failed"});
  recording.expect_the_same_in_a_replay();
}

TEST(Results, CanBeGivenAtTheStart) {
  WorldDef def;
  def.action("Scout", [](Agent self, TicketFor<ruse_vec3> ticket, int32_t n) {
    EXPECT_TRUE(self.set_result(ticket, {static_cast<float>(n), 0, 0}));
    return ruse_action_succeeds_after(n * 200 * RUSE_MILLISECOND);
  });
  Level level(scouting, def);
  Recording recording(level.handle());
  level.spawn();
  EXPECT_EQ(level.tick(), Lines{"vec3(0.0, 0.0, 0.0)"});
  const std::vector<uint8_t> save = must(level.world.save());
  ASSERT_TRUE(level.world.load(save.data(), save.size()));
  ASSERT_TRUE(level.world.reload(program_of(with_edit(scouting, "failed", "lost"))));
  EXPECT_EQ(level.tick(2), Lines{"vec3(1.0, 0.0, 0.0)"});
  recording.expect_the_same_in_a_replay();
}

// The first `Scout` has its result at once, and the second is finished later.
Lines scout_on(driver::Engine engine) {
  const auto overlay = [](const std::string&) { return std::string(scouting); };
  std::string error;
  const driver::Program program = driver::load_program(
      driver::compile("a.ruse", {.overlay = overlay, .reads_disk = false, .warnings = false}), engine, error);
  struct Game {
    ruse_world* world = nullptr;
    Lines prints;
  } game;
  ruse_binding binding{.name = "Scout", .signature = "action(int) -> vec3", .user = &game};
  binding.start = [](void* user, ruse_entity agent, uint32_t ticket, const void* arguments) {
    if (*static_cast<const int32_t*>(arguments) != 0) return ruse_action_running();
    const ruse_vec3 place = {1, 2, 3};
    ruse_action_set_result(static_cast<Game*>(user)->world, agent, ticket, &place, sizeof place);
    return ruse_action_succeeds_after(0);
  };
  ruse_world_def def = ruse_world_def_default();
  def.bindings = &binding;
  def.binding_count = 1;
  def.hooks.user = &game;
  def.hooks.on_print = [](void* user, ruse_entity, const char* text, size_t size) {
    static_cast<Game*>(user)->prints.emplace_back(text, size);
  };
  ruse_entity agent = RUSE_NO_ENTITY;
  const ruse_vec3 place = {4, 5, 6};
  ruse_world_create(program.get(), &def, &game.world, nullptr);
  ruse_agent_spawn(game.world, 0, RUSE_NO_TEAM, &agent);
  ruse_world_tick(game.world, 0);
  ruse_action_finish_with(game.world, agent, 2, &place, sizeof place);
  ruse_world_tick(game.world, 1);
  ruse_world_destroy(game.world);
  return game.prints;
}

TEST(Results, ReachEachEngine) {
  for (const driver::Engine engine : {driver::Engine::vm, driver::Engine::jit, driver::Engine::aot}) {
    if (engine != driver::Engine::vm && !native::is_built_in()) continue;
    EXPECT_EQ(scout_on(engine), (Lines{"vec3(1.0, 2.0, 3.0)", "vec3(4.0, 5.0, 6.0)"}));
  }
}

TEST(Results, AreNeededForEachSuccess) {
  Scouts game;
  Level level(scouting, game.def);
  level.spawn();
  level.tick();
  level.world.finish_with(game.ticket, {1, 2, 3});
  level.tick();
  level.world.finish(game.ticket);
  EXPECT_EQ(level.tick(), Lines{"the game has finished an action with success, but has not given its result"});
}

TEST(Results, OfTheWrongTypeAreRefused) {
  WorldDef untyped, mistyped;
  untyped.action("Scout", [](Agent, Ticket, int32_t) { return ruse_action_running(); });
  mistyped.action("Scout", [](Agent, TicketFor<float>, int32_t) { return ruse_action_running(); });
  const std::string start = "a.ruse:2: `Scout` is `action(n: int) -> vec3`, but the game binds it as ";
  EXPECT_EQ(World::create(program_of(scouting), untyped).message(), start + "`action(int)`");
  EXPECT_EQ(World::create(program_of(scouting), mistyped).message(), start + "`action(int) -> float`");

  Scouts game;
  Level level(scouting, game.def);
  const ruse_entity agent = level.spawn().entity();
  level.tick();
  const float one = 1;
  EXPECT_EQ(ruse_action_finish_with(level.handle(), agent, game.ticket.number, &one, sizeof one), RUSE_ERROR_TYPE);
  EXPECT_STREQ(ruse_world_error(level.handle()), "the result of `Scout` takes 12 bytes, not 4");
  EXPECT_EQ(ruse_action_finish_with(level.handle(), agent, game.ticket.number, nullptr, 12), RUSE_ERROR_ARGUMENT);
  EXPECT_EQ(ruse_action_finish_with(level.handle(), agent, game.ticket.number, &one, SIZE_MAX), RUSE_ERROR_TYPE);
  EXPECT_EQ(level.tick(), Lines{});

  Level plain("extern action Scout(n: int); action Main { do Scout(1) }; agent A { run Main }", untyped);
  const ruse_entity other = plain.spawn().entity();
  plain.tick();
  EXPECT_EQ(ruse_action_finish_with(plain.handle(), other, 1, &one, sizeof one), RUSE_ERROR_TYPE);
  EXPECT_STREQ(ruse_world_error(plain.handle()), "`Scout` has no result");
}

// What is logged in the tick after `make` has given a result to an action of this type.
template <class T, class Make>
Lines log_of_result(const std::string& type, const Make& make) {
  WorldDef def;
  TicketFor<T> ticket;
  def.action("Find", [&](Agent, TicketFor<T> given) {
    ticket = given;
    return ruse_action_running();
  });
  Level level("enum Mood { calm, wild }; extern action Find -> " + type + R"(
    action Main { defer { print("{outcome}") }; let it = do Find; print("{it}") }
    agent A { run Main })",
              def);
  level.spawn();
  level.tick();
  make(level.world, ticket);
  return level.tick();
}

TEST(Results, ThatAreBadArePutRight) {
  enum class Mood : int32_t { calm, wild };
  EXPECT_EQ(log_of_result<Mood>("Mood", [](World& world, auto ticket) { world.finish_with(ticket, Mood{9}); }),
            (Lines{"calm", "success"}));
  const auto gone_before = [](World& world, auto ticket) {
    const ruse_entity entity = must(world.spawn_entity());
    world.destroy(entity);
    world.finish_with(ticket, entity);
  };
  const auto gone_after = [](World& world, auto ticket) {
    const ruse_entity entity = must(world.spawn_entity());
    world.finish_with(ticket, entity);
    world.destroy(entity);
  };
  const auto never_there = [](World& world, auto ticket) { world.finish_with(ticket, RUSE_NO_ENTITY); };
  EXPECT_EQ(log_of_result<std::optional<ruse_entity>>("entity?", gone_before), (Lines{"none", "success"}));
  EXPECT_EQ(log_of_result<std::optional<ruse_entity>>("entity?", gone_after), (Lines{"none", "success"}));
  EXPECT_EQ(log_of_result<ruse_entity>("entity", gone_before), Lines{"failure"});
  EXPECT_EQ(log_of_result<ruse_entity>("entity", gone_after), Lines{"failure"});
  EXPECT_EQ(log_of_result<ruse_entity>("entity", never_there), Lines{"failure"});
}

TEST(Results, CanComeFromAnotherAgentsCallbackInAnyJob) {
  for (WorldDef def : with_each_kind_of_jobs()) {
    def.action("Ask", [](Agent, TicketFor<int32_t>) { return ruse_action_running(); });
    def.function("answer", [](Agent self, ruse_entity other) {
      const auto index = static_cast<int32_t>(ruse_entity_index(other));
      EXPECT_EQ(ruse_action_finish_with(self.world(), other, 1, &index, sizeof index), RUSE_OK);
    });
    Level level(R"(
      blackboard { got = -1; asker: entity? }
      extern action Ask -> int
      extern fn answer(other: entity)
      action Wait { let n = do Ask; got = n }
      action Tell { yield; if let it = asker { answer(it) } }
      agent A { run Wait }
      agent B { run Tell })",
                def);
    std::vector<Agent> askers(300);
    for (Agent& asker : askers) level.spawn("B").set("asker", (asker = level.spawn()).entity());
    EXPECT_EQ(level.tick(3), Lines{});
    for (const Agent& asker : askers) ASSERT_EQ(must(asker.get<uint32_t>("got")), ruse_entity_index(asker.entity()));
  }
}

}  // namespace
}  // namespace ruse::testing
