#include "tools/odds/report.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace ruse::tools {

std::vector<std::string> OddsReport::steps() const {
  std::vector<std::string> steps;
  std::set<std::string> seen;
  for (const Band& band : bands) {
    for (const Band::Point& point : band.points) {
      for (auto odds = point.reading.rbegin(); odds != point.reading.rend(); ++odds) {
        for (const Odds::Option& option : odds->options) {
          if (seen.insert(option.step).second) steps.push_back(option.step);
        }
      }
    }
  }
  return steps;
}

std::vector<const Band::Point*> shown_points(const Band& band) {
  constexpr int parts = 4;
  std::vector<const Band::Point*> shown;
  for (int part = 0; part <= (band.is_flat ? 0 : parts); ++part) {
    const double wanted = band.low + (band.high - band.low) * part / parts;
    const Band::Point* nearest = &*std::min_element(
        band.points.begin(), band.points.end(),
        [&](const auto& a, const auto& b) { return std::abs(a.value - wanted) < std::abs(b.value - wanted); });
    if (shown.empty() || shown.back() != nearest) shown.push_back(nearest);
  }
  return shown;
}

}  // namespace ruse::tools
