// How bodies get about.
#pragma once

#include "stdlib/arena/play/game.h"

namespace ruse::arena {

// Carries out a body's stride and knockback, from the state's time on.
void walk(Game& game, Body& body, ruse_time elapsed);

// Moves in a straight line as far as walls and other bodies allow.
void advance(Game& game, Body& body, Point offset);

void turn_towards(Body& body, Point place, float seconds);

}  // namespace ruse::arena
