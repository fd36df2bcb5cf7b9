// The script's own functions, and its tests.
#pragma once

#include "compiler/lower/unit.h"

namespace ruse::lower {

// Lowers every function that has been called since the last time, and those that they call.
void lower_callees(Unit& unit);
void lower_test(Unit& unit, const model::Test& test);

}  // namespace ruse::lower
