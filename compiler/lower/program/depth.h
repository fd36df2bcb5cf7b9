// How deep calls can go.
#pragma once

#include "compiler/lower/unit.h"

namespace ruse::lower {

// Call this once all functions are lowered. It adds a depth check to each function that could be called too deep, and
// works out how much scratch the deepest calls need.
void bound_calls(Unit& unit);

}  // namespace ruse::lower
