#include "compiler/ir/passes/liveness.h"

#include <algorithm>

#include "compiler/ir/ops.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::ir {
namespace {

// Calls `visit` with each register that the block reads before it writes it. `writer` has, by register, the latest
// block that was seen to write it.
template <class Visit>
void for_each_exposed_read(const Block& block, std::vector<const Block*>& writer, const Visit& visit) {
  const auto read = [&](Register reg) {
    if (writer[reg] != &block) visit(reg);
  };
  for (const Instruction& instruction : block.instructions) {
    for_each_read(instruction, read);
    if (instruction.result != no_register) writer[instruction.result] = &block;
  }
  if (block.end.value.is_register()) read(block.end.value.reg);
}

}  // namespace

Liveness::Liveness(const Function& function, const Flow& flow) : bits_(function.registers.size(), none) {
  std::vector<std::pair<BlockId, uint32_t>> reads;
  std::vector<const Block*> writer(function.registers.size());
  uint32_t count = 0;
  for (const BlockId id : flow.order()) {
    for_each_exposed_read(function.blocks[id], writer, [&](Register reg) {
      if (bits_[reg] == none) bits_[reg] = count++;
      reads.emplace_back(id, bits_[reg]);
    });
  }
  words_ = (count + 63) / 64;
  live_.resize(function.blocks.size() * words_);
  std::vector<uint64_t> written(live_.size());
  const auto add = [&](std::vector<uint64_t>& sets, BlockId id, uint32_t bit) {
    if (bit != none) sets[id * words_ + bit / 64] |= uint64_t{1} << bit % 64;
  };
  for (const auto& [id, bit] : reads) add(live_, id, bit);
  for (const BlockId id : flow.order()) {
    for (const Instruction& instruction : function.blocks[id].instructions)
      add(written, id, instruction.result != no_register ? bits_[instruction.result] : none);
  }

  for (bool changed = true; std::exchange(changed, false);) {
    for (auto id = flow.order().rbegin(); id != flow.order().rend(); ++id) {
      for (const BlockId target : function.blocks[*id].end.targets) {
        for (size_t word = 0; word < words_; ++word) {
          uint64_t& live = live_[*id * words_ + word];
          const uint64_t added = live_[target * words_ + word] & ~written[*id * words_ + word] & ~live;
          live |= added;
          changed = changed || added != 0;
        }
      }
    }
  }
}

void rename_temporaries(Draft& draft) {
  Function& function = draft.function;
  const Flow flow(function, &draft.memory);
  const Liveness liveness(function, flow);
  std::vector<std::pair<Register, Register>> renamed;
  const auto rename = [&](Register& reg) {
    const auto found = std::ranges::find(renamed, reg, &std::pair<Register, Register>::first);
    if (found != renamed.end()) reg = found->second;
  };
  for (BlockId id = 0; id < function.blocks.size(); ++id) {
    Block& block = function.blocks[id];
    if (flow.rank(id) == Flow::unreached) block = {};
    renamed.clear();
    for (Instruction& instruction : block.instructions) {
      for_each_read(instruction, rename);
      const Register old = instruction.result;
      if (old == no_register) continue;
      if (std::ranges::any_of(block.end.targets, [&](BlockId target) { return liveness.is_live(target, old); }))
        continue;
      instruction.result = static_cast<Register>(function.registers.size());
      function.registers.push_back(function.registers[old]);
      renamed.insert(renamed.begin(), {old, instruction.result});
    }
    if (block.end.value.is_register()) rename(block.end.value.reg);
  }
  count_reads(function, draft.reads);
}

}  // namespace ruse::ir
