// The end of a batch, for a designer to read.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/batch/tally.h"
#include "tools/terminal/console.h"

namespace ruse::tools {

struct Summary {
  uint64_t runs = 0;
  std::map<std::string, uint64_t> wins;   // by team; empty where there is no fight to win
  std::map<ruse_time, uint64_t> lengths;  // how many of the fights that were decided took each time
  Tally tally;
  std::map<SourceLine, ChoiceTally> all_choices;
};

std::string render(const Summary& summary, Painter paint);

}  // namespace ruse::tools
