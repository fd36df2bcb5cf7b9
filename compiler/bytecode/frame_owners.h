// Finds the functions that can address an agent's keys directly.
#pragma once

#include <vector>

#include "compiler/ir/graph.h"
#include "compiler/ir/ir.h"

namespace ruse::bytecode {

// Agent types share code but keep their keys at different offsets, so code normally looks a key's offset up. A function
// has an *owner* if only one type's code reaches it, and its frame always starts where the agent does. Each key is
// then at a known offset in that frame. This gives each function's owner, or null.
std::vector<const vm::AgentInfo*> find_frame_owners(const ir::Module& module, const ir::CallGraph& graph);

}  // namespace ruse::bytecode
