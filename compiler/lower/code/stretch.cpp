#include "compiler/lower/code/stretch.h"

#include <algorithm>

#include "compiler/lower/code/frame.h"

namespace ruse::lower {

Stretch::Stretch(Code& code)
    : code_(code),
      block_(code.current_block()),
      place_(code.function.blocks[block_].instructions.size()),
      position_(code.position),
      parts_before_(code.frame.unpaid_parts) {}

void Stretch::pay_if_long(uint64_t since) const {
  const uint64_t parts = code_.frame.unpaid_parts - since;
  if (parts <= parts_per_turn) return;
  code_.frame.unpaid_parts = since;
  const auto fuel = static_cast<uint32_t>(std::min<uint64_t>(parts * vm::fuel_per_turn / parts_per_turn, UINT32_MAX));
  auto& instructions = code_.function.blocks[block_].instructions;
  ir::Instruction& burn = instructions.add(code_.arena, Op::burn);
  burn.index = fuel;
  burn.position = position_;
  std::rotate(instructions.begin() + place_, instructions.end() - 1, instructions.end());
}

}  // namespace ruse::lower
