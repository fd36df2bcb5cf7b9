#include "compiler/warnings/ranges.h"

#include <algorithm>
#include <cmath>

namespace ruse::warnings {
namespace {

double next_above(double value, Grain grain) {
  if (grain == Grain::whole) return std::floor(value) + 1;
  return std::nextafter(static_cast<float>(value), std::numeric_limits<float>::infinity());
}

double next_below(double value, Grain grain) { return -next_above(-value, grain); }

}  // namespace

Ranges Ranges::between(double low, double high) {
  Ranges ranges;
  if (low <= high) ranges.parts_.push_back({low, high});
  return ranges;
}

Ranges Ranges::below(double limit, Grain grain) {
  return limit == -unbounded ? Ranges() : between(-unbounded, next_below(limit, grain));
}

Ranges Ranges::above(double limit, Grain grain) {
  return limit == unbounded ? Ranges() : between(next_above(limit, grain), unbounded);
}

Ranges Ranges::complement(Grain grain) const {
  Ranges gaps;
  gaps.parts_.reserve(parts_.size() + 1);
  double low = -unbounded;
  for (const Part& part : parts_) {
    if (part.low != -unbounded && low <= next_below(part.low, grain))
      gaps.parts_.push_back({low, next_below(part.low, grain)});
    if (part.high == unbounded) return gaps;
    low = next_above(part.high, grain);
  }
  gaps.parts_.push_back({low, unbounded});
  return gaps;
}

Ranges Ranges::intersection(const Ranges& other) const {
  Ranges common;
  auto a = parts_.begin();
  auto b = other.parts_.begin();
  while (a != parts_.end() && b != other.parts_.end()) {
    const Part overlap{std::max(a->low, b->low), std::min(a->high, b->high)};
    if (overlap.low <= overlap.high) common.parts_.push_back(overlap);
    ++(a->high < b->high ? a : b);
  }
  return common;
}

}  // namespace ruse::warnings
