// The game was compiled for one structure. A script with another would overrun its memory, or mean something else.
#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "duel.ruse.h"
#include "tests/unit/runtime/games.h"

void duel_fn_strike(void*, ruse_entity, const duel_strike_arguments*, void*) {}
void duel_fn_last_hit(void*, ruse_entity, const void*, duel_Hit* result) { *result = {}; }
void duel_fn_can_see(void*, ruse_entity, const void*, bool* result) { *result = false; }

template <>
inline constexpr const char* ruse::script_name<duel_Hit> = "Hit";

namespace ruse::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

struct Edit {
  const char* from;
  const char* to;
  const char* difference;
};

Program duel(const std::string& from = "Duel", const std::string& to = "Duel", const std::string& more = "") {
  std::stringstream text;
  text << std::ifstream(RUSE_SOURCE_DIR "/tests/unit/layouts/duel.ruse").rdbuf();
  return program_of(with_edit(text.str(), from, to) + more);
}

WorldDef generated_bindings() {
  WorldDef def;
  def.bind(duel_bind_strike(nullptr)).bind(duel_bind_last_hit(nullptr)).bind(duel_bind_can_see(nullptr));
  return def;
}

WorldDef signatures_alone() {
  WorldDef def;
  for (ruse_binding binding : {duel_bind_strike(nullptr), duel_bind_last_hit(nullptr), duel_bind_can_see(nullptr)}) {
    binding.arguments = binding.result = nullptr;
    def.bind(binding);
  }
  return def;
}

enum class Blow : uint8_t { melee, missile };

WorldDef lambdas() {
  WorldDef def;
  def.function("strike", [](Agent, Blow, int, int) {});
  def.function("last_hit", [](Agent) { return duel_Hit{}; });
  def.function("can_see", [](Agent) { return false; });
  return def;
}

constexpr Edit edits_of_externs[] = {
    {"; blows: list<Blow, 1000>", "", "`Hit` has no field `blows`"},
    {"1000", "2000", "`Hit.blows` holds 2000 items, not 1000"},
    {"damage: int", "damage: float", "`Hit.damage` is `float`, not `int`"},
    {"damage: int; blows: list<Blow, 1000>", "blows: list<Blow, 1000>; damage: int",
     "`Hit.damage` lies at byte 4004, not 0"},
    {"1000>", "1000>; push: int", "`Hit` has a new field `push`"},
    {"{ melee, missile }", "{ kick, melee, missile }", "`Blow.melee` is 1, not 0"},
    {"{ melee, missile }", "{ melee, missile, kick }", "`Blow` has a new member `kick`"},
    {"missile", "spell", "`Blow` has no member `missile`"},
    {"power: int, reach: int", "reach: int, power: int", "`strike.power` lies at byte 8, not 4"},
};

TEST(Layouts, AReloadThatChangesThoseOfABoundExternIsRefused) {
  for (const WorldDef& def : {generated_bindings(), signatures_alone(), lambdas()}) {
    World world = must(World::create(duel(), def));
    for (const Edit& edit : edits_of_externs) {
      const Status status = world.reload(duel(edit.from, edit.to));
      EXPECT_EQ(status.code(), RUSE_ERROR_BINDING) << edit.to;
      EXPECT_THAT(status.message(), HasSubstr(edit.difference));
    }
    EXPECT_TRUE(world.reload(duel("> 0", "> 5")));
    EXPECT_TRUE(world.reload(duel("power", "strength")));
    EXPECT_TRUE(world.reload(duel("missile", "arrow", "renamed Blow.missile to arrow")));
  }
}

TEST(Layouts, GeneratedOnesRefuseSuchAProgramFromTheStart) {
  for (const Edit& edit : edits_of_externs)
    EXPECT_THAT(World::create(duel(edit.from, edit.to), generated_bindings()).message(), HasSubstr(edit.difference));
  EXPECT_EQ(World::create(duel("damage: int", "damage: float"), lambdas()).message(),
            "a.ruse:12: `last_hit` is `fn() -> Hit`, but the game was compiled for another layout: `Hit.damage` is "
            "`float`, not `int`");
}

constexpr Edit edits_of_values[] = {
    {"{ low, high }", "{ high, low }", "`Stance.low` is 1, not 0"},
    {"weight: float; armour: float", "armour: float; weight: float", "`Gear.weight` lies at byte 4, not 0"},
    {"force: float, angle: float", "angle: float, force: float", "`Parried.force` lies at byte 4, not 0"},
};

// Gives the message of the first call that fails.
std::string use_generated_accessors(World& world) {
  const duel_handles handles = duel_find_handles(world.program().handle());
  const ruse_entity knight = must(world.spawn(handles.Knight)).entity();
  duel_Gear gear;
  const bool is_done = duel_set_stance(world.handle(), &handles, knight, duel_Stance_low) == RUSE_OK &&
                       duel_get_gear(world.handle(), &handles, knight, &gear) == RUSE_OK &&
                       duel_post_Parried(world.handle(), &handles, knight, {1, 2}) == RUSE_OK;
  return is_done ? "" : ruse_world_error(world.handle());
}

TEST(Layouts, OfKeysAndEventsAreCheckedByEachGeneratedCall) {
  for (const Edit& edit : edits_of_values) {
    World world = must(World::create(duel(), generated_bindings()));
    ASSERT_TRUE(world.reload(duel(edit.from, edit.to))) << "the game has not used it yet";
    EXPECT_EQ(use_generated_accessors(world), edit.difference);
  }
}

TEST(Layouts, OfKeysAndEventsThatTheGameHasUsedCannotBeReloaded) {
  struct Gear {
    float weight, armour;
  };
  World generated = must(World::create(duel(), generated_bindings()));
  EXPECT_EQ(use_generated_accessors(generated), "");
  World by_hand = must(World::create(duel(), lambdas()));
  const Agent knight = must(by_hand.spawn("Knight"));
  EXPECT_TRUE(knight.set("stance", Blow::melee) && knight.set("gear", Gear{}) && knight.post("Parried", Gear{}));
  EXPECT_TRUE(knight.set("rage", 1));

  for (World* world : {&generated, &by_hand}) {
    const std::vector<uint8_t> save = must(world->save());
    EXPECT_TRUE(world->reload(duel("rage = 0", "rage = 0.0")));
    EXPECT_TRUE(world->load(save.data(), save.size()));
    for (const Edit& edit : edits_of_values)
      EXPECT_THAT(world->reload(duel(edit.from, edit.to)).message(), EndsWith(edit.difference));
  }
  EXPECT_EQ(knight.set("rage", 1).message(), "`rage` is `float`, not `int`");
}

TEST(Layouts, OfTheGamesOwnTypesAreThoseOfTheFirstProgram) {
  World world = must(World::create(duel(), signatures_alone()));
  const Agent knight = must(world.spawn("Knight"));
  ASSERT_TRUE(world.reload(duel("{ low, high }", "{ high, low }")));
  EXPECT_EQ(knight.set("stance", Blow::melee).message(),
            "a reload has changed the layout of `stance`, so the game's type no longer means the same");
  ASSERT_TRUE(world.reload(duel()));
  ASSERT_TRUE(world.reload(duel("high", "tall", "renamed Stance.high to tall")));
  EXPECT_TRUE(knight.set("stance", Blow::melee));

  world = must(World::create(duel(), signatures_alone()));
  ASSERT_TRUE(world.reload(duel("extern fn last_hit() -> Hit", "fn last_hit() -> Hit { return Hit() }")));
  EXPECT_THAT(world.reload(duel("1000", "2")).message(), HasSubstr("not as they were in an earlier program"));
  EXPECT_TRUE(world.reload(duel()));
}

TEST(Layouts, OfABoundSenseCannotBeReloaded) {
  World world = must(World::create(duel(), lambdas()));
  const int32_t stances[4] = {};
  const ruse_key stance = world.program().key<int>("stance").index;
  ASSERT_EQ(ruse_sense_bind(world.handle(), 0, stance, stances, 4, 4, 4), RUSE_OK);
  EXPECT_EQ(world.reload(duel("{ low, high }", "{ high, low }")).message(),
            "the game was compiled for another layout of `stance`: `Stance.low` is 1, not 0");
  EXPECT_EQ(world.reload(duel("sense stance: Stance", "blackboard { stance: Stance }")).message(),
            "`stance` is no longer a sense, but the game has bound it to an array");
  EXPECT_THAT(world.reload(duel("stance", "guard")).message(), EndsWith("write `renamed stance to guard`"));
  const float floats[4] = {};
  EXPECT_EQ(world.bind_sense(0, Key<float>{stance}, floats, 4).message(), "`stance` is `Stance`, not `float`");
}

TEST(Layouts, AnEventsOnlyFieldIsCheckedByItsType) {
  Level level("event Hurt(amount: float); goal G { on Hurt(x) { print(\"{x}\") } }; agent A { run G }");
  const Agent agent = level.spawn();
  EXPECT_EQ(agent.post("Hurt", 25).message(), "`Hurt` is `float`, not `int`");
  EXPECT_TRUE(agent.post("Hurt", 25.0F));
  EXPECT_EQ(level.tick(), Lines{"25.0"});
}

TEST(StandIns, NeverTakeOverABoundExternInAReload) {
  World world = must(World::create(duel(), lambdas()));
  const Status status = world.reload(duel("can_see", "sees"));
  EXPECT_EQ(status.code(), RUSE_ERROR_BINDING);
  EXPECT_THAT(status.message(), HasSubstr("`sees` is `fn() -> bool`, but it has no binding, and `can_see`"));
  // A designer may still try out a new extern, or give one up.
  EXPECT_TRUE(
      world.reload(duel("can_see() and", "can_see() and hears() and", "extern fn hears() -> bool { return true }")));
  EXPECT_TRUE(world.reload(duel("extern fn can_see", "fn can_see")));
}

}  // namespace
}  // namespace ruse::testing
