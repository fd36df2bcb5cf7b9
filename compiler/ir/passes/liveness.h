// Which registers may yet be read, at the start of each block.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/passes/flow.h"

namespace ruse::ir {

// It takes time and memory as the blocks times the registers that outlast a block, so it is for functions of bounded
// size.
class Liveness {
 public:
  Liveness(const Function& function, const Flow& flow);

  [[nodiscard]] bool is_live(BlockId block, Register reg) const {
    const uint32_t bit = reg < bits_.size() ? bits_[reg] : none;
    return bit != none && (live_[block * words_ + bit / 64] >> bit % 64 & 1) != 0;
  }

 private:
  static constexpr uint32_t none = UINT32_MAX;

  std::vector<uint32_t> bits_;  // by register; `none` for one that no block reads before writing it
  size_t words_ = 0;            // for each block
  std::vector<uint64_t> live_;
};

}  // namespace ruse::ir
