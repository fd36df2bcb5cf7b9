// The library's enemies on random maps. Each is given something to do that the map allows, and is stuck if it has not
// done it in ample time. RUSE_MAPS=N plays that many maps for each kind.
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <functional>
#include <optional>

#include "tests/unit/arena/random_map.h"
#include "tests/unit/arena/stage.h"

namespace ruse::arena {
namespace {

constexpr const char* enemies_script = R"(
  import std.logic
  import std.space
  import std.subtrees
  import std.targets
  blackboard { aim: vec3 }
  action Main {}

  action Cross { loop { if try MoveTo(aim) { break }; yield }; destroy self }
  agent Walker { run Cross }

  action Rounds { do Patrol(pause: 500ms, pace: 100%) }
  agent Guard { run Logic(Idle, Rounds) }

  action Fight { do Melee(100) }
  action OwnFight { do Approach; do Attack(100) }
  controller Hunt { subtree PickTarget(nearest_foe); subtree AttackTarget(100); idle GoHome }
  agent Orc { sight_range = 40; leash = 60; run Logic(Fight) }
  agent Troll { sight_range = 40; leash = 60; run Logic(OwnFight) }
  agent Beast { sight_range = 40; run Hunt }

  controller Graze { subtree FindFood(range: 40, satisfies: 0s) }
  agent Cow { run Graze }

  action Bolt { do Flee(8) }
  action Retire { do BackOff(5) }
  agent Rabbit { run Repeat(Bolt) }
  agent Archer { run Repeat(Retire) }

  action Stray { do MoveTo(aim); say("lost"); give_up_range = 5; leash = 1; do Logic(Idle) }
  agent Dog { run Stray }
)";

struct Trial {
  std::string scene;
  int seconds;
  std::function<bool(const Stage&)> is_done;  // asked after each tick
};

std::string agent_at(const std::string& type, Cell cell, const std::string& set = "") {
  return R"({"type": ")" + type + R"(", "team": "a", "at": )" + RandomMap::text_of(cell) + R"(, "set": {)" + set +
         "}},";
}

bool do_bodies_overlap(const State& state) {
  for (const Body& a : state.bodies) {
    for (const Body& b : state.bodies) {
      if (&a < &b && a.present && b.present && a.can_fight() && b.can_fight() &&
          distance(a.position, b.position) < a.radius + b.radius - 0.001f)
        return true;
    }
  }
  return false;
}

// `make` may find a map unfit, and then gets another. The tick rate and the level of detail vary too.
void expect_none_stuck(const std::function<std::optional<Trial>(RandomMap&)>& make) {
  static const driver::Program program = compile_script(enemies_script);
  const char* wanted = std::getenv("RUSE_MAPS");
  const int maps = wanted != nullptr ? std::stoi(wanted) : 150;
  int stuck = 0;
  uint32_t seed = 0;
  for (int played = 0; played < maps;) {
    RandomMap map(++seed);
    const std::optional<Trial> trial = make(map);
    if (!trial) continue;
    ++played;
    const int rate = std::array{10, 20, 30, 60}[map.roll(0, 3)];
    const int period = map.roll(1, 4) == 1 ? rate / 3 : 1;
    Stage stage(program, trial->scene);
    ASSERT_TRUE(stage.problems.empty()) << stage.problems.front();
    for (const Body& body : stage.arena.state().bodies) ruse_agent_set_period(stage.world, body.entity, period);
    bool done = false;
    for (int tick = 0; tick < trial->seconds * rate && !done; ++tick) {
      done = trial->is_done(stage.tick(rate));
      ASSERT_FALSE(do_bodies_overlap(stage.arena.state())) << trial->scene;
    }
    if (!done && ++stuck <= 3)
      ADD_FAILURE() << "seed " << seed << ", rate " << rate << ", period " << period << ":\n" << trial->scene;
  }
  EXPECT_EQ(stuck, 0) << "of " << maps << " maps";
}

TEST(RandomMaps, CrowdsGetThroughDoorsFromBothSides) {
  expect_none_stuck([](RandomMap& map) -> std::optional<Trial> {
    const Cell west = map.take_cell();
    const std::vector<Cell> area = map.reachable_from(west);
    if (area.size() < 100) return std::nullopt;
    std::string agents;
    const int count = 2 * map.roll(1, 5);
    for (int placed = 0; placed < count;) {
      const Cell a = map.take_cell();
      const Cell b = map.take_cell();
      if (!map.has_way(west, a) || !map.has_way(west, b)) continue;
      agents += agent_at("Walker", a, R"("aim": )" + RandomMap::text_of(b));
      agents += agent_at("Walker", b, R"("aim": )" + RandomMap::text_of(a));
      placed += 2;
    }
    return Trial{map.scene(agents), 60, [count](const Stage& stage) {
                   const auto& bodies = stage.arena.state().bodies;
                   return std::none_of(bodies.begin(), bodies.begin() + count,
                                       [](const Body& it) { return it.present; });
                 }};
  });
}

TEST(RandomMaps, PatrolsVisitEveryWaypointThatTheyCan) {
  expect_none_stuck([](RandomMap& map) -> std::optional<Trial> {
    const std::array starts{map.take_cell(), map.take_cell()};
    const std::array route{map.take_cell(), map.take_cell(), map.take_cell(), map.take_cell()};
    map.add_statue(route[map.roll(0, 3)]);
    std::string agents;
    std::vector<std::pair<int, Cell>> visits;
    for (int guard = 0; guard < 2; ++guard) {
      std::string places;
      for (int i = 0; i < 4; ++i) {
        const Cell place = route[guard == 0 ? i : 3 - i];
        places += RandomMap::text_of(place) + ",";
        if (map.has_way(starts[guard], place)) visits.emplace_back(guard, place);
      }
      agents += agent_at("Guard", starts[guard], R"("leash": 60, "route": [)" + places + "]");
    }
    if (visits.size() < 4) return std::nullopt;
    return Trial{map.scene(agents), 150, [visits](const Stage& stage) mutable {
                   std::erase_if(visits, [&](const auto& visit) {
                     return distance(stage.body(visit.first).position, centre_of(visit.second)) < 1;
                   });
                   return visits.empty();
                 }};
  });
}

TEST(RandomMaps, HuntersLeaveAPennedFoeForOneInTheOpen) {
  expect_none_stuck([](RandomMap& map) -> std::optional<Trial> {
    const Cell penned = map.take_cell();
    const Cell open = map.take_cell();
    map.add_pen(penned);
    map.add_statue(penned, R"("team": "b", )");
    // From here the hunter sees into the pen.
    Cell start = map.take_cell();
    for (int tries = 0; tries < 60 && start.y != penned.y; ++tries) start = map.take_cell();
    if (!map.has_line(start, penned) || !map.has_line(start, open) || !map.has_way(start, open)) return std::nullopt;
    map.add_statue(open, R"("team": "b", )");
    return Trial{map.scene(agent_at(std::array{"Orc", "Troll", "Beast"}[map.roll(0, 2)], start)), 90,
                 [](const Stage& stage) { return stage.body(0).hits > 0; }};
  });
}

TEST(RandomMaps, GrazersEatAllThatTheyCanGetTo) {
  expect_none_stuck([](RandomMap& map) -> std::optional<Trial> {
    const Cell start = map.take_cell();
    const std::array foods{map.take_cell(), map.take_cell(), map.take_cell(), map.take_cell(), map.take_cell()};
    map.add_pen(foods[0]);
    std::string things;
    std::vector<size_t> meals;
    for (size_t i = 0; i < foods.size(); ++i) {
      things += R"({"kind": "food", "at": )" + RandomMap::text_of(foods[i]) + "},";
      if (map.has_way(start, foods[i])) meals.push_back(i);
    }
    if (meals.empty()) return std::nullopt;
    return Trial{map.scene(agent_at("Cow", start), things), 300, [meals](const Stage& stage) {
                   const size_t first = stage.arena.scene().characters.size();
                   return std::ranges::none_of(meals, [&](size_t i) { return stage.body(first + i).present; });
                 }};
  });
}

TEST(RandomMaps, TheFrightenedFindOpenGround) {
  expect_none_stuck([](RandomMap& map) -> std::optional<Trial> {
    const Cell start = map.take_cell();
    Cell fox = map.take_cell();
    const auto gap = [&](Cell cell) { return distance(centre_of(cell), centre_of(fox)); };
    for (int tries = 0; tries < 60 && gap(start) > 3; ++tries) fox = map.take_cell();
    map.add_statue(fox, R"("name": "fox", )");
    const bool runs = map.roll(0, 1) == 1;
    const float room = runs ? 8 : 5;
    if (gap(start) > 3 || std::ranges::none_of(map.reachable_from(start), [&](Cell it) { return gap(it) > room + 2; }))
      return std::nullopt;
    return Trial{map.scene(agent_at(runs ? "Rabbit" : "Archer", start, R"("target": "fox")")), 60,
                 [=](const Stage& stage) { return distance(stage.body(0).position, centre_of(fox)) >= room - 0.001f; }};
  });
}

TEST(RandomMaps, StraysGetHome) {
  expect_none_stuck([](RandomMap& map) -> std::optional<Trial> {
    const Cell home = map.take_cell();
    const Cell far = map.take_cell();
    if (!map.has_way(home, far) || distance(centre_of(home), centre_of(far)) < 6) return std::nullopt;
    return Trial{map.scene(agent_at("Dog", home, R"("aim": )" + RandomMap::text_of(far))), 90, [=](const Stage& stage) {
                   return !stage.log.empty() && distance(stage.body(0).position, centre_of(home)) < 1;
                 }};
  });
}

}  // namespace
}  // namespace ruse::arena
