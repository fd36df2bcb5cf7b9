// Blows, healing and effects. Whoever runs out of health falls at the end of the step, so two can fell each other.
#pragma once

#include <string>

#include "stdlib/arena/play/game.h"

namespace ruse::arena {

// `what` names the move or the item.
void land_blow(Game& game, Body& attacker, Body& victim, const Blow& blow, const std::string& what);
void heal(Game& game, Body& body, float amount, const std::string& what);
// Lets the body's effects hurt it, once a second, and wear off.
void suffer_effects(Game& game, Body& body);

}  // namespace ruse::arena
