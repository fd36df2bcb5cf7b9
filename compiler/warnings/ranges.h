// The values that a number, a time, an enum or a bool may have.
#pragma once

#include <cstddef>
#include <limits>
#include <vector>

namespace ruse::warnings {

// Whole numbers, or 32-bit floats: what lies next to a value depends on it.
enum class Grain : bool { whole, real };

class Ranges {
 public:
  static constexpr double unbounded = std::numeric_limits<double>::infinity();

  Ranges() = default;  // no value at all
  static Ranges all() { return between(-unbounded, unbounded); }
  // Both ends are included.
  static Ranges between(double low, double high);
  static Ranges below(double limit, Grain grain);
  static Ranges above(double limit, Grain grain);

  Ranges complement(Grain grain) const;
  Ranges without(const Ranges& other, Grain grain) const { return intersection(other.complement(grain)); }
  Ranges intersection(const Ranges& other) const;

  bool is_empty() const { return parts_.empty(); }
  size_t part_count() const { return parts_.size(); }
  double lowest() const { return parts_.front().low; }
  double highest() const { return parts_.back().high; }

 private:
  struct Part {
    double low;
    double high;
  };
  std::vector<Part> parts_;  // in order, and apart
};

}  // namespace ruse::warnings
