// What a name means to the game.
#include <map>

#include "tests/unit/runtime/scripts.h"
#include "vm/format/tails.h"

namespace ruse::testing {
namespace {

const Modules bestiary = {{"enemies/imp.ruse",
                           "struct Loot { coins = 0 }\n"
                           "blackboard { rage = 0; bag: list<Loot, 2>; private grudge = 0 }\n"
                           "private event Hit\n"
                           "fn pace() -> time { return 1s }\n"
                           "action Pace(f: fn() -> time) { wait f() }\n"
                           "action Rest cooldown 1s { rage += 1; grudge += 1; wait on Hit }\n"
                           "private action Sulk { wait 1s }\n"
                           "machine Fight { state Close { do Pace(pace) } }\n"
                           "agent Imp { run Fight or Rest or Sulk }"},
                          {"enemies/ogre.ruse",
                           "blackboard { rage = 0 }\n"
                           "event Hit\n"
                           "action Fight { rage += 1; wait on Hit }\n"
                           "action Rest { wait 1s }\n"
                           "agent Ogre { run Fight or Rest }"}};

Program program_with_bestiary(const std::string& main) { return program_of(main, bestiary); }

// The name by which reflection shows the key that `name` finds.
std::string key_found_by(const Program& program, const char* name) {
  ruse_key_info info;
  return ruse_key_describe(program.handle(), ruse_key_find(program.handle(), name), &info) ? info.name : "none";
}

struct Lair {
  Lair(const std::string& main, const char* type)
      : world(must(World::create(program_with_bestiary(main), {}))), agent(must(world.spawn(type)).entity()) {
    tick();
  }
  void tick() { EXPECT_TRUE(world.tick(0)); }
  bool is(const char* path) const { return ruse_agent_is(world.handle(), agent, path); }
  ruse_status assign(const char* behaviour) const { return ruse_agent_assign(world.handle(), agent, behaviour); }

  World world;
  ruse_entity agent;
};

const std::string both = "import enemies.imp\nimport enemies.ogre\n";

TEST(Names, AFullNameOrAnyTailFindsADeclaration) {
  const Program program = program_with_bestiary("import enemies.imp");
  for (const char* name : {"rage", "imp.rage", "enemies.imp.rage"}) EXPECT_EQ(key_found_by(program, name), "rage");
  for (const char* name : {"", ".rage", "mp.rage", "enemies.rage", "x.enemies.imp.rage", "rage.", "imp"}) {
    EXPECT_EQ(key_found_by(program, name), "none") << name;
  }
  EXPECT_EQ(key_found_by(program, "imp.Rest"), "Rest");
  EXPECT_EQ(ruse_agent_type_find(program.handle(), "enemies.imp.Imp"), 0U);
  const ruse_type bag = ruse_type_find(program.handle(), "list<Loot, 2>");
  EXPECT_NE(bag, RUSE_NOT_FOUND);
  EXPECT_EQ(ruse_type_find(program.handle(), "list<imp.Loot, 2>"), bag);
}

TEST(Names, NamesakesAreShownWithWhatTellsThemApart) {
  const Program program = program_with_bestiary(both + "blackboard { rage = 0 }");
  EXPECT_EQ(key_found_by(program, "enemies.imp.rage"), "imp.rage");
  EXPECT_EQ(key_found_by(program, "ogre.rage"), "ogre.rage");
}

TEST(Names, APrivateNameIsSeenInFullAlone) {
  const Program program = program_with_bestiary(both);
  EXPECT_EQ(key_found_by(program, "enemies.imp.grudge"), "enemies.imp.grudge");
  EXPECT_EQ(key_found_by(program, "imp.grudge"), "none");
  EXPECT_EQ(key_found_by(program, "grudge"), "none");
  const ruse_event hit = ruse_event_find(program.handle(), "Hit");
  EXPECT_EQ(hit, ruse_event_find(program.handle(), "enemies.ogre.Hit"));
  EXPECT_NE(hit, ruse_event_find(program.handle(), "enemies.imp.Hit"));
}

TEST(Names, IsTakesTailsWhateverElseIsImported) {
  const Lair lair(both, "Imp");
  for (const char* path : {"Fight", "Fight.Close", "imp.Fight.Close", "enemies.imp.Fight", "Pace", "Pace(pace)",
                           "imp.Pace(enemies.imp.pace)"}) {
    EXPECT_TRUE(lair.is(path)) << path;
  }
  for (const char* path : {"ogre.Fight", "Fight.", "Fight.Clos", "Fights", "Close", "Pace(ogre.pace)", "Pace(", ""}) {
    EXPECT_FALSE(lair.is(path)) << path;
  }
}

TEST(Names, TheMainFilesNameWins) {
  const Lair lair(
      both + "action Fight { do imp.Fight }\naction Other { do ogre.Fight }\nagent A { run Other or Fight }", "A");
  EXPECT_TRUE(lair.is("ogre.Fight"));
  EXPECT_FALSE(lair.is("Fight"));
}

TEST(Names, AssignMeansOneOfTheAgentsOwn) {
  Lair lair(both, "Imp");
  ASSERT_EQ(lair.assign("Rest"), RUSE_OK);
  lair.tick();
  EXPECT_TRUE(lair.is("imp.Rest"));
  EXPECT_EQ(lair.assign("ogre.Rest"), RUSE_ERROR_NOT_FOUND);
  EXPECT_EQ(lair.assign("Sulk"), RUSE_ERROR_NOT_FOUND);
  ASSERT_EQ(lair.assign("enemies.imp.Sulk"), RUSE_OK);
  lair.tick();
  EXPECT_TRUE(lair.is("enemies.imp.Sulk"));
  EXPECT_FALSE(lair.is("Sulk"));
}

TEST(Names, AssignRefusesATailThatFitsTwo) {
  const Lair lair(both + "agent A { run imp.Rest or ogre.Rest }", "A");
  EXPECT_NE(lair.assign("Rest"), RUSE_OK);
  const std::string message = ruse_world_error(lair.world.handle());
  EXPECT_NE(message.find("enemies.imp.Rest"), std::string::npos) << message;
  EXPECT_NE(message.find("enemies.ogre.Rest"), std::string::npos) << message;
}

TEST(Names, ATimersConstantsHaveNoTails) {
  EXPECT_NE(vm::fit("a.Attack(1.5, .slash, \"x.y\")", "Attack(1.5, .slash, \"x.y\")"), 0U);
  EXPECT_EQ(vm::fit("a.Attack(1.5)", "Attack(5)"), 0U);
  EXPECT_EQ(vm::fit("a.Attack(.slash)", "Attack(slash)"), 0U);
  EXPECT_EQ(vm::fit("a.Attack(\"x.y\")", "Attack(\"y\")"), 0U);
}

}  // namespace
}  // namespace ruse::testing
