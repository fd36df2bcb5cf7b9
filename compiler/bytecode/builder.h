// Adds instructions to a routine, each in the opcode that takes the most operands from where they lie.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "compiler/bytecode/code.h"

namespace ruse::bytecode {

struct Argument {
  vm::OperandKind kind;
  vm::Operand operand;
};

class Builder {
 public:
  // `reads` counts how often each of the routine's registers will be read.
  Builder(Routine& routine, std::vector<uint32_t> reads);

  // The register will be read once.
  ir::Register add_register(ir::Type type, bool is_argument = false);

  void start_block();
  void set_position(uint32_t position) { position_ = position; }

  // Values must be given in registers. A register that was just set from a constant or from memory gives way to that
  // source, and a move to the instruction that made its value, wherever there is an opcode for it.
  void add(vm::Operation operation, std::initializer_list<Argument> arguments);

 private:
  struct Draft;

  [[nodiscard]] Code* definition_of(ir::Register reg) const;
  [[nodiscard]] const Code* source_of(const Argument& argument, vm::Operation reader) const;
  void absorb_scale(vm::Operand& memory);
  bool redirect_result(const Argument& to, ir::Register from);
  void choose(Draft& draft);
  void forget_read(ir::Register reg);
  void note_effects(uint32_t index);

  Routine& routine_;
  std::vector<uint32_t> reads_;
  uint32_t position_ = 0;

  // Each of these is a count of codes, up to and including the latest of its kind.
  std::vector<uint32_t> defined_;  // by register
  uint32_t before_block_ = 0;
  uint32_t called_ = 0;
  uint32_t written_ = 0;  // or called
  uint32_t worked_ = 0;   // anything but setting a register to a constant
};

}  // namespace ruse::bytecode
