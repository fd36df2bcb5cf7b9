// Charges fuel for long code that has no loop or call in it.
//
// Each statement and each expression costs 1, and starting a step costs `cost_per_start` plus whatever the step has not
// been charged for itself. The fuel of one loop turn or call covers `cost_per_turn`. Code that costs more burns fuel of
// its own. Costs are counted in the script and not in the IR, so that all builds burn alike.
#pragma once

#include <cstddef>
#include <cstdint>

#include "compiler/lower/code/code.h"

namespace ruse::lower {

inline constexpr uint64_t cost_per_turn = 512;
inline constexpr uint64_t cost_per_start = 32;

// The code that is written from its construction on. It must start at a point where code may fault.
class FuelRegion {
 public:
  explicit FuelRegion(Code& code);

  // If Frame::uncharged_cost has grown too far past `since`, inserts a `burn` at the start of the region.
  void charge_if_long(uint64_t since) const;
  void charge_if_long() const { charge_if_long(cost_before_); }

 private:
  Code& code_;
  BlockId block_;
  size_t index_;
  uint32_t position_;
  uint64_t cost_before_;
};

}  // namespace ruse::lower
