// Passes over one function.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/ir/passes/draft.h"

namespace ruse::ir {

// By register.
void count_reads(const Function& function, std::vector<uint32_t>& reads);

// Keeps in a register each cell of scratch that is only ever loaded, stored or cleared, and always as one type.
void promote_scratch(Function& function, Module& module);

// Turns `t = a + b; x = t` into `x = a + b`, where nothing else reads `t`.
void join_moves(Function& function, const std::vector<uint32_t>& reads);

// Gives each value that does not outlast its block a register of its own, as the other passes and the emitter expect.
// Also empties the blocks that cannot be reached, and counts the reads. See Liveness for its cost.
void rename_temporaries(Draft& draft);

// Removes what has no effect but to set a register that nothing reads.
void remove_dead_code(Draft& draft);

// Removes stores that nothing, not even the unwinding after a fault, can see. Says whether there were any.
bool remove_dead_stores(Draft& draft, const vm::Tables<Vector>& tables);

// Keeps one of each set of blocks that do the same and go on alike. Says whether that left any code dead.
bool merge_equal_blocks(Draft& draft);

// Makes what leads to a block that only jumps lead to its target.
void skip_empty_blocks(Function& function);

// Takes a jump past a switch on the state that has just been stored, as the specialiser cannot at the head of a loop.
void skip_known_tables(Draft& draft);

// Replaces jumps by copies of small blocks, where that saves a jump in this order. Gives it with any new blocks.
std::pmr::vector<BlockId> copy_tails(Draft& draft, std::span<const BlockId> order);

// Orders the blocks, and copies small ones, so that few jumps are taken. Drops those that cannot be reached.
// Gives the finished function, with its lists in `home`.
Function lay_out(Draft& draft, Arena& home);

}  // namespace ruse::ir
