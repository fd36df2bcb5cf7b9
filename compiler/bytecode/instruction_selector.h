// Translates each IR instruction into a bytecode operation on registers and constants. The builder picks the opcode.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "compiler/bytecode/instruction_builder.h"
#include "compiler/ir/access.h"
#include "compiler/ir/ir.h"

namespace ruse::bytecode {

class InstructionSelector {
 public:
  // `numbers` are those that the module's functions have in the image.
  InstructionSelector(const ir::Module& module, const std::vector<uint32_t>& numbers, FunctionCode& compiled)
      : module_(module), numbers_(numbers), compiled_(compiled), builder_(compiled) {}

  // Translates the function's reachable blocks, in their order. For `owner`, see frame_owners.h.
  void select(const ir::Function& function, const vm::AgentInfo* owner);

 private:
  void count_reachable_reads(const ir::Function& function);
  // `next` is the block whose code will follow.
  void add_block(const ir::Block& block, ir::BlockId next);
  void add(const ir::Instruction& instruction);
  void add_calculation(const ir::Instruction& instruction);
  void add_watch(const ir::Instruction& instruction);
  void add_call(const ir::Instruction& instruction);
  void add_call_out(const ir::Instruction& instruction);

  [[nodiscard]] const ir::Instruction* test_of(const ir::Block& block) const;
  void add_end(const ir::Terminator& end, const ir::Instruction* test, ir::BlockId next);
  void add_branch(const ir::Instruction& test, bool when, const Operand& target);

  [[nodiscard]] Operand out(ir::Register reg) const;
  Operand memory(vm::Role role, vm::Shape shape, const ir::Address& address, const ir::Access& access);
  [[nodiscard]] ir::Address in_owner_frame(const ir::Address& key) const;
  ir::Register argument_registers(const ir::Function& callee);

  struct ByTypes {
    bool operator()(std::span<const ir::Type> one, std::span<const ir::Type> other) const {
      return std::ranges::lexicographical_compare(one, other);
    }
  };

  const ir::Module& module_;
  const std::vector<uint32_t>& numbers_;
  FunctionCode& compiled_;
  InstructionBuilder builder_;
  const vm::AgentInfo* owner_ = nullptr;
  std::vector<uint32_t> reads_;      // by register
  std::vector<uint8_t> is_reached_;  // by block
  std::vector<ir::BlockId> worklist_;
  std::map<std::span<const ir::Type>, ir::Register, ByTypes> argument_registers_;
};

}  // namespace ruse::bytecode
