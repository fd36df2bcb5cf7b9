// Plays one run for each of many seeds, and prints a summary or a line of JSON for each.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

// Both ends are included.
struct Seeds {
  uint64_t first = 1;
  uint64_t last = 1;
};

struct Batch {
  driver::Program program;  // without trace hooks, moves and choices go uncounted
  Settings settings;
  Seeds seeds;
  ruse_time duration = 0;
  bool json = false;
  std::function<std::unique_ptr<Game>()> make_game;
  std::function<void(Simulation&)> set_up;  // before each run's first tick
};

// False if an agent faulted, or Ctrl-C cut the batch short; the runs that were finished are reported all the same.
bool run_batch(const Batch& batch);

}  // namespace ruse::tools
