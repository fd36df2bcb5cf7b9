#include "compiler/ir/passes/flow.h"

#include <algorithm>

namespace ruse::ir {

Flow::Flow(const Function& function, std::pmr::memory_resource* memory)
    : order_(function.blocks.size(), memory), ranks_(function.blocks.size(), unreached, memory), loop_ends_(memory) {
  // The path of the search grows from the front of `order_`, and finished blocks from its back. Until a block is
  // finished, its rank counts the targets that it has left to follow.
  const auto enter = [&](BlockId block, size_t depth) {
    order_[depth] = block;
    ranks_[block] = static_cast<uint32_t>(function.blocks[block].end.targets.size());
  };
  size_t finished = order_.size();
  enter(0, 0);
  for (size_t depth = 1; depth != 0;) {
    const BlockId block = order_[depth - 1];
    if (ranks_[block] == 0) {
      --depth;
      order_[--finished] = block;
    } else if (const BlockId next = function.blocks[block].end.targets[--ranks_[block]]; ranks_[next] == unreached) {
      enter(next, depth++);
    }
  }
  order_.erase(order_.begin(), order_.begin() + static_cast<std::ptrdiff_t>(finished));

  for (uint32_t rank = 0; rank < order_.size(); ++rank) ranks_[order_[rank]] = rank;
  for (const BlockId block : order_) {
    for (const BlockId target : function.blocks[block].end.targets) {
      if (!goes_back(block, target)) continue;
      loop_ends_.resize(ranks_.size());
      loop_ends_[target] = ranks_[block] + 1;
    }
  }
}

void Flow::find_loop(const Function& function, BlockId head, std::pmr::vector<BlockId>& members) const {
  members.clear();
  constexpr uint32_t longest = 256;
  const uint32_t first = ranks_[head];
  uint32_t end = loop_ends_[head];
  for (uint32_t rank = first; rank < end && end - first <= longest; ++rank) {
    end = std::max(end, loop_ends_[order_[rank]]);
  }
  if (end - first > longest) return;

  bool inside[longest] = {};
  for (uint32_t rank = end; rank-- > first;) {
    for (const BlockId target : function.blocks[order_[rank]].end.targets) {
      const uint32_t to = ranks_[target];
      if (to >= first && to < end && (to <= rank || inside[to - first])) {
        inside[rank - first] = true;
        members.push_back(order_[rank]);
        break;
      }
    }
  }
}

}  // namespace ruse::ir
