// Plays a run for each seed in each cell of a grid, on all cores.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/batch/grid.h"
#include "tools/batch/summary.h"
#include "tools/simulation/run_plan.h"

namespace ruse::tools {

// Both ends are included.
struct Seeds {
  uint64_t first = 1;
  uint64_t last = 1;
};

// By seed. A run that no team won has an empty name.
using Winners = std::map<uint64_t, std::string>;

// The version that a batch is compared with. For each cell, it has either a plan to play or the winners of earlier
// runs.
struct Baseline {
  std::string name;
  std::vector<RunPlan> plans;
  std::vector<Winners> winners;
};

struct Batch {
  Grid grid;
  // One for each cell, and each with a duration. Without trace hooks in the program, moves and choices go uncounted.
  std::vector<RunPlan> plans;
  std::optional<Baseline> baseline;
  Settings settings;
  Seeds seeds;
  uint32_t threads = 0;  // at most; 0 for one on each core
  bool json = false;     // prints a line for each run
};

struct BatchResult {
  std::vector<Summary> cells;
  // By team, over all the cells. Its `gained` and `lost` count the seeds in which the team wins more of the cells than
  // in the baseline, and fewer. Runs of one seed are alike, so it is seeds and not runs that count as evidence.
  std::map<std::string, Wins> by_seed;
  std::optional<uint64_t> stopped_at;  // the seed whose run Ctrl-C or a failed write cut short
  uint64_t faulted_runs = 0;
};

// It shows each fault and warning once. Throws a Failure, before any output if a plan is at fault.
BatchResult run_batch(const Batch& batch);

// Those that the plan's scene names. Empty if there is no fight to win.
std::vector<std::string> teams_in(const RunPlan& plan);

}  // namespace ruse::tools
