// Says each IR instruction as a bytecode operation on registers, and leaves the choice of opcode to the builder.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "compiler/bytecode/builder.h"
#include "compiler/ir/access.h"
#include "compiler/ir/ir.h"

namespace ruse::bytecode {

class Selector {
 public:
  Selector(const ir::Module& module, const ir::Function& function, const vm::AgentInfo* home, Routine& routine,
           std::vector<uint32_t> reads);

  // `next` is the block whose code will follow.
  void add_block(const ir::Block& block, ir::BlockId next);

 private:
  void add(const ir::Instruction& instruction);
  void add_calculation(const ir::Instruction& instruction);
  void add_watch(const ir::Instruction& instruction);
  void add_call(const ir::Instruction& instruction);
  void add_call_out(const ir::Instruction& instruction);

  [[nodiscard]] const ir::Instruction* test_of(const ir::Block& block) const;
  void add_end(const ir::Terminator& end, const ir::Instruction* test, ir::BlockId next);
  void add_branch(const ir::Instruction& test, bool when, ir::BlockId to);

  Argument in(const ir::Operand& value);
  [[nodiscard]] Argument out(ir::Register reg) const;
  Argument memory(vm::Role role, vm::Shape shape, const ir::Address& address, const ir::Access& access);
  ir::Register argument_registers(const ir::Function& callee);

  const ir::Module& module_;
  const vm::AgentInfo* home_;
  Routine& routine_;
  std::vector<uint32_t> reads_;
  Builder builder_;
  std::map<uint32_t, uint32_t> key_offsets_;
  std::map<std::vector<ir::Type>, ir::Register> argument_registers_;
};

}  // namespace ruse::bytecode
