// Keys across patches: their names, their starting values, their teams, and those that no script reads for a while.
#include "tests/unit/runtime/patching.h"

namespace ruse::testing {
namespace {

RUSE_PATCHING_SUITE(PatchedKeys);

constexpr const char* idler = "\naction Idle { wait 99s }\n";

// An agent type `A` that reads these keys, and assigns none.
std::string reader(const std::string& declarations, const std::string& shown, const std::string& block = "") {
  return declarations + "\naction Read { wait 99s; print(\"" + shown + "\") }\nagent A { " + block + "\nrun Read }\n";
}

TEST_P(PatchedKeys, AnEditedStartReachesAKeyThatNobodyHasChanged) {
  const std::string source = R"(
    blackboard { keen = 2; gold = 2; reach = 2; loot = [2]; same = 1 }
    fn earn() { loot.clear() }
    action Live { wait 3s; print("{keen} {gold} {reach} {loot} {same}"); gold += 1; earn() }
    agent A { run Live })";
  start(source);
  set(spawn(), "reach", 5);
  tick(10);
  EXPECT_EQ(patch(with_edits(source, {{"2", "9"}})),
            (Changes{"restarted keen", "kept gold", "kept reach", "kept loot"}));
  EXPECT_EQ(tick(30), Lines{"9 2 5 [2] 1"});
}

TEST_P(PatchedKeys, EachAgentTypeIsTunedByItsOwnBlockAndScripts) {
  const std::string source = reader("blackboard { keen = 1 }", "{keen}", "keen = 2") + R"(
    action Learn { wait 99s; keen += 1 }
    agent Plain { run Read }
    agent Pupil { run Learn })";
  start(source);
  const ruse_entity own = spawn(), plain = spawn("Plain"), pupil = spawn("Pupil");
  patch(with_edits(source, {{"keen = 1", "keen = 5"}}));
  EXPECT_EQ((std::vector{get(own, "keen"), get(plain, "keen"), get(pupil, "keen")}), (std::vector{2, 5, 1}));
  patch(with_edits(source, {{"keen = 1", "keen = 5"}, {"keen = 2", "keen = 7"}}));
  EXPECT_EQ((std::vector{get(own, "keen"), get(plain, "keen"), get(pupil, "keen")}), (std::vector{7, 5, 1}));
}

TEST_P(PatchedKeys, SharedKeysAreTunedAsTheirTeamsStartedThem) {
  const std::string source = reader("shared { rank = 1 }", "{rank}") + "agent Captain { rank = 3; run Read }";
  start(source);
  const ruse_entity plain = spawn("A", 1), alone = spawn();
  spawn("Captain", 2);
  const ruse_entity led = spawn("A", 2), changed = spawn("A", 3);
  set(changed, "rank", 4);
  const auto ranks = [&] {
    return std::vector{get(plain, "rank"), get(alone, "rank"), get(led, "rank"), get(changed, "rank")};
  };
  EXPECT_EQ(patch(source + idler), Changes{});
  EXPECT_EQ(ranks(), (std::vector{1, 1, 3, 4}));
  patch(with_edits(source, {{"= 1", "= 6"}, {"= 3", "= 8"}}));
  EXPECT_EQ(ranks(), (std::vector{6, 6, 8, 4}));
}

TEST_P(PatchedKeys, AKeyThatBecomesSharedTakesTheFirstValueThatWasChanged) {
  const std::string source = reader("blackboard { x = 0 }", "{x}");
  start(source);
  const ruse_entity first = spawn("A", 1), second = spawn("A", 1), alone = spawn();
  set(second, "x", 7);
  set(alone, "x", 8);
  const std::string shared = with_edits(source, {{"blackboard", "shared"}});
  EXPECT_EQ(patch(shared), Changes{});
  EXPECT_EQ((std::vector{get(first, "x"), get(alone, "x")}), (std::vector{7, 8}));

  EXPECT_EQ(patch(source), Changes{});
  set(first, "x", 1);
  EXPECT_EQ(get(second, "x"), 7);
  EXPECT_EQ(patch(shared), (Changes{"dropped x", "added x"}));
  EXPECT_EQ(get(second, "x"), 1);
}

TEST_P(PatchedKeys, AKeyOutlastsPatchesThatDoNotReadIt) {
  for (const std::string kind : {"blackboard", "sense", "shared"}) {
    for (const int32_t team : {RUSE_NO_TEAM, 1}) {
      SCOPED_TRACE(kind + " in team " + std::to_string(team));
      const std::string keys = kind + " { gold = 0; fame = 0; luck = 0 }";
      start(reader(keys, "{gold} {fame} {luck}"));
      const ruse_entity agent = spawn("A", team);
      set(agent, "gold", 500);
      set(agent, "fame", 1);
      EXPECT_EQ(patch(reader(keys, "")), Changes{});
      EXPECT_EQ(get(agent, "gold"), 500);
      set(agent, "fame", 2);
      set(agent, "luck", 3);
      EXPECT_EQ(patch(reader(keys, "") + idler), Changes{});
      EXPECT_EQ(patch(reader(keys, "{gold} {fame} {luck}")), Changes{});
      EXPECT_EQ((std::vector{get(agent, "gold"), get(agent, "fame"), get(agent, "luck")}), (std::vector{500, 2, 3}));
    }
  }
}

TEST_P(PatchedKeys, AWriteWaitsForTheFirstScriptThatReadsItAndLeavesTheHashAlone) {
  const std::string keys = "blackboard { gold = 0 }; sense fame = 0";
  start(reader(keys, ""));
  const ruse_entity agent = spawn(), gone = spawn();
  const uint64_t hash = ruse_world_hash(world.handle());
  set(agent, "gold", 500);
  set(agent, "fame", 7);
  set(gone, "gold", 9);
  EXPECT_EQ(ruse_world_hash(world.handle()), hash);
  check(ruse_entity_destroy(world.handle(), gone));
  const ruse_entity heir = spawn();
  patch(reader(keys, "{gold} {fame}"));
  EXPECT_EQ((std::vector{get(agent, "gold"), get(agent, "fame"), get(heir, "gold")}), (std::vector{500, 7, 0}));
}

TEST_P(PatchedKeys, ADormantKeyIsRolledBackAndForgetsWhoIsGone) {
  const std::string keys = "blackboard { gold = 0; foe: entity? }";
  start(reader(keys, "{gold} {foe}"));
  const ruse_entity agent = spawn(), foe = spawn();
  set(agent, "gold", 1);
  check(ruse_key_write_named(world.handle(), agent, "foe", &foe, sizeof foe));
  patch(reader(keys, ""));
  ruse_snapshot* snapshot = nullptr;
  check(ruse_snapshot_take(world.handle(), &snapshot));
  const uint64_t hash = ruse_world_hash(world.handle());
  set(agent, "gold", 2);
  EXPECT_NE(ruse_world_hash(world.handle()), hash);
  check(ruse_snapshot_restore(world.handle(), snapshot));
  ruse_snapshot_destroy(snapshot);
  EXPECT_EQ(ruse_world_hash(world.handle()), hash);

  check(ruse_entity_destroy(world.handle(), foe));
  tick();
  patch(reader(keys, "{gold} {foe}"));
  EXPECT_EQ(tick(1000), Lines{"1 none"});
}

TEST_P(PatchedKeys, AnAgentTakesItsDormantKeysToAnotherWorld) {
  const std::string keys = "blackboard { gold = 0 }";
  start(reader(keys, ""));
  const ruse_entity agent = spawn();
  set(agent, "gold", 500);
  ruse_bytes save;
  check(ruse_agent_save(world.handle(), agent, &save));
  start(reader(keys, "") + idler);
  spawn();
  ruse_entity moved = RUSE_NO_ENTITY;
  EXPECT_EQ(ruse_agent_load(world.handle(), save.data, save.size, nullptr, nullptr, &moved), RUSE_OK);
  ruse_bytes_release(&save);
  patch(reader(keys, "{gold}"));
  EXPECT_EQ(get(moved, "gold"), 500);
}

TEST_P(PatchedKeys, ADormantKeyThatIsNoLongerDeclaredIsCounted) {
  start(reader("blackboard { gold = 0 }", ""));
  set(spawn(), "gold", 500);
  EXPECT_EQ(patch(reader("", "")), Changes{"dropped gold"});
}

const std::string imp =
    "blackboard { rage = 0 }\naction Fight cooldown 9s { rage += 50; wait 3s; print(\"{rage} {ready(Fight)}\") }\n";

TEST_P(PatchedKeys, ANamesakeInAnotherModuleChangesNothing) {
  const std::map<std::string, std::string> modules = {{"imp.ruse", imp + "agent A { run Fight }"},
                                                      {"ogre.ruse", imp + "agent Ogre { run Fight }"}};
  start({"import imp", modules});
  spawn();
  tick(20);
  EXPECT_EQ(patch({"import ogre\nimport imp", modules}), Changes{});
  EXPECT_EQ(tick(20), Lines{"50 false"});
}

TEST_P(PatchedKeys, DeclarationsMoveToAnotherModule) {
  start(imp + "agent A { run Fight }");
  spawn();
  tick(20);
  EXPECT_EQ(patch({"import imp", {{"imp.ruse", imp + "agent A { run Fight }"}}}), Changes{});
  EXPECT_EQ(tick(20), Lines{"50 false"});
}

TEST_P(PatchedKeys, ANameThatTwoModulesHaveIsNotGuessed) {
  start(reader("blackboard { rage = 0 }", "{rage}"));
  const ruse_entity agent = spawn();
  set(agent, "rage", 50);
  const std::string key = "blackboard { rage = 0 }";
  const Changes changes =
      patch({reader("import imp\nimport ogre", "{imp.rage}"), {{"imp.ruse", key}, {"ogre.ruse", key}}});
  EXPECT_EQ(changes, (Changes{"dropped rage", "added imp.rage"}));
}

TEST_P(PatchedKeys, RenamedDeclarationsGoOnAndSoDoesTheWayBack) {
  const std::string source = imp + R"(
    action Turn(step: action, ref count: int) { defer { count -= 1 }; push step }
    machine Mind { state Angry { do Turn(Fight, rage) } }
    agent A { run Mind })";
  const std::string renamed =
      with_edits(source, {{"rage", "fury"},
                          {"Fight", "Brawl"},
                          {"Turn", "Go"},
                          {"Angry", "Cross"},
                          {"Mind", "Soul"},
                          {"A {", "B {"}}) +
      "\nrenamed rage to fury; renamed Fight to Brawl; renamed Turn to Go; renamed Mind to Soul; renamed A to B" +
      "\nrenamed Soul.Angry to Cross";
  start(source);
  spawn();
  tick(10);
  EXPECT_EQ(patch(renamed), Changes{});
  tick(10);
  EXPECT_EQ(patch(source), Changes{});
  EXPECT_EQ(tick(20), Lines{"50 false"});
}

}  // namespace
}  // namespace ruse::testing
