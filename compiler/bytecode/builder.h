// Adds instructions to a routine, each in the opcode that takes the most operands from where they lie.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "compiler/bytecode/code.h"

namespace ruse::bytecode {

class Builder {
 public:
  explicit Builder(Routine& routine) : routine_(routine) {}

  // Empties the routine. `reads` counts how often each of the function's registers will be read.
  void start(const ir::Function& function, std::span<const uint32_t> reads);

  // The register will be read once.
  ir::Register add_register(ir::Type type, bool is_argument = false);

  void start_block();
  void set_position(uint32_t position) { position_ = position; }

  // Values must be given in registers or as constants. Wherever there is an opcode for it, a constant needs no
  // register, a register that was just set from a constant or from memory gives way to that source, and a move gives
  // way to the instruction that made its value.
  void add(vm::Operation operation, std::initializer_list<Argument> arguments);

 private:
  struct Draft;
  struct Usage {
    uint32_t reads = 0;
    uint32_t defined = 0;
  };

  [[nodiscard]] Code* definition_of(ir::Register reg) const;
  [[nodiscard]] const Code* source_of(ir::Register reg, vm::Operation reader) const;
  void absorb_scale(Argument& memory);
  bool redirect_result(const Argument& to, ir::Register from);
  Argument load_constant(const Argument& constant);
  void forget_read(ir::Register reg);
  void note_effects(const Code& code, uint32_t count);

  Routine& routine_;
  std::vector<Usage> usage_;  // by register
  uint32_t position_ = 0;

  // Each of these, like Usage::defined, is a count of codes, up to and including the latest of its kind.
  uint32_t before_block_ = 0;
  uint32_t called_ = 0;
  uint32_t written_ = 0;  // or called
  uint32_t worked_ = 0;   // anything but setting a register to a constant
};

}  // namespace ruse::bytecode
