// Gives entities their bodies.
#pragma once

#include <vector>

#include "stdlib/arena/play/game.h"

namespace ruse::arena {

// These add a body that has no entity yet.
Body& add_body(Game& game, std::string name, Point at, float health);
Body& add_character(Game& game, const Character& character);

// Spawns the scene's characters and things into an empty state. What does not fit the program is added to `problems`.
void spawn_cast(Game& game, std::vector<Problem>& problems);

// Follows spawns and destroys that the arena did not make, and lets eaten things grow again.
void update_cast(Game& game);

// Takes a body out of play, and destroys its entity.
void remove_body(Game& game, Body& body);
// The same, for one whose entity someone else destroys.
void take_out_of_play(Game& game, Body& body);

}  // namespace ruse::arena
