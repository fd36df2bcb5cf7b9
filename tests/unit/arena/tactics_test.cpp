// The arena's side of std.positions, std.perception, std.smart_objects and std.duels.
#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

#include "stdlib/arena/space/ground.h"
#include "tests/unit/arena/stage.h"

namespace ruse::arena {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(NewExterns, LeaveAScriptsOwnNamesakesAlone) {
  const driver::Program program = compile_script(R"(
    extern fn has_line(n: int) -> int { return n }
    event Blocked
    sense posture = 7.0
    goal Main { activate { do Animate(100, target); print("{has_line(3)} {posture}"); succeed }; on Blocked { print("heard") } }
    agent B { run Block })");
  Stage stage(
      program,
      R"({"agents": [{"type": "A", "at": [5, 5], "set": {"target": "B"}}, {"type": "B", "at": [7, 5], "facing": 180}]})",
      RUSE_UNBOUND_STANDS_IN);
  EXPECT_THAT(stage.play(1).log, ElementsAre(HasSubstr("hits the guard"), "3 7.0"));
}

// ---- Positions ----

TEST(Positions, TheQueriesKnowOfWallsAndBodies) {
  Stage stage(R"(import std.positions
    action Main {
      print("{can_stand_at(position)} {can_stand_at(vec3(5.8, 2, 0))} {can_stand_at(vec3(2.5, 8, 0))} {can_stand_at(vec3(-1, 2, 0))}")
      print("{has_line(position, vec3(9, 2, 0))} {has_line(position, vec3(2, 12, 0))}")
      print("{walk_length(vec3(2, 12, 0))} {round(walk_length(vec3(9, 2, 0)))} {walk_length(vec3(22, 2, 0))}")
    })",
              R"({"walls": [[6, 0, 1, 8], [20, 0, 1, 16]], "agents": [{"type": "A", "at": [2, 2]}, {"at": [2, 8]}]})");
  EXPECT_THAT(stage.play(0.1).log, ElementsAre("true false false false", "false true", "10.0 17.0 -1.0"));
}

TEST(Positions, ASquadHidesInPlacesOfItsOwn) {
  const std::string soldier = R"({"type": "A", "team": 1, "set": {"target": "dummy"}, "at": )";
  Stage stage("import std.positions\naction Main { do TakeCover(Idle) }",
              R"({"walls": [[12, 3, 1, 3], [12, 10, 1, 3]], "agents": [{"at": [2, 8]}, )" + soldier + "[14, 7]}, " +
                  soldier + "[14, 8]}, " + soldier + "[14, 9]}]}");
  stage.play(6);
  const Ground ground(24, 16, stage.arena.scene().walls);
  for (const int i : {1, 2, 3}) {
    EXPECT_FALSE(ground.can_see(stage.body(0).position, stage.body(i).position));
    EXPECT_GT(distance(stage.body(i).position, stage.body(i % 3 + 1).position), 0.9);
  }
}

// ---- Perception ----

TEST(Perception, ShadowsDimAndWallsMuffle) {
  const std::string script = R"(import std.perception
    action Main { wait 200ms; require let other = target; print("{visibility_of(other)} {round(loudness_of(other) * 10)}") }
    action Pass { do MoveTo(vec3(4, 12, 0)) }
    agent B { run Pass or Idle })";
  const auto noticed = [&](const std::string& ground, const std::string& more) {
    return Stage(script, "{" + ground + R"("agents": [{"type": "A", "at": [1.6, 5.6], "set": {"target": "B"}},
                                                      {"type": "B", "at": [4, 5])" +
                             more + "}]}")
        .play(1)
        .log.at(0);
  };
  EXPECT_EQ(noticed("", ""), "1.0 6.0");
  EXPECT_EQ(noticed(R"("shadows": [[4, 4, 1, 3]], )", R"(, "run": "Idle")"), "0.25 0.0");
  EXPECT_EQ(noticed(R"("walls": [[2, 0, 1, 9]], )", ""), "1.0 2.0");
  EXPECT_EQ(noticed("", R"(, "set": {"speed": 1})"), "1.0 0.0");
}

// ---- Smart objects ----

constexpr const char* smiths = R"(import std.smart_objects
  action Main { loop { if try UseObject("forge") { break } }; say("done") })";

std::string smithy(const std::string& forge) {
  return R"({"agents": [{"type": "A", "team": 1, "at": [5, 5]}, {"type": "A", "team": 2, "at": [5, 7]}],
             "things": [{"kind": "forge", "at": [8, 6], "seconds": 3, "item": "flask")" +
         forge + "}]}";
}

TEST(SmartObjects, TakeAsManyUsersAsTheyHavePlacesFromAnyTeam) {
  Stage one(smiths, smithy(""));
  EXPECT_EQ(one.play(3.5).body(1).position, (Point{5, 7}));
  EXPECT_EQ(one.play(1.5).body(0).items[0], 1);
  EXPECT_EQ(one.body(1).items[0], 0);
  EXPECT_EQ(one.play(4).body(1).items[0], 1);
  EXPECT_TRUE(one.body(2).present);
  EXPECT_EQ(Stage(smiths, smithy(R"(, "places": 2)")).play(5).body(1).items[0], 1);
}

TEST(SmartObjects, AreReleasedHoweverTheUserIsCutShort) {
  const std::vector<void (*)(ruse_world*, ruse_entity)> ways{
      [](ruse_world* world, ruse_entity user) { ruse_entity_destroy(world, user); },
      [](ruse_world* world, ruse_entity user) { ruse_agent_discard(world, user); },
      [](ruse_world* world, ruse_entity user) { ruse_agent_set_period(world, user, RUSE_PAUSED); }};
  for (const auto cut_short : ways) {
    for (const double moment : {0.2, 2.0}) {
      Stage stage(smiths, smithy(""));
      cut_short(stage.play(moment).world, stage.body(0).entity);
      EXPECT_EQ(stage.play(5).body(1).items[0], 1);
    }
  }
}

TEST(SmartObjects, AClaimOutlivesASave) {
  Stage first(smiths, smithy(""));
  Stage second(smiths, smithy(""));
  ruse_bytes world{};
  ASSERT_EQ(ruse_world_save(first.play(2).world, &world), RUSE_OK);
  ASSERT_EQ(ruse_world_load(second.world, world.data, world.size), RUSE_OK);
  ruse_bytes_release(&world);
  std::string error;
  ASSERT_TRUE(second.arena.load(first.arena.save(), error)) << error;
  EXPECT_EQ(second.play(1).body(1).position, (Point{5, 7}));
  EXPECT_EQ(second.play(6).arena.save(), first.play(7).arena.save());
}

// ---- Duels ----

// `a` cuts at `b`, which hits at 0.4 s, and `b` does `defence`. Both have a posture of 40.
std::unique_ptr<Stage> exchange_of(const std::string& defence, const std::string& cut = "", int cuts = 1) {
  return std::make_unique<Stage>(R"(import std.duels
    goal Main {
      activate { for i in 0..)" + std::to_string(cuts) +
                                     R"( { if not try Animate(1, target) { print("failed") } }; do Idle }
      on Blocked { print("Blocked") }
      on Deflected { print("Deflected") }
      on Evaded { print("Evaded") }
      on Opening(whom) { print("Opening {whom == target} {target_is_open()}") }
    }
    goal Defend {
      activate { )" + defence + R"(; do Idle }
      on Defended(_, deflected) { print("Defended {deflected} {posture}") }
      on PostureBroken { print("PostureBroken {staggered}") }
    }
    agent B { parry_error = 0s; run Defend })",
                                 R"({"animations": {"1": {"name": "cut", "damage": 20)" + cut +
                                     R"(}, "2": {"invulnerable": [0.3, 0.6]}},
    "agents": [{"name": "a", "type": "A", "at": [5, 5], "posture": 40, "set": {"target": "b"}},
               {"name": "b", "type": "B", "at": [7, 5], "facing": 180, "posture": 40}]})");
}

TEST(Duels, AGuardTakesTheStrain) {
  EXPECT_THAT(exchange_of("do Block")->play(1).log,
              ElementsAre("a hits the guard of b with cut for 4, leaving 96", "Blocked", "Defended false 0.5"));
}

TEST(Duels, ADeflectionTurnsItBackAndFailsTheBlow) {
  const auto stage = exchange_of("wait 300ms; do Deflect(200ms)");
  EXPECT_THAT(stage->play(1).log, ElementsAre("a has cut deflected by b", "Deflected", "Defended true 1.0", "failed"));
  EXPECT_EQ(stage->body(0).posture.strain, 20);
  EXPECT_EQ(stage->body(1).health, 100);
  EXPECT_EQ(exchange_of("do Deflect(200ms)")->play(1).body(1).health, 80);
}

TEST(Duels, NoGuardStopsAnUnblockableBlowButARollDoes) {
  for (const char* defence : {"do Block", "do Deflect(1s)"})
    EXPECT_EQ(exchange_of(defence, R"(, "unblockable": true)")->play(1).body(1).health, 80);
  EXPECT_EQ(exchange_of("do Evade(1s)", R"(, "unblockable": true)")->play(1).body(1).health, 100);
}

TEST(Duels, InvulnerabilityLastsOnlyForItsFrames) {
  for (const char* defence : {"wait 300ms; do Evade(300ms)", "do Animate(2)"})
    EXPECT_THAT(exchange_of(defence)->play(1).log, ElementsAre("a has cut evaded by b", "Evaded"));
  for (const char* defence : {"do Evade(300ms)", "wait 200ms; do Animate(2)"})
    EXPECT_EQ(exchange_of(defence)->play(1).body(1).health, 80);
}

TEST(Duels, TheLibraryTimesEachDefenceByTheBlow) {
  const std::string slow = R"(, "seconds": 3, "reach": 6, "arc": 360)";
  const auto log_of = [&](const std::string& step) {
    return exchange_of("wait on Threatened(by); target = by; do " + step, slow)->play(2).log;
  };
  EXPECT_THAT(log_of(R"(Parry(by); print("parried"))"), Contains("parried"));
  EXPECT_THAT(log_of("Guard(by)"), Contains("Blocked"));
  EXPECT_THAT(log_of("RollFrom(by)"), Contains("Evaded"));
}

TEST(Duels, BrokenPostureStaggersForTwoSecondsAndThenIsWhole) {
  const auto stage =
      exchange_of(R"(try Block; let again = try Block; print("{again}"); do MoveTo(vec3(20, 5, 0)))", "", 3);
  stage->play(3.3);
  for (const char* line :
       {"b is staggered", "Opening true true", "PostureBroken true", "false", "a hits b with cut for 40, leaving 52"})
    EXPECT_THAT(stage->log, Contains(line));
  EXPECT_EQ(stage->body(1).position, (Point{7, 5}));
  EXPECT_GT(stage->play(0.5).body(1).position.x, 7.5);
  EXPECT_EQ(stage->body(1).posture.strain, 0);
}

TEST(Duels, PostureComesBackInALull) {
  const auto stage = exchange_of("do Idle", R"(, "posture": 60)");
  EXPECT_EQ(stage->play(2.3).body(1).posture.strain, 30);
  EXPECT_NEAR(stage->play(2.1).body(1).posture.strain, 18, 0.2);
  EXPECT_THAT(stage->log, Not(Contains("b is staggered")));
}

// ---- Saves from before these ----

TEST(Saves, OneOfVersionOneStillLoads) {
  std::ifstream file(RUSE_SOURCE_DIR "/tests/unit/arena/samples/version1.arena", std::ios::binary);
  const std::string bytes{std::istreambuf_iterator<char>(file), {}};
  Arena arena(scene_from(R"({"agents": [{"type": "A", "at": [5, 5], "set": {"target": "dummy"}}, {"at": [9, 5]}]})"));
  std::string error;
  ASSERT_TRUE(arena.load(bytes, error)) << error;
  EXPECT_EQ(arena.state().bodies.at(1).health, 86);
  EXPECT_EQ(arena.state().bodies.at(0).activity.kind, Activity::Kind::animation);
}

}  // namespace
}  // namespace ruse::arena
