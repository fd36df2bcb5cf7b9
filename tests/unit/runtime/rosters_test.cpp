// What an agent type costs beside others, and patches to types that share their code or have copies of it.
#include "tests/unit/runtime/patching.h"

namespace ruse::testing {
namespace {

RUSE_PATCHING_SUITE(PatchedRosters);

uint32_t size_of_type(const std::string& source, const char* name) {
  const Program program = program_of(source);
  ruse_agent_type_info info{};
  EXPECT_TRUE(ruse_agent_type_describe(program.handle(), ruse_agent_type_find(program.handle(), name), &info));
  return info.size;
}

// A soldier with a hundred keys, and some code for each.
std::string large_soldier() {
  std::string keys, body;
  for (int key = 0; key < 100; ++key) {
    const std::string name = "k" + std::to_string(key);
    keys.append("  ").append(name).append(" = ").append(std::to_string(key + 1)).append("\n");
    body.append("  ").append(name).append(" += 1; wait 1s\n");
  }
  return "blackboard {\n" + keys + "  banner = 0\n}\naction Drill {\n" + body + "}\nagent Soldier { run Drill }\n";
}

TEST(Rosters, AVariantThatChangesOnlyValuesTakesUnderAKilobyte) {
  std::string roster = large_soldier();
  const size_t alone = bytecode_of(roster).size();
  for (int variant = 0; variant < 10; ++variant)
    roster += "agent V" + std::to_string(variant) + ": Soldier { k3 = 7; k50 = " + std::to_string(variant) + " }\n";
  EXPECT_LT(bytecode_of(roster).size() - alone, 10 * 400U);
}

TEST(Rosters, EachVariantStartsWithItsOwnValues) {
  Level level(large_soldier() + "agent Scout: Soldier { k1 = 0 }\nagent Herald: Scout { k2 = 9; banner = 5 }");
  const auto start_of = [&](const char* type, const char* key) {
    int32_t value = -1;
    EXPECT_EQ(ruse_key_read_named(level.handle(), level.spawn(type).entity(), key, &value, sizeof value), RUSE_OK);
    return value;
  };
  EXPECT_EQ((std::vector{start_of("Soldier", "k1"), start_of("Scout", "k1"), start_of("Herald", "k1")}),
            (std::vector{2, 0, 0}));
  EXPECT_EQ((std::vector{start_of("Soldier", "k2"), start_of("Scout", "k2"), start_of("Herald", "k2")}),
            (std::vector{3, 3, 9}));
  EXPECT_EQ(start_of("Herald", "k99"), 100);
  EXPECT_EQ(start_of("Herald", "banner"), 5);
}

TEST(Rosters, AVariantsRunLineHasItsOwnName) {
  Level level("action Rest { wait 1s }\nagent Soldier { run Rest }\nagent Scout: Soldier {}");
  const Agent scout = level.spawn("Scout");
  level.tick();
  Lines names;
  const auto note = [](void* user, const ruse_node* node) { static_cast<Lines*>(user)->emplace_back(node->name); };
  ASSERT_EQ(ruse_agent_inspect(level.handle(), scout.entity(), note, &names), RUSE_OK);
  EXPECT_EQ(names.front(), "Scout");
  EXPECT_EQ(names.back(), "Rest");
}

const std::string attacks = "action Attack(id: int) { print(\"attack {id}\"); wait 1s }\n";

std::string boss(const std::string& name, int id) {
  const std::string attack = "Attack(" + std::to_string(id) + ")";
  return "action " + name + "Fight { loop { if since(" + attack + ") > 3s { do " + attack +
         " } else { wait 500ms } } }\nagent " + name + " { run " + name + "Fight }\n";
}

TEST(Rosters, ATypeCarriesOnlyTheTimersThatItReads) {
  const std::string one = attacks + boss("A", 1);
  EXPECT_EQ(size_of_type(one + boss("B", 2) + boss("C", 3), "A"), size_of_type(one, "A"));
  Level level(one + boss("B", 2));
  level.spawn("A");
  level.spawn("B");
  EXPECT_EQ(level.tick(40), (Lines{"attack 1", "attack 2", "attack 1", "attack 2"}));
}

TEST_P(PatchedRosters, ATypeGoesOnWhenAnotherComesToNeedItsOwnCopyOfABehaviour) {
  start(attacks + boss("A", 1) +
        "action Plain { do Attack(7); print(\"done\"); wait until false }\nagent B { run Plain }");
  spawn("A");
  spawn("B");
  tick(5);
  EXPECT_EQ(patch(attacks + boss("C", 3) + "action Plain { do Attack(7); print(\"done\"); wait until false }\n" +
                  "agent B { run Plain }\n" + boss("A", 1)),
            Changes{});
  EXPECT_EQ(tick(10), Lines{"done"});
}

const std::string soldiers =
    "blackboard { rank = 0 }\n"
    "action Cut { wait 3s; print(\"cut {rank}\") }\naction Poke { wait 3s; print(\"poke {rank}\") }\n"
    "action Fight { print(\"starts\"); wait 3s; do Cut; wait until false }\n"
    "agent A { run Fight }\nagent B: A { rank = 1 }\nagent C: A { rank = 2; replace Cut with Poke }\n";

TEST_P(PatchedRosters, VariantsGoOnWhenTheyPartFromTheirBaseOrJoinIt) {
  start(soldiers);
  for (const char* type : {"A", "B", "C"}) spawn(type);
  tick(20);
  EXPECT_EQ(patch(with_edits(soldiers, {{"rank = 1", "rank = 1; replace Cut with Poke"},
                                        {"rank = 2; replace Cut with Poke", "rank = 2"}})),
            Changes{});
  EXPECT_EQ(tick(50), (Lines{"cut 0", "poke 1", "cut 2"}));
}

TEST_P(PatchedRosters, VariantsGoOnWhenTheyAreReordered) {
  start(soldiers);
  for (const char* type : {"A", "B", "C"}) spawn(type);
  tick(40);
  EXPECT_EQ(patch("agent D: A { replace Cut with Poke }\n" + soldiers), Changes{});
  EXPECT_EQ(tick(30), (Lines{"cut 0", "cut 1", "poke 2"}));
}

}  // namespace
}  // namespace ruse::testing
