#include "compiler/ir/passes/fold.h"

#include <type_traits>

#include "compiler/ir/ops.h"
#include "vm/core/arithmetic.h"
#include "vm/core/maths.h"

namespace ruse::ir {
namespace {

Operand constant_of(bool value) { return i32(value ? 1 : 0); }
Operand constant_of(int32_t value) { return i32(value); }
Operand constant_of(int64_t value) { return i64(value); }
Operand constant_of(float value) { return {Type::f32, no_register, vm::canonical_bits(value)}; }

template <class Number>
std::optional<Operand> fold_numbers(Op op, Number a, Number b) {
  switch (op) {
    case Op::add: return constant_of(vm::wrapping_add(a, b));
    case Op::subtract: return constant_of(vm::wrapping_subtract(a, b));
    case Op::multiply: return constant_of(vm::wrapping_multiply(a, b));
    case Op::negate: return constant_of(vm::wrapping_negate(a));
    case Op::abs: return constant_of(vm::wrapping_abs(a));
    case Op::min: return constant_of(vm::minimum(a, b));
    case Op::max: return constant_of(vm::maximum(a, b));
    case Op::equal: return constant_of(a == b);
    case Op::not_equal: return constant_of(a != b);
    case Op::less: return constant_of(a < b);
    case Op::less_equal: return constant_of(a <= b);
    case Op::divide:
    case Op::modulo: break;
    default: return std::nullopt;
  }
  if constexpr (std::is_integral_v<Number>) {
    if (b == 0) return std::nullopt;
    return constant_of(op == Op::divide ? vm::wrapping_divide(a, b) : vm::wrapping_modulo(a, b));
  } else {
    return constant_of(op == Op::divide ? a / b : vm::float_modulo(a, b));
  }
}

std::optional<Operand> fold_ints(Op op, int32_t a, int32_t b) {
  switch (op) {
    case Op::bit_and: return i32(a & b);
    case Op::bit_or: return i32(a | b);
    case Op::below: return constant_of(static_cast<uint32_t>(a) < static_cast<uint32_t>(b));
    case Op::int_to_float: return constant_of(static_cast<float>(a));
    case Op::widen: return i64(a);
    default: return fold_numbers(op, a, b);
  }
}

std::optional<Operand> fold_times(Op op, int64_t a, const Operand& b) {
  switch (op) {
    case Op::time_add: return i64(vm::time_add(a, b.bits));
    case Op::time_subtract: return i64(vm::time_subtract(a, b.bits));
    case Op::time_times_int: return i64(vm::time_times_int(a, static_cast<int32_t>(b.bits)));
    case Op::time_times_float: return i64(vm::time_times_float(a, float_of(b)));
    case Op::time_over_float:
      if (float_of(b) == 0) return std::nullopt;
      return i64(vm::time_over_float(a, float_of(b)));
    case Op::seconds: return constant_of(vm::seconds(a));
    default: return fold_numbers(op, a, b.bits);
  }
}

std::optional<Operand> fold_floats(Op op, float a, float b) {
  switch (op) {
    case Op::float_to_int: return i32(vm::float_to_int(a));
    case Op::floor: return constant_of(vm::float_floor(a));
    case Op::sqrt: return constant_of(vm::float_sqrt(a));
    case Op::weight:
      if (!vm::is_finite(a)) return std::nullopt;
      return constant_of(vm::maximum(a, 0.0F));
    default: return fold_numbers(op, a, b);
  }
}

}  // namespace

std::optional<Operand> fold(Op op, const Operand& a, const Operand& b) {
  if (is_maths(op)) {
    if (a.type == Type::f32) return constant_of(vm::call_maths(maths_number(op), float_of(a), float_of(b)));
    return i32(vm::call_maths(maths_number(op), static_cast<int32_t>(a.bits), static_cast<int32_t>(b.bits)));
  }
  switch (a.type) {
    case Type::i32: return fold_ints(op, static_cast<int32_t>(a.bits), static_cast<int32_t>(b.bits));
    case Type::i64: return fold_times(op, a.bits, b);
    case Type::f32: return fold_floats(op, float_of(a), float_of(b));
    default: return std::nullopt;
  }
}

}  // namespace ruse::ir
