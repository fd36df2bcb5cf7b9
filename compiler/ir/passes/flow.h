// The order in which control reaches a function's blocks.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

class Flow {
 public:
  static constexpr uint32_t unreached = UINT32_MAX;

  Flow(const Function& function, std::pmr::memory_resource* memory);

  // The reachable blocks, each before its successors unless the edge closes a loop.
  [[nodiscard]] const std::pmr::vector<BlockId>& order() const { return order_; }
  [[nodiscard]] uint32_t rank(BlockId block) const { return ranks_[block]; }
  [[nodiscard]] bool goes_back(BlockId from, BlockId to) const { return ranks_[to] <= ranks_[from]; }
  [[nodiscard]] bool has_loops() const { return !loop_ends_.empty(); }
  [[nodiscard]] bool is_loop_head(BlockId block) const { return has_loops() && loop_ends_[block] != 0; }

  // The blocks of a head's loop, as a guide only: where loops tangle it may miss some. None if the loop is huge.
  void find_loop(const Function& function, BlockId head, std::pmr::vector<BlockId>& members) const;

 private:
  std::pmr::vector<BlockId> order_;
  std::pmr::vector<uint32_t> ranks_;
  std::pmr::vector<uint32_t> loop_ends_;  // by block: one more than the rank of the last that goes back to it
};

}  // namespace ruse::ir
