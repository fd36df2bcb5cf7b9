// Bodies for the agents that come after the start.
#pragma once

#include "stdlib/arena/play/game.h"

namespace ruse::arena {

// The middle of the nearest cell where nobody stands. It is in sight of `near` if any such cell is.
Point free_place(const Game& game, Point near);

// From the world's hook. False if the arena is full.
bool embody(Game& game, const ruse_script_spawn& spawn);

}  // namespace ruse::arena
