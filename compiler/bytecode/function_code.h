// A function's bytecode before it is encoded. emit.h lists the stages that work on it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/ir/ir.h"
#include "vm/format/instruction.h"

namespace ruse::bytecode {

// A compact form of vm::Operand. Until allocation, registers are virtual: the IR's own, and then any that were added.
struct Operand {
  vm::OperandKind kind;                // memory has its own space here, even if the opcode takes `any`
  ir::Register reg = ir::no_register;  // the register itself, the index, or the callee's first
  uint32_t value = 0;                  // of memory, its offset; of a target, a block
  uint32_t high = 0;                   // of memory, its key; of `targets`, the first row of FunctionCode::tables

  // An indexed address or a callee does not fit here. `high` is then its row in FunctionCode::details.
  [[nodiscard]] bool has_details() const { return kind.indexed || kind.role == vm::Role::callee; }
};

struct Instruction {
  vm::Opcode opcode{};
  vm::Operation operation{};
  uint8_t count = 0;
  bool dropped = false;  // it was folded into another instruction, and is not encoded
  uint32_t position = 0;
  Operand operands[vm::max_operands];

  std::span<Operand> used_operands() { return {operands, count}; }
  [[nodiscard]] std::span<const Operand> used_operands() const { return {operands, count}; }
};

struct RegisterInfo {
  ir::Type type{};
  bool is_argument = false;  // it is a callee's parameter, and lies above all the others
};

// The emitter uses one FunctionCode for each function in turn, so that these lists are allocated only once.
struct FunctionCode {
  std::vector<Instruction> instructions;
  std::vector<uint32_t> block_starts;  // each block's first instruction, and last the number of instructions
  std::vector<ir::BlockId> tables;     // the targets of all jump tables
  std::vector<vm::Operand> details;
  std::vector<RegisterInfo> registers;
  uint32_t parameter_count = 0;
  uint32_t frame_start = 0, frame_alignment = 0;  // as in vm::FunctionInfo, but without its callees

  // The blocks that the instruction can jump to.
  [[nodiscard]] std::span<const ir::BlockId> targets_of(const Instruction& instruction) const {
    if (instruction.count == 0) return {};
    const Operand& last = instruction.operands[instruction.count - 1];
    if (last.kind.role == vm::Role::targets) return {tables.data() + last.high, last.value};
    return {&last.value, last.kind.role == vm::Role::target ? 1U : 0U};
  }
};

}  // namespace ruse::bytecode
