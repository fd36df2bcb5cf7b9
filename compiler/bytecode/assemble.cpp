#include "compiler/bytecode/assemble.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace ruse::bytecode {
namespace {

// The fused opcodes, in lists by the opcode that each starts with.
struct FusedIndex {
  static constexpr vm::Opcode none{};
  std::array<vm::Opcode, vm::opcode_count> next{};

  constexpr vm::Opcode& after(vm::Opcode opcode) { return next[static_cast<size_t>(opcode)]; }
  [[nodiscard]] constexpr vm::Opcode after(vm::Opcode opcode) const { return next[static_cast<size_t>(opcode)]; }
};

constexpr FusedIndex fused_index = [] {
  FusedIndex index;
  for (uint32_t number = vm::plain_opcode_count; number < vm::opcode_count; ++number) {
    const auto fused = static_cast<vm::Opcode>(number);
    index.after(fused) = index.after(vm::plain(fused));
    index.after(vm::plain(fused)) = fused;
  }
  return index;
}();

// Gives each instruction the opcode that takes the fewest dispatches from there to the next unconditional jump.
void fuse(const std::vector<Code*>& codes) {
  std::vector<uint32_t> dispatches(codes.size() + 1);
  for (size_t i = codes.size(); i-- > 0;) {
    const vm::Opcode first = codes[i]->opcode;
    dispatches[i] = dispatches[i + 1] + 1;
    uint32_t longest = 1;
    for (vm::Opcode fused = fused_index.after(first); fused != FusedIndex::none; fused = fused_index.after(fused)) {
      const vm::FusedInfo& run = vm::run_of(fused);
      if (i + run.count > codes.size()) continue;
      const bool matches =
          std::equal(run.opcodes, run.opcodes + run.count, codes.data() + i,
                     [](vm::Opcode opcode, const Code* code) { return opcode == plain(code->opcode); });
      const uint32_t cost = dispatches[i + run.count] + 1;
      if (!matches || cost > dispatches[i] || (cost == dispatches[i] && run.count < longest)) continue;
      codes[i]->opcode = fused;
      dispatches[i] = cost;
      longest = run.count;
    }
  }
}

uint32_t size_of(const Code& code) {
  const vm::OpcodeInfo& info = vm::info_of(code.opcode);
  const bool has_table = info.operation == vm::Operation::jump_table;
  return info.size + (has_table ? code.operands[1][vm::Part::value] * vm::target_size : 0);
}

}  // namespace

vm::Range assemble(Routine& routine, CodeTables& tables) {
  const auto first = static_cast<uint32_t>(tables.code.size());
  std::vector<Code*> codes;
  std::vector<uint32_t> offsets;
  codes.reserve(routine.codes.size());
  offsets.reserve(routine.codes.size());
  uint32_t end = first;
  for (Code& code : routine.codes) {
    offsets.push_back(end);
    if (code.dropped) continue;
    codes.push_back(&code);
    end += size_of(code);
  }
  fuse(codes);

  tables.code.resize(end);
  for (const Code* code : codes) {
    const uint32_t offset = offsets[code - routine.codes.data()];
    if (tables.code_positions.empty() || tables.code_positions.back().position != code->position) {
      tables.code_positions.push_back({offset, code->position});
    }
    vm::encode(code->opcode, code->operands, &tables.code[offset]);
    const vm::OpcodeInfo& info = vm::info_of(code->opcode);
    uint32_t at = offset + info.size - (info.operation == vm::Operation::jump_table ? 0 : vm::target_size);
    for_each_target(routine, *code, [&](ir::BlockId block) {
      const uint32_t distance = offsets[routine.block_starts[block]] - offset;
      std::memcpy(&tables.code[at], &distance, sizeof distance);
      at += vm::target_size;
    });
  }
  return {first, end - first};
}

}  // namespace ruse::bytecode
