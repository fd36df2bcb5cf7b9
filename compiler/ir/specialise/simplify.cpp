#include "compiler/ir/specialise/simplify.h"

#include <cstring>

#include "compiler/ir/ops.h"
#include "compiler/ir/passes/fold.h"

namespace ruse::ir {
namespace {

// With a constant `b`.
Value by_identity(Op op, Value a, Value b, const Operand& constant) {
  if (constant.type == Type::f32) {
    return (op == Op::multiply || op == Op::divide) && a != Value::none && float_of(constant) == 1 ? a : Value::none;
  }
  switch (op) {
    case Op::add:
    case Op::subtract:
    case Op::bit_or:
    case Op::time_add:
    case Op::time_subtract: return constant.bits == 0 ? a : Value::none;
    case Op::multiply:
    case Op::divide:
    case Op::time_times_int: return constant.bits == 1 ? a : Value::none;
    case Op::bit_and:
    case Op::below: return constant.bits == 0 ? b : Value::none;
    case Op::equal: return a == Value::tick && constant.bits == 0 ? small_int(0) : Value::none;
    default: return Value::none;
  }
}

Value with_itself(Op op, Value a) {
  switch (op) {
    case Op::equal:
    case Op::less_equal: return small_int(1);
    case Op::not_equal:
    case Op::less:
    case Op::below: return small_int(0);
    case Op::min:
    case Op::max:
    case Op::bit_and:
    case Op::bit_or: return a;
    default: return Value::none;
  }
}

Value by_opposite(Op op, Type type, Value a, Value b, const Facts& facts) {
  Value opposite = Value::none;
  if (op == Op::equal || op == Op::not_equal) {
    opposite = facts.lookup(Expression::of(op == Op::equal ? Op::not_equal : Op::equal, a, b));
  } else if ((op == Op::less || op == Op::less_equal) && type != Type::f32) {
    opposite = facts.lookup(Expression::of(op == Op::less ? Op::less_equal : Op::less, b, a));
  }
  return is_constant(opposite) ? small_int(opposite == small_int(0) ? 1 : 0) : Value::none;
}

}  // namespace

Value simplify(Op op, Type type, Value a, Value b, const Facts& facts, Constants& constants) {
  if (is_constant(a) && (is_constant(b) || info_of(op).types[2] == '-')) {
    if (const std::optional<Operand> folded = fold(op, constants[a], constants[b])) return constants.value_of(*folded);
  }
  Value result = Value::none;
  if (is_constant(b)) result = by_identity(op, a, b, constants[b]);
  if (a == b && a != Value::none && type != Type::f32) result = with_itself(op, a);
  if (result == Value::none) result = facts.lookup(Expression::of(op, a, b));
  return result != Value::none ? result : by_opposite(op, type, a, b, facts);
}

Value known_contents(Width width, const Address& at, const Facts& facts, const Module& module, Constants& constants) {
  if (at.index != no_register) return Value::none;
  if (at.space != Space::constant) return facts.lookup(Expression::of(width, at));
  int64_t bits = 0;
  std::memcpy(&bits, &module.tables.constants[at.offset], size_of(width));
  if (width == Width::flag) bits = bits != 0 ? 1 : 0;
  return constants.value_of(type_of(width) == Type::i32 ? i32(bits) : Operand{type_of(width), no_register, bits});
}

}  // namespace ruse::ir
