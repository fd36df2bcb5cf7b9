// The library's movements and fights where something is in the way.
#include <gmock/gmock.h>

#include <array>

#include "tests/unit/arena/stage.h"

namespace ruse::arena {
namespace {

using testing::ElementsAre;

// ---- Doorways ----

constexpr const char* crossing = R"(
  blackboard { aim: vec3 }
  action Main { let there = try MoveTo(aim) within 20s; print("{there}") }
)";

std::string walker(const std::string& from, const std::string& to) {
  return R"({"type": "A", "at": )" + from + R"(, "set": {"aim": )" + to + "}},";
}

std::string hall(const std::string& walls, const std::string& agents) {
  return R"({"size": [20, 13], "walls": )" + walls + R"(, "agents": [)" + agents + "]}";
}

TEST(Doorways, TwoWhoMeetBothGetThroughAtTheFirstTry) {
  const std::string both = walker("[4.5, 6.5]", "[16.5, 6.5]") + walker("[16.5, 6.5]", "[4.5, 6.5]");
  for (const char* walls : {"[[10, 0, 1, 6], [10, 7, 1, 6]]", "[[7, 0, 7, 6], [7, 7, 7, 6]]"}) {
    for (const int rate : {5, 60})
      EXPECT_THAT(Stage(crossing, hall(walls, both)).play(21, rate).log, ElementsAre("true", "true")) << walls << rate;
  }
}

TEST(Doorways, OneWhoCannotGoBackComesOutFirst) {
  const std::string both = walker("[4.5, 6.5]", "[19.5, 6.5]") + walker("[19.5, 6.5]", "[4.5, 6.5]");
  EXPECT_THAT(Stage(crossing, hall("[[8, 0, 12, 6], [8, 7, 12, 6]]", both)).play(21).log, ElementsAre("true", "true"));
}

TEST(Doorways, OneThatIsPluggedIsLeftForAnother) {
  const std::string agents = walker("[4.5, 6.5]", "[16.5, 6.5]") + R"({"at": [10.5, 6.5]})";
  Stage stage(crossing, hall("[[10, 0, 1, 6], [10, 7, 1, 4], [10, 12, 1, 1]]", agents));
  EXPECT_THAT(stage.play(8).log, ElementsAre("true"));
  EXPECT_EQ(stage.body(1).position, (Point{10.5f, 6.5f}));
}

TEST(Doorways, AQueueAtTheOnlyOneGivesUpSoon) {
  const std::string agents = walker("[4.5, 6.5]", "[16.5, 6.5]") + walker("[4.5, 8.5]", "[16.5, 6.5]") +
                             walker("[4.5, 4.5]", "[16.5, 6.5]") + R"({"at": [10.5, 6.5]})";
  EXPECT_THAT(Stage(crossing, hall("[[10, 0, 1, 6], [10, 7, 1, 6]]", agents)).play(7).log,
              ElementsAre("false", "false", "false"));
}

// ---- Fleeing ----

std::string chase(const std::string& walls, const std::string& rabbit, const std::string& fox,
                  const std::string& strategy) {
  return R"({"size": [30, 30], "walls": )" + walls + R"(, "agents": [{"type": "A", "at": )" + rabbit +
         R"(, "set": {"target": "dummy", "strategy": ")" + strategy + R"("}}, {"at": )" + fox + "}]}";
}

TEST(Retreats, FollowAWallAndLeaveACornerWithEveryStrategy) {
  // The arena's edge, and thin walls with open ground behind them.
  const std::vector<std::array<std::string, 3>> spots{{"[]", "[1.5, 15]", "[4, 15]"},
                                                      {"[]", "[0.5, 0.5]", "[2, 2]"},
                                                      {"[[9, 9, 1, 15], [9, 9, 15, 1]]", "[10.5, 10.5]", "[12, 12]"}};
  for (const char* step : {"Flee(8)", "BackOff(4) within 5s", "KeepDistance(4, 9) within 5s until distance >= 4"}) {
    const driver::Program program =
        compile_script("action Main { let away = try " + std::string(step) + R"(; print("{away}") })");
    for (const std::string strategy : {"straight", "avoiding", "path_finding"}) {
      for (const auto& [walls, rabbit, fox] : spots) {
        Stage stage(program, chase(walls, rabbit, fox, strategy));
        EXPECT_THAT(stage.play(10).log, ElementsAre("true")) << step << " " << strategy << " from " << rabbit;
      }
    }
  }
}

TEST(Retreats, BackingOutOfACornerFitsInItsOwnLifetime) {
  Stage stage(R"(action Main { let away = try BackOff(3.5); print("{away}") })",
              R"({"agents": [{"type": "A", "at": [0.5, 0.5], "set": {"target": "dummy"}}, {"at": [2, 2]}]})");
  EXPECT_THAT(stage.play(4).log, ElementsAre("true"));
}

TEST(Retreats, ARabbitStaysAheadOfASlowerFox) {
  Stage stage(
      "action Main { loop { try Flee(8); yield } }\naction Chase { do Approach(1) }\nagent B { run Repeat(Chase) }",
      R"({"size": [30, 30], "agents": [{"name": "rabbit", "type": "A", "at": [3, 15], "set": {"target": "B"}},
                  {"type": "B", "at": [7, 15], "set": {"target": "rabbit", "speed": 2}}]})");
  int far = 0;
  for (int second = 0; second < 60; ++second)
    far += distance(stage.play(1).body(0).position, stage.body(1).position) > 4;
  EXPECT_GE(far, 45);
}

// ---- Goals that cannot be reached ----

TEST(Setbacks, AFoeBehindAStatueIsLeftForOneInTheOpen) {
  for (const char* main : {"action Main { do Logic(Melee(100)) }", "action Main { do Logic(Skirmish(100)) }",
                           "action Main { do Logic(Ranged(100, 0, 2)) }",
                           "action Main { together { do KeepTarget(nearest_foe); do Repeat(Melee(100)) } }"}) {
    Stage stage(std::string("import std.logic\nimport std.targets\n") + main, R"({"size": [20, 14],
      "walls": [[8, 0, 1, 5], [8, 6, 8, 1], [9, 4, 7, 1], [15, 5, 1, 1]],
      "agents": [{"type": "A", "team": "a", "at": [6, 5.5]}, {"at": [9.5, 5.5], "health": 100000},
                 {"team": "b", "at": [11.5, 5.5]}, {"team": "b", "at": [0.5, 6.5], "health": 1000}]})");
    EXPECT_LT(stage.play(15).body(3).health, 1000) << main;
  }
}

TEST(Setbacks, FoodBehindAWallIsLeftForTheNext) {
  Stage stage("import std.subtrees\ncontroller Main { subtree FindFood(range: 20) }",
              R"({"walls": [[6, 0, 1, 16]], "agents": [{"type": "A", "at": [8, 8], "set": {"speed": 1}}],
                  "things": [{"kind": "food", "at": [5, 8]}, {"kind": "food", "at": [4, 8]}, {"kind": "food", "at": [22, 8]}]})");
  EXPECT_FALSE(stage.play(25).body(3).present);
}

TEST(Setbacks, APatrolPassesAWaypointOnWhichSomeoneStands) {
  Stage stage(
      R"(import std.space
                 action Main { race { do Patrol; wait until is_near(vec3(3, 9, 0), 1) }; print("there") })",
      R"({"size": [20, 12], "agents": [{"type": "A", "at": [2, 2], "set": {"route": [[3, 3], [15, 3], [15, 9], [3, 9]]}},
                  {"at": [15, 3]}]})");
  EXPECT_THAT(stage.play(30).log, ElementsAre("there"));
}

TEST(Setbacks, AFarOffHomeIsWalkedTo) {
  Stage stage("import std.logic\naction Main { do MoveTo(vec3(25, 5, 0)); do MoveTo(vec3(48, 5, 0)); do Logic(Idle) }",
              R"({"size": [80, 10], "agents": [{"type": "A", "at": [3, 5]}]})");
  EXPECT_GT(stage.play(15).body(0).position.x, 47);
  EXPECT_LT(stage.play(17).body(0).position.x, 4);
}

TEST(Targets, OneOfTwoArchersWhoShootInTurnIsReached) {
  Stage stage(R"(
    import std.targets
    blackboard { delay = 0s }
    action Main { together { do Retaliate; do Repeat(Melee(100)) } }
    action Shoot { wait delay; every 2s { try Animate(1, target) } }
    agent Archer { run Shoot })",
              R"({"size": [30, 10], "animations": {"1": {"reach": 30, "arc": 20, "damage": 1}}, "agents": [
    {"type": "A", "team": "a", "at": [15, 5]},
    {"type": "Archer", "team": "b", "at": [7, 5], "set": {"target": "A"}},
    {"type": "Archer", "team": "b", "at": [23, 5], "facing": 180, "set": {"target": "A", "delay": 1}}]})");
  EXPECT_GT(stage.play(5).body(0).hits, 0);
}

// ---- Level of detail ----

TEST(LevelOfDetail, ChangesNoMovementsSpeed) {
  for (const char* step : {"MoveTo(vec3(95, 50, 0))", "Flee(40, pace: 100%)", "Strafe(.back, pace: 100%)"}) {
    const driver::Program program = compile_script("action Main { do " + std::string(step) + " }");
    for (const uint32_t period : {1, 4, 7, 30, 120}) {
      Stage stage(program, R"({"size": [100, 100], "agents": [{"type": "A", "at": [60, 50], "set": {"target": "dummy"}},
                               {"at": [58, 50]}]})");
      ruse_agent_set_period(stage.world, stage.body(0).entity, period);
      const float start = stage.play(4.5).body(0).position.x;
      EXPECT_NEAR(stage.play(5).body(0).position.x - start, 15, 0.1) << step << " with a period of " << period;
    }
  }
}

TEST(LevelOfDetail, APausedWalkerStops) {
  Stage stage("action Main { do MoveTo(vec3(22, 8, 0)) }", R"({"agents": [{"type": "A", "at": [2, 8]}]})");
  ruse_agent_set_period(stage.play(1).world, stage.body(0).entity, RUSE_PAUSED);
  EXPECT_LT(stage.play(3).body(0).position.x, 5.4);
}

constexpr const char* three_wolves =
    R"({"agents": [{"type": "A", "team": 1, "at": [2, 2]}, {"type": "A", "team": 1, "at": [4, 2]},
                                                    {"type": "A", "team": 1, "at": [6, 2]}]})";

std::vector<std::string> turn_takers(const std::string& seconds) {
  const std::string bite = R"(action Bite { say("bite"); wait )" + seconds + R"(s; say("done") })" + "\n";
  return {"import std.squad\n" + bite + "action Main { loop { try TakeTurn(Bite, Idle); yield } }",
          "import std.squads\n" + bite + R"(action Main { loop { try WithToken("melee", Bite); yield } })"};
}

TEST(LevelOfDetail, APausedAgentLosesItsTokenAndItsPlaceInLine) {
  for (const std::string& script : turn_takers("1")) {
    Stage stage(script, three_wolves);
    stage.play(0.5);
    for (const int wolf : {0, 1}) ruse_agent_set_period(stage.world, stage.body(wolf).entity, RUSE_PAUSED);
    EXPECT_THAT(stage.play(4).log, ElementsAre(R"(A says "bite")", R"(A 3 says "bite")"));
    // It does not finish its bite beside the new holder, and gets the next turn.
    ruse_agent_set_period(stage.world, stage.body(0).entity, 1);
    stage.log.clear();
    EXPECT_THAT(stage.play(1).log, ElementsAre(R"(A 3 says "done")", R"(A says "bite")"));
  }
}

TEST(LevelOfDetail, AnAgentThatSeldomThinksKeepsItsToken) {
  for (const std::string& script : turn_takers("30")) {
    Stage stage(script, three_wolves);
    ruse_agent_set_period(stage.play(0.5, 10).world, stage.body(0).entity, 255);
    EXPECT_THAT(stage.play(29, 10).log, ElementsAre(R"(A says "bite")"));
  }
}

TEST(LevelOfDetail, APausedAgentLosesItsRole) {
  Stage stage(R"(import std.squads
                 action Play(role: string) { say(role); do Idle }
                 action Main { role_places = ["leader": 1, "grunt": 5]; do PlayRole(Play) })",
              three_wolves);
  ruse_agent_set_period(stage.play(0.5).world, stage.body(0).entity, RUSE_PAUSED);
  stage.log.clear();
  EXPECT_THAT(stage.play(2).log, ElementsAre(R"(A 2 says "leader")"));
  ruse_agent_set_period(stage.world, stage.body(0).entity, 1);
  EXPECT_THAT(stage.play(3).log, ElementsAre(testing::_, R"(A says "grunt")"));
}

}  // namespace
}  // namespace ruse::arena
