// Whether the odds of winning differ from a baseline's by more than luck.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/batch/batch.h"
#include "tools/batch/statistics.h"

namespace ruse::tools {

// One team's.
struct OddsChange {
  double before = 0;
  double now = 0;
  uint64_t gained = 0;  // seeds
  uint64_t lost = 0;
  double p_value = 1;  // adjusted for the number of tests

  bool is_real() const { return p_value < significance; }
};

using OddsChanges = std::map<std::string, OddsChange>;  // by team

struct Comparison {
  std::vector<OddsChanges> cells;
  // A small change that is in every cell may be clear only here. It is empty if there is just one cell.
  OddsChanges overall;
};

Comparison compare_odds(const BatchResult& result);

// In one sentence.
std::string verdict_of(const Comparison& comparison);
// A table, and then the verdict.
std::string comparison_text(const std::string& baseline, const Grid& grid, const BatchResult& result, Painter paint);

}  // namespace ruse::tools
