// A plan aborts the steps that it leaves out before it starts any. So steps that no plan can hold together never run
// together, and can take turns in one berth of their controller's frame.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::lower {

struct PlannedStep {
  std::vector<ir::BlockId> lines;  // of the planning function: the block that follows each of its `plan` lines
  bool can_wait = false;
};

// Gives each step's berth, and then that of the idle step. They count from 1, and 0 is room that is not shared.
std::vector<uint32_t> assign_berths(const ir::Function& planning, const std::vector<PlannedStep>& steps);

}  // namespace ruse::lower
