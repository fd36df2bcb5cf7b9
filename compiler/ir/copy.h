// Copies of code that share nothing with their originals.
#pragma once

#include "compiler/ir/ir.h"

namespace ruse::ir {

// Adds the instructions of `from` to the block, and ends it in the same way.
inline void append_block(Block& block, const Block& from, Arena& arena) {
  for (const Instruction& instruction : from.instructions) {
    Instruction& copy = block.instructions.add(arena, instruction);
    if (!copy.arguments.empty()) copy.arguments = {arena, instruction.arguments};
  }
  block.end = from.end;
  block.end.targets = {arena, from.end.targets};
}

// The function's lists then lie side by side, and no longer need the arena that they were in.
inline void move_to_arena(Function& function, Arena& arena) {
  for (Block& block : function.blocks) append_block(block, std::exchange(block, {}), arena);
}

}  // namespace ruse::ir
