// Passes over one function.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// By register.
std::vector<uint32_t> count_reads(const Function& function);

// Keeps in a register each cell of scratch that is only ever loaded, stored or cleared, and always as one type.
void promote_scratch(Function& function, const vm::Tables<Vector>& tables);

// Turns `t = a + b; x = t` into `x = a + b`, where nothing else reads `t`.
void join_moves(Function& function);

// Removes what has no effect but to set a register that nothing reads.
void remove_dead_code(Function& function);

// Removes stores that nothing, not even the unwinding after a fault, can see. Says whether there were any.
bool remove_dead_stores(Function& function, const vm::Tables<Vector>& tables);

// Makes what leads to a block that only jumps lead to its target.
void skip_empty_blocks(Function& function);

// Orders the blocks, and copies small ones, so that few jumps are taken. Drops those that cannot be reached.
void lay_out(Function& function);

}  // namespace ruse::ir
