// Picks an opcode for each operation as it is added, and folds the moves around it into its operands:
//
//   move r1, frame[8]
//   move r2, 5
//   add  r3, r1, r2       becomes       add r4, frame[8], 5
//   move r4, r3
//
// It folds as many operands as some opcode allows, and looks only within the current block.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "compiler/bytecode/function_code.h"

namespace ruse::bytecode {

class InstructionBuilder {
 public:
  explicit InstructionBuilder(FunctionCode& compiled) : compiled_(compiled) {}

  // Starts an empty function. `reads` counts how often each of the function's registers will be read.
  void start(const ir::Function& function, std::span<const uint32_t> reads);

  // The register will be read once.
  ir::Register add_register(ir::Type type, bool is_argument = false);

  void start_block();
  void set_position(uint32_t position) { position_ = position; }

  // Each value must be given as a register or a constant.
  void add(vm::Operation operation, std::initializer_list<Operand> operands);

 private:
  struct Candidate;
  struct Usage {
    uint32_t reads = 0;
    uint32_t defined = 0;
  };

  [[nodiscard]] Instruction* definition_of(ir::Register reg) const;
  [[nodiscard]] const Instruction* source_of(ir::Register reg, vm::Operation reader) const;
  void fold_index_scale(Operand& memory);
  bool redirect_result(const Operand& to, ir::Register from);
  Operand load_constant(const Operand& constant);
  void forget_read(ir::Register reg);
  void note_effects(const Instruction& instruction, uint32_t count);

  FunctionCode& compiled_;
  std::vector<Usage> usage_;  // by register
  uint32_t position_ = 0;

  // These say whether it is safe to move a load down to its reader. Each is a time, as Usage::defined is: how many
  // instructions there were just after the latest of its kind.
  uint32_t block_start_ = 0;
  uint32_t last_call_ = 0;
  uint32_t last_write_ = 0;  // to memory, which a call may do too
  uint32_t last_work_ = 0;   // anything but setting a register to a constant
};

}  // namespace ruse::bytecode
