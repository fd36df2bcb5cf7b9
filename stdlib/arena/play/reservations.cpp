#include "stdlib/arena/play/reservations.h"

#include <algorithm>
#include <utility>

namespace ruse::arena {

bool has_place_at(const Game& game, const Body& body, const Body& thing) {
  if (thing.is_character()) return false;
  const auto holds_one = [&](const Body& user) {
    return user.present && std::ranges::count(user.reservations, game.index_of(&thing), &Reservation::thing) > 0;
  };
  return holds_one(body) || std::ranges::count_if(game.state.bodies, holds_one) < game.scene.things[thing.thing].places;
}

bool begin_reservation(Game& game, Body& body, uint32_t ticket, const Body* thing) {
  if (thing == nullptr || !has_place_at(game, body, *thing)) return false;
  body.reservations.push_back({game.index_of(thing), ticket});
  return true;
}

void end_reservation(Body& body, uint32_t ticket) {
  std::erase_if(body.reservations, [&](const Reservation& it) { return it.ticket == ticket; });
}

void release_if_paused(Game& game, Body& body) {
  if (body.reservations.empty() || game.minds.period_of(body) != RUSE_PAUSED) return;
  for (const Reservation& it : std::exchange(body.reservations, {}))
    ruse_action_finish(game.minds.world(), body.entity, it.ticket, false);
}

}  // namespace ruse::arena
