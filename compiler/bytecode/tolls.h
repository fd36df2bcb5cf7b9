// Bounds how far code can run between two checks of its work.
//
// The interpreter checks an agent's work only at a call, a `burn` or a `toll`. Each of those pays ahead for some amount
// of code, its *credit*, and the verifier refuses a path that runs further than it has paid for. See vm/format/work.h.
#pragma once

#include <cstdint>

#include "compiler/bytecode/function_code.h"

namespace ruse::bytecode {

// Adds a `toll` wherever a path would run out of credit. Few functions need one. Gives what a call of the function
// pays.
uint32_t add_tolls(FunctionCode& compiled);

}  // namespace ruse::bytecode
