#include "stdlib/arena/play/spawning.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "stdlib/arena/play/casting.h"

namespace ruse::arena {
namespace {

// Each query looks at every body that there has been, so a script that spawns without end must be stopped.
constexpr ptrdiff_t most_at_once = 512;
constexpr size_t most_ever = 4096;

bool is_full(const State& state) {
  return state.bodies.size() >= most_ever || std::ranges::count_if(state.bodies, is_in_the_open) >= most_at_once;
}

bool is_crowded(const Game& game, Point place, float gap) {
  return std::ranges::any_of(game.state.bodies, [&](const Body& body) {
    return is_in_the_open(body) && distance(body.position, place) < gap;
  });
}

// Brought within the arena.
std::optional<Point> given_place(const Game& game, const char* sense) {
  ruse_vec3 given;
  if (!ruse_script_spawn_value(game.minds.world(), sense, &given, sizeof given)) return std::nullopt;
  if (std::isnan(given.x) || std::isnan(given.y)) return std::nullopt;
  return Point{std::clamp(given.x, 0.0f, static_cast<float>(game.scene.width)),
               std::clamp(given.y, 0.0f, static_cast<float>(game.scene.height))};
}

Character character_for(const Game& game, ruse_agent_type type) {
  const ruse_program* program = ruse_world_program(game.minds.world());
  for (const Character& kind : game.scene.spawns) {
    if (ruse_agent_type_find(program, kind.type.name.c_str()) == type) return kind;
  }
  return {};
}

// As in a scene, the second wolf is "Wolf 2".
std::string new_name(const Game& game, ruse_agent_type type) {
  ruse_agent_type_info info{.name = "agent"};
  ruse_agent_type_describe(ruse_world_program(game.minds.world()), type, &info);
  const std::string first = info.name;
  const std::vector<Body>& bodies = game.state.bodies;
  auto count = std::ranges::count_if(
      bodies, [&](const Body& body) { return body.name == first || body.name.starts_with(first + " "); });
  std::string name = first;
  if (count == 0) return name;
  do {
    name = first + " " + std::to_string(++count);
  } while (std::ranges::find(bodies, name, &Body::name) != bodies.end());
  return name;
}

}  // namespace

Point free_place(const Game& game, Point near) {
  const float behind_a_wall = game.ground.can_stand(near) ? 1000 : 0;
  Point best = near;
  float least = std::numeric_limits<float>::infinity();
  // Ring by ring, so that a large arena with room to spare is not searched whole.
  const Cell centre = cell_of(near);
  const int last_ring = std::max(game.scene.width, game.scene.height);
  for (int ring = 0; ring <= last_ring && static_cast<float>(ring - 1) <= least; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
        const Cell cell = centre + Cell{x, y};
        const Point place = centre_of(cell);
        if (distance(place, near) >= least || !game.ground.is_open(cell) || is_crowded(game, place, 1.5f)) continue;
        const float cost = distance(place, near) + (game.ground.can_see(near, place) ? 0 : behind_a_wall);
        if (cost >= least) continue;
        best = place;
        least = cost;
      }
    }
  }
  return best;
}

bool embody(Game& game, const ruse_script_spawn& spawn) {
  const Body* spawner = game.find(spawn.spawner);
  if (is_full(game.state)) {
    if (spawner != nullptr) game.tell({Happening::Kind::unknown, spawner, nullptr, "`spawn` in an arena that is full"});
    return false;
  }
  const std::optional<Point> home = given_place(game, "home");
  std::optional<Point> place = given_place(game, "position");
  if (!place) place = home;

  Character character = character_for(game, spawn.type);
  character.name = new_name(game, spawn.type);
  character.team = spawn.team >= 0 ? spawn.team : no_team;
  character.facing = spawner != nullptr ? spawner->facing : 0;
  if (place && game.ground.can_stand(*place) && !is_crowded(game, *place, 2 * character.radius)) {
    character.at = *place;
  } else {
    character.at = free_place(game, place.value_or(spawner != nullptr ? spawner->position : middle_of(game.scene)));
  }

  // The bodies move as their list grows.
  const int32_t spawner_index = game.index_of(spawner);
  Body& body = add_character(game, character);
  body.entity = spawn.agent;
  body.home = home.value_or(body.position);
  if (const Body* by = game.at(spawner_index)) game.tell({Happening::Kind::spawned, by, &body});
  return true;
}

}  // namespace ruse::arena
