// Which calls are worth inlining.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// How much code is worth spending on a function.
enum class Heat : uint8_t {
  cold,  // it runs seldom, or is shared
  warm,  // the visit of a large agent type: it takes in only the outer frames, which every visit passes through
  hot,   // the visit of a small type, such as come in crowds: it takes in all that it can
};

struct CallFacts {
  uint32_t size = 0;               // its instructions and blocks
  uint64_t inlined_size = 0;       // with the callees that are always inlined
  uint64_t expanded_size = 0;      // with a copy of the callee for each call on the tick path
  uint32_t uses = 0;               // calls and entries
  uint32_t uses_in_tick_path = 0;  // calls by functions that are not cold
  bool is_recursive = false;
  bool moves_clock = false;  // it can reach a test's step, after which even `now` has changed

  bool always_inlined = false;
};

using CallSurvey = std::vector<CallFacts>;  // by function

CallSurvey survey_calls(const Module& module);

}  // namespace ruse::ir
