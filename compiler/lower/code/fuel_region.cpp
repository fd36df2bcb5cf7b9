#include "compiler/lower/code/fuel_region.h"

#include <algorithm>
#include <cassert>

#include "compiler/lower/code/frame.h"

namespace ruse::lower {

FuelRegion::FuelRegion(Code& code)
    : code_(code),
      block_(code.current_block()),
      index_(code.function.blocks[block_].instructions.size()),
      position_(code.position),
      cost_before_(code.frame.uncharged_cost) {}

void FuelRegion::charge_if_long(uint64_t since) const {
  assert(since <= code_.frame.uncharged_cost);
  const uint64_t cost = code_.frame.uncharged_cost - since;
  if (cost <= cost_per_turn) return;
  code_.frame.uncharged_cost = since;
  const auto fuel = static_cast<uint32_t>(std::min<uint64_t>(cost * vm::fuel_per_turn / cost_per_turn, UINT32_MAX));
  auto& instructions = code_.function.blocks[block_].instructions;
  ir::Instruction& burn = instructions.add(code_.arena, Op::burn);
  burn.index = fuel;
  burn.position = position_;
  std::rotate(instructions.begin() + index_, instructions.end() - 1, instructions.end());
}

}  // namespace ruse::lower
