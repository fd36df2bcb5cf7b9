#pragma once

#include "compiler/ir/ir.h"

namespace ruse::ir {

// Makes a valid module faster, in linear time, without changing its results, its fuel or where it faults.
// Functions are renumbered, and those that no entry reaches are dropped. Entries keep their numbers.
void optimise(Module& module);

}  // namespace ruse::ir
