// A script's `spawn` and `destroy`, and the hooks that hear of them.
#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const summoning = R"(
  sense home: vec3
  sense speed = 1.0
  shared { alarm = 0 }
  blackboard { post = 0 }
  action Serve { print("serves {post} {speed} {alarm}"); defer { print("leaves") }; wait 1min }
  action Summon {
    defer { print("{outcome} {alarm}") }
    alarm = 5; let add = spawn Militia(post: 7, speed: 2, home: vec3(1, 2, 3))
    wait 200ms
    destroy add
  }
  agent Militia { run Serve }
  agent A { run Summon })";

WorldDef allowing_all(WorldDef def = {}) {
  def.hooks.on_script_spawn = [](Agent, const ruse_script_spawn&) { return true; };
  def.hooks.on_script_destroy = [](ruse_entity, ruse_entity) {};
  return def;
}

int count_entities(const World& world) {
  int count = 0;
  for (ruse_entity entity = 0; (entity = ruse_entity_next(world.handle(), entity)) != RUSE_NO_ENTITY;) ++count;
  return count;
}

TEST(ScriptSpawns, TellTheGame) {
  WorldDef def;
  ruse_script_spawn heard{};
  Level* running = nullptr;
  def.hooks.on_script_spawn = [&](Agent agent, const ruse_script_spawn& spawn) {
    heard = spawn;
    ruse_vec3 home{};
    EXPECT_EQ(must(agent.get<int>("post")), 7);
    EXPECT_TRUE(ruse_script_spawn_value(agent.world(), "home", &home, sizeof home));
    EXPECT_EQ(home.z, 3);
    EXPECT_FALSE(ruse_script_spawn_value(agent.world(), "home", &home, sizeof(float)));
    EXPECT_FALSE(ruse_script_spawn_value(agent.world(), "away", &home, sizeof home));
    agent.set("speed", 4.0F);
    return true;
  };
  def.hooks.on_script_destroy = [&](ruse_entity entity, ruse_entity destroyer) {
    EXPECT_EQ(std::pair(entity, destroyer), std::pair(heard.agent, heard.spawner));
    running->log.push_back("destroyed " + std::to_string(must(running->world.agent(entity).get<int>("post"))));
  };
  Level level(summoning, def);
  running = &level;
  Recording recording(level.handle());
  const Agent summoner = level.spawn("A", 3);
  EXPECT_EQ(level.tick(), Lines{});
  EXPECT_EQ(heard.spawner, summoner.entity());
  EXPECT_EQ(heard.type, level.world.program().agent_type("Militia"));
  EXPECT_EQ(heard.team, 3);
  EXPECT_EQ(heard.position.line, 9U);
  ruse_vec3 home;
  EXPECT_FALSE(ruse_script_spawn_value(level.handle(), "home", &home, sizeof home));
  EXPECT_EQ(level.tick(3), (Lines{"serves 7 4.0 5", "success 5", "leaves", "destroyed 7"}));
  EXPECT_FALSE(level.world.agent(heard.agent).alive());
  recording.expect_the_same_in_a_replay();
}

TEST(ScriptSpawns, ThatAreRefusedFailAndLeaveNothing) {
  WorldDef def = allowing_all();
  def.hooks.on_script_spawn = [](Agent, const ruse_script_spawn&) { return false; };
  Level level(summoning, def);
  Recording recording(level.handle());
  level.spawn("A", 3);
  EXPECT_EQ(level.tick(3), Lines{"failure 5"});
  EXPECT_EQ(count_entities(level.world), 1);
  recording.expect_the_same_in_a_replay();
}

TEST(ScriptSpawns, FailBeyondABoundArray) {
  Level level(summoning, allowing_all());
  const float speeds[1] = {9};
  ASSERT_TRUE(
      level.world.bind_sense(level.world.program().agent_type("Militia"), Key<float>{level.key("speed")}, speeds, 1));
  level.spawn();
  level.spawn();
  EXPECT_EQ(level.tick(2), (Lines{"serves 7 9.0 0", "failure 5"}));
}

TEST(ScriptSpawns, NeedTheirHooks) {
  const std::string missing =
      "a.ruse:9: the script uses `spawn`, but the world has no `on_script_spawn` hook\n"
      "a.ruse:11: the script uses `destroy`, but the world has no `on_script_destroy` hook";
  EXPECT_EQ(World::create(program_of(summoning)).message(), missing);
  Level unreached(with_edit(summoning, "run Summon", "run Serve"));
  EXPECT_EQ(unreached.world.reload(program_of(summoning)).message(), missing);

  WorldDef def;
  def.settings.unbound = RUSE_UNBOUND_FAULTS;
  Level level(summoning, def);
  Recording recording(level.handle());
  level.spawn();
  EXPECT_EQ(level.tick(), (Lines{"the game has no hook for a script's `spawn` or `destroy`", "aborted 5"}));
  recording.expect_the_same_in_a_replay();
}

TEST(ScriptSpawns, OutliveSavesRollbacksAndReloads) {
  Level level(summoning, allowing_all());
  level.spawn();
  level.tick();
  Snapshot snapshot;
  level.world.take_snapshot(snapshot);
  const std::vector<uint8_t> save = must(level.world.save());
  const Lines rest = {"serves 7 2.0 0", "success 5", "leaves"};
  EXPECT_EQ(level.tick(4), rest);
  level.world.restore_snapshot(snapshot);
  EXPECT_EQ(level.tick(4), rest);
  ASSERT_TRUE(level.world.load(save.data(), save.size()));
  ASSERT_TRUE(level.world.reload(
      program_of(with_edit(summoning, "agent Militia", "agent Other { run Serve }\nagent Militia"))));
  EXPECT_EQ(level.tick(4), rest);
}

TEST(ScriptSpawns, AreMadeEvenIfTheirSpawnerIsDestroyedFirst) {
  Level level(R"(
    sense victim: entity?
    action Serve { print("serves") }
    action Kill { if let it = victim { destroy it; destroy it } }
    action Summon { let add = spawn Militia; print("{add}") }
    agent Killer { run Kill }
    agent A { run Summon }
    agent Militia { run Serve })",
              allowing_all());
  level.spawn("Killer").set("victim", level.spawn().entity());
  EXPECT_EQ(level.tick(3), Lines{"serves"});
}

TEST(ScriptSpawns, InABusyTickLoseNothingAndKeepOneOrder) {
  std::vector<uint64_t> hashes;
  for (WorldDef def : with_each_kind_of_jobs(allowing_all())) {
    def.settings.max_requests = 1;
    std::vector<ruse_entity> spawners;
    def.hooks.on_script_spawn = [&](Agent, const ruse_script_spawn& spawn) {
      spawners.push_back(spawn.spawner);
      return true;
    };
    Level level(R"(
      blackboard { parent: entity?; mine: entity? }
      action Rest { wait until parent == none }
      action Summon { let add = spawn Militia(parent: self); mine = add; yield; destroy add }
      agent A { run Summon }
      agent Militia { run Rest })",
                def);
    std::vector<ruse_entity> agents(3000);
    for (size_t i = 0; i < agents.size(); ++i) agents[i] = level.spawn("A", static_cast<int32_t>(i % 50)).entity();
    EXPECT_EQ(level.tick(2), Lines{});
    EXPECT_EQ(spawners, agents);
    for (const ruse_entity agent : agents)
      ASSERT_EQ(
          must(level.world.agent(must(level.world.agent(agent).get<ruse_entity>("mine"))).get<ruse_entity>("parent")),
          agent);
    hashes.push_back(level.world.hash());
    EXPECT_EQ(level.tick(), Lines{});
    EXPECT_EQ(count_entities(level.world), 3000);
  }
  EXPECT_EQ(hashes, std::vector(3, hashes[0]));
}

const char* const chained = R"(
  blackboard { pet: entity? }
  action Keep { defer { print("ends"); if let it = pet { destroy it } }; wait 1min }
  agent A { run Keep })";

TEST(ScriptDestroys, InCleanupTakeEffectBeforeTheCallReturns) {
  Level level(chained, allowing_all());
  Recording recording(level.handle());
  const Agent first = level.spawn(), second = level.spawn(), third = level.spawn();
  first.set("pet", second.entity());
  second.set("pet", third.entity());
  third.set("pet", first.entity());
  level.tick();
  first.destroy();
  EXPECT_EQ(level.log, Lines(3, "ends"));
  EXPECT_EQ(count_entities(level.world), 0);
  recording.expect_the_same_in_a_replay();
}

TEST(ScriptDestroys, InTheCleanupOfAReloadTakeEffect) {
  Level level(chained, allowing_all());
  const ruse_entity pet = must(level.world.spawn_entity());
  level.spawn().set("pet", pet);
  level.tick();
  ASSERT_TRUE(level.world.reload(program_of("action Rest { wait 1s }; agent A { run Rest }")));
  EXPECT_FALSE(level.world.agent(pet).alive());
}

TEST(ScriptDestroys, InALoopWithoutEndAreAFault) {
  Level level("action Main { loop { destroy self } }; agent A { run Main }", allowing_all());
  for (int i = 0; i < 1000; ++i) level.spawn();
  EXPECT_EQ(level.tick().size(), 1000U);
  EXPECT_EQ(count_entities(level.world), 0);
}

}  // namespace
}  // namespace ruse::testing
