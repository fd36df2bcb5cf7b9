#pragma once

#include <optional>

#include "compiler/lower/code/code.h"

namespace ruse::lower {

Operand constant_operand(Unit& unit, const model::Constant& constant, const Layout& layout);

// A large value that is written out in full goes into the table of constants, and is read from there.
std::optional<Value> constant_in_table(Unit& unit, const model::Expression& expression);

// A value as the `start` of a field, if it is a constant.
std::optional<Start> constant_start(Unit& unit, const model::Expression& value);
// Gives the fields of structs and events their defaults, for the patch that adds one.
void describe_defaults(Unit& unit);

}  // namespace ruse::lower
