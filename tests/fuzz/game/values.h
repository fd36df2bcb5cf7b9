// Values of any type that a program declares.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ruse.h"
#include "tests/fuzz/game/dice.h"

namespace ruse::fuzz {

// A plain entity is one of `entities`. Gives nothing for a type that is too large to be worth the time.
std::vector<uint8_t> random_value(const ruse_program* program, ruse_type type, std::span<const ruse_entity> entities,
                                  Dice dice);

std::string show_value(const ruse_world* world, ruse_type type, const void* value);

}  // namespace ruse::fuzz
