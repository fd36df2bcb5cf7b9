#pragma once

#include <cstdint>

#include "compiler/bytecode/code.h"

namespace ruse::bytecode {

// Adds a `toll` wherever a path could do more work than it has paid for, which few functions can. Returns what a call
// of the function is to pay. See vm/format/work.h.
uint32_t add_tolls(Routine& routine);

}  // namespace ruse::bytecode
