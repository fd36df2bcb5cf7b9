// Each function works in doubles, from a Taylor series over a small interval, and rounds to a float once.
#include "vm/core/maths.h"

#include <bit>
#include <cmath>

#include "vm/core/arithmetic.h"

namespace ruse::vm {
namespace {

constexpr double pi = 3.14159265358979323846;
constexpr double ln_2 = 0.69314718055994530942;
constexpr double root_2 = 1.41421356237309504880;
constexpr float not_a_number = bit_cast<float>(canonical_nan_bits);
constexpr float infinity = bit_cast<float>(infinity_bits);

bool has_sign(float x) { return (bit_cast<uint32_t>(x) & sign_bit) != 0; }
float with_sign(float magnitude, bool negative) { return negative ? -magnitude : magnitude; }
double power_of_2(int exponent) { return bit_cast<double>(static_cast<uint64_t>(exponent + 1023) << 52); }

// The magnitude of a finite float, as mantissa * 2^exponent.
struct FloatParts {
  uint64_t mantissa;
  int exponent;
};

FloatParts parts_of(float x) {
  const uint32_t bits = magnitude_bits(x);
  if (bits < 0x800000) return {bits, -149};
  return {(bits & 0x7FFFFF) | 0x800000, static_cast<int>(bits >> 23) - 150};
}

template <int Count>
double polynomial(double x, const double (&highest_first)[Count]) {
  double sum = highest_first[0];
  for (int i = 1; i < Count; ++i) sum = sum * x + highest_first[i];
  return sum;
}

// An angle as whole quarter turns, modulo 4, and the rest, which is at most an eighth of a turn either way.
struct Angle {
  uint32_t quarters;
  double rest;
};

// Multiplies by 2/pi in fixed point, using only those of its bits that matter modulo 4, so huge angles stay exact.
Angle reduce_angle(float magnitude) {
  if (magnitude <= 0.785F) return {0, magnitude};
  static constexpr uint32_t two_over_pi[] = {0,          0xA2F9836E, 0x4E441529, 0xFC2757D1,
                                             0xF534DDC0, 0xDB629599, 0x3C439041, 0xFE5163AB};
  const FloatParts parts = parts_of(magnitude);
  const int first_bit = parts.exponent + 30;
  const auto window = [&](int word) -> uint64_t {
    const uint32_t* words = two_over_pi + first_bit / 32 + word;
    return static_cast<uint32_t>(((uint64_t{words[0]} << 32) | words[1]) >> (32 - first_bit % 32));
  };
  const uint64_t mantissa = parts.mantissa;
  const uint64_t turns = ((mantissa * window(0)) << 32) + mantissa * window(1) + ((mantissa * window(2)) >> 32);
  const uint64_t quarters = (turns + (1ULL << 61)) >> 62;
  const auto rest = static_cast<int64_t>(turns - (quarters << 62));
  return {static_cast<uint32_t>(quarters), static_cast<double>(rest) * (pi * 0x1p-63)};
}

float sine_of(Angle angle) {
  static constexpr double sine[] = {
      1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1};
  static constexpr double cosine[] = {-1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320,
                                      -1.0 / 720,         1.0 / 24,        -1.0 / 2,       1};
  const double square = angle.rest * angle.rest;
  const double value = (angle.quarters & 1) != 0 ? polynomial(square, cosine) : angle.rest * polynomial(square, sine);
  return with_sign(static_cast<float>(value), (angle.quarters & 2) != 0);
}

// 1 + x/3 + x^2/5 + ..., for |x| up to 0.04: the series of both atan and atanh.
double odd_reciprocal_series(double x) {
  static constexpr double terms[] = {1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                     1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1};
  return polynomial(x, terms);
}

// Of a positive, finite number.
double binary_logarithm(double x) {
  int exponent = static_cast<int>(bit_cast<uint64_t>(x) >> 52) - 1023;
  if (x * power_of_2(-exponent) > root_2) ++exponent;
  const double near_one = x * power_of_2(-exponent);
  const double ratio = (near_one - 1) / (near_one + 1);
  return exponent + ratio * odd_reciprocal_series(ratio * ratio) * (2 / ln_2);
}

float binary_exponential(double x) {
  static constexpr double terms[] = {
      1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320, 1.0 / 5040, 1.0 / 720,
      1.0 / 120,       1.0 / 24,       1.0 / 6,       1.0 / 2,      1,           1};
  if (x >= 128) return infinity;
  if (x < -151) return 0;
  const int whole = static_cast<int>(x < 0 ? x - 0.5 : x + 0.5);
  return static_cast<float>(polynomial((x - whole) * ln_2, terms) * power_of_2(whole));
}

// Of a ratio from 0 to 1, taken from the nearest quarter.
double arc_tangent(double ratio) {
  static constexpr double of_quarters[] = {0, 0.24497866312686415417, 0.46364760900080611621, 0.64350110879328438680,
                                           pi / 4};
  const int quarters = static_cast<int>(ratio * 8 + 1) / 2;
  const double nearest = quarters * 0.25;
  const double rest = (ratio - nearest) / (1 + ratio * nearest);
  return of_quarters[quarters] + rest * odd_reciprocal_series(-rest * rest);
}

}  // namespace

float float_floor(float x) {
  if (!(float_abs(x) < 0x1p23F) || x == 0) return x;
  const auto truncated = static_cast<float>(static_cast<int32_t>(x));
  return truncated > x ? truncated - 1 : truncated;
}

float float_modulo(float x, float y) {
  if (!is_finite(x) || is_nan(y) || y == 0) return not_a_number;
  if (float_abs(x) < float_abs(y)) return x;
  const FloatParts dividend = parts_of(x);
  const FloatParts divisor = parts_of(y);
  uint64_t rest = dividend.mantissa % divisor.mantissa;
  for (int shift = dividend.exponent - divisor.exponent; shift > 0; shift -= 32) {
    rest = (rest << minimum(shift, 32)) % divisor.mantissa;
  }
  return with_sign(static_cast<float>(static_cast<int32_t>(rest) * power_of_2(divisor.exponent)), has_sign(x));
}

// IEEE 754 fixes this one's result.
float float_sqrt(float x) { return x >= 0 ? std::sqrt(x) : not_a_number; }

float float_sin(float x) {
  return is_finite(x) ? with_sign(sine_of(reduce_angle(float_abs(x))), has_sign(x)) : not_a_number;
}

float float_cos(float x) {
  if (!is_finite(x)) return not_a_number;
  const Angle angle = reduce_angle(float_abs(x));
  return sine_of({angle.quarters + 1, angle.rest});
}

float float_pow(float x, float y) {
  if (y == 0 || x == 1) return 1;
  if (is_nan(x) || is_nan(y)) return not_a_number;
  if (y == 2) return x * x;
  const float base = float_abs(x);
  const bool whole = float_floor(y) == y;
  const bool negative = has_sign(x) && whole && float_abs(y) < 0x1p24F && static_cast<int32_t>(y) % 2 != 0;
  if (base == 0 || base == infinity) return with_sign((base == 0) == (y < 0) ? infinity : 0, negative);
  if (x < 0 && !whole) return not_a_number;
  return with_sign(base == 1 ? 1 : binary_exponential(binary_logarithm(base) * y), negative);
}

float float_atan2(float y, float x) {
  if (is_nan(x) || is_nan(y)) return not_a_number;
  const double rise = float_abs(y);
  const double run = float_abs(x);
  double angle = rise == 0 ? 0 : pi / 4;
  if (rise < run) angle = arc_tangent(rise / run);
  if (rise > run) angle = pi / 2 - arc_tangent(run / rise);
  return with_sign(static_cast<float>(has_sign(x) ? pi - angle : angle), has_sign(y));
}

float float_round(float x) {
  const float whole = float_floor(float_abs(x));
  return with_sign(float_abs(x) - whole >= 0.5F ? whole + 1 : whole, has_sign(x));
}

float float_exp(float x) { return is_nan(x) ? not_a_number : binary_exponential(x / ln_2); }

float float_log(float x) {
  if (x == 0) return -infinity;
  if (x == infinity) return infinity;
  return x > 0 ? static_cast<float>(binary_logarithm(x) * ln_2) : not_a_number;
}

int32_t int_xor(int32_t a, int32_t b) { return a ^ b; }
int32_t int_and(int32_t a, int32_t b) { return a & b; }
int32_t int_or(int32_t a, int32_t b) { return a | b; }

int32_t int_shift_left(int32_t bits, int32_t count) {
  return static_cast<uint32_t>(count) < 32 ? static_cast<int32_t>(static_cast<uint32_t>(bits) << count) : 0;
}

int32_t int_shift_right(int32_t bits, int32_t count) { return bits >> minimum(static_cast<uint32_t>(count), 31U); }

namespace {

template <class Number>
uint32_t on_bits(Number (*function)(Number), uint32_t a, uint32_t /*b*/) {
  return bit_cast<uint32_t>(function(bit_cast<Number>(a)));
}

template <class Number>
uint32_t on_bits(Number (*function)(Number, Number), uint32_t a, uint32_t b) {
  return bit_cast<uint32_t>(function(bit_cast<Number>(a), bit_cast<Number>(b)));
}

}  // namespace

const MathsTable& maths_table() {
#define RUSE_ROW(name, function) [](uint32_t a, uint32_t b) { return on_bits(function, a, b); },
  static constexpr MathsTable table{float_modulo, time_times_float, time_over_float, {RUSE_MATHS_FUNCTIONS(RUSE_ROW)}};
#undef RUSE_ROW
  return table;
}

}  // namespace ruse::vm
