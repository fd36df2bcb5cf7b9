// The places at things that agents hold, each for as long as its `Reserve` runs.
#pragma once

#include "stdlib/arena/play/game.h"

namespace ruse::arena {

// Whether the body holds a place at the thing, or one is free.
bool has_place_at(const Game& game, const Body& body, const Body& thing);

// False if there is no place.
bool begin_reservation(Game& game, Body& body, uint32_t ticket, const Body* thing);
void end_reservation(Body& body, uint32_t ticket);

// Fails the reservations of a paused agent, which cannot give them back itself.
void release_if_paused(Game& game, Body& body);

}  // namespace ruse::arena
