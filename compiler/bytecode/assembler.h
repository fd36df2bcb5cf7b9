// Fuses and encodes a function whose registers are allocated.
//
// A fused opcode is a superinstruction: it runs several instructions with one dispatch. It replaces only the opcode of
// the first of them. The others stay in the code unchanged, so fusing moves nothing, and a jump may land among them.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/bytecode/function_code.h"
#include "compiler/bytecode/parts.h"

namespace ruse::bytecode {

class Assembler {
 public:
  Assembler(const FunctionCode& compiled, CodeTables& tables) : compiled_(compiled), tables_(tables) {}

  // Appends the function to the program's code and source positions, and says where it lies.
  vm::Range assemble();

 private:
  // There is one for each instruction that has not been dropped.
  struct Fusion {
    const Instruction* instruction = nullptr;
    vm::Opcode plain{}, chosen{};
    uint32_t dispatches = 0;  // from here to the end, if no jump is taken
  };

  static bool has_same_data_flow(const vm::FusedInfo& run, const Fusion* first);
  void fuse();
  void encode(const Instruction& instruction, vm::Opcode opcode, uint32_t offset);

  const FunctionCode& compiled_;
  CodeTables& tables_;
  std::vector<uint32_t> offsets_;  // by instruction
  vm::Operand operands_[vm::max_operands];
  std::vector<Fusion> fusions_;
};

}  // namespace ruse::bytecode
