#include <gmock/gmock.h>

#include "tests/unit/arena/stage.h"

namespace ruse::arena {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

std::vector<std::string> problems_in(const std::string& json) {
  std::vector<Problem> problems;
  const bool accepted = parse_scene(json, problems).has_value();
  EXPECT_EQ(accepted, problems.empty());
  return located(json, problems);
}

TEST(Scene, EachMistakeIsOneProblemAtItsPlace) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", ": the file is empty"},
      {"[]", "[]: expected a scene in { }, but this is a list"},
      {"{}", "{: a scene needs `agents`"},
      {R"({"agents": [)", "[: the file ends before this is closed"},
      {R"({"agents": [] "size": 1})", R"("size": this is not valid JSON)"},
      {R"({"agents": [], "agents": []})", R"("agents": `agents` is given twice)"},
      {R"({"agents": [], "seconds": 1e999})", "1e999: this is not valid JSON: number overflow"},
      {std::string(100'000, '['), "[: this is nested more than 32 deep"},
      {R"({"version": 2, "novelty": 1})", "2: this scene is of version 2"},
      {R"({"agents": [], "wall": []})", R"("wall": a scene has no field `wall`)"},
      {R"({"agents": [], "seconds": "60"})", R"("60": expected a number of seconds, but this is text)"},
      {R"({"agents": [], "size": [10, 257]})", "257: this must be from 2 to 256"},
      {R"({"agents": [], "size": [10.5, 9]})", "10.5: this must be a whole number"},
      {R"({"agents": [], "walls": [[20, 0, 5, 1]]})", "5: this must be from 1 to 4"},
      {R"({"agents": [{"at": [1]}]})", "[1]: expected [x, y], but this list has 1 item"},
      {R"({"agents": [{"at": [30, 1]}]})", "[30, 1]: this is outside the arena"},
      {R"({"agents": [{"at": [2, 2]}], "walls": [[1, 1, 2, 2]]})", "[2, 2]: this is in a wall"},
      {R"({"agents": [{"at": [1, 1], "name": "a"}, {"at": [2, 2], "name": "a"}]})", R"("a": something else is)"},
      {R"({"agents": [{"at": [1, 1], "items": {"axe": 1}}]})", R"("axe": the scene has no item `axe`)"},
      {R"({"agents": [{"at": [1, 1], "run": "Idle"}]})", R"("run": an agent needs a `type`)"},
      {R"({"agents": [], "animations": {"slash": {}}})", R"("slash": an id is a whole number)"},
      {R"({"agents": [], "animations": {"1": {"hit": [0.5, 0.25]}}})", "0.25: this must be from 0.5 to 1"},
      {R"({"agents": [], "animations": {"1": {"effect": "ice"}}})", R"("ice": the scene has no effect `ice`)"},
      {R"({"agents": [], "animations": {"1": {"invulnerable": [0.5, 2]}}})", "2: this must be from 0.5 to 1"},
      {R"({"agents": [], "animations": {"1": {"posture": -1}}})", "-1: this must be from 0"},
      {R"({"agents": [], "shadows": [[20, 0, 5, 1]]})", "5: this must be from 1 to 4"},
      {R"({"agents": [], "things": [{"kind": "a", "at": [1, 1], "places": 0}]})", "0: this must be from 1 to 256"},
  };
  for (const auto& [json, problem] : cases) EXPECT_THAT(problems_in(json), ElementsAre(StartsWith(problem)));
}

TEST(Scene, AllProblemsAreFoundAtOnce) {
  EXPECT_EQ(problems_in(R"({"seconds": -1, "agents": [{"health": 0}], "things": 3})").size(), 4);
}

TEST(Scene, TakesCommentsLastCommasAndNoBreakSpaces) {
  const Scene scene = scene_from(
      "\xEF\xBB\xBF{ // a, \"b\r\n\"script\":\xC2\xA0\"a//b,]\", /* } */ \"agents\": [{\"at\": [1, 2,],},], }");
  EXPECT_EQ(scene.script.name, "a//b,]");
  EXPECT_EQ(scene.characters.at(0).at, (Point{1, 2}));
}

TEST(Scene, NoPrefixOfASceneIsAccepted) {
  const std::string json =
      R"({"size": [9, 9], /* c */ "agents": [{"at": [1.5e0, 2], "name": "\u00e9\"", "team": null}]})";
  EXPECT_THAT(problems_in(json), IsEmpty());
  for (size_t size = 0; size < json.size(); ++size) EXPECT_EQ(problems_in(json.substr(0, size)).size(), 1) << size;
}

TEST(Scene, ChangesABuiltInRuleFieldByField) {
  const Animation sword = scene_from(R"({"agents": [], "animations": {"100": {"seconds": 1.4}}})").animation(100);
  EXPECT_EQ(sword.name, "sword");
  EXPECT_EQ(sword.hit_from, 500 * RUSE_MILLISECOND);
}

constexpr const char* keyed_script = R"(
  struct Pair { a: int; b: time? }
  blackboard { pair: Pair; names: list<string, 2>; scores: map<entity, float, 2>; flag = false }
  action Main { print("{pair.a} {pair.b} {names[1]} {scores[target ?? self]} {flag} {strategy} {route[0].y} {health}") }
  agent B { run Idle or Main }
)";

TEST(Scene, SetsKeysOfEveryTypeAndAssigns) {
  Stage stage(keyed_script,
              R"({"agents": [{"name": "x", "at": [1, 1]}, {"type": "B", "at": [3, 3], "run": "Main", "set": {
    "pair": {"a": -4, "b": 1.5}, "names": ["p", "q"], "scores": [["x", 2]], "target": "x", "flag": true,
    "strategy": "avoiding", "route": [[1, 7]]}}]})");
  EXPECT_THAT(stage.play(0.1).log, ElementsAre("-4 1.5s q 2.0 true avoiding 7.0 1.0"));
}

TEST(Scene, WhatDoesNotFitTheScriptIsLocatedAndNothingIsLeft) {
  const Stage stage(keyed_script, R"({"agents": [{"type": "C", "at": [1, 1]}, {"type": "A", "at": [3, 3], "run": "Idle",
    "set": {"mood": 1, "strategy": "fly", "target": "z", "names": ["a", "b", "c"], "health": 1}}]})");
  EXPECT_THAT(stage.problems,
              ElementsAre(R"("C": the script has no agent `C`)", R"("Idle": no `run` line of `A` names `Idle`)",
                          R"("mood": the agent `A` has no key `mood`)", R"("fly": `Strategy` has no member `fly`)",
                          R"("z": the scene has no agent or thing `z`)", R"("c": there is room for only 2 of these)",
                          R"("health": the arena itself writes `health`)"));
  EXPECT_EQ(ruse_entity_next(stage.world, RUSE_NO_ENTITY), RUSE_NO_ENTITY);
}

}  // namespace
}  // namespace ruse::arena
