// Arithmetic on ints, times and floats, defined for every input. The interpreter and the constant folder call it, and
// native code must match it to the bit.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

namespace ruse::vm {

// As std::bit_cast, which the library of Emscripten 3.1.6 lacks. Every compiler has the built-in.
template <class To, class From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

// Ints wrap.

template <class Int>
constexpr Int wrapping_add(Int a, Int b) {
  return static_cast<Int>(static_cast<std::make_unsigned_t<Int>>(a) + static_cast<std::make_unsigned_t<Int>>(b));
}

template <class Int>
constexpr Int wrapping_subtract(Int a, Int b) {
  return static_cast<Int>(static_cast<std::make_unsigned_t<Int>>(a) - static_cast<std::make_unsigned_t<Int>>(b));
}

template <class Int>
constexpr Int wrapping_multiply(Int a, Int b) {
  return static_cast<Int>(static_cast<std::make_unsigned_t<Int>>(a) * static_cast<std::make_unsigned_t<Int>>(b));
}

template <class Int>
constexpr Int wrapping_negate(Int a) {
  return wrapping_subtract(Int{0}, a);
}

template <class Int>
constexpr Int wrapping_abs(Int a) {
  return a < 0 ? wrapping_negate(a) : a;
}

constexpr uint64_t magnitude_of(int64_t value) { return static_cast<uint64_t>(wrapping_abs(value)); }

// For these two, `b` is not 0.
template <class Int>
constexpr Int wrapping_divide(Int a, Int b) {
  return b == -1 ? wrapping_negate(a) : a / b;
}

template <class Int>
constexpr Int wrapping_modulo(Int a, Int b) {
  return b == -1 ? 0 : a % b;
}

// Where the two are equal or unordered, these give `a`.

template <class Number>
constexpr Number minimum(Number a, Number b) {
  return b < a ? b : a;
}

template <class Number>
constexpr Number maximum(Number a, Number b) {
  return a < b ? b : a;
}

// Floats.

inline constexpr uint32_t canonical_nan_bits = 0x7FC00000;
inline constexpr uint32_t infinity_bits = 0x7F800000;
inline constexpr uint32_t sign_bit = 0x80000000;

constexpr uint32_t magnitude_bits(float x) { return bit_cast<uint32_t>(x) & ~sign_bit; }
constexpr bool is_finite(float x) { return magnitude_bits(x) < infinity_bits; }
constexpr bool is_nan(float x) { return magnitude_bits(x) > infinity_bits; }
constexpr float float_abs(float x) { return bit_cast<float>(magnitude_bits(x)); }

// So that one piece of code can serve every type of number.
constexpr float wrapping_add(float a, float b) { return a + b; }
constexpr float wrapping_subtract(float a, float b) { return a - b; }
constexpr float wrapping_multiply(float a, float b) { return a * b; }
constexpr float wrapping_negate(float a) { return -a; }
constexpr float wrapping_abs(float a) { return float_abs(a); }

// What is stored for a float: processors differ in the NaNs that they make.
constexpr uint32_t canonical_bits(float x) { return is_nan(x) ? canonical_nan_bits : bit_cast<uint32_t>(x); }

// Truncates and saturates; NaN gives 0.
constexpr int32_t float_to_int(float x) {
  if (magnitude_bits(x) < bit_cast<uint32_t>(0x1p31F)) return static_cast<int32_t>(x);
  if (is_nan(x)) return 0;
  return x < 0 ? INT32_MIN : INT32_MAX;
}

// Times saturate.

constexpr int64_t time_add(int64_t a, int64_t b) {
#ifdef __GNUC__
  int64_t sum = 0;
  const bool overflows = __builtin_add_overflow(a, b, &sum);
#else
  const int64_t sum = wrapping_add(a, b);
  const bool overflows = ((a ^ sum) & (b ^ sum)) < 0;
#endif
  if (overflows) [[unlikely]] {
    return a < 0 ? INT64_MIN : INT64_MAX;
  }
  return sum;
}

constexpr int64_t time_subtract(int64_t a, int64_t b) {
  const int64_t difference = wrapping_subtract(a, b);
  if (((a ^ b) & (a ^ difference)) < 0) [[unlikely]] {
    return a < 0 ? INT64_MIN : INT64_MAX;
  }
  return difference;
}

int64_t time_times_int(int64_t time, int32_t factor);

// These two round to the nearest microsecond, halves away from zero; NaN gives 0.
int64_t time_times_float(int64_t time, float factor);
int64_t time_over_float(int64_t time, float divisor);

constexpr float seconds(int64_t time) { return static_cast<float>(static_cast<double>(time) / 1e9); }

}  // namespace ruse::vm
