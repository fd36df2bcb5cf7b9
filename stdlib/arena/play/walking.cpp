#include "stdlib/arena/play/walking.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "stdlib/arena/play/posture.h"
#include "stdlib/arena/play/routes.h"

namespace ruse::arena {
namespace {

// Moves are made in pieces no longer than this, so that nobody jumps over anybody at a low tick rate.
constexpr float longest_piece = 0.1f;
constexpr float knockback_speed = 12;
constexpr float close_enough = 0.001f;
// How long a body that was pushed back stands aside before it walks on.
constexpr ruse_time time_to_pass = 200 * RUSE_MILLISECOND;
// By one walker at once, so that a packed crowd does not take long to work out.
constexpr size_t most_pushed = 24;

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

// Takes the smallest turn to one side that is free.
bool try_turns(Game& game, Body& body, Point offset, int side, int narrowest, int widest) {
  const float angle = angle_of(offset);
  for (int turn = narrowest; turn <= widest; turn += 15) {
    if (!try_move(game, body, heading(angle + static_cast<float>(side * turn)) * length(offset))) continue;
    body.detour = side;
    return true;
  }
  return false;
}

// It keeps to one side while it can, or it would dither in front of a wall.
bool slide_forward(Game& game, Body& body, Point offset) {
  return try_move(game, body, offset) || try_turns(game, body, offset, body.detour, 15, 60) ||
         try_turns(game, body, offset, -body.detour, 15, 45);
}

// In this step or the last, whether or not it got further.
bool is_walking(const Game& game, const Body& body) { return body.walked_at > 0 && body.walked_at >= game.state.now; }

bool is_giving_way(const Game& game, const Body& body) { return game.state.now < body.gives_way_until; }

// Makes room for one walker, the leader, by pushing back the others that are in its way, and any that are in theirs.
// Those who give way cannot push, so of two who meet in a doorway one goes first. If they cannot go back, as in a
// dead end, they soon stop giving way, and it is their turn to push.
class Passage {
 public:
  Passage(Game& game, Body& leader, ruse_time elapsed) : game_(game), leader_(leader), elapsed_(elapsed) {}

  bool force(Point offset) {
    tried_ = {&leader_};
    return push_through(leader_, offset);
  }

 private:
  // The leader waits behind someone who is getting on. Those further back in a queue have no say.
  bool can_be_pushed(const Body& other, const Body& by) const {
    if (std::ranges::count(tried_, &other) > 0 || other.stride.strategy != Strategy::path_finding) return false;
    if (!is_walking(game_, other)) return false;
    if (is_giving_way(game_, other)) return other.gives_way_to == game_.index_of(&leader_);
    return other.blocked || &by != &leader_;
  }

  bool push_through(Body& body, Point offset) {
    const Point to = body.position + offset;
    if (!game_.ground.can_walk(body.position, to)) return false;
    for (Body& other : game_.state.bodies) {
      if (bumps_into(body, to, other) && !(can_be_pushed(other, body) && push_back(other, body, offset))) return false;
    }
    return try_move(game_, body, offset);
  }

  // Aside if there is room, so that it is soon out of the way.
  bool push_back(Body& other, const Body& by, Point offset) {
    if (tried_.size() > most_pushed) return false;
    tried_.push_back(&other);
    const Point apart = other.position - by.position;
    const float side = offset.x * apart.y - offset.y * apart.x >= 0 ? 1 : -1;
    const auto step = [&](float turn) { return heading(angle_of(apart) + side * turn) * (length(offset) * 1.5f); };
    constexpr std::array turns{45.0f, 20.0f, 0.0f, -20.0f, -45.0f, 70.0f, -70.0f};
    if (std::ranges::none_of(turns, [&](float turn) { return try_move(game_, other, step(turn)); }) &&
        std::ranges::none_of(turns, [&](float turn) { return push_through(other, step(turn)); }))
      return false;
    other.gives_way_to = game_.index_of(&leader_);
    other.gives_way_until = game_.state.now + elapsed_ + time_to_pass;
    return true;
  }

  Game& game_;
  Body& leader_;
  ruse_time elapsed_;
  std::vector<const Body*> tried_;  // each is pushed once
};

// False if the body gets no further. A path finder may still have stepped sideways, to look for a way past.
bool take_piece(Game& game, Body& body, const Leg& leg, Point piece, ruse_time elapsed) {
  if (body.stride.strategy == Strategy::straight) return try_move(game, body, piece);
  if (slide_forward(game, body, piece)) return true;
  if (body.stride.strategy == Strategy::avoiding) return try_turns(game, body, piece, body.detour, 75, 165);
  if (leg.leads_to_goal && Passage(game, body, elapsed).force(piece)) return true;
  if (try_turns(game, body, piece, body.detour, 75, 75)) return true;
  if (!try_turns(game, body, piece, body.detour, 90, 90)) try_turns(game, body, piece, -body.detour, 60, 90);
  return false;
}

// Someone stands on the goal, and the body is right beside them.
bool is_crowded_out(const Game& game, const Body& body, Point goal) {
  return std::any_of(game.state.bodies.begin(), game.state.bodies.end(), [&](const Body& other) {
    const float touching = body.radius + other.radius;
    return &other != &body && is_in_the_open(other) && !is_walking(game, other) &&
           distance(other.position, goal) < other.radius &&
           distance(other.position, body.position) < touching + longest_piece;
  });
}

// False if the body is blocked.
bool take_stride(Game& game, Body& body, float metres, ruse_time elapsed) {
  const Stride& stride = body.stride;
  if (metres <= 0 || distance(body.position, stride.to) < close_enough) return true;
  body.inside = nothing;
  const bool finds_paths = stride.strategy == Strategy::path_finding;
  if (finds_paths) body.walked_at = game.state.now + elapsed;
  if (is_giving_way(game, body)) return true;
  if (is_crowded_out(game, body, stride.to)) return false;

  bool got_further = false;
  for (Leg leg{body.position}; metres > 0;) {
    if (distance(body.position, leg.to) < close_enough)
      leg = finds_paths ? next_leg(game, body, stride.to) : Leg{stride.to};
    const float gap = distance(body.position, leg.to);
    if (gap < close_enough) break;
    const float part = std::min({metres, gap, longest_piece});
    if (!take_piece(game, body, leg, (leg.to - body.position) * (part / gap), elapsed)) break;
    got_further = true;
    // A piece that is tiny still counts for something, so that this loop ends soon.
    metres -= std::max(part, longest_piece / 4);
  }
  if (got_further) body.walked_at = game.state.now + elapsed;
  return got_further;
}

// An agent that runs in every nth tick cannot steer again on time.
bool is_striding(const Game& game, const Body& body, ruse_time elapsed) {
  const ruse_time overdue = game.state.now - body.stride.until;
  if (overdue < 0) return true;
  const uint32_t period = game.minds.period_of(body);
  return period > 1 && overdue / (period - 1) < elapsed;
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
  body.speed = 0;
  if (!is_striding(game, body, elapsed) || is_staggered(game, body)) return;
  // An animation does its own aiming.
  if (body.stride.turns && body.activity.kind != Activity::Kind::animation)
    turn_towards(body, body.stride.face, seconds);
  const float longest_walk = static_cast<float>(game.scene.width + game.scene.height);
  const Point start = body.position;
  body.blocked = !take_stride(game, body, std::min(speed_of(game, body) * seconds, longest_walk), elapsed);
  if (seconds > 0) body.speed = distance(start, body.position) / seconds;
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
