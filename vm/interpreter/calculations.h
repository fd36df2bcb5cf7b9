// The operations that work on values and bytes alone. operations.h says what each means.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#include "vm/core/arithmetic.h"
#include "vm/core/maths.h"
#include "vm/interpreter/fetch.h"

namespace ruse::vm::operations {

RUSE_INLINE void move(Machine&, auto r, auto a) { r.set(a); }
RUSE_INLINE void select(Machine&, auto r, int32_t a, auto b, auto c) { r.set(a != 0 ? b : c); }

RUSE_INLINE void add(Machine&, auto r, auto a, auto b) { r.set(wrapping_add(a, b)); }
RUSE_INLINE void subtract(Machine&, auto r, auto a, auto b) { r.set(wrapping_subtract(a, b)); }
RUSE_INLINE void multiply(Machine&, auto r, auto a, auto b) { r.set(wrapping_multiply(a, b)); }
RUSE_INLINE void negate(Machine&, auto r, auto a) { r.set(wrapping_negate(a)); }
RUSE_INLINE void abs(Machine&, auto r, auto a) { r.set(wrapping_abs(a)); }
RUSE_INLINE void min(Machine&, auto r, auto a, auto b) { r.set(minimum(a, b)); }
RUSE_INLINE void max(Machine&, auto r, auto a, auto b) { r.set(maximum(a, b)); }
RUSE_INLINE void bit_and(Machine&, auto r, int32_t a, int32_t b) { r.set(a & b); }
RUSE_INLINE void bit_or(Machine&, auto r, int32_t a, int32_t b) { r.set(a | b); }

template <class Number>
RUSE_INLINE Step divide(Machine& m, auto r, Number a, Number b) {
  if constexpr (std::is_integral_v<Number>) {
    if (b == 0) [[unlikely]]
      return stop(m, Fault::division_by_zero);
    r.set(wrapping_divide(a, b));
  } else {
    r.set(a / b);
  }
  return Step::next;
}

template <class Number>
RUSE_INLINE Step modulo(Machine& m, auto r, Number a, Number b) {
  if constexpr (std::is_integral_v<Number>) {
    if (b == 0) [[unlikely]]
      return stop(m, Fault::division_by_zero);
    r.set(wrapping_modulo(a, b));
  } else {
    r.set(float_modulo(a, b));
  }
  return Step::next;
}

RUSE_INLINE bool is_below(int32_t a, int32_t b) { return static_cast<uint32_t>(a) < static_cast<uint32_t>(b); }

RUSE_INLINE void equal(Machine&, auto r, auto a, auto b) { r.set(a == b); }
RUSE_INLINE void not_equal(Machine&, auto r, auto a, auto b) { r.set(a != b); }
RUSE_INLINE void less(Machine&, auto r, auto a, auto b) { r.set(a < b); }
RUSE_INLINE void less_equal(Machine&, auto r, auto a, auto b) { r.set(a <= b); }
RUSE_INLINE void below(Machine&, auto r, int32_t a, int32_t b) { r.set(is_below(a, b)); }

RUSE_INLINE void int_to_float(Machine&, auto r, int32_t a) { r.set(static_cast<float>(a)); }
RUSE_INLINE void float_to_int(Machine&, auto r, float a) { r.set(vm::float_to_int(a)); }
RUSE_INLINE void widen(Machine&, auto r, int32_t a) { r.set(a); }

RUSE_INLINE void time_add(Machine&, auto r, int64_t a, int64_t b) { r.set(vm::time_add(a, b)); }
RUSE_INLINE void time_subtract(Machine&, auto r, int64_t a, int64_t b) { r.set(vm::time_subtract(a, b)); }
RUSE_INLINE void time_times_int(Machine&, auto r, int64_t a, int32_t b) { r.set(vm::time_times_int(a, b)); }
RUSE_INLINE void time_times_float(Machine&, auto r, int64_t a, float b) { r.set(vm::time_times_float(a, b)); }
RUSE_INLINE void seconds(Machine&, auto r, int64_t a) { r.set(vm::seconds(a)); }

RUSE_INLINE Step time_over_float(Machine& m, auto r, int64_t a, float b) {
  if (b == 0) [[unlikely]]
    return stop(m, Fault::division_by_zero);
  r.set(vm::time_over_float(a, b));
  return Step::next;
}

RUSE_INLINE void floor(Machine&, auto r, float a) { r.set(float_floor(a)); }
RUSE_INLINE void sqrt(Machine&, auto r, float a) { r.set(float_sqrt(a)); }
RUSE_INLINE void sin(Machine&, auto r, float a) { r.set(float_sin(a)); }
RUSE_INLINE void cos(Machine&, auto r, float a) { r.set(float_cos(a)); }
RUSE_INLINE void pow(Machine&, auto r, float a, float b) { r.set(float_pow(a, b)); }
RUSE_INLINE void atan2(Machine&, auto r, float a, float b) { r.set(float_atan2(a, b)); }
RUSE_INLINE void maths(Machine&, auto r, uint32_t a, auto b, auto c) { r.set(call_maths(a, b, c)); }

RUSE_INLINE Step weight(Machine& m, auto r, float a) {
  if (!is_finite(a)) [[unlikely]]
    return stop(m, Fault::weight_not_finite);
  r.set(maximum(a, 0.0F));
  return Step::next;
}

// A space with no bytes may have no address.
RUSE_INLINE void copy(Machine&, uint32_t size, uint8_t* to, const uint8_t* from) {
  if (size != 0) std::memmove(to, from, size);
}

RUSE_INLINE void zero(Machine&, uint32_t size, uint8_t* at) {
  if (size != 0) std::memset(at, 0, size);
}

}  // namespace ruse::vm::operations
