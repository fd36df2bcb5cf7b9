#include "compiler/bytecode/assembler.h"

#include <array>
#include <cstring>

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
  for (uint32_t number = 0; number < vm::opcode_count; ++number) {
    const auto fused = static_cast<vm::Opcode>(number);
    if (!vm::is_fused(fused) || vm::is_retired(fused)) continue;
    index.after(fused) = index.after(vm::plain(fused));
    index.after(vm::plain(fused)) = fused;
  }
  return index;
}();

}  // namespace

vm::Range Assembler::assemble() {
  const auto first = static_cast<uint32_t>(tables_.code.size());
  offsets_.clear();
  fusions_.clear();
  uint32_t end = first;
  for (const Code& code : routine_.codes) {
    offsets_.push_back(end);
    if (code.dropped) continue;
    fusions_.push_back({&code, code.opcode, code.opcode});
    end += vm::info_of(code.opcode).size;
    if (code.operation == vm::Operation::jump_table) end += code.operands[1].value * vm::target_size;
  }
  fuse();

  tables_.code.resize(end);
  auto offset = offsets_.begin();
  auto fusion = fusions_.begin();
  for (const Code& code : routine_.codes) {
    if (!code.dropped) encode(code, fusion++->chosen, *offset);
    ++offset;
  }
  return {first, end - first};
}

bool Assembler::is_fed_as_it_says(const vm::FusedInfo& run, const Fusion* first) {
  const auto sets = [&](uint32_t part, ir::Register reg) {
    const Code& code = *first[part].code;
    return code.count != 0 && code.operands[0].kind.role == vm::Role::out && code.operands[0].reg == reg;
  };
  for (uint32_t part = 1; part < run.count; ++part) {
    const Code& code = *first[part].code;
    for (uint32_t operand = 0; operand < code.count; ++operand) {
      const uint32_t feeder = run.parts[part].feeder_of(vm::info_of(code.opcode), operand);
      for (uint32_t back = 1; back <= feeder; ++back) {
        if (sets(part - back, code.operands[operand].reg) != (back == feeder)) return false;
      }
    }
  }
  return true;
}

// Gives each instruction the opcode that takes the fewest dispatches from there on.
void Assembler::fuse() {
  fusions_.emplace_back();  // for the end
  for (size_t i = fusions_.size() - 1; i-- > 0;) {
    Fusion* here = &fusions_[i];
    here->dispatches = here[1].dispatches + 1;
    uint32_t longest = 1;
    for (vm::Opcode fused = fused_index.after(here->plain); fused != FusedIndex::none;
         fused = fused_index.after(fused)) {
      const vm::FusedInfo& run = vm::run_of(fused);
      if (run.parts[1].opcode != here[1].plain || i + run.count >= fusions_.size()) continue;
      uint32_t matched = 2;
      while (matched < run.count && run.parts[matched].opcode == here[matched].plain) ++matched;
      const uint32_t cost = here[run.count].dispatches + 1;
      if (matched < run.count || cost > here->dispatches || (cost == here->dispatches && run.count < longest)) continue;
      if (!is_fed_as_it_says(run, here)) continue;
      here->chosen = fused;
      here->dispatches = cost;
      longest = run.count;
    }
  }
}

void Assembler::encode(const Code& code, vm::Opcode opcode, uint32_t offset) {
  if (tables_.code_positions.empty() || tables_.code_positions.back().position != code.position) {
    tables_.code_positions.push_back({offset, code.position});
  }
  for (uint32_t i = 0; i < code.count; ++i) {
    const Argument& argument = code.operands[i];
    vm::Operand& operand = operands_[i];
    if (argument.has_details()) {
      operand = routine_.details[argument.high];
    } else {
      operand[vm::Part::value] = operand[vm::Part::offset] = argument.value;
      operand[vm::Part::high] = operand[vm::Part::key] = argument.high;
      operand[vm::Part::limit] = operand[vm::Part::scale] = 0;
    }
    operand[vm::Part::reg] = argument.reg;
    operand[vm::Part::space] = static_cast<uint32_t>(argument.kind.space);
  }
  uint8_t* bytes = &tables_.code[offset];
  vm::encode(opcode, operands_, bytes);

  bytes += vm::info_of(code.opcode).size - (code.operation == vm::Operation::jump_table ? 0 : vm::target_size);
  for (const ir::BlockId target : routine_.targets_of(code)) {
    const uint32_t distance = offsets_[routine_.block_starts[target]] - offset;
    std::memcpy(bytes, &distance, sizeof distance);
    bytes += vm::target_size;
  }
}

}  // namespace ruse::bytecode
