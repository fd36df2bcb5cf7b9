// A function's bytecode before it is encoded.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/ir.h"
#include "vm/format/instruction.h"

namespace ruse::bytecode {

// Until they are allocated, registers are the IR's and those added after them. A target is a block, and `targets` has
// the first of its rows of Routine::tables in Part::high. Memory has an index if it has a scale.
struct Code {
  vm::Opcode opcode{};
  bool dropped = false;
  uint32_t position = 0;
  vm::Operand operands[vm::max_operands];
};

struct Routine {
  std::vector<Code> codes;
  std::vector<uint32_t> block_starts;  // by block, in `codes`, and then their count
  std::vector<ir::BlockId> tables;
  std::vector<ir::Type> registers;
  std::vector<bool> is_argument;  // by register: it is a callee's parameter, and lies above all the others
  uint32_t parameter_count = 0;
};

// Calls `visit` with a reference to each register's number, and whether it is written.
template <class Visit>
void for_each_register(Code& code, Visit visit) {
  const vm::OpcodeInfo& info = vm::info_of(code.opcode);
  for (uint32_t i = 0; i < info.operand_count; ++i) {
    vm::Operand& operand = code.operands[i];
    const vm::OperandKind kind = info.operands[i];
    if (kind.is_register() || (kind.is_memory() && operand[vm::Part::scale] != 0)) {
      visit(operand[vm::Part::reg], kind.role == vm::Role::out);
    }
  }
}

// Calls `visit` with each block that the code can jump to.
template <class Visit>
void for_each_target(const Routine& routine, const Code& code, Visit visit) {
  const vm::OpcodeInfo& info = vm::info_of(code.opcode);
  if (info.operand_count == 0) return;
  const vm::Role role = info.operands[info.operand_count - 1].role;
  const vm::Operand& last = code.operands[info.operand_count - 1];
  if (role == vm::Role::target) visit(last[vm::Part::value]);
  if (role != vm::Role::targets) return;
  for (uint32_t i = 0; i < last[vm::Part::value]; ++i) visit(routine.tables[last[vm::Part::high] + i]);
}

}  // namespace ruse::bytecode
