// The function that the specialiser is writing.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// Where code goes next: at the end of a block that is still open, or else on one of the edges out of a block. An edge
// gets a block of its own only when something is written there.
struct Cursor {
  static constexpr uint32_t open = UINT32_MAX;
  BlockId block = 0;
  uint32_t edge = open;
};

class Output {
 public:
  // What to go back to, if an attempt is given up.
  struct Mark {
    size_t blocks, instructions;
    uint64_t size;
    Cursor at;
  };

  Output(Function& written, Arena& memory) : function(written), arena(memory) {}

  Register add_register(Type type) {
    function.registers.push_back(type);
    return static_cast<Register>(function.registers.size() - 1);
  }

  Instruction& add(Cursor& at, const Instruction& instruction) {
    ++size;
    return open(at).instructions.add(arena, instruction);
  }
  // The caller sets the targets, by `jump` or by writing on its edges.
  void end(Cursor& at, const Terminator& like, const Operand& value);
  void jump(const Cursor& from, BlockId to, uint32_t position);
  BlockId add_block() {
    function.blocks.emplace_back();
    return static_cast<BlockId>(function.blocks.size() - 1);
  }

  [[nodiscard]] Mark mark(const Cursor& at) const;
  void roll_back(const Mark& mark);

  Function& function;
  Arena& arena;
  uint64_t size = 0;  // instructions and terminators, other than jumps

 private:
  Block& open(Cursor& at) {
    if (at.edge != Cursor::open) {
      const BlockId block = add_block();
      function.blocks[at.block].end.targets[at.edge] = block;
      at = {block};
    }
    return function.blocks[at.block];
  }
};

}  // namespace ruse::ir
