#include "compiler/bytecode/assembler.h"

#include <array>
#include <cassert>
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
  for (const Instruction& instruction : compiled_.instructions) {
    offsets_.push_back(end);
    if (instruction.dropped) continue;
    fusions_.push_back({&instruction, instruction.opcode, instruction.opcode});
    end += vm::info_of(instruction.opcode).size;
    if (instruction.operation == vm::Operation::jump_table) end += instruction.operands[1].value * vm::target_size;
  }
  fuse();

  tables_.code.resize(end);
  auto offset = offsets_.begin();
  auto fusion = fusions_.begin();
  for (const Instruction& instruction : compiled_.instructions) {
    if (!instruction.dropped) encode(instruction, fusion++->chosen, *offset);
    ++offset;
  }
  assert(fusion + 1 == fusions_.end());
  return {first, end - first};
}

// Some fused opcodes pass a result straight to a later instruction of their run. That is right only if the later one
// does read that register, and nothing between them sets it.
bool Assembler::has_same_data_flow(const vm::FusedInfo& run, const Fusion* first) {
  const auto sets = [&](uint32_t part, ir::Register reg) {
    const Instruction& instruction = *first[part].instruction;
    return instruction.count != 0 && instruction.operands[0].kind.role == vm::Role::out &&
           instruction.operands[0].reg == reg;
  };
  for (uint32_t part = 1; part < run.count; ++part) {
    const Instruction& instruction = *first[part].instruction;
    for (uint32_t operand = 0; operand < instruction.count; ++operand) {
      const uint32_t feeder = run.parts[part].feeder_of(vm::info_of(instruction.opcode), operand);
      for (uint32_t back = 1; back <= feeder; ++back) {
        if (sets(part - back, instruction.operands[operand].reg) != (back == feeder)) return false;
      }
    }
  }
  return true;
}

// Dynamic programming, from the last instruction back: each gets the opcode that needs the fewest dispatches from there
// to the end. Among equals, the longest run wins.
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
      if (!has_same_data_flow(run, here)) continue;
      here->chosen = fused;
      here->dispatches = cost;
      longest = run.count;
    }
  }
}

void Assembler::encode(const Instruction& instruction, vm::Opcode opcode, uint32_t offset) {
  if (tables_.code_positions.empty() || tables_.code_positions.back().position != instruction.position) {
    tables_.code_positions.push_back({offset, instruction.position});
  }
  for (uint32_t i = 0; i < instruction.count; ++i) {
    const Operand& given = instruction.operands[i];
    vm::Operand& operand = operands_[i];
    if (given.has_details()) {
      operand = compiled_.details[given.high];
    } else {
      operand[vm::Part::value] = operand[vm::Part::offset] = given.value;
      operand[vm::Part::high] = operand[vm::Part::key] = given.high;
      operand[vm::Part::limit] = operand[vm::Part::scale] = 0;
    }
    operand[vm::Part::reg] = given.reg;
    operand[vm::Part::space] = static_cast<uint32_t>(given.kind.space);
  }
  uint8_t* bytes = &tables_.code[offset];
  vm::encode(opcode, operands_, bytes);

  bytes +=
      vm::info_of(instruction.opcode).size - (instruction.operation == vm::Operation::jump_table ? 0 : vm::target_size);
  for (const ir::BlockId target : compiled_.targets_of(instruction)) {
    const uint32_t distance = offsets_[compiled_.block_starts[target]] - offset;
    std::memcpy(bytes, &distance, sizeof distance);
    bytes += vm::target_size;
  }
}

}  // namespace ruse::bytecode
