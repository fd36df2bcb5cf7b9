// The script's own functions, and its tests.
#pragma once

#include "compiler/lower/unit.h"

namespace ruse::lower {

// Lowers every function that has been called since the last time, and those that they call.
void lower_callees(Unit& unit);
// If the options ask for them.
void lower_tests(Unit& unit);

}  // namespace ruse::lower
