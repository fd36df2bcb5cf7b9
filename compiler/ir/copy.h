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

// Its lists lie side by side, in the order of its blocks.
inline Function copy_of(const Function& function, Arena& arena) {
  Function copy = function;
  for (Block& block : copy.blocks) append_block(block, std::exchange(block, {}), arena);
  return copy;
}

}  // namespace ruse::ir
