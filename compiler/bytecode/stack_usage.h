// Adds up what functions need over the call graph. The verifier checks these figures, and the runtime reserves by them.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/graph.h"
#include "compiler/ir/ir.h"
#include "vm/format/image.h"

namespace ruse::bytecode {

// Makes each function's `frame_start` and `frame_alignment` cover its callees too.
void spread_frame_needs(const ir::CallGraph& graph, std::vector<vm::FunctionInfo>& functions);

// The bytes of registers and call records that the deepest chain of calls can take.
uint64_t working_size(const ir::CallGraph& graph, const std::vector<vm::FunctionInfo>& functions);

}  // namespace ruse::bytecode
