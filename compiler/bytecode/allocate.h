#pragma once

#include "compiler/bytecode/code.h"

namespace ruse::bytecode {

// Renumbers registers so that those of one type that are never live together share a number. Parameters keep theirs.
void allocate_registers(Routine& routine);

}  // namespace ruse::bytecode
