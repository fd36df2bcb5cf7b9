#include <gmock/gmock.h>

#include "tests/unit/arena/stage.h"

namespace ruse::arena {
namespace {

using testing::Contains;
using testing::ElementsAre;

// ---- Walking ----

constexpr const char* walk_east =
    R"(action Main { if try MoveTo(vec3(20, 8, 0)) within 20s { print("there") } else { print("stuck") } })";

std::string walk_result(const std::string& strategy, const std::string& walls, int rate = 60) {
  Stage stage(walk_east, R"({"walls": )" + walls + R"(, "agents": [{"type": "A", "at": [4, 8], "set": {"strategy": ")" +
                             strategy + R"("}}]})");
  return stage.play(21, rate).log.at(0);
}

TEST(Walking, EachStrategyGetsPastMoreThanTheLast) {
  const std::string pillar = "[[10, 6, 2, 4]]";
  const std::string maze = "[[7, 0, 1, 15], [10, 1, 1, 15], [13, 0, 1, 12]]";
  EXPECT_EQ(walk_result("straight", "[]"), "there");
  EXPECT_EQ(walk_result("straight", pillar), "stuck");
  EXPECT_EQ(walk_result("avoiding", pillar), "there");
  EXPECT_EQ(walk_result("avoiding", maze), "stuck");
  EXPECT_EQ(walk_result("path_finding", maze), "there");
  EXPECT_EQ(walk_result("path_finding", pillar, 2), "there");
}

TEST(Walking, NobodyPassesAClosedWallAtAnyRate) {
  for (const int rate : {1, 60}) EXPECT_EQ(walk_result("path_finding", "[[10, 0, 1, 16]]", rate), "stuck");
}

TEST(Walking, GoesAtItsSpeedAndRoundOtherBodies) {
  Stage stage(walk_east, R"({"agents": [{"type": "A", "at": [4, 8]}, {"at": [12, 8], "radius": 1}]})");
  EXPECT_NEAR(stage.play(1).body(0).position.x, 7, 0.06);
  for (int tick = 0; tick < 360; ++tick)
    ASSERT_GE(distance(stage.play(1.0 / 60).body(0).position, stage.body(1).position), 1.4f);
  EXPECT_THAT(stage.log, ElementsAre("there"));
}

TEST(Walking, SurvivesNumbersThatAreNotFinite) {
  Stage stage(
      R"(action Main { every 100ms { let x = 1.0 / position.z; steer(vec3(x, x - x, 0), x, .path_finding, vec3(x - x, x, 0)) } })",
      R"({"agents": [{"type": "A", "at": [4, 8]}]})");
  const Point end = stage.play(1).body(0).position;
  EXPECT_TRUE(end.x > 4 && end.x < 24 && end.y > 0 && end.y < 16);
}

TEST(Senses, FollowTheTarget) {
  Stage stage(
      R"(action Main { print("{distance} {bearing} {in_sight} {target == none}") })",
      R"({"walls": [[4, 6, 1, 1]], "agents": [{"type": "A", "at": [4.5, 4], "set": {"target": "dummy"}}, {"at": [4.5, 9]}]})");
  EXPECT_THAT(stage.play(0.1).log, ElementsAre("5.0 90.0 false false"));
}

// ---- Fighting ----

std::string ring(const std::string& animation, const std::string& others, const std::string& more = "") {
  return "{" + more + R"("animations": {"1": {"name": "cut", "damage": 30)" + animation + R"(}}, "agents": [
    {"name": "a", "type": "A", "team": 1, "at": [5, 5], "items": {"flask": 1, "firebomb": 1}, "set": {"target": "b"}},
    {"name": "b", "team": 2, )" +
         others + "}]}";
}

constexpr const char* one_cut = R"(
  goal Main {
    activate { do Animate(1, target); print("over at {now}"); succeed }
    on Hit(amount, _) { print("Hit {amount} at {now}") }
    on Missed(animation) { print("Missed {animation}") }
    on Signal(id) { print("Signal {id} at {now}") }
  }
)";

TEST(Fighting, ABlowLandsOnceInItsWindow) {
  Stage stage(one_cut, ring(R"(, "signals": {"7": 0.2})", R"("at": [7, 5])"));
  EXPECT_THAT(stage.play(2).log, ElementsAre("Signal 7 at 0.2s", "a hits b with cut for 30, leaving 70",
                                             "Hit 30.0 at 0.4s", "over at 1s"));
}

TEST(Fighting, ASlowTickRateSkipsNoBlow) {
  EXPECT_EQ(Stage(one_cut, ring("", R"("at": [7, 5])")).play(2, 1).body(1).health, 70);
}

TEST(Fighting, MissesOutOfReachOutOfItsArcAndThroughAWall) {
  for (const std::string& scene : {ring("", R"("at": [7.6, 5])"), ring(R"(, "aims_until": 0)", R"("at": [3, 5])"),
                                   ring(R"(, "reach": 9)", R"("at": [9, 5])", R"("walls": [[7, 4, 1, 2]], )")})
    EXPECT_THAT(Stage(one_cut, scene).play(2).log, ElementsAre("a misses b with cut", "Missed 1", "over at 1s"));
}

TEST(Fighting, HitsBystandersButSparesFriends) {
  Stage stage(one_cut, ring("", R"("at": [7, 5]}, {"team": 1, "at": [6.5, 6]}, {"at": [6.5, 4])"));
  stage.play(1);
  EXPECT_EQ(stage.body(2).health, 100);
  EXPECT_EQ(stage.body(3).health, 70);
}

TEST(Fighting, LungesAndKnocksBack) {
  Stage stage(one_cut, ring(R"(, "lunge": 1, "knockback": 2)", R"("at": [8, 5])"));
  stage.play(1);
  EXPECT_NEAR(stage.body(0).position.x, 6, 0.01);
  EXPECT_NEAR(stage.body(1).position.x, 10, 0.01);
}

TEST(Fighting, AnAnimationThatIsCutShortLandsNothing) {
  Stage stage("action Main { do Animate(1, target) for 300ms }", ring("", R"("at": [7, 5])"));
  EXPECT_EQ(stage.play(2).body(1).health, 100);
}

TEST(Fighting, ANewActionFailsTheOld) {
  Stage stage(
      R"(action Main { together { do { print("{target == none}"); if not try Block { print("dropped") } }; do { wait 1s; do Recover } } })",
      ring("", R"("at": [7, 5])"));
  EXPECT_THAT(stage.play(2).log, ElementsAre("false", "dropped"));
}

TEST(Fighting, AGuardWorksFromTheFrontOnly) {
  const std::string script = std::string(one_cut) + "agent B { run Block }";
  EXPECT_EQ(Stage(script, ring("", R"("type": "B", "at": [7, 5], "facing": 180)")).play(1).body(1).health, 94);
  EXPECT_EQ(Stage(script, ring("", R"("type": "B", "at": [7, 5])")).play(1).body(1).health, 70);
}

TEST(Fighting, TheFallenAreDestroyedAndATeamWins) {
  Stage stage("action Main { do Melee(1); print(\"{target}\") }", ring("", R"("at": [15, 5])"));
  EXPECT_FALSE(stage.play(3).arena.is_decided());
  EXPECT_THAT(stage.play(10).log, Contains("b falls"));
  EXPECT_EQ(stage.log.back(), "none");
  EXPECT_EQ(stage.arena.winner(), 0);
  EXPECT_EQ(stage.body(0).damage_dealt, 100);
}

TEST(Fighting, AnEffectLastsSetsItsSenseAndPostsItsEvent) {
  Stage stage(R"(
    action Main { do Animate(1, target) }
    action Suffer { wait on Burning; print("{pulled}"); wait until not pulled; print("{now}") }
    agent B { run Suffer })",
              ring(R"(, "effect": "burning")", R"("type": "B", "at": [7, 5])",
                   R"("effects": {"burning": {"sense": "pulled"}}, )"));
  EXPECT_THAT(stage.play(5).log, ElementsAre(testing::_, "b is burning", "true", "3.4s"));
  EXPECT_EQ(stage.body(1).health, 100 - 30 - 3 * 4);
}

TEST(Fighting, AScriptMayDeclareAnEventWithFewerFields) {
  Stage stage(R"(
    event Tickled(other: int)
    action Main { do Animate(1, target) }
    action Giggle { wait on Tickled(other); print("{other}") }
    agent B { run Giggle })",
              ring(R"(, "effect": "itchy")", R"("type": "B", "at": [7, 5])",
                   R"("effects": {"itchy": {"event": "Tickled"}}, )"));
  EXPECT_EQ(stage.play(1).log.back(), "0");
}

// ---- Items and things ----

TEST(Items, AreUsedUpAndNoticed) {
  Stage stage(R"(
    action Main { do UseItem("firebomb"); print("{carrying(item)}"); if not try UseItem("firebomb") { print("no more") } }
    const item = "firebomb"
    action Watch { wait on UsedItem if target != none; print("seen") }
    agent B { run Watch })",
              ring("", R"("type": "B", "at": [12, 5], "set": {"target": "a"})"));
  EXPECT_THAT(stage.play(1).log, ElementsAre("seen", "a uses firebomb", "a hits b with firebomb for 15, leaving 85",
                                             "b is burning", "0", "no more"));
}

TEST(Things, ArePickedUpAndGrowAgain) {
  Stage stage(
      R"(action Main { loop { wait until nearest("herb", 9) != none; do GoTo(nearest("herb", 9)); do Use(nearest("herb", 9)) } })",
      R"({"agents": [{"type": "A", "at": [5, 5]}], "things": [{"kind": "herb", "at": [8, 5], "item": "flask", "regrows": 3}]})");
  EXPECT_EQ(stage.play(4).body(0).items[0], 1);
  EXPECT_FALSE(stage.body(1).present);
  EXPECT_EQ(stage.play(3).body(0).items[0], 2);
}

TEST(Things, AContainerTakesTheBlowsUntilItBreaks) {
  Stage stage(
      R"(
    action Main { wait 2s; do Attack(1); do Attack(1) }
    action Hide { do Use(nearest("crate", 3)) }
    agent B { run Hide })",
      ring("", R"("type": "B", "at": [8, 5])", R"("things": [{"kind": "crate", "at": [7, 5], "container": true}], )"));
  EXPECT_THAT(stage.play(5).log, ElementsAre("b hides in crate", "a hits crate with cut for 30, leaving 0",
                                             "crate breaks", "a hits b with cut for 30, leaving 70"));
}

// ---- For other tools ----

const std::string& long_fight() {
  static const std::string scene = ring(R"(, "knockback": 1, "effect": "burning")", R"("at": [15, 9], "health": 500)");
  return scene;
}

TEST(Saves, AFightGoesOnTheSameInAnotherWorldFromAnyMoment) {
  const std::string script = "action Main { do Melee(1) }";
  const std::string unbroken = Stage(script, long_fight()).play(8, 10).arena.save();
  Stage first(script, long_fight());
  Stage second(script, long_fight());
  for (int tick = 0; tick < 80; ++tick) {
    Stage& from = tick % 2 == 0 ? first : second;
    Stage& to = tick % 2 == 0 ? second : first;
    ruse_bytes world{};
    ASSERT_EQ(ruse_world_save(from.play(0.1, 10).world, &world), RUSE_OK);
    ASSERT_EQ(ruse_world_load(to.world, world.data, world.size), RUSE_OK);
    ruse_bytes_release(&world);
    std::string error;
    ASSERT_TRUE(to.arena.load(from.arena.save(), error)) << error;
  }
  EXPECT_EQ(first.arena.save(), unbroken);
  EXPECT_GT(first.body(0).hits, 1);
}

TEST(Saves, DamagedOrForeignBytesChangeNothing) {
  Stage stage("action Main { do Melee(1) }", long_fight());
  const std::string early = stage.arena.save();
  const std::string late = stage.play(4).arena.save();
  std::string error;
  for (size_t i = 0; i < early.size(); ++i) {
    std::string flipped = early;
    flipped[i] ^= 1;
    ASSERT_FALSE(stage.arena.load(flipped, error));
    ASSERT_FALSE(stage.arena.load(early.substr(0, i), error));
  }
  EXPECT_EQ(stage.arena.save(), late);
  EXPECT_FALSE(Arena(scene_from(R"({"agents": []})")).load(late, error));
  EXPECT_EQ(error, "the save is of another scene");
}

TEST(Saves, ABodyThatPointsOutsideTheStateIsRefused) {
  Stage stage("action Main { do Melee(1) }", long_fight());
  State state = stage.arena.state();
  state.bodies[0].inside = 2;
  Arena other(stage.arena.scene());
  other.restore(state);
  std::string error;
  EXPECT_FALSE(stage.arena.load(other.save(), error));
}

TEST(Reloads, AFightGoesOnWhenKeysAndEventsAreRenumbered) {
  const std::string script = "action Main { do Melee(1) }";
  Stage stage(script, long_fight());
  const driver::Program edited = compile_script("sense extra: int\nevent Extra2\n" + script);
  ASSERT_EQ(ruse_world_reload(stage.play(3.5).world, edited.get()), RUSE_OK);
  stage.program = edited;
  stage.arena.attach(stage.world);
  EXPECT_EQ(stage.play(4.5).arena.save(), Stage(script, long_fight()).play(8).arena.save());
}

TEST(Latecomers, GetABodyAndLoseIt) {
  Stage stage(walk_east, R"({"agents": []})");
  ruse_entity agent = RUSE_NO_ENTITY;
  ruse_agent_spawn(stage.world, ruse_agent_type_find(stage.program.get(), "A"), RUSE_NO_TEAM, &agent);
  EXPECT_THAT(stage.play(4).log, ElementsAre("there"));
  ruse_entity_destroy(stage.world, agent);
  EXPECT_FALSE(stage.play(0.1).body(0).present);
}

}  // namespace
}  // namespace ruse::arena
