// Writes one IR function.
//
// Throughout the lowering, the comment above a function sketches the code that it emits. In those sketches:
//   <x>          is the code of a part of the script, such as a condition or a block
//   #name        is a hidden field of the frame, and `state` is the state of the node that is being written
//   suspend S    returns `running`; a later call of `run` with state S continues on the next line
//   wake ...     asks the scheduler for the agent's next visit
// Trace points are left out of the sketches, and so is fuel where it is not the point.
//
// A function named `require_...` emits a test. It falls through if the test passes, and jumps to its block if not.
#pragma once

#include <cassert>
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
  void switch_to(BlockId block) { current_ = block; }
  // Falls through to a block, and writes on there.
  void continue_at(BlockId block);
  // Leaves an empty block on the current path, for code that depends on what is written later. `fill` writes it.
  BlockId placeholder();
  template <class Write>
  void fill(BlockId placeholder, Write write) {
    assert(function.blocks[placeholder].end.kind == ir::Terminator::Kind::jump && "a placeholder is an unfilled block");
    const BlockId resumed = std::exchange(current_, placeholder);
    const BlockId next = function.blocks[placeholder].end.targets[0];
    write();
    jump(next);
    current_ = resumed;
  }

  // Terminators. After one there is no current block, and what follows is unreachable.
  void jump(BlockId target);
  void branch(Operand condition, BlockId yes, BlockId no);
  void jump_table(Operand index, const std::vector<BlockId>& targets);
  void ret(Operand value = {});
  void fault(vm::Fault fault);

  // These end the current block, and continue in a new one.
  void jump_if(Operand condition, BlockId target);
  void jump_unless(Operand condition, BlockId target);
  void fault_unless(Operand condition, vm::Fault fault);
  template <class Then>
  void if_then(Operand condition, Then then) {
    if (condition.is_constant()) {
      if (condition.bits != 0) then();
      return;
    }
    const BlockId after = new_block();
    jump_unless(condition, after);
    then();
    continue_at(after);
  }
  // The same, for one of a series of tests that mostly fail. Laid out side by side, they fuse into one instruction.
  template <class Then>
  void if_unlikely(Operand condition, Then then) {
    const BlockId testing = current_block();
    if_then(condition, then);
    if (!condition.is_constant()) function.blocks[testing].end.seldom = 0;
  }
  template <class Then, class Otherwise>
  void if_else(Operand condition, Then then, Otherwise otherwise) {
    const BlockId other = new_block();
    const BlockId after = new_block();
    jump_unless(condition, other);
    then();
    jump(after);
    switch_to(other);
    otherwise();
    continue_at(after);
  }
  // Writes a new block that is not on the current path, and returns it. `write` must end it with a terminator.
  template <class Write>
  BlockId out_of_line(const Write& write) {
    const BlockId block = new_block();
    const BlockId resumed = std::exchange(current_, block);
    write();
    current_ = resumed;
    return block;
  }

  ir::Instruction& emit(Op op);
  Operand add_result(ir::Instruction& instruction, ir::Type type);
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
  // A stamp is a field that holds a tick's number. It works as a flag that clears itself when the tick ends.
  void stamp(Address at) { store(Width::i32, at, compute(Op::tick)); }
  void clear_stamp(Address at) { store(Width::i32, at, ir::i32(0)); }
  Operand is_stamped(Address at);

 private:
  static constexpr BlockId no_block = UINT32_MAX;

  void end_block(const ir::Terminator& end, std::span<const BlockId> targets = {});

  BlockId current_ = 0;
};

}  // namespace ruse::lower
