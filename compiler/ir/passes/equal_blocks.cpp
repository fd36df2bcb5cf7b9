// Inlining writes the same code many times: at each wait for one action, and on each way out. One copy is smaller, and
// a switch between equal blocks is a jump that the processor need not guess.
#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <unordered_map>
#include <utility>

#include "compiler/ir/ops.h"
#include "compiler/ir/passes/flow.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::ir {
namespace {

// It leaves the registers out, since equal blocks have temporaries of their own.
uint64_t hash_of(const Block& block) {
  auto hash = static_cast<uint64_t>(block.end.kind) + static_cast<uint64_t>(block.end.value.bits) * 8;
  const auto mix = [&](uint64_t part) { hash = (std::rotl(hash, 23) ^ part) * 0x9E3779B97F4A7C15ULL; };
  for (const Instruction& each : block.instructions) {
    mix(static_cast<uint64_t>(each.op) | uint64_t{each.at.offset} << 8 | uint64_t{each.index} << 32);
    mix(static_cast<uint64_t>(each.a.bits) * 31 + static_cast<uint64_t>(each.b.bits));
  }
  for (const BlockId target : block.end.targets) mix(target);
  return hash;
}

class BlockComparer {
 public:
  BlockComparer(const Function& function, const std::vector<uint32_t>& reads) : function_(function), reads_(reads) {}

  bool are_equal(const Block& one, const Block& other) {
    const Terminator& end = one.end;
    if (one.instructions.size() != other.instructions.size() || end.kind != other.end.kind ||
        !std::ranges::equal(end.targets, other.end.targets)) {
      return false;
    }
    if (end.kind == Terminator::Kind::fault && (end.fault != other.end.fault || end.position != other.end.position))
      return false;
    pairs_.clear();
    for (size_t number = 0; number < one.instructions.size(); ++number) {
      if (!match(one.instructions[number], other.instructions[number])) return false;
    }
    return match(end.value, other.end.value) && std::ranges::all_of(pairs_, [&](const RegisterPair& pair) {
             return pair.reads == reads_[pair.one] && pair.reads == reads_[pair.other];
           });
  }

 private:
  // Results that stand for each other, if nothing else reads them.
  struct RegisterPair {
    Register one, other;
    uint32_t reads = 0;
  };
  static constexpr size_t most_pairs = 32;

  RegisterPair* pair_with(Register one, Register other) {
    const auto found =
        std::ranges::find_if(pairs_, [&](const RegisterPair& pair) { return pair.one == one || pair.other == other; });
    return found != pairs_.end() ? &*found : nullptr;
  }

  bool match_read(Register one, Register other) {
    RegisterPair* pair = one != no_register ? pair_with(one, other) : nullptr;
    if (pair == nullptr) return one == other;
    ++pair->reads;
    return pair->one == one && pair->other == other;
  }

  bool match_result(Register one, Register other) {
    if (const RegisterPair* pair = pair_with(one, other)) return pair->one == one && pair->other == other;
    if (one == other) return true;
    if (one == no_register || other == no_register || pairs_.size() == most_pairs) return false;
    pairs_.push_back({one, other});
    return function_.registers[one] == function_.registers[other];
  }

  bool match(const Operand& one, const Operand& other) {
    return one.type == other.type && one.bits == other.bits && match_read(one.reg, other.reg);
  }

  bool match(const Address& one, const Address& other) {
    return one.space == other.space && one.base == other.base && one.offset == other.offset &&
           one.limit == other.limit && match_read(one.index, other.index);
  }

  bool match(const Instruction& one, const Instruction& other) {
    return one.op == other.op && one.width == other.width && one.service == other.service && one.index == other.index &&
           (one.position == other.position || !may_fault(one)) && match(one.a, other.a) && match(one.b, other.b) &&
           match(one.c, other.c) && match(one.at, other.at) && match(one.from, other.from) &&
           std::ranges::equal(one.arguments, other.arguments,
                              [&](const Operand& left, const Operand& right) { return match(left, right); }) &&
           match_result(one.result, other.result);
  }

  const Function& function_;
  const std::vector<uint32_t>& reads_;
  std::vector<RegisterPair> pairs_;
};

// Says whether the block no longer reads its condition.
bool retarget(Terminator& end, std::span<const BlockId> replacements, std::vector<uint32_t>& reads) {
  for (BlockId& target : end.targets) target = replacements[target];
  const auto is_first = [&](BlockId target) { return target == end.targets[0]; };
  if (end.targets.size() < 2 || !std::ranges::all_of(end.targets, is_first)) return false;
  if (end.value.is_register()) --reads[end.value.reg];
  end.kind = Terminator::Kind::jump;
  end.value = {};
  end.targets.truncate(1);
  return true;
}

}  // namespace

bool merge_equal_blocks(Draft& draft) {
  Function& function = draft.function;
  std::vector<uint32_t>& reads = draft.reads;
  const Flow flow(function, &draft.memory);
  std::pmr::vector<BlockId> replacements(function.blocks.size(), &draft.memory);
  std::iota(replacements.begin(), replacements.end(), 0);
  // The latest block with each hash. If part of the hash picked a slot, its clashes would depend on the numbers of
  // rows, and an edit of one file would change the code of others.
  std::pmr::unordered_map<uint64_t, BlockId> by_hash(flow.order().size(), &draft.memory);
  BlockComparer comparer(function, reads);
  bool has_fewer_reads = false;

  for (auto id = flow.order().rbegin(); id != flow.order().rend(); ++id) {
    Block& block = function.blocks[*id];
    has_fewer_reads |= retarget(block.end, replacements, reads);
    // So that no edge that has been followed already leads to a block that is gone.
    if (*id == 0 || flow.is_loop_head(*id)) continue;
    if (block.instructions.empty() && block.end.kind == Terminator::Kind::jump) {
      replacements[*id] = block.end.targets[0];
      continue;
    }
    BlockId& known = by_hash[hash_of(block)];
    if (known == 0 || !comparer.are_equal(block, function.blocks[known])) {
      known = *id;
      continue;
    }
    replacements[*id] = known;
    for_each_read(std::as_const(block), [&](Register reg) { --reads[reg]; });
    block = {};
  }
  return has_fewer_reads;
}

}  // namespace ruse::ir
