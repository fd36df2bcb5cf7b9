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
  // By code that has not been dropped.
  struct Fusion {
    const Code* code = nullptr;
    vm::Opcode plain{}, chosen{};
    uint32_t dispatches = 0;  // from here to the end, if no jump is taken
  };

  static bool is_fed_as_it_says(const vm::FusedInfo& run, const Fusion* first);
  void fuse();
  void encode(const Code& code, vm::Opcode opcode, uint32_t offset);

  const Routine& routine_;
  CodeTables& tables_;
  std::vector<uint32_t> offsets_;  // by code
  vm::Operand operands_[vm::max_operands];
  std::vector<Fusion> fusions_;
};

}  // namespace ruse::bytecode
