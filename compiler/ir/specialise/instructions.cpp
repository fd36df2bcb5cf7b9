// Every instruction but a plain call.
#include <utility>

#include "compiler/ir/access.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/specialise/partial_evaluator.h"
#include "compiler/ir/specialise/simplify.h"

namespace ruse::ir {
namespace {

bool commutes(Op op) {
  return op == Op::add || op == Op::multiply || op == Op::bit_and || op == Op::bit_or || op == Op::equal ||
         op == Op::not_equal || op == Op::time_add;
}

// Whether doing it again, with the same operands, gives the same result and changes nothing.
bool is_repeatable(Op op) { return info_of(op).effect <= Effect::checked || op == Op::alive || op == Op::is_pending; }

}  // namespace

PartialEvaluator::Operands PartialEvaluator::operands_of(const Path& path, const Instruction& instruction) {
  Operands operands{instruction.op, read(path, instruction.a), read(path, instruction.b), read(path, instruction.c)};
  if (is_constant(operands.a) && commutes(operands.op)) std::swap(operands.a, operands.b);
  return operands;
}

Value PartialEvaluator::known_result(const Path& path, const Instruction& instruction, const Operands& operands) {
  const auto& [op, a, b, c] = operands;
  switch (op) {
    case Op::move: return a;
    case Op::now: return Value::now;
    case Op::tick: return Value::tick;
    case Op::select: return !is_constant(a) && b != c ? Value::none : a != small_int(0) ? b : c;
    case Op::is_bound: return path.facts.lookup(Expression::of(op, small_int(static_cast<int32_t>(instruction.index))));
    case Op::load:
      return known_contents(instruction.width, address_of(path, instruction.at), path.facts, specialiser_.module,
                            constants_);
    default: return is_repeatable(op) ? simplify(op, instruction.a.type, a, b, path.facts, constants_) : Value::none;
  }
}

// Its index, if it keeps one, is still the source's register.
Address PartialEvaluator::address_of(const Path& path, Address address) {
  if (address.space == Space::frame) address.offset += placement_.frame;
  if (address.space == Space::scratch) address.offset += placement_.scratch;
  if (address.index == no_register) return address;
  const Value index = read(path, address.index);
  if (!is_constant(index) || static_cast<uint64_t>(constants_[index].bits) > address.limit) return address;
  return {address.space, address.base, address.offset + static_cast<uint32_t>(constants_[index].bits)};
}

void PartialEvaluator::evaluate(Path& path, const Instruction& instruction) {
  if (instruction.op == Op::call_cleanup) {
    call(&path, instruction, 0);
    return;
  }
  const Operands operands = operands_of(path, instruction);
  if (instruction.op == Op::store) return store(path, instruction, operands.a);
  if (instruction.result != no_register) {
    const Value known = known_result(path, instruction, operands);
    if (known != Value::none) return note(path, instruction.result, known);
  }

  const Instruction& written = write(path, instruction, operands);
  const Value result = value_of(written.result);
  const OpInfo& info = info_of(written.op);
  if (written.op == Op::load) {
    if (written.at.index == no_register) path.facts.add(Expression::of(written.width, written.at), result);
  } else if (written.op == Op::is_bound) {
    path.facts.add(Expression::of(written.op, small_int(static_cast<int32_t>(written.index))), result);
  } else if (is_repeatable(written.op)) {
    // The emitter folds the scaling of an index into the access, if it is in the same block.
    const bool scales = written.op == Op::multiply && written.b.is_constant() && written.b.type == Type::i32;
    const bool is_stale = result == operands.a || result == operands.b;
    if (!scales && !is_stale && written.op != Op::select)
      path.facts.add(Expression::of(written.op, operands.a, operands.b), result);
  } else if (info.uses_at || info.uses_from) {
    const Accesses accesses = accesses_of(written, specialiser_.module.tables);
    if (accesses.at.writes) path.facts.forget_memory(written.at, accesses.at.size);
    if (accesses.from.writes) path.facts.forget_memory(written.from, accesses.from.size);
    if (info.effect == Effect::calls_out) path.facts.forget_outside(UINT32_MAX);
  }
}

void PartialEvaluator::store(Path& path, const Instruction& instruction, Value value) {
  const Width width = instruction.width;
  const Address at = address_of(path, instruction.at);
  const Expression cell = Expression::of(width, at);
  const bool is_fixed = at.index == no_register;
  if (is_fixed && path.facts.lookup(cell) == value) return;
  write(path, instruction, {Op::store, value, Value::none, Value::none});
  path.facts.forget_memory(at, size_of(width));
  const bool is_narrow = width == Width::u8 || width == Width::u16;
  const bool fits = !is_narrow || (is_constant(value) && constants_[value].bits >> (8 * size_of(width)) == 0);
  if (is_fixed && fits) path.facts.add(cell, value);
}

void PartialEvaluator::place(Path& path, Address& address) {
  address = address_of(path, address);
  if (address.index == no_register) return;
  const Value index = read(path, address.index);
  address.index = is_register(index) ? register_of(index) : output_.add_register(Type::i32);
  if (!is_register(index)) add_move(path, address.index, index);
}

Instruction& PartialEvaluator::write(Path& path, const Instruction& instruction, const Operands& operands) {
  Instruction written = instruction;
  const OpInfo& info = info_of(instruction.op);
  if (info.uses_at) place(path, written.at);
  if (info.uses_from) place(path, written.from);
  if (operands.a != Value::none) written.a = operand_for(path, operands.a);
  if (operands.b != Value::none) written.b = operand_for(path, operands.b);
  if (operands.c != Value::none) written.c = operand_for(path, operands.c);
  if (instruction.result != no_register) written.result = define(path, instruction.result);
  return output_.add(path.at, written);
}

}  // namespace ruse::ir
