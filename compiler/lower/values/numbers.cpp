// Arithmetic and the built-in functions on ints, floats, times and vectors.
#include <array>

#include "compiler/ir/ops.h"
#include "compiler/lower/values/expressions.h"
#include "compiler/model/formula.h"

namespace ruse::lower {
namespace {

using model::Operator;
using vm::TypeKind;
using Axes = std::array<Operand, 3>;

// A number counts for all three.
Axes axes_of(Code& code, const Value& value) {
  if (value.layout->is_scalar) return {value.operand, value.operand, value.operand};
  return {code.leaf(value, 0), code.leaf(value, 1), code.leaf(value, 2)};
}

template <class Compute>
Value by_axis(Code& code, const Layout& vec3, Compute compute) {
  const Value result = code.local(vec3);
  for (size_t axis = 0; axis < 3; ++axis) code.store(Width::f32, result.field(axis).at, compute(axis));
  return result;
}

Op plain_op(Operator op) {
  switch (op) {
    case Operator::add: return Op::add;
    case Operator::subtract: return Op::subtract;
    case Operator::multiply: return Op::multiply;
    case Operator::divide: return Op::divide;
    case Operator::modulo: return Op::modulo;
    case Operator::min: return Op::min;
    case Operator::max: return Op::max;
    case Operator::seconds: return Op::seconds;
    case Operator::floor: return Op::floor;
    case Operator::sqrt: return Op::sqrt;
    case Operator::negate: return Op::negate;
    case Operator::abs: return Op::abs;
    case Operator::less: return Op::less;
    case Operator::conditional: return Op::select;
    default: return Op::random;
  }
}

Operand time_arithmetic(Code& code, Operator op, Operand time, Operand other) {
  const bool by_float = other.type == ir::Type::f32;
  if (op == Operator::add) return code.compute(Op::time_add, time, other);
  if (op == Operator::subtract) return code.compute(Op::time_subtract, time, other);
  if (op == Operator::multiply) return code.compute(by_float ? Op::time_times_float : Op::time_times_int, time, other);
  if (by_float) return code.compute(Op::time_over_float, time, other);
  return code.compute(plain_op(op), time, other.type == ir::Type::i32 ? code.compute(Op::widen, other) : other);
}

Value negated(Code& code, const Value& value) {
  if (value.layout->kind == TypeKind::vec3) {
    return by_axis(code, *value.layout, [&](size_t axis) { return code.compute(Op::negate, code.leaf(value, axis)); });
  }
  const bool is_time = value.layout->kind == TypeKind::time;
  return {value.layout, is_time ? code.compute(Op::time_subtract, ir::i64(0), value.operand)
                                : code.compute(Op::negate, value.operand)};
}

Value random_between(Code& code, const Value& low, const Value& high) {
  if (low.layout->kind == TypeKind::integer)
    return {low.layout, code.compute(Op::random_int, low.operand, high.operand)};
  const Value span = arithmetic(code, Operator::subtract, high, low);
  const Value fraction{&code.unit.layouts.real(), code.compute(Op::random)};
  return arithmetic(code, Operator::add, low, arithmetic(code, Operator::multiply, span, fraction));
}

}  // namespace

Value arithmetic(Code& code, Operator op, const Value& a, const Value& b) {
  if (a.layout->kind == TypeKind::vec3 || b.layout->kind == TypeKind::vec3) {
    const Axes left = axes_of(code, a);
    const Axes right = axes_of(code, b);
    return by_axis(code, a.layout->is_scalar ? *b.layout : *a.layout,
                   [&](size_t axis) { return code.compute(plain_op(op), left[axis], right[axis]); });
  }
  if (a.layout->kind == TypeKind::time) return {a.layout, time_arithmetic(code, op, a.operand, b.operand)};
  if (b.layout->kind == TypeKind::time) return {b.layout, time_arithmetic(code, op, b.operand, a.operand)};
  return {a.layout, code.compute(plain_op(op), a.operand, b.operand)};
}

Value mathematics(Code& code, Operator op, const std::vector<Value>& operands, const Layout& result) {
  const auto nth = [&](size_t number) { return number < operands.size() ? operands[number].operand : Operand{}; };
  switch (op) {
    case Operator::negate: return negated(code, operands[0]);
    case Operator::abs:
      if (result.kind != TypeKind::time) return {&result, code.compute(Op::abs, nth(0))};
      return {&result, code.compute(Op::max, nth(0), negated(code, operands[0]).operand)};
    case Operator::clamp: return {&result, code.compute(Op::min, code.compute(Op::max, nth(0), nth(1)), nth(2))};
    case Operator::to_int:
      return {&result, nth(0).type == ir::Type::f32 ? code.compute(Op::float_to_int, nth(0)) : nth(0)};
    case Operator::chance: return {&result, code.compute(Op::less, code.compute(Op::random), nth(0))};
    case Operator::random_between: return random_between(code, operands[0], operands[1]);
    default: return {&result, code.compute(plain_op(op), nth(0), nth(1))};
  }
}

Value calculate(Code& code, const model::Formula& formula, const std::vector<Value>& operands, const Layout& result) {
  std::vector<std::vector<Operand>> inputs;
  for (const Value& operand : operands) {
    const Axes axes = axes_of(code, operand);
    inputs.emplace_back(axes.begin(), axes.begin() + (operand.layout->is_scalar ? 1 : 3));
  }
  const auto compute = [&](const model::Term& term, const Axes& parts) -> Operand {
    if (const auto* real = std::get_if<float>(&term.node)) return ir::f32(*real);
    if (const auto* integer = std::get_if<int32_t>(&term.node)) return ir::i32(*integer);
    const auto* op = std::get_if<Operator>(&term.node);
    return code.compute(op ? plain_op(*op) : ir::op_of(std::get<vm::MathsFunction>(term.node)), parts[0], parts[1],
                        parts[2]);
  };
  model::Calculation<Operand> calculation(formula, std::move(inputs), compute);
  const auto value = [&]() -> Value {
    if (result.is_scalar) return {&result, calculation.result(0)};
    return by_axis(code, result, [&](size_t axis) { return calculation.result(axis); });
  };
  const std::optional<Operand> condition = calculation.condition();
  if (!condition) return value();
  const Value guarded = code.local(result);
  code.if_else(*condition, [&] { code.put(guarded, value()); }, [&] { code.clear(guarded); });
  return guarded;
}

Operand evaluate_period(Code& code, const model::Expression& period) {
  // The shortest period, which means every tick.
  const Operand length = evaluate_scalar(code, period);
  return length.is_constant() && length.bits > 0 ? length : code.compute(Op::max, length, ir::i64(1));
}

Operand beat_after(Code& code, Operand beat, Operand period, Operand time) {
  const Operand next = code.variable(beat);
  code.if_then(code.compute(Op::less_equal, beat, time), [&] {
    code.assign(next, code.compute(Op::time_add, beat, period));
    // Only after beats were missed is the division needed.
    code.if_then(code.compute(Op::less_equal, next, time), [&] {
      const Operand since_beat = code.compute(Op::modulo, code.compute(Op::time_subtract, time, beat), period);
      code.assign(next, code.compute(Op::time_add, code.compute(Op::subtract, time, since_beat), period));
    });
  });
  return next;
}

}  // namespace ruse::lower
