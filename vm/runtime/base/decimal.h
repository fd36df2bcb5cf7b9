#pragma once

namespace ruse::vm {

// 0.DIGITS times ten to the power of `point`.
struct Decimal {
  char digits[12] = {};
  int count = 0, point = 0;
};

// The fewest digits that read back as this positive, finite float; of those, the nearest.
Decimal shortest_decimal(float value);

}  // namespace ruse::vm
