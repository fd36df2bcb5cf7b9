// What functions need, together with their callees.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/graph.h"
#include "compiler/ir/ir.h"
#include "vm/format/image.h"

namespace ruse::bytecode {

// Sets each function's `frame_start` and `frame_alignment`. For `homes`, see homes.h.
void describe_frames(const ir::Module& module, const ir::Components& calls,
                     const std::vector<const vm::AgentInfo*>& homes, std::vector<vm::FunctionInfo>& functions);

// The working memory for the deepest calls.
uint64_t working_size(const ir::Graph& graph, const ir::Components& calls,
                      const std::vector<vm::FunctionInfo>& functions);

}  // namespace ruse::bytecode
