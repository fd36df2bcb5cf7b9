#pragma once

#include <string>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// A line for each way in which the code breaks the rules of ir.h: types, ranges, and cycles without a `burn`.
// Each is a mistake of the compiler's, never of the script's. The tables are left to the bytecode verifier.
std::vector<std::string> validate(const Module& module);

}  // namespace ruse::ir
