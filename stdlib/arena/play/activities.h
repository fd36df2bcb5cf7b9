// The extern actions: animations, defences, and using things and items.
#pragma once

#include <string>

#include "stdlib/arena/play/game.h"

namespace ruse::arena {

// Each returns false if it cannot begin.
bool begin_animation(Game& game, Body& body, uint32_t ticket, int32_t id, Body* aim, bool to_link);
bool begin_recovery(Game& game, Body& body, uint32_t ticket);
bool begin_block(Game& game, Body& body, uint32_t ticket);
// A `deflection` or an `evasion`.
bool begin_defence(Game& game, Body& body, uint32_t ticket, Activity::Kind kind, ruse_time length);
// A `use`, which uses the thing up, or an `operation`, which does not.
bool begin_use(Game& game, Body& body, uint32_t ticket, Body* thing, Activity::Kind kind);
bool begin_item(Game& game, Body& body, uint32_t ticket, const std::string& item, Body* aim);

// Plays the body's activity up to the state's time, and finishes it if it is over.
void perform(Game& game, Body& body);

}  // namespace ruse::arena
