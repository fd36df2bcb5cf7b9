#include "stdlib/arena/play/walking.h"

#include <algorithm>
#include <cmath>

#include "stdlib/arena/space/jump_points.h"

namespace ruse::arena {
namespace {

// Moves are made in pieces no longer than this, so that nobody jumps over anybody at a low tick rate.
constexpr float longest_piece = 0.1f;
constexpr float knockback_speed = 12;
constexpr float close_enough = 0.001f;

// Bodies that overlap already may move apart.
bool bumps_into(const Body& body, Point to, const Body& other) {
  if (&other == &body || !is_in_the_open(other)) return false;
  const float gap = distance(to, other.position);
  return gap < body.radius + other.radius && gap < distance(body.position, other.position);
}

bool try_move(Game& game, Body& body, Point offset) {
  const Point to = body.position + offset;
  const auto in_the_way = [&](const Body& other) { return bumps_into(body, to, other); };
  const auto& bodies = game.state.bodies;
  if (!game.ground.can_walk(body.position, to) || std::any_of(bodies.begin(), bodies.end(), in_the_way)) return false;
  body.position = to;
  return true;
}

// Takes the smallest turn that is free. It keeps to one side while it can, or it would dither in front of a wall.
bool feel_the_way(Game& game, Body& body, Point offset) {
  if (try_move(game, body, offset)) return true;
  const float angle = angle_of(offset);
  const auto try_turns = [&](int side, int widest) {
    for (int turn = 15; turn <= widest; turn += 15) {
      if (!try_move(game, body, heading(angle + static_cast<float>(side * turn)) * length(offset))) continue;
      body.detour = side;
      return true;
    }
    return false;
  };
  return try_turns(body.detour, 60) || try_turns(-body.detour, 45) || try_turns(body.detour, 165);
}

// The farthest point of the shortest path that can be walked to in a straight line, if there is a path.
std::optional<Point> next_waypoint(const Ground& ground, Point from, Point to) {
  if (ground.can_walk(from, to)) return to;
  const std::vector<Cell> path = find_path(ground, cell_of(from), cell_of(to));
  if (path.empty()) return std::nullopt;
  for (size_t i = path.size() - 1; i > 0; --i) {
    if (ground.can_walk(from, centre_of(path[i]))) return centre_of(path[i]);
  }
  return centre_of(path.front());
}

// Someone stands on the goal, and the body is right beside them.
bool is_crowded_out(const Game& game, const Body& body, Point goal) {
  return std::any_of(game.state.bodies.begin(), game.state.bodies.end(), [&](const Body& other) {
    const float touching = body.radius + other.radius;
    return &other != &body && is_in_the_open(other) && distance(other.position, goal) < other.radius &&
           distance(other.position, body.position) < touching + longest_piece;
  });
}

// False if the body is blocked.
bool take_stride(Game& game, Body& body, float metres) {
  const Stride& stride = body.stride;
  if (metres <= 0 || distance(body.position, stride.to) < close_enough) return true;
  body.inside = nothing;
  if (is_crowded_out(game, body, stride.to)) return false;

  const auto waypoint =
      stride.strategy == Strategy::path_finding ? next_waypoint(game.ground, body.position, stride.to) : std::nullopt;
  const bool feels = stride.strategy == Strategy::avoiding || waypoint;
  const Point goal = waypoint.value_or(stride.to);
  const Point start = body.position;
  while (metres > 0) {
    const float gap = distance(body.position, goal);
    if (gap < close_enough) break;
    const Point piece = (goal - body.position) * (std::min({metres, gap, longest_piece}) / gap);
    if (!(feels ? feel_the_way(game, body, piece) : try_move(game, body, piece))) break;
    metres -= longest_piece;
  }
  return body.position != start;
}

float speed_of(const Game& game, const Body& body) {
  float speed = body.stride.speed;
  for (size_t i = 0; i < body.afflictions.size(); ++i) {
    if (body.afflictions[i].active) speed *= game.scene.effects[i].pace;
  }
  return speed;
}

void absorb_knockback(Game& game, Body& body, float seconds) {
  const float left = length(body.shove);
  if (left == 0) return;
  const Point part = body.shove * std::min(1.0f, knockback_speed * seconds / left);
  advance(game, body, part);
  body.shove = body.shove - part;
}

}  // namespace

void walk(Game& game, Body& body, ruse_time elapsed) {
  const float seconds = in_seconds(elapsed);
  absorb_knockback(game, body, seconds);
  body.blocked = false;
  if (game.state.now >= body.stride.until) return;
  // An animation does its own aiming.
  if (body.stride.turns && body.activity.kind != Activity::Kind::animation)
    turn_towards(body, body.stride.face, seconds);
  const float longest_walk = static_cast<float>(game.scene.width + game.scene.height);
  body.blocked = !take_stride(game, body, std::min(speed_of(game, body) * seconds, longest_walk));
}

void advance(Game& game, Body& body, Point offset) {
  if (body.inside != nothing) return;
  const int pieces = static_cast<int>(std::ceil(length(offset) / longest_piece));
  for (int i = 0; i < pieces; ++i) {
    if (!try_move(game, body, offset * (1.0f / static_cast<float>(pieces)))) return;
  }
}

void turn_towards(Body& body, Point place, float seconds) {
  const float most = body.turn_speed * seconds;
  body.facing = wrapped(body.facing + std::clamp(bearing_to(body, place), -most, most));
}

}  // namespace ruse::arena
