// How easy a body is to see and to hear.
#pragma once

#include "stdlib/arena/play/game.h"

namespace ruse::arena {

// Both are from 0 to 1.
float visibility(const Game& game, const Body& body);
float loudness(const Game& game, const Body& body, Point listener);

}  // namespace ruse::arena
