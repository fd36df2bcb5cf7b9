#pragma once

#include <vector>

#include "compiler/ir/graph.h"
#include "compiler/ir/ir.h"

namespace ruse::bytecode {

// By function: the one agent type whose bytes are always its frame, or null. There, a key is at a fixed offset.
std::vector<const vm::AgentInfo*> find_homes(const ir::Module& module, const ir::CallGraph& graph);

}  // namespace ruse::bytecode
