#include "stdlib/arena/play/noticing.h"

#include <algorithm>

namespace ruse::arena {
namespace {

constexpr float visibility_in_shadow = 0.25f;
// Footsteps carry as far as the body goes in this time, so sneaking is quiet.
constexpr float seconds_of_earshot = 2;
constexpr float share_through_a_wall = 0.5f;

}  // namespace

float visibility(const Game& game, const Body& body) {
  if (body.inside != nothing || body.is_bodiless) return 0;
  const Cell cell = cell_of(body.position);
  const auto covers = [&](const Wall& area) {
    return cell.x >= area.x && cell.x < area.x + area.width && cell.y >= area.y && cell.y < area.y + area.height;
  };
  return std::ranges::any_of(game.scene.shadows, covers) ? visibility_in_shadow : 1;
}

float loudness(const Game& game, const Body& body, Point listener) {
  const float earshot =
      body.speed * seconds_of_earshot * (game.ground.can_see(listener, body.position) ? 1 : share_through_a_wall);
  const float gap = distance(listener, body.position);
  return gap < earshot ? 1 - gap / earshot : 0;
}

}  // namespace ruse::arena
