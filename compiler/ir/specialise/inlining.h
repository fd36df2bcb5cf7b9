// Which calls are worth inlining.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// How often a function is expected to run: seldom, or in every visit.
enum class Heat : uint8_t { cold, hot };

struct CallFacts {
  uint32_t size = 0;               // its instructions and blocks
  uint64_t inlined_size = 0;       // with the callees that are always inlined
  uint32_t uses = 0;               // calls and entries
  uint32_t uses_in_tick_path = 0;  // calls by functions that are not cold
  bool is_recursive = false;
  bool moves_clock = false;  // it can reach a test's step, after which even `now` has changed

  bool always_inlined = false;
};

using CallSurvey = std::vector<CallFacts>;  // by function

CallSurvey survey_calls(const Module& module);

}  // namespace ruse::ir
