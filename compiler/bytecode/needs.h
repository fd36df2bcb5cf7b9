// What functions need, together with their callees.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/graph.h"
#include "compiler/ir/ir.h"
#include "vm/format/image.h"

namespace ruse::bytecode {

// Makes each function's `frame_start` and `frame_alignment` cover its callees too.
void spread_frame_needs(const ir::CallGraph& graph, std::vector<vm::FunctionInfo>& functions);

// The working memory for the deepest calls.
uint64_t working_size(const ir::CallGraph& graph, const std::vector<vm::FunctionInfo>& functions);

}  // namespace ruse::bytecode
