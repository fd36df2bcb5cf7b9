// Numbers and times.
#include "compiler/ir/ops.h"
#include "compiler/native/failure.h"
#include "compiler/native/generate/translator.h"
#include "vm/core/maths.h"

namespace ruse::native {
namespace {

// Those of the IR that are one operation of a back end's, on any type that they take.
constexpr std::pair<ir::Op, Operation> plain_operations[] = {
    {ir::Op::add, Operation::add},
    {ir::Op::subtract, Operation::subtract},
    {ir::Op::multiply, Operation::multiply},
    {ir::Op::bit_and, Operation::bit_and},
    {ir::Op::bit_or, Operation::bit_or},
    {ir::Op::equal, Operation::equal},
    {ir::Op::not_equal, Operation::not_equal},
    {ir::Op::less, Operation::less},
    {ir::Op::less_equal, Operation::less_equal},
    {ir::Op::below, Operation::below},
    {ir::Op::time_add, Operation::add_saturated},
    {ir::Op::time_subtract, Operation::subtract_saturated},
    {ir::Op::sqrt, Operation::sqrt},
};

[[noreturn]] void refuse_operation(ir::Op op) {
  throw Failure("internal error: operation {} has operands of the wrong type", static_cast<int>(op));
}

}  // namespace

Value Translator::calculate(const ir::Instruction& instruction) {
  Value a = get(instruction.a);
  const Value b = get(instruction.b);
  const Value c = get(instruction.c);
  switch (instruction.op) {
    case ir::Op::move: return a;
    case ir::Op::select: return out_.select(is_not_zero(a), b, c);
    case ir::Op::min: return out_.minimum(a, b);
    case ir::Op::max: return out_.maximum(a, b);
    default: break;
  }
  if (ir::is_maths(instruction.op)) return call_maths_function(instruction.op, a, b ? b : a);
  for (const auto& [op, operation] : plain_operations) {
    if (op != instruction.op) continue;
    const Value result = out_.apply(operation, a, b);
    return is_comparison(operation) ? to_bool(result) : result;
  }
  return is_float(a.type) ? calculate_float(instruction.op, a, b) : calculate_integer(instruction.op, a, b);
}

Value Translator::calculate_float(ir::Op op, const Value& a, const Value& b) {
  switch (op) {
    case ir::Op::divide: return out_.apply(Operation::divide, a, b);
    case ir::Op::modulo: return call_maths(signature::float_modulo, offsetof(vm::MathsTable, modulo), a, b);
    case ir::Op::negate: return out_.unary(Operation::negate, a);
    case ir::Op::abs: return out_.unary(Operation::abs, a);
    case ir::Op::float_to_int: return out_.convert(Conversion::to_int, a, Scalar::i32);
    case ir::Op::floor: return floor(a);
    default: refuse_operation(op);
  }
}

Value Translator::calculate_integer(ir::Op op, const Value& a, const Value& b) {
  switch (op) {
    case ir::Op::divide:
    case ir::Op::modulo: return divide_integers(op, a, b);
    case ir::Op::negate: return negate_integer(a);
    case ir::Op::abs: {
      const Value negated = negate_integer(a);
      return out_.select(out_.with(Operation::less, a, 0), negated, a);
    }
    case ir::Op::int_to_float:
      // An optimiser would turn a converted bool back into the very branch that the lowering avoids by converting it.
      return out_.convert(Conversion::to_float, a == latest_bool_ ? out_.unary(Operation::conceal, a) : a, Scalar::f32);
    case ir::Op::widen: return out_.convert(Conversion::extend_sign, a, Scalar::i64);
    case ir::Op::time_times_int:
      return out_.apply(Operation::multiply_saturated, a, out_.convert(Conversion::extend_sign, b, Scalar::i64));
    case ir::Op::time_times_float:
      return call_maths(signature::scale_time, offsetof(vm::MathsTable, time_times_float), a, b);
    case ir::Op::time_over_float:
      out_.fault_if(out_.apply(Operation::equal, b, out_.real(0)), vm::Fault::division_by_zero);
      return call_maths(signature::scale_time, offsetof(vm::MathsTable, time_over_float), a, b);
    case ir::Op::seconds: return seconds(a);
    default: refuse_operation(op);
  }
}

// Processors trap on the least int over -1, so that divisor is replaced by 1, and the quotient negated.
Value Translator::divide_integers(ir::Op op, const Value& a, const Value& b) {
  out_.fault_if(out_.with(Operation::equal, b, 0), vm::Fault::division_by_zero);
  const Value by_minus_one = out_.with(Operation::equal, b, -1);
  const Value divisor = out_.select(by_minus_one, out_.integer(b.type, 1), b);
  if (op == ir::Op::modulo) return out_.apply(Operation::remainder, a, divisor);
  const Value quotient = out_.apply(Operation::divide, a, divisor);
  return out_.select(by_minus_one, negate_integer(a), quotient);
}

// As vm::float_floor does. The oldest x86-64 processors have no instruction for it.
Value Translator::floor(const Value& x) {
  const Value may_have_fraction = out_.apply(Operation::less, out_.unary(Operation::abs, x), out_.real(0x1p23F));
  const Value whole = out_.convert(Conversion::small_to_int, x, Scalar::i32);
  const Value truncated = out_.convert(Conversion::to_float, whole, Scalar::f32);
  const Value went_up = out_.apply(Operation::less, x, truncated);
  const Value lowered = out_.select(went_up, out_.apply(Operation::subtract, truncated, out_.real(1)), truncated);
  return out_.select(may_have_fraction, out_.apply(Operation::copy_sign, lowered, x), x);
}

// As vm::seconds does. A float holds a billion exactly.
Value Translator::seconds(const Value& time) {
  const Value nanoseconds = out_.convert(Conversion::to_float, time, Scalar::f64);
  const Value billion = out_.convert(Conversion::to_float, out_.real(1e9F), Scalar::f64);
  return out_.convert(Conversion::to_float, out_.apply(Operation::divide, nanoseconds, billion), Scalar::f32);
}

// As vm::canonical_bits does.
Value Translator::canonical_bits(const Value& x) {
  const Value is_nan = out_.apply(Operation::not_equal, x, x);
  return out_.select(is_nan, out_.i32(vm::canonical_nan_bits), out_.convert(Conversion::same_bits, x, Scalar::i32));
}

// Through the runtime's own definitions, so that no compiler can fold them with the C library's.
Value Translator::call_maths(const Signature& signature, size_t member, const Value& a, const Value& b) {
  const Value function = out_.read_table(Scalar::code, out_.offset(out_.read(context::maths), among_pointers(member)));
  return out_.call(signature, function, {a, b});
}

Value Translator::call_maths_function(ir::Op op, const Value& a, const Value& b) {
  const size_t member = offsetof(vm::MathsTable, functions) + ir::maths_number(op) * sizeof(void*);
  const auto as = [&](Scalar type, const Value& value) {
    return value.type == type ? value : out_.convert(Conversion::same_bits, value, type);
  };
  const Value first = as(Scalar::i32, a);
  return as(a.type, call_maths(signature::maths_function, member, first, as(Scalar::i32, b)));
}

}  // namespace ruse::native
