#include "stdlib/arena/play/posture.h"

#include <algorithm>

namespace ruse::arena {
namespace {

constexpr ruse_time stagger_time = 2 * RUSE_SECOND;
constexpr ruse_time lull = 2 * RUSE_SECOND;
constexpr float share_regained_each_second = 0.15f;

}  // namespace

float posture_share(const Body& body) {
  return body.posture.full > 0 ? 1 - body.posture.strain / body.posture.full : 1;
}

void spoil_activity(const Game& game, Body& body, ruse_time delay) {
  if (body.activity.kind == Activity::Kind::none) return;
  body.activity.is_spoiled = true;
  body.activity.ends = game.state.now + delay;
}

void strain_posture(Game& game, Body& body, float amount, const Body& by) {
  Posture& posture = body.posture;
  if (posture.full <= 0 || amount <= 0 || body.health <= 0 || is_staggered(game, body)) return;
  posture.strain = std::min(posture.strain + amount, posture.full);
  posture.recovers_at = game.state.now + lull;
  if (posture.strain < posture.full) return;
  posture.staggered_until = game.state.now + stagger_time;
  spoil_activity(game, body, 0);
  game.minds.post(body, "std.duels.PostureBroken");
  game.minds.post(by, "std.duels.Opening", {{"whom", body.entity}});
  game.tell({Happening::Kind::staggered, &body});
}

void recover_posture(const Game& game, Body& body, ruse_time elapsed) {
  Posture& posture = body.posture;
  if (is_staggered(game, body)) return;
  if (posture.strain >= posture.full) posture.strain = 0;
  if (game.state.now > posture.recovers_at)
    posture.strain = std::max(0.0f, posture.strain - posture.full * share_regained_each_second * in_seconds(elapsed));
}

}  // namespace ruse::arena
