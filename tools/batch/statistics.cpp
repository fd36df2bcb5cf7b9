#include "tools/batch/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ruse::tools {
namespace {

// 95% of a normal distribution lies within so many standard deviations.
constexpr double z_score = 1.959963984540054;

}  // namespace

double ratio(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

double Estimate::margin() const { return std::max(value - low, high - value); }

Estimate estimate_rate(uint64_t successes, uint64_t runs) {
  if (runs == 0) return {};
  const auto n = static_cast<double>(runs);
  const double rate = ratio(successes, runs);
  const double pull = z_score * z_score / n;
  const double centre = (rate + pull / 2) / (1 + pull);
  const double half = z_score * std::sqrt((rate * (1 - rate) + pull / 4) / n) / (1 + pull);
  return {rate, std::clamp(centre - half, 0.0, rate), std::clamp(centre + half, rate, 1.0)};
}

Estimate estimate_change(uint64_t gained, uint64_t lost, uint64_t pairs) {
  const double up = ratio(gained + 1, pairs + 2);
  const double down = ratio(lost + 1, pairs + 2);
  const double half = z_score * std::sqrt((up + down - (up - down) * (up - down)) / static_cast<double>(pairs + 2));
  return {ratio(gained, pairs) - ratio(lost, pairs), std::max(up - down - half, -1.0), std::min(up - down + half, 1.0)};
}

double paired_p_value(uint64_t gained, uint64_t lost) {
  const auto n = static_cast<double>(gained + lost);
  const uint64_t fewer = std::min(gained, lost);
  const auto k = static_cast<double>(fewer);
  // The tail is summed from its largest term, which is found in logarithms since 2^n overflows.
  double term = std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) - n * std::log(2.0));
  double tail = term;
  for (uint64_t i = fewer; i > 0 && term > 0; --i) tail += term *= ratio(i, gained + lost - i + 1);
  return std::min(2 * tail, 1.0);
}

std::vector<double> adjust_p_values(const std::vector<double>& p_values) {
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t test) { return p_values[test]; });
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  for (size_t rank = 0; rank < order.size(); ++rank) {
    highest = std::max(highest, p_values[order[rank]] * static_cast<double>(order.size() - rank));
    adjusted[order[rank]] = std::min(highest, 1.0);
  }
  return adjusted;
}

}  // namespace ruse::tools
