#include "compiler/lower/code/builder.h"

#include <array>
#include <cassert>

namespace ruse::lower {
namespace {

using Kind = ir::Terminator::Kind;

ir::Type result_type(Op op, Operand a, Operand b) {
  switch (ir::info_of(op).types[0]) {
    case 'i': return ir::Type::i32;
    case 'l': return ir::Type::i64;
    case 'f': return ir::Type::f32;
    default: return op == Op::select ? b.type : a.type;
  }
}

}  // namespace

Operand zero_of(ir::Type type) { return {type, ir::no_register, 0}; }

Builder::Builder(std::string name, ir::Arena& memory) : function{.name = std::move(name)}, arena(memory) {
  constexpr size_t usual = 16;
  function.blocks.reserve(usual);
  function.registers.reserve(usual);
  new_block();
}

Operand Builder::parameter(ir::Type type) {
  assert(function.registers.size() == function.parameter_count && "parameters are the first registers");
  ++function.parameter_count;
  return new_register(type);
}

Operand Builder::new_register(ir::Type type) {
  function.registers.push_back(type);
  return {type, static_cast<ir::Register>(function.registers.size() - 1)};
}

Operand Builder::variable(Operand initial) { return compute(Op::move, initial); }

void Builder::assign(Operand target, Operand value) {
  assert(target.is_register());
  ir::Instruction& move = emit(Op::move);
  move.result = target.reg;
  move.a = value;
}

BlockId Builder::new_block() {
  function.blocks.emplace_back().end.position = position;
  return static_cast<BlockId>(function.blocks.size() - 1);
}

BlockId Builder::current_block() {
  if (current_ == no_block) current_ = new_block();
  return current_;
}

void Builder::continue_at(BlockId block) {
  jump(block);
  switch_to(block);
}

BlockId Builder::placeholder() {
  const BlockId placeholder = new_block();
  continue_at(placeholder);
  continue_at(new_block());
  return placeholder;
}

void Builder::end_block(const ir::Terminator& end, std::span<const BlockId> targets) {
  if (current_ == no_block) return;
  function.blocks[std::exchange(current_, no_block)].end = {end.kind, end.seldom, end.fault,
                                                            position, end.value,  {arena, targets}};
}

void Builder::jump(BlockId target) { end_block({.kind = Kind::jump}, std::array{target}); }

void Builder::branch(Operand condition, BlockId yes, BlockId no) {
  if (condition.is_constant()) {
    jump(condition.bits != 0 ? yes : no);
  } else {
    end_block({.kind = Kind::branch, .value = condition}, std::array{yes, no});
  }
}

void Builder::jump_table(Operand index, const std::vector<BlockId>& targets) {
  assert(!targets.empty());
  end_block({.kind = Kind::table, .value = index}, targets);
}

void Builder::ret(Operand value) { end_block({.kind = Kind::leave, .value = value}); }

void Builder::fault(vm::Fault fault) { end_block({.kind = Kind::fault, .fault = fault}); }

void Builder::jump_if(Operand condition, BlockId target) {
  if (condition == ir::i32(0)) return;
  const BlockId next = new_block();
  branch(condition, target, next);
  switch_to(next);
}

void Builder::jump_unless(Operand condition, BlockId target) {
  if (condition == ir::i32(1)) return;
  const BlockId next = new_block();
  branch(condition, next, target);
  switch_to(next);
}

void Builder::fault_unless(Operand condition, vm::Fault fault) {
  jump_unless(condition, out_of_line([&] { this->fault(fault); }));
}

ir::Instruction& Builder::emit(Op op) {
  const BlockId block = current_block();
  ir::Instruction& instruction = function.blocks[block].instructions.add(arena, op);
  instruction.position = position;
  return instruction;
}

Operand Builder::add_result(ir::Instruction& instruction, ir::Type type) {
  const Operand result = new_register(type);
  instruction.result = result.reg;
  return result;
}

Operand Builder::compute(Op op, Operand a, Operand b, Operand c) {
  ir::Instruction& instruction = emit(op);
  instruction.a = a;
  instruction.b = b;
  instruction.c = c;
  return add_result(instruction, result_type(op, a, b));
}

Operand Builder::load(Width width, Address at) {
  ir::Instruction& instruction = emit(Op::load);
  instruction.width = width;
  instruction.at = at;
  return add_result(instruction, type_of(width));
}

void Builder::store(Width width, Address at, Operand value) {
  ir::Instruction& instruction = emit(Op::store);
  instruction.width = width;
  instruction.at = at;
  instruction.a = value;
}

void Builder::zero(Address at, uint32_t size) {
  ir::Instruction& instruction = emit(Op::zero);
  instruction.at = at;
  instruction.index = size;
}

Operand Builder::is_bound(uint32_t external) {
  ir::Instruction& instruction = emit(Op::is_bound);
  instruction.index = external;
  return add_result(instruction, ir::Type::i32);
}

void Builder::burn(int64_t fuel) { emit(Op::burn).index = static_cast<uint32_t>(fuel); }

Operand Builder::is_stamped(Address at) {
  const Operand stamped = load(Width::i32, at);
  return compute(Op::equal, stamped, compute(Op::tick));
}

}  // namespace ruse::lower
