#pragma once

#include "compiler/bytecode/code.h"
#include "compiler/ir/ir.h"

namespace ruse::bytecode {

// Chooses instructions for a function's reachable blocks, in the order that it has them. For `home`, see homes.h.
Routine select(const ir::Module& module, const ir::Function& function, const vm::AgentInfo* home);

}  // namespace ruse::bytecode
