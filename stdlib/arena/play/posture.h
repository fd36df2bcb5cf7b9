// Posture: blows wear it down, it comes back in a lull, and a body that runs out of it is staggered.
#pragma once

#include "stdlib/arena/play/game.h"

namespace ruse::arena {

// From 1 down to 0. It is always 1 for a body without posture.
float posture_share(const Body& body);
inline bool is_staggered(const Game& game, const Body& body) { return game.state.now < body.posture.staggered_until; }

// What the body is doing has no more effect, and fails after `delay`.
void spoil_activity(const Game& game, Body& body, ruse_time delay);

void strain_posture(Game& game, Body& body, float amount, const Body& by);
void recover_posture(const Game& game, Body& body, ruse_time elapsed);

}  // namespace ruse::arena
