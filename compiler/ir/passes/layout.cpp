#include <algorithm>
#include <span>

#include "compiler/ir/copy.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes/flow.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::ir {
namespace {

using Kind = Terminator::Kind;

bool is_seldom_taken(const Terminator& end, BlockId target) {
  return end.kind == Kind::branch && end.seldom != Terminator::neither && end.targets[1 - end.seldom] != target;
}

// Moves the blocks that only seldom-taken edges lead to after the others.
void set_aside(const Function& function, std::pmr::vector<BlockId>& order, std::pmr::memory_resource* memory) {
  std::pmr::vector<bool> is_usual(function.blocks.size(), false, memory);
  std::pmr::vector<BlockId> aside(memory);
  is_usual[0] = true;
  std::erase_if(order, [&](BlockId id) {
    if (!is_usual[id]) return aside.push_back(id), true;
    const Terminator& end = function.blocks[id].end;
    for (const BlockId target : end.targets) {
      if (!is_seldom_taken(end, target)) is_usual[target] = true;
    }
    return false;
  });
  order.insert(order.end(), aside.begin(), aside.end());
}

// But for those set aside, each block comes after all that lead forward to it. Where there is a choice, the innermost
// loop goes on, and faults come last.
std::pmr::vector<BlockId> choose_order(const Function& function, std::pmr::memory_resource* memory) {
  const Flow flow(function, memory);
  std::pmr::vector<BlockId> members(memory);
  std::pmr::vector<uint32_t> awaited(function.blocks.size(), memory);
  std::pmr::vector<uint32_t> depths(function.blocks.size(), memory);
  for (const BlockId id : flow.order()) {
    for (const BlockId target : function.blocks[id].end.targets) awaited[target] += flow.goes_back(id, target) ? 0 : 1;
    if (!flow.is_loop_head(id)) continue;
    flow.find_loop(function, id, members);
    for (const BlockId member : members) ++depths[member];
  }
  std::pmr::vector<BlockId> order(memory);
  std::pmr::vector<BlockId> faults(memory);
  order.reserve(flow.order().size());
  for (std::pmr::vector<BlockId> ready(1, 0, memory); !ready.empty();) {
    const BlockId id = order.emplace_back(ready.back());
    ready.pop_back();
    const size_t before = ready.size();
    const List<BlockId>& targets = function.blocks[id].end.targets;
    for (auto target = targets.rbegin(); target != targets.rend(); ++target) {
      if (flow.goes_back(id, *target) || --awaited[*target] != 0) continue;
      (function.blocks[*target].end.kind == Kind::fault ? faults : ready).push_back(*target);
    }
    if (ready.size() != before + 2) continue;
    const auto leaves_at_once = [&](BlockId block) { return function.blocks[block].end.kind == Kind::leave; };
    const auto worth = [&](BlockId block) {
      return is_seldom_taken(function.blocks[id].end, block) ? 0 : depths[block] * 2 + (leaves_at_once(block) ? 1 : 2);
    };
    if (worth(ready[before]) > worth(ready.back())) std::swap(ready[before], ready.back());
  }
  set_aside(function, order, memory);
  order.insert(order.end(), faults.begin(), faults.end());
  return order;
}

// A block that only its predecessor in the order jumps to becomes part of that one.
std::vector<Block> reorder(Draft& draft, std::span<const BlockId> order, Arena& home) {
  const Function& function = draft.function;
  std::pmr::vector<uint32_t> entrances(function.blocks.size(), &draft.memory);
  std::pmr::vector<BlockId> waiting(1, 0, &draft.memory);
  for (entrances[0] = 1; !waiting.empty();) {
    const Block& block = function.blocks[waiting.back()];
    waiting.pop_back();
    for (const BlockId target : block.end.targets) {
      if (entrances[target]++ == 0) waiting.push_back(target);
    }
  }
  std::vector<Block> blocks;
  std::pmr::vector<BlockId> numbers(function.blocks.size(), &draft.memory);
  blocks.reserve(order.size());
  for (const BlockId id : order) {
    if (entrances[id] == 0) continue;
    const bool joins =
        entrances[id] == 1 && id != 0 && blocks.back().end.kind == Kind::jump && blocks.back().end.targets[0] == id;
    if (!joins) {
      numbers[id] = static_cast<BlockId>(blocks.size());
      blocks.emplace_back();
    }
    append_block(blocks.back(), function.blocks[id], home);
  }
  for (Block& block : blocks) {
    for (BlockId& target : block.end.targets) target = numbers[target];
  }
  return blocks;
}

}  // namespace

void skip_empty_blocks(Function& function) {
  const auto is_empty = [&](BlockId id) {
    return function.blocks[id].instructions.empty() && function.blocks[id].end.kind == Kind::jump;
  };
  for (auto block = function.blocks.rbegin(); block != function.blocks.rend(); ++block) {
    Terminator& end = block->end;
    for (BlockId& target : end.targets) {
      while (is_empty(target)) target = function.blocks[target].end.targets[0];
    }
    if (end.kind == Kind::branch && end.targets[0] == end.targets[1]) {
      end.kind = Kind::jump;
      end.value = {};
      end.targets.truncate(1);
    }
  }
}

Function lay_out(Draft& draft, Arena& home) {
  Function& function = draft.function;
  if (function.blocks.size() == 1) return copy_of(function, home);
  skip_empty_blocks(function);
  skip_known_tables(draft);
  std::vector<Block> blocks = reorder(draft, copy_tails(draft, choose_order(function, &draft.memory)), home);
  function.blocks.clear();
  Function finished = function;
  finished.blocks = std::move(blocks);
  return finished;
}

}  // namespace ruse::ir
