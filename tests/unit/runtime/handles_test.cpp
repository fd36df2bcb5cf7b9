// A handle reaches the thing that it was found for, or is refused.
#include "tests/unit/runtime/games.h"

namespace ruse::testing {
namespace {

const char* const looking = R"(
  sense distance = 9
  sense health = 1
  blackboard { name = "" }
  event Hurt
  event Healed
  goal Look {
    activate { wait until distance + health > 99 }
    on Hurt { print("hurt {name} {name == "orc"}") }
    on Healed { print("healed") }
  }
  agent A { run Look }
  agent B { run Look })";

std::string with_newcomers() {
  return std::string("sense noise = 0; event Seen; action Z { print(\"z\") }; agent First { run Z }\n") + looking;
}

TEST(Handles, AreNumbersFromZeroWhileAReloadRenumbersNothing) {
  Level level(looking);
  ASSERT_TRUE(level.world.reload(program_of(std::string(looking) + "\nevent Last; agent C { run Look }")));
  EXPECT_EQ(level.key("health"), 1U);
  EXPECT_EQ(level.world.program().agent_type("C"), 2U);
  EXPECT_EQ(ruse_key_set_int(level.handle(), must(level.world.spawn(1)).entity(), 1, 5), RUSE_OK);
}

TEST(Handles, FromBeforeAReloadNeverReachSomethingElse) {
  Level level(looking);
  const Agent agent = level.spawn();
  const Program before = level.world.program();
  const Key<int> health = before.key<int>("health");
  const Event healed = before.event("Healed");
  const ruse_agent_type b = before.agent_type("B");
  ASSERT_TRUE(level.world.reload(program_of(with_newcomers())));
  EXPECT_EQ(agent.set(health, 5).message(), "a reload has changed what key 1 is: find the key again by its name");
  EXPECT_EQ(agent.post(healed).code(), RUSE_ERROR_NOT_FOUND);
  EXPECT_EQ(level.world.spawn(b).code(), RUSE_ERROR_NOT_FOUND);
  EXPECT_EQ(must(agent.get<int>("distance")), 9);
}

TEST(Handles, ThatAreFoundAgainWorkInEveryLaterProgram) {
  Level level(looking);
  const Agent agent = level.spawn();
  ASSERT_TRUE(level.world.reload(program_of(with_newcomers())));
  const Program second = level.world.program();
  const Key<int> health = second.key<int>("health");
  const Event healed = second.event("Healed");
  const ruse_agent_type b = second.agent_type("B"), first = second.agent_type("First");
  ruse_key_info key;
  ASSERT_TRUE(ruse_key_describe(second.handle(), health.index, &key));
  EXPECT_STREQ(key.name, "health");
  EXPECT_TRUE(ruse_agent_type_carries(second.handle(), b, health.index));

  ASSERT_TRUE(level.world.reload(program_of(looking)));
  EXPECT_TRUE(agent.set(health, 5));
  EXPECT_EQ(must(agent.get<int>("health")), 5);
  EXPECT_TRUE(agent.post(healed));
  EXPECT_EQ(level.tick(), Lines{"healed"});
  ruse_agent_info info;
  ASSERT_TRUE(ruse_agent_describe(level.handle(), must(level.world.spawn(b)).entity(), &info));
  EXPECT_EQ(info.type, level.world.program().agent_type("B"));
  EXPECT_EQ(level.world.spawn(first).message(), "the program has no such agent type");
}

TEST(Handles, OfStringsMeanTheSameAfterAReload) {
  Level level(looking);
  const Agent agent = level.spawn();
  ruse_string orc = 0;
  ASSERT_EQ(ruse_string_intern(level.handle(), "orc", &orc), RUSE_OK);
  ASSERT_TRUE(level.world.reload(program_of(with_edit(looking, "name = \"\"", "name = \"elf\""))));
  EXPECT_TRUE(agent.set("name", orc));
  agent.post("Hurt");
  EXPECT_EQ(level.tick(), Lines{"hurt orc true"});
  agent.set("name", "");
  ASSERT_TRUE(level.world.reload(program_of(with_edit(looking, "orc", "troll"))));
  EXPECT_STREQ(ruse_string_text(level.handle(), orc), "orc");
}

TEST(Handles, OfAKeysShortNameMeanTheKeyThatEachAgentCarries) {
  const Modules modules = {
      {"imp.ruse", "blackboard { rage = 1 }\naction Hop { rage += 1 }\nagent Imp { run Hop }"},
      {"ogre.ruse", "blackboard { rage = 2.5 }\naction Stomp { rage += 1 }\nagent Ogre { run Stomp }"},
  };
  const Program program = program_of(R"(import imp
                       import ogre
                       blackboard { rage = 3 }
                       action Rule { rage += 1 }
                       action Graze { wait 1s }
                       agent Hybrid { run Hop; run Stomp }
                       agent King { run Hop; run Rule }
                       agent Cow { run Graze })",
                                     modules);
  World world = must(World::create(program));
  const auto spawn = [&](const char* type) { return must(world.spawn(type)); };
  EXPECT_EQ(must(spawn("Imp").get<int>("rage")), 1);
  EXPECT_EQ(must(spawn("ogre.Ogre").get<float>("rage")), 2.5F);
  EXPECT_EQ(must(spawn("King").get<int>("rage")), 3);
  EXPECT_EQ(must(spawn("King").get<int>("imp.rage")), 1);
  EXPECT_EQ(spawn("Hybrid").set("rage", 5).message(),
            "`Hybrid` carries both `imp.rage` and `ogre.rage`: give the full name");
  EXPECT_TRUE(spawn("Cow").set("rage", 5));
  EXPECT_EQ(spawn("Cow").get<int>("rage").message(), "`Cow` does not carry `rage`");

  ruse_key_info key;
  const ruse_key ogres = ruse_agent_type_key(program.handle(), program.agent_type("Ogre"), "rage");
  ASSERT_TRUE(ruse_key_describe(program.handle(), ogres, &key));
  EXPECT_STREQ(key.full_name, "ogre.rage");
  EXPECT_EQ(ruse_agent_type_key(program.handle(), program.agent_type("Hybrid"), "rage"), RUSE_NOT_FOUND);
}

}  // namespace
}  // namespace ruse::testing
