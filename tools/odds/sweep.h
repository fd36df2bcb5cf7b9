// Finds the bands of a value within which the odds stay the same, or change smoothly.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tools/odds/axis.h"
#include "tools/odds/odds.h"

namespace ruse::tools {

// The odds of each version of the script: the old one, if there is one, and then the new.
using Reading = std::vector<Odds>;

struct Band {
  struct Point {
    double value = 0;
    Reading reading;
  };
  std::vector<Point> points;  // at least one
  double low = 0, high = 0;
  bool includes_low = true, includes_high = true;
  bool is_flat = true;

  // "3 < distance <= 6"
  std::string text(const Axis& axis) const;
};

// A band that is narrower than a step can be missed only if the choice tests the same on both sides of it.
std::vector<Band> find_bands(const Axis& axis, const std::function<Reading(double)>& read);

}  // namespace ruse::tools
