#pragma once

#include "compiler/bytecode/code.h"
#include "compiler/bytecode/parts.h"

namespace ruse::bytecode {

// Fuses and encodes a routine whose registers are allocated, adds it to the code and its positions, and says where.
vm::Range assemble(Routine& routine, CodeTables& tables);

}  // namespace ruse::bytecode
