// Fuses and encodes a routine whose registers are allocated.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/bytecode/code.h"
#include "compiler/bytecode/parts.h"

namespace ruse::bytecode {

class Assembler {
 public:
  Assembler(const Routine& routine, CodeTables& tables) : routine_(routine), tables_(tables) {}

  // Adds the routine to the code and its positions, and says where.
  vm::Range assemble();

 private:
  void fuse();
  void encode(const Code& code, vm::Opcode opcode, uint32_t offset);

  const Routine& routine_;
  CodeTables& tables_;
  std::vector<uint32_t> offsets_;  // by code
  vm::Operand operands_[vm::max_operands];

  // By code that has not been dropped.
  struct Fusion {
    vm::Opcode plain{}, chosen{};
    uint32_t dispatches = 0;  // from here to the end, if no jump is taken
  };
  std::vector<Fusion> fusions_;
};

}  // namespace ruse::bytecode
