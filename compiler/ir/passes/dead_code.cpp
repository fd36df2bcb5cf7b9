#include <algorithm>

#include "compiler/ir/ops.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::ir {
namespace {

bool only_sets_result(const Instruction& instruction) {
  return instruction.result != no_register && info_of(instruction.op).effect <= Effect::memory &&
         !may_fault(instruction);
}

bool touches(const Instruction& instruction, Register reg) {
  bool found = instruction.result == reg;
  for_each_read(instruction, [&](Register read) { found = found || read == reg; });
  return found;
}

bool is_idle_move(const Instruction& instruction) {
  return instruction.op == Op::move && instruction.a.reg == instruction.result;
}

}  // namespace

void count_reads(const Function& function, std::vector<uint32_t>& reads) {
  reads.assign(function.registers.size(), 0);
  for (const Block& block : function.blocks) for_each_read(block, [&](Register reg) { ++reads[reg]; });
}

void join_moves(Function& function, const std::vector<uint32_t>& reads) {
  constexpr size_t farthest = 8;
  for (Block& block : function.blocks) {
    List<Instruction>& code = block.instructions;
    bool joined = false;
    for (size_t i = 1; i < code.size(); ++i) {
      Instruction& move = code[i];
      if (move.op != Op::move || !move.a.is_register() || reads[move.a.reg] != 1) continue;
      size_t from = i - 1;
      while (from != 0 && i - from < farthest && code[from].result != move.a.reg && !touches(code[from], move.result))
        --from;
      if (code[from].result != move.a.reg) continue;
      code[from].result = move.result;
      move.result = move.a.reg;
      joined = true;
    }
    if (joined) code.remove_if(is_idle_move);
  }
}

void remove_dead_code(Draft& draft) {
  std::vector<uint32_t>& reads = draft.reads;
  for (auto block = draft.function.blocks.rbegin(); block != draft.function.blocks.rend(); ++block) {
    List<Instruction>& code = block->instructions;
    bool found = false;
    for (auto instruction = code.rbegin(); instruction != code.rend(); ++instruction) {
      if (instruction->result == no_register || reads[instruction->result] != 0 || !only_sets_result(*instruction))
        continue;
      for_each_read(*instruction, [&](Register reg) { --reads[reg]; });
      instruction->op = Op::move;
      instruction->a.reg = instruction->result;
      found = true;
    }
    if (found) code.remove_if(is_idle_move);
  }
}

}  // namespace ruse::ir
