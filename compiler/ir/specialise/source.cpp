#include "compiler/ir/specialise/source.h"

#include "compiler/ir/ops.h"

namespace ruse::ir {

Source::Source(const Function& read, std::pmr::memory_resource* memory, std::pmr::memory_resource* working_memory)
    : function(read),
      flow(read, memory),
      numbers_(read.registers.size(), temporary, memory),
      variables_(memory),
      live_(memory) {
  find_variables(working_memory);
  if (!variables_.empty() && flow.order().size() > 1) find_liveness(working_memory);
}

VariableSet Source::dead_after_first(BlockId block) const {
  VariableSet dead;
  if (live_.empty()) return dead;
  const Block& rest = function.blocks[block];
  VariableSet read;
  const auto note = [&](Register reg) {
    if (numbers_[reg] < most_variables) read.add(numbers_[reg]);
  };
  for (size_t i = 1; i < rest.instructions.size(); ++i) for_each_read(rest.instructions[i], note);
  if (rest.end.value.is_register()) note(rest.end.value.reg);
  for (const BlockId target : rest.end.targets) read.add(live_[target], {});
  for (uint32_t variable = 0; variable < variables_.size(); ++variable) {
    if (!read.has(variable) || variables_[variable] == rest.instructions[0].result) dead.add(variable);
  }
  return dead;
}

void Source::find_variables(std::pmr::memory_resource* memory) {
  const auto add = [&](Register reg) {
    if (numbers_[reg] != temporary) return;
    numbers_[reg] = variables_.size() < most_variables ? static_cast<uint32_t>(variables_.size()) : unfollowed;
    if (numbers_[reg] != unfollowed) variables_.push_back(reg);
  };
  for (Register parameter = 0; parameter < function.parameter_count; ++parameter) add(parameter);

  // A segment is a block, or a part of one between calls.
  std::pmr::vector<uint32_t> set_in(function.registers.size(), memory);
  uint32_t segment = 0;
  const auto read = [&](Register reg) {
    if (set_in[reg] != segment) add(reg);
  };
  for (const BlockId id : flow.order()) {
    const Block& block = function.blocks[id];
    ++segment;
    for (const Instruction& instruction : block.instructions) {
      for_each_read(instruction, read);
      if (instruction.result != no_register) set_in[instruction.result] = segment;
      if (instruction.op == Op::call) ++segment;
    }
    if (block.end.value.is_register()) read(block.end.value.reg);
  }
}

void Source::find_liveness(std::pmr::memory_resource* memory) {
  live_.resize(function.blocks.size());
  std::pmr::vector<VariableSet> written(function.blocks.size(), memory);
  for (const BlockId id : flow.order()) {
    const auto read = [&](Register reg) {
      if (numbers_[reg] < most_variables && !written[id].has(numbers_[reg])) live_[id].add(numbers_[reg]);
    };
    const Block& block = function.blocks[id];
    for (const Instruction& instruction : block.instructions) {
      for_each_read(instruction, read);
      const Register result = instruction.result;
      if (result != no_register && numbers_[result] < most_variables) written[id].add(numbers_[result]);
    }
    if (block.end.value.is_register()) read(block.end.value.reg);
  }

  constexpr int most_rounds = 16;
  for (int round = 0; round < most_rounds; ++round) {
    bool changed = false;
    for (auto id = flow.order().rbegin(); id != flow.order().rend(); ++id) {
      for (const BlockId target : function.blocks[*id].end.targets)
        changed |= live_[*id].add(live_[target], written[*id]);
    }
    if (!changed || !flow.has_loops()) return;
  }
  live_.clear();
}

}  // namespace ruse::ir
