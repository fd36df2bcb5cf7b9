// How deep calls can go.
#pragma once

#include "compiler/lower/unit.h"

namespace ruse::lower {

// Once all functions are lowered: gives those that could be called too deep a count of the depth, and the program the
// scratch that the deepest calls need.
void bound_calls(Unit& unit);

}  // namespace ruse::lower
