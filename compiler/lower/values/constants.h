#pragma once

#include <optional>

#include "compiler/lower/code/code.h"

namespace ruse::lower {

Operand constant_operand(Unit& unit, const model::Constant& constant, const Layout& layout);

// A large value that is fully constant goes into the table of constants, and is read from there.
std::optional<Value> constant_in_table(Unit& unit, const model::Expression& expression);

// A value as the `start` of a field, if it is a constant.
std::optional<InitialValue> constant_initial_value(Unit& unit, const model::Expression& value);
// Gives the fields of structs and events their defaults, for the patch that adds one.
void describe_defaults(Unit& unit);
void describe_world_senses(Unit& unit);

// Whether all of it is known at compile time.
bool is_fully_constant(const model::Expression& expression);
// How many items a list has, or keys a map.
int64_t count_in(const model::Construct& container, const Layout& layout);
// Where an argument of a Construct goes.
uint32_t offset_in(const Layout& layout, uint32_t argument);

}  // namespace ruse::lower
