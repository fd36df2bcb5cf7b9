#include "tools/odds/sweep.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ruse::tools {
namespace {

constexpr double rounding = 2e-5;
constexpr int exact_steps = 120;
constexpr int sampled_steps = 24;
constexpr size_t most_points = 20'000;

// `errors` is how many times their errors two sampled chances may differ by.
bool has_same_chances(const Reading& a, const Reading& b, double errors) {
  const auto is_within = [&](const Odds& one, const Odds& other) {
    return std::all_of(one.options.begin(), one.options.end(), [&](const Odds::Option& option) {
      const Odds::Option* same = other.find(option.step);
      const double gap = std::abs(option.probability - (same != nullptr ? same->probability : 0));
      return gap <= rounding + errors * (option.error + (same != nullptr ? same->error : 0));
    });
  };
  for (size_t version = 0; version < a.size(); ++version) {
    if (!is_within(a[version], b[version]) || !is_within(b[version], a[version])) return false;
  }
  return true;
}

bool has_same_tests(const Reading& a, const Reading& b) {
  return std::equal(a.begin(), a.end(), b.begin(), [](const Odds& one, const Odds& other) {
    const bool is_sampled = one.method.samples != 0 || other.method.samples != 0;
    return is_sampled ||
           std::equal(one.tests.begin(), one.tests.end(), other.tests.begin(), other.tests.end(),
                      [](const Reason& x, const Reason& y) { return x.mark == y.mark && x.place == y.place; });
  });
}

class Sweeper {
 public:
  Sweeper(const Axis& axis, const std::function<Reading(double)>& read) : axis_(axis), read_(read) {}

  std::vector<Band> run() {
    Band::Point last = point_at(axis_.low());
    const bool is_sampled = std::any_of(last.reading.begin(), last.reading.end(),
                                        [](const Odds& odds) { return odds.method.samples != 0; });
    const int steps = is_sampled ? sampled_steps : exact_steps;
    bands_.push_back({{last}, last.value, last.value});
    for (int step = 1; step <= steps; ++step) {
      const double value = axis_.snap(axis_.low() + (axis_.high() - axis_.low()) * step / steps);
      if (value <= last.value) continue;
      Band::Point next = point_at(value);
      refine(last, next);
      last = std::move(next);
    }
    return std::move(bands_);
  }

 private:
  Band::Point point_at(double value) {
    ++points_;
    return {value, read_(value)};
  }

  // Adds what lies after `low`, up to and with `high`.
  void refine(const Band::Point& low, const Band::Point& high) {
    const bool is_level = has_same_chances(low.reading, high.reading, 1);
    const bool tests_alike = has_same_tests(low.reading, high.reading);
    if ((is_level && tests_alike) || points_ > most_points) return extend(high);
    const std::optional<double> value = axis_.between(low.value, high.value);
    if (!value) return is_level || is_slope(low, high) ? extend(high) : split(high);
    const Band::Point middle = point_at(*value);
    if (tests_alike && is_shared_evenly(low, middle, high)) {
      extend(middle);
      return extend(high);
    }
    refine(low, middle);
    refine(middle, high);
  }

  // A jump lies wholly in one half, while a slope is shared between the two.
  static bool is_shared_evenly(const Band::Point& low, const Band::Point& middle, const Band::Point& high) {
    const double first = distance(low.reading, middle.reading);
    const double second = distance(middle.reading, high.reading);
    return std::max(first, second) < gentle && std::min(first, second) > std::max(first, second) / 3;
  }

  // Between neighbouring ints or milliseconds, a weight that is worked out from the value moves a little each time.
  bool is_slope(const Band::Point& low, const Band::Point& high) {
    if (axis_.has_names() || !has_same_tests(low.reading, high.reading)) return false;
    const auto goes_on = [&](const Band::Point& from, double value) {
      if (value < axis_.low() || value > axis_.high()) return false;
      const Reading next = point_at(axis_.snap(value)).reading;
      return has_same_tests(from.reading, next) &&
             distance(from.reading, next) > distance(low.reading, high.reading) / 3;
    };
    const double step = high.value - low.value;
    return goes_on(low, low.value - step) || goes_on(high, high.value + step);
  }

  static double distance(const Reading& a, const Reading& b) {
    double most = 0;
    for (size_t version = 0; version < a.size(); ++version) {
      for (const auto& [one, other] : {std::pair{&a[version], &b[version]}, {&b[version], &a[version]}}) {
        for (const Odds::Option& option : one->options) {
          most = std::max(most, std::abs(option.probability - other->chance_of(option.step)));
        }
      }
    }
    return most;
  }

  void extend(const Band::Point& point) {
    Band& band = bands_.back();
    band.is_flat = band.is_flat && has_same_chances(band.points.front().reading, point.reading, 0);
    band.points.push_back(point);
    band.high = point.value;
  }

  // Of two neighbouring values, the one that a designer wrote is the shorter.
  void split(const Band::Point& point) {
    Band next{{point}, point.value, point.value};
    Band& last = bands_.back();
    if (!axis_.is_discrete() && digits(last.high) <= digits(point.value)) {
      next.low = last.high;
      next.includes_low = false;
    } else if (!axis_.is_discrete()) {
      last.high = point.value;
      last.includes_high = false;
    }
    bands_.push_back(std::move(next));
  }

  size_t digits(double value) const { return axis_.decimal(value).size(); }

  static constexpr double gentle = 0.05;

  const Axis& axis_;
  const std::function<Reading(double)>& read_;
  std::vector<Band> bands_;
  size_t points_ = 0;
};

}  // namespace

std::string Band::text(const Axis& axis) const {
  if (low == high) return fmt::format("{} = {}", axis.name(), axis.label(low));
  if (axis.has_names()) {
    std::string names;
    for (auto member = static_cast<int>(low); member <= high; ++member)
      names += (names.empty() ? "" : ", ") + axis.label(member);
    return fmt::format("{} = {}", axis.name(), names);
  }
  return fmt::format("{} {} {} {} {}", axis.label(low), includes_low ? "<=" : "<", axis.name(),
                     includes_high ? "<=" : "<", axis.label(high));
}

std::vector<Band> find_bands(const Axis& axis, const std::function<Reading(double)>& read) {
  return Sweeper(axis, read).run();
}

}  // namespace ruse::tools
