// The end of a batch, for a designer to read.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/batch/blows.h"
#include "tools/batch/tally.h"
#include "tools/terminal/console.h"

namespace ruse::tools {

// One team's.
struct Wins {
  uint64_t count = 0;
  uint64_t gained = 0;  // the seeds that it wins, and did not win in the baseline
  uint64_t lost = 0;    // the reverse

  uint64_t before() const { return count - gained + lost; }
};

// Of the runs of one cell.
struct Summary {
  uint64_t runs = 0;
  std::map<std::string, Wins> wins;       // by team; empty where there is no fight to win
  std::map<ruse_time, uint64_t> lengths;  // how many of the fights that were decided took each time
  Tally tally;
  Blows blows;
  std::map<SourceLine, ChoiceTally> all_choices;

  // These give seconds. The first is of the fight that has `rank` shorter ones.
  double length_at(uint64_t rank) const;
  double median_length() const;
  uint64_t decided_fights() const;
};

// For a batch without sweeps.
std::string render(const Summary& summary, Painter paint);

}  // namespace ruse::tools
