// A function's bytecode before it is encoded.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "compiler/ir/ir.h"
#include "vm/format/instruction.h"

namespace ruse::bytecode {

// A vm::Operand in few bytes. Until they are allocated, registers are the IR's and those added after them.
struct Argument {
  vm::OperandKind kind;                // memory has its own space here, even if the opcode takes `any`
  ir::Register reg = ir::no_register;  // the register itself, the index, or the callee's first
  uint32_t value = 0;                  // of memory, its offset; of a target, a block
  uint32_t high = 0;                   // of memory, its key; of `targets`, the first row of Routine::tables

  // Then `high` is a row of Routine::details, which has every part but `reg`.
  [[nodiscard]] bool has_details() const { return kind.indexed || kind.role == vm::Role::callee; }
};

struct Code {
  vm::Opcode opcode{};
  vm::Operation operation{};
  uint8_t count = 0;
  bool dropped = false;
  uint32_t position = 0;
  Argument operands[vm::max_operands];

  std::span<Argument> arguments() { return {operands, count}; }
  [[nodiscard]] std::span<const Argument> arguments() const { return {operands, count}; }
};

struct RegisterInfo {
  ir::Type type{};
  bool is_argument = false;  // it is a callee's parameter, and lies above all the others
};

// One of these serves each function in turn, as do the classes that work on it, so that its lists are allocated once.
struct Routine {
  std::vector<Code> codes;
  std::vector<uint32_t> block_starts;  // by block, in `codes`, and then their count
  std::vector<ir::BlockId> tables;
  std::vector<vm::Operand> details;
  std::vector<RegisterInfo> registers;
  uint32_t parameter_count = 0;
  uint32_t frame_start = 0, frame_alignment = 0;  // as in vm::FunctionInfo, but without its callees

  // The blocks that the code can jump to.
  [[nodiscard]] std::span<const ir::BlockId> targets_of(const Code& code) const {
    if (code.count == 0) return {};
    const Argument& last = code.operands[code.count - 1];
    if (last.kind.role == vm::Role::targets) return {tables.data() + last.high, last.value};
    return {&last.value, last.kind.role == vm::Role::target ? 1U : 0U};
  }
};

}  // namespace ruse::bytecode
