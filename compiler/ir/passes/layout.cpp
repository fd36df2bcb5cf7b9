#include <algorithm>
#include <span>

#include "compiler/ir/copy.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes/flow.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::ir {
namespace {

using Kind = Terminator::Kind;

// Each block comes after all that lead forward to it. Where there is a choice, the innermost loop goes on, and faults
// come last.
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
    const auto worth = [&](BlockId block) { return depths[block] * 2 + (leaves_at_once(block) ? 0 : 1); };
    if (worth(ready[before]) > worth(ready.back())) std::swap(ready[before], ready.back());
  }
  order.insert(order.end(), faults.begin(), faults.end());
  return order;
}

class TailCopier {
 public:
  explicit TailCopier(Draft& draft) : function_(draft.function), reads_(draft.reads), arena_(draft.arena) {}

  // Replaces a jump by a copy of its target, where that saves a jump. It turns loops round, so that they test last.
  void run(BlockId id, BlockId next) {
    constexpr size_t longest = 4;
    Block& block = function_.blocks[id];
    if (block.end.kind != Kind::jump || block.end.targets[0] == next || block.end.targets[0] == id) return;
    const Block& tail = function_.blocks[block.end.targets[0]];
    const List<BlockId>& targets = tail.end.targets;
    const bool falls_through = std::find(targets.begin(), targets.end(), next) != targets.end();
    if (tail.instructions.size() > longest || tail.end.kind == Kind::table) return;
    if (tail.end.kind == Kind::branch && !falls_through) return;

    const size_t first = block.instructions.size();
    append_block(block, tail, arena_);
    for (size_t i = first; i < block.instructions.size(); ++i) rename_result(block, i);
  }

 private:
  // The emitter fuses a result into its reader only if it has just the one.
  void rename_result(Block& block, size_t at) {
    const Register old = block.instructions[at].result;
    if (old == no_register || reads_[old] != 1) return;
    Register* reader = nullptr;
    size_t i = at + 1;
    for (; i < block.instructions.size() && reader == nullptr; ++i) {
      for_each_read(block.instructions[i], [&](Register& reg) { reader = reg == old ? &reg : reader; });
      if (reader == nullptr && block.instructions[i].result == old) return;
    }
    if (reader == nullptr && block.end.value.reg == old) reader = &block.end.value.reg;
    if (reader == nullptr) return;
    *reader = block.instructions[at].result = static_cast<Register>(reads_.size());
    function_.registers.push_back(function_.registers[old]);
    reads_.push_back(1);
  }

  Function& function_;
  std::vector<uint32_t>& reads_;
  Arena& arena_;
};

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
  const std::pmr::vector<BlockId> order = choose_order(function, &draft.memory);
  TailCopier copier(draft);
  for (size_t i = 0; i < order.size(); ++i) copier.run(order[i], i + 1 < order.size() ? order[i + 1] : UINT32_MAX);
  std::vector<Block> blocks = reorder(draft, order, home);
  function.blocks.clear();
  Function finished = function;
  finished.blocks = std::move(blocks);
  return finished;
}

}  // namespace ruse::ir
