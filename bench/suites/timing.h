#pragma once

#include <algorithm>
#include <ctime>
#include <functional>
#include <limits>
#include <vector>

namespace ruse::bench {

template <class Work>
double nanoseconds_of(const Work& work, clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
  timespec start{};
  timespec end{};
  clock_gettime(clock, &start);
  work();
  clock_gettime(clock, &end);
  return static_cast<double>(end.tv_sec - start.tv_sec) * 1e9 + static_cast<double>(end.tv_nsec - start.tv_nsec);
}

// Sets itself up, and gives the nanoseconds of its timed part.
using Trial = std::function<double()>;

// The least time of each trial. They take turns, so that a busy moment of the machine hits them all alike.
inline std::vector<double> least_times(const std::vector<Trial>& trials, int rounds) {
  // A trial that has had this long sits the remaining rounds out.
  constexpr double long_enough = 2e9;
  std::vector<double> least(trials.size(), std::numeric_limits<double>::infinity());
  std::vector<double> spent(trials.size());
  for (int round = 0; round < rounds; ++round) {
    for (size_t trial = 0; trial < trials.size(); ++trial) {
      if (spent[trial] > long_enough) continue;
      const double time = trials[trial]();
      least[trial] = std::min(least[trial], time);
      spent[trial] += time;
    }
  }
  return least;
}

}  // namespace ruse::bench
