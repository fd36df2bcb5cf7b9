// The extern actions: animations, guarding, and using things and items.
#pragma once

#include <string>

#include "stdlib/arena/play/game.h"

namespace ruse::arena {

// Each returns false if it cannot begin.
bool begin_animation(Game& game, Body& body, uint32_t ticket, int32_t id, Body* aim, bool to_link);
bool begin_recovery(Game& game, Body& body, uint32_t ticket);
bool begin_block(Game& game, Body& body, uint32_t ticket);
bool begin_use(Game& game, Body& body, uint32_t ticket, Body* thing);
bool begin_item(Game& game, Body& body, uint32_t ticket, const std::string& item, Body* aim);

// Plays the body's activity up to the state's time, and finishes it if it is over.
void perform(Game& game, Body& body);

}  // namespace ruse::arena
