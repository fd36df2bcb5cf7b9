// Agents that scripts spawn and destroy, agents without bodies, and world senses in a scene.
#include <gtest/gtest.h>

#include "tests/unit/arena/stage.h"

namespace ruse::arena {
namespace {

using Log = std::vector<std::string>;

const char* const militia = "action Rest { wait 1min }\nagent Militia { run Rest }\n";

Stage summon(const std::string& body, const std::string& more = "") {
  return {militia + ("action Main { " + body + " }"),
          R"({"size": [20, 12], "walls": [[6, 0, 1, 12]], "agents": [{"type": "A", "team": "red", "at": [5.5, 5.5]}])" +
              more + "}"};
}

TEST(Spawning, PutsABodyNearItsSpawnerAndInItsSight) {
  Stage stage = summon("for i in 0..6 { spawn Militia }", R"(, "spawns": {"Militia": {"health": 40}})");
  stage.play(0.5);
  ASSERT_EQ(stage.arena.state().bodies.size(), 7U);
  EXPECT_EQ(stage.log[0], "A spawns Militia");
  EXPECT_EQ(stage.log[5], "A spawns Militia 6");
  for (size_t i = 1; i < 7; ++i) {
    EXPECT_EQ(stage.body(i).team, 0);
    EXPECT_EQ(stage.body(i).health, 40);
    EXPECT_LT(stage.body(i).position.x, 6);
    EXPECT_LT(distance(stage.body(i).position, stage.body(0).position), 5);
    EXPECT_GE(distance(stage.body(i).position, stage.body(i - 1).position), 1.5f);
  }
}

TEST(Spawning, PutsABodyWhereItIsTold) {
  Stage stage = summon(R"(
    spawn Militia(home: vec3(10, 3, 0))
    spawn Militia(position: vec3(15, 8, 0), home: vec3(12, 2, 0))
    spawn Militia(position: vec3(6.5, 9.5, 0))
    spawn Militia(position: vec3(500, -3, 0))
  )");
  stage.play(0.2);
  EXPECT_EQ(stage.body(1).position, (Point{10, 3}));
  EXPECT_EQ(stage.body(2).position, (Point{15, 8}));
  EXPECT_EQ(stage.body(2).home, (Point{12, 2}));
  EXPECT_EQ(distance(stage.body(3).position, {6.5f, 9.5f}), 1);
  EXPECT_EQ(stage.body(4).position, (Point{19.5f, 0.5f}));
}

TEST(Spawning, EndsWithADestroy) {
  Stage stage = summon("let add = spawn Militia; destroy add; yield; destroy self");
  EXPECT_EQ(stage.play(0.2).log, (Log{"A spawns Militia", "A destroys Militia", "A leaves"}));
  EXPECT_FALSE(stage.body(0).present || stage.body(1).present);
}

TEST(Spawning, IsRefusedInAnArenaThatIsFull) {
  Stage stage("action Main { loop { spawn A } }", R"({"size": [4, 4], "agents": [{"type": "A", "at": [2, 2]}]})");
  stage.play(0.2);
  EXPECT_EQ(stage.arena.state().bodies.size(), 512U);
  EXPECT_TRUE(stage.log.back().ends_with("uses `spawn` in an arena that is full"));
}

TEST(AnAgentWithoutABody, AsksButIsNeitherSeenNorHit) {
  Stage stage(R"(
    blackboard { other: entity? }
    action Main { print("sees {characters_within(50).count}"); do Animate(100, other, false) }
    action Direct { if let it = other { if health_of(it) == 1 { say("whole") } }; wait 1s }
    agent Director { run Direct })",
              R"({"size": [8, 8], "agents": [
                {"type": "A", "team": 1, "at": [3, 4], "set": {"other": "Director"}},
                {"type": "Director", "team": 2, "body": false, "set": {"other": "A"}}]})");
  ASSERT_EQ(stage.problems, Log{});
  EXPECT_EQ(stage.play(0.9).log, (Log{"sees 0", "Director says \"whole\"", "A misses Director with sword"}));
  EXPECT_FALSE(stage.arena.is_decided());
  std::string error;
  ASSERT_TRUE(stage.arena.load(stage.arena.save(), error));
  EXPECT_TRUE(stage.body(1).is_bodiless);
  EXPECT_EQ(stage.play(0.2).arena.winner(), 0);
}

TEST(AScene, SetsWorldSenses) {
  const std::string script = "world sense wave = 1\naction Main { print(\"{wave}\") }";
  const auto scene = [](const std::string& own, const std::string& more) {
    return R"({"agents": [{"type": "A", "at": [2, 2])" + own + "}]" + more + "}";
  };
  EXPECT_EQ(Stage(script, scene("", R"(, "set": {"wave": 4})")).play(0.1).log, Log{"4"});
  EXPECT_EQ(Stage(script, scene("", R"(, "set": {"wav": 4})")).problems,
            Log{"\"wav\": the script has no world sense `wav`"});
  EXPECT_EQ(Stage(script, scene(R"(, "set": {"wave": 4})", "")).problems,
            Log{"\"wave\": `wave` is a world sense, which is the same for all agents"});
  EXPECT_EQ(Stage(script, scene("", R"(, "spawns": {"Imp": {}})")).problems,
            Log{"\"Imp\": the script has no agent `Imp`"});
}

TEST(AScene, NeedsATypeForAnAgentWithoutABody) {
  const std::string json = R"({"agents": [{"body": false}]})";
  std::vector<Problem> problems;
  EXPECT_FALSE(parse_scene(json, problems));
  EXPECT_EQ(located(json, problems), Log{"\"body\": an agent without a body needs a `type`"});
}

}  // namespace
}  // namespace ruse::arena
