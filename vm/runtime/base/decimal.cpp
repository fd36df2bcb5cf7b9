// Steele and White's method: exact fractions give digits until no other float is as near.
#include "vm/runtime/base/decimal.h"

#include <bit>
#include <cstdint>

#include "vm/core/arithmetic.h"

namespace ruse::vm {
namespace {

// Wide enough for any float, scaled to a whole number.
class Wide {
 public:
  Wide(uint32_t value, int doublings) : limbs_{value} {
    for (int done = 0; done < doublings; ++done) multiply(2);
  }

  void multiply(uint32_t factor) {
    uint64_t carry = 0;
    for (uint32_t& limb : limbs_) {
      carry += uint64_t{limb} * factor;
      limb = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
  }

  // `sign` is 1 or -1.
  [[nodiscard]] Wide plus(const Wide& other, int64_t sign = 1) const {
    Wide sum = *this;
    int64_t carry = 0;
    for (int index = 0; index < size; ++index) {
      carry += limbs_[index] + sign * other.limbs_[index];
      sum.limbs_[index] = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
    return sum;
  }

  [[nodiscard]] bool exceeds(const Wide& other, bool or_equals) const {
    for (int index = size - 1; index >= 0; --index) {
      if (limbs_[index] != other.limbs_[index]) return limbs_[index] > other.limbs_[index];
    }
    return or_equals;
  }

 private:
  static constexpr int size = 6;
  uint32_t limbs_[size];
};

// The value is rest / unit, and all from `below` under it to `above` over it reads back as the same float.
struct Interval {
  Wide rest, unit, below, above;
  bool closed;

  void scale() {
    rest.multiply(10);
    below.multiply(10);
    above.multiply(10);
  }
  [[nodiscard]] bool reaches_unit() const { return rest.plus(above).exceeds(unit, closed); }
  [[nodiscard]] bool reaches_zero() const { return below.exceeds(rest, closed); }
};

Interval interval_of(float value) {
  const auto bits = bit_cast<uint32_t>(value);
  const int biased = static_cast<int>(bits >> 23);
  const uint32_t fraction = bits & 0x7FFFFF;
  const uint32_t mantissa = biased != 0 ? fraction | 0x800000 : fraction;
  const int exponent = (biased != 0 ? biased : 1) - 150;
  const int up = exponent > 0 ? exponent : 0;
  const bool narrow_below = fraction == 0 && biased > 1;
  return {{mantissa * 4, up}, {4, up - exponent}, {narrow_below ? 1U : 2U, up}, {2, up}, mantissa % 2 == 0};
}

}  // namespace

Decimal shortest_decimal(float value) {
  Decimal decimal;
  Interval interval = interval_of(value);
  for (; interval.reaches_unit(); ++decimal.point) interval.unit.multiply(10);
  for (interval.scale(); !interval.reaches_unit(); --decimal.point) interval.scale();
  for (;; interval.scale()) {
    int digit = 0;
    for (; interval.rest.exceeds(interval.unit, true); ++digit) interval.rest = interval.rest.plus(interval.unit, -1);
    const bool down = interval.reaches_zero();
    const bool up = interval.reaches_unit();
    if (up && (!down || interval.rest.plus(interval.rest).exceeds(interval.unit, digit % 2 != 0))) ++digit;
    decimal.digits[decimal.count++] = static_cast<char>('0' + digit);
    if (down || up) return decimal;
  }
}

}  // namespace ruse::vm
