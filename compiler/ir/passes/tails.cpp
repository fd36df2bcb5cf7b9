// Saves jumps, once the order of the blocks is known, by copying the little that they lead to.
#include <algorithm>

#include "compiler/ir/copy.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::ir {
namespace {

using Kind = Terminator::Kind;

constexpr size_t longest_tail = 4;

bool leaves_soon(const Block& block) {
  return block.end.kind == Kind::leave && block.instructions.size() <= longest_tail;
}

// The row that a block which only switches on a byte takes, if `before` has just stored that byte.
const BlockId* known_row(const Block& before, const Block& block, const std::vector<uint32_t>& reads) {
  if (block.end.kind != Kind::table || block.instructions.size() != 1 || before.instructions.empty()) return nullptr;
  const Instruction& load = block.instructions[0];
  const Instruction& store = *before.instructions.rbegin();
  const auto is_byte = [](const Instruction& access) {
    return access.width == Width::u8 && access.at.space == Space::frame && access.at.index == no_register;
  };
  const bool is_known = load.op == Op::load && load.result == block.end.value.reg && reads[load.result] == 1 &&
                        store.op == Op::store && store.a.is_constant() && is_byte(load) && is_byte(store) &&
                        load.at.offset == store.at.offset;
  const auto row = static_cast<uint8_t>(store.a.bits);
  return is_known && row < block.end.targets.size() ? &block.end.targets[row] : nullptr;
}

class TailCopier {
 public:
  TailCopier(Draft& draft, std::pmr::vector<BlockId>& order)
      : function_(draft.function), reads_(draft.reads), arena_(draft.arena), order_(order) {}

  void add(BlockId id, BlockId next) {
    order_.push_back(id);
    Block& block = function_.blocks[id];
    if (block.end.kind != Kind::jump || block.end.targets[0] == next || block.end.targets[0] == id) return;
    const Block& tail = function_.blocks[block.end.targets[0]];
    if (tail.instructions.size() > longest_tail || tail.end.kind == Kind::table) return;
    // This turns loops round, so that they test last.
    if (tail.end.kind != Kind::branch || std::ranges::count(tail.end.targets, next) != 0) return append(block, tail);
    if (waits_and_leaves(tail)) append_with_its_wait(id, tail);
  }

 private:
  // As follows the start of an action, which seldom ends at once.
  [[nodiscard]] bool waits_and_leaves(const Block& tail) const {
    return !tail.instructions.empty() && tail.instructions.rbegin()->op == Op::is_pending &&
           leaves_soon(function_.blocks[tail.end.targets[0]]);
  }

  void append_with_its_wait(BlockId id, const Block& tail) {
    append(function_.blocks[id], tail);
    Block wait;
    append(wait, function_.blocks[tail.end.targets[0]]);
    function_.blocks[id].end.targets[0] = order_.emplace_back(static_cast<BlockId>(function_.blocks.size()));
    function_.blocks.push_back(wait);
  }

  void append(Block& block, const Block& tail) {
    const size_t first = block.instructions.size();
    append_block(block, tail, arena_);
    const size_t first_new = reads_.size();
    for (size_t i = first; i < block.instructions.size(); ++i) rename_result(block, i);
    // The copy may itself be copied, so its reads must be counted.
    const auto count = [&](Register reg) { reads_[reg] += reg < first_new ? 1 : 0; };
    for (size_t i = first; i < block.instructions.size(); ++i) for_each_read(block.instructions[i], count);
    if (block.end.value.is_register()) count(block.end.value.reg);
  }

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
  std::pmr::vector<BlockId>& order_;
};

}  // namespace

void skip_known_tables(Draft& draft) {
  for (Block& block : draft.function.blocks) {
    if (block.end.kind != Kind::jump) continue;
    if (const BlockId* row = known_row(block, draft.function.blocks[block.end.targets[0]], draft.reads))
      block.end.targets[0] = *row;
  }
}

std::pmr::vector<BlockId> copy_tails(Draft& draft, std::span<const BlockId> order) {
  std::pmr::vector<BlockId> longer(&draft.memory);
  longer.reserve(order.size());
  TailCopier copier(draft, longer);
  for (size_t i = 0; i < order.size(); ++i) copier.add(order[i], i + 1 < order.size() ? order[i + 1] : UINT32_MAX);
  return longer;
}

}  // namespace ruse::ir
