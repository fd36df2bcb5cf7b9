// How far a count of wins can be trusted. Everything here is at the 95% level.
#pragma once

#include <cstdint>
#include <vector>

namespace ruse::tools {

// The chance of a false alarm that is put up with.
inline constexpr double significance = 0.05;

// With no `whole`, it is 0.
double ratio(uint64_t part, uint64_t whole);

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 1;

  // The longer side of the interval, so that `value` ± this holds all of it.
  double margin() const;
};

// A rate with Wilson's score interval, which stays sound for few runs, and at 0% and 100%.
Estimate estimate_rate(uint64_t successes, uint64_t runs);

// The next two take pairs of runs: `gained` were won only by the new one, and `lost` only by the old.

// The change of the rate, with the interval of Bonett and Price.
Estimate estimate_change(uint64_t gained, uint64_t lost, uint64_t pairs);
// The two-sided p-value of McNemar's exact test: the chance that a fair coin splits them at least so unevenly.
double paired_p_value(uint64_t gained, uint64_t lost);

// Holm's adjustment. The chance that any result falls below `significance` by luck alone is at most `significance`.
std::vector<double> adjust_p_values(const std::vector<double>& p_values);

}  // namespace ruse::tools
