#include "stdlib/arena/play/routes.h"

#include <algorithm>

#include "stdlib/arena/space/jump_points.h"

namespace ruse::arena {
namespace {

// A shorter stop is not worth a detour.
constexpr ruse_time time_to_settle = 500 * RUSE_MILLISECOND;
constexpr float elbow_room = 0.05f;
constexpr float widest_to_slide_round = 2;

// The circle that a walker's centre must stay out of.
struct Obstacle {
  Point centre;
  float radius;
};

// There is no way round someone who stands on the goal.
std::vector<Obstacle> obstacles_for(const Game& game, const Body& body, Point goal) {
  std::vector<Obstacle> found;
  for (const Body& other : game.state.bodies) {
    if (&other == &body || !is_in_the_open(other) || game.state.now < other.walked_at + time_to_settle) continue;
    const float touching = body.radius + other.radius;
    if (distance(other.position, goal) >= touching - elbow_room) found.push_back({other.position, touching});
  }
  return found;
}

bool crosses(Point from, Point to, const Obstacle& obstacle) {
  const Point line = to - from;
  const float along = dot(obstacle.centre - from, line);
  if (along <= 0) return false;
  const Point closest = from + line * std::min(1.0f, along / dot(line, line));
  return distance(closest, obstacle.centre) < obstacle.radius - elbow_room;
}

// Whether a walker can simply slide round it, on either side.
bool stands_alone(const Ground& ground, const std::vector<Obstacle>& obstacles, const Obstacle& obstacle) {
  if (obstacle.radius > widest_to_slide_round) return false;
  for (int angle = 0; angle < 360; angle += 45) {
    const Point beside = obstacle.centre + heading(static_cast<float>(angle)) * (obstacle.radius + 0.2f);
    if (!ground.can_stand(beside)) return false;
  }
  return std::ranges::none_of(obstacles, [&](const Obstacle& other) {
    return &other != &obstacle && distance(other.centre, obstacle.centre) < other.radius + obstacle.radius + 0.2f;
  });
}

bool is_clear(const Ground& ground, const std::vector<Obstacle>& obstacles, Point from, Point to) {
  return ground.can_walk(from, to) && std::ranges::none_of(obstacles, [&](const Obstacle& it) {
           return crosses(from, to, it) && !stands_alone(ground, obstacles, it);
         });
}

std::vector<Cell> cells_under(const std::vector<Obstacle>& obstacles) {
  std::vector<Cell> cells;
  for (const auto& [centre, radius] : obstacles) {
    const Cell low = cell_of(centre - Point{radius, radius});
    const Cell high = cell_of(centre + Point{radius, radius});
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        if (distance(centre_of({x, y}), centre) < radius + elbow_room) cells.push_back({x, y});
      }
    }
  }
  return cells;
}

std::optional<Point> waypoint(const Ground& ground, const std::vector<Obstacle>& obstacles, Point from, Point goal) {
  if (is_clear(ground, obstacles, from, goal)) return goal;
  const std::vector<Cell> path = find_path(ground, cell_of(from), cell_of(goal), cells_under(obstacles));
  if (path.empty()) return std::nullopt;
  if (path.size() == 1) return ground.can_walk(from, goal) ? goal : centre_of(path[0]);
  for (size_t i = path.size() - 1; i > 0; --i) {
    if (is_clear(ground, obstacles, from, centre_of(path[i]))) return centre_of(path[i]);
  }
  const Point next = centre_of(path[0] + direction_between(path[0], path[1]));
  return ground.can_walk(from, next) ? next : centre_of(path[0]);
}

}  // namespace

Leg next_leg(const Game& game, const Body& body, Point goal) {
  const Ground& ground = game.ground;
  const Cell end = ground.nearest_reachable(cell_of(body.position), cell_of(goal));
  const bool is_reachable = end == cell_of(goal);
  if (!is_reachable) goal = centre_of(end);
  if (const auto to = waypoint(ground, obstacles_for(game, body, goal), body.position, goal))
    return {*to, is_reachable};
  return {waypoint(ground, {}, body.position, goal).value_or(goal), false};
}

}  // namespace ruse::arena
