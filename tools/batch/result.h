// One run of a batch.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/batch/blows.h"
#include "tools/batch/tally.h"
#include "tools/common/json.h"
#include "tools/simulation/run_plan.h"

namespace ruse::tools {

struct RunResult {
  uint64_t seed = 0;
  ruse_time length = 0;
  uint64_t hash = 0;
  Tally tally;
  std::set<ruse_agent_type> types;  // of the agents that took part
  std::vector<std::string> faults;

  // The rest is for a run in the arena.
  std::optional<std::vector<arena::Body>> bodies;
  bool is_decided = false;
  std::string winner;  // empty if there is none
  Blows blows;
  std::map<std::string, std::string> warnings;  // by what they are about
};

// It prints nothing, and any number of threads may play one plan. Nothing if Ctrl-C cut it short.
std::optional<RunResult> play_run(const RunPlan& plan, const Settings& settings);

// For a program to read. `sweep` is left out if it is empty.
Json result_json(const RunResult& result, const RunPlan& plan, const Json& sweep);

}  // namespace ruse::tools
