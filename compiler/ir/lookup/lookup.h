// Takes the unpredictable branches, and the slow arithmetic, out of a `choose` whose weights are mostly constants.
//
//   if far:  a = 15; b = 65                 row = far * 2 + is_ready
//   else:    a = 0;  b = 40           ->    n = a random int of 24 bits
//   b = b * is_ready                        if n < thresholds[row] ...
//   if roll(a + b) < a ...
//
// The table has a row for each combination of the conditions. Its thresholds are exact: every random number leads to
// the same option as before.
#pragma once

#include "compiler/ir/passes/draft.h"

namespace ruse::ir {

// The tables go among the module's constants.
void use_lookup_tables(Draft& draft, Module& module);

}  // namespace ruse::ir
