// Writes one IR function.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "compiler/ir/ops.h"

namespace ruse::lower {

using ir::Address;
using ir::BlockId;
using ir::Op;
using ir::Operand;
using ir::type_of;
using ir::Width;

Operand zero_of(ir::Type type);

inline Address offset_by(Address at, uint32_t bytes) {
  at.offset += bytes;
  return at;
}

class Builder {
 public:
  Builder(std::string name, ir::Arena& memory);

  ir::Function function;
  ir::Arena& arena;
  uint32_t position = 0;  // of what is written next

  // Parameters come before any other register.
  Operand parameter(ir::Type type);
  Operand new_register(ir::Type type);
  Operand variable(Operand initial);
  void assign(Operand target, Operand value);

  BlockId new_block();
  BlockId current_block();
  void enter(BlockId block) { current_ = block; }
  // Falls through to a block, and writes on there.
  void continue_at(BlockId block);
  // Leaves an empty block on the path, to be written later with `fill`.
  BlockId gap();
  template <class Write>
  void fill(BlockId gap, Write write) {
    const BlockId resumed = std::exchange(current_, gap);
    const BlockId next = function.blocks[gap].end.targets[0];
    write();
    jump(next);
    current_ = resumed;
  }

  // After any of these there is no current block, and what follows is unreachable.
  void jump(BlockId target);
  void branch(Operand condition, BlockId yes, BlockId no);
  void table(Operand index, const std::vector<BlockId>& targets);
  void leave(Operand value = {});
  void fault(vm::Fault fault);

  // These go on in a new block.
  void jump_if(Operand condition, BlockId target);
  void jump_unless(Operand condition, BlockId target);
  void fault_unless(Operand condition, vm::Fault fault);
  template <class Then>
  void when(Operand condition, Then then) {
    if (condition.is_constant()) {
      if (condition.bits != 0) then();
      return;
    }
    const BlockId after = new_block();
    jump_unless(condition, after);
    then();
    continue_at(after);
  }
  // The same, for one of a row of tests that mostly fail. Laid out side by side, they fuse into one instruction.
  template <class Then>
  void seldom_when(Operand condition, Then then) {
    const BlockId testing = current_block();
    when(condition, then);
    if (!condition.is_constant()) function.blocks[testing].end.seldom = 0;
  }
  template <class Then, class Otherwise>
  void either(Operand condition, Then then, Otherwise otherwise) {
    const BlockId other = new_block();
    const BlockId after = new_block();
    jump_unless(condition, other);
    then();
    jump(after);
    enter(other);
    otherwise();
    continue_at(after);
  }
  // A block aside from the current path.
  template <class Write>
  BlockId aside(const Write& write) {
    const BlockId block = new_block();
    const BlockId resumed = std::exchange(current_, block);
    write();
    current_ = resumed;
    return block;
  }

  ir::Instruction& emit(Op op);
  Operand give(ir::Instruction& instruction, ir::Type type);
  Operand compute(Op op, Operand a = {}, Operand b = {}, Operand c = {});
  Operand is(Operand value, int64_t number) {
    if (value.is_constant() && value.type == ir::Type::i32) return ir::i32(value.bits == number ? 1 : 0);
    return compute(Op::equal, value, {value.type, ir::no_register, number});
  }
  Operand is_not(Operand value, int64_t number) {
    return compute(Op::not_equal, value, {value.type, ir::no_register, number});
  }
  Operand plus(Operand value, int32_t number) { return compute(Op::add, value, ir::i32(number)); }
  Operand load(Width width, Address at);
  void store(Width width, Address at, Operand value);
  void zero(Address at, uint32_t size);
  void burn(int64_t fuel);
  Operand is_bound(uint32_t external);

  Operand now() { return compute(Op::now); }
  Operand after(Operand duration) { return compute(Op::time_add, now(), duration); }
  void wake_at(Operand time) { emit(Op::wake_at).a = time; }
  void wake_next_tick() { wake_at(now()); }
  void stamp(Address at) { store(Width::i32, at, compute(Op::tick)); }
  void clear_stamp(Address at) { store(Width::i32, at, ir::i32(0)); }
  Operand is_stamped(Address at);

 private:
  static constexpr BlockId no_block = UINT32_MAX;

  void end_block(const ir::Terminator& end, std::span<const BlockId> targets = {});

  BlockId current_ = 0;
};

}  // namespace ruse::lower
