#include "tools/view/pools.h"

#include <cmath>

namespace ruse::tools {
namespace {

// A sum of weights can overflow, and the page wants a number.
double finite(double value) { return std::isfinite(value) ? value : 0; }

}  // namespace

// The items of a list in braces are evaluated in order, so strings get the same numbers with every compiler.

Pools::Numbers Pools::reason_list(const std::vector<Reason>& list) {
  Numbers numbers;
  for (const Reason& reason : with_causes(list)) {
    numbers.push_back(reasons.add({static_cast<int>(reason.mark), string(reason.text), string(reason.detail),
                                   place(reason.place), reason.depth}));
  }
  return numbers;
}

int64_t Pools::decision(const SharedDecision& decision) {
  if (!decision) return -1;
  Numbers offered;
  for (const Decision::Option& option : decision->options) {
    offered.push_back(
        options.add({string(option.text), json_number(option.weight), json_number(finite(option.chance), 4),
                     option.is_taken, reason_list(option.reasons)}));
  }
  return decisions.add({static_cast<int>(decision->kind), string(decision->title), place(decision->place),
                        reason_list(decision->notes), offered, json_number(finite(decision->roll.value_or(-1)), 5)});
}

uint32_t Pools::shape(const Frame& frame) {
  return shapes.add({static_cast<int>(frame.kind), string(frame.label), string(frame.call), place(frame.declared),
                     place(frame.step), frame.has_library_step});
}

}  // namespace ruse::tools
