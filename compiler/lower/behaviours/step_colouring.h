// Lets the steps of a controller share bytes, by graph colouring, as stack slots do in other compilers.
//
// Two steps interfere if one plan can hold them both. A plan aborts the steps that it leaves out before it starts any,
// so steps that do not interfere never run together. Steps of one colour overlap in the controller's frame. The runtime
// reads the colour from vm::NodeInfo::colour.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::lower {

struct PlannedStep {
  std::vector<ir::BlockId> lines;  // of the planning function: the block that follows each of its `plan` lines
  bool can_wait = false;
};

// Returns each step's colour, and then that of the idle step. Colours count from 1. A step with 0 shares no bytes.
std::vector<uint32_t> colour_steps(const ir::Function& planning, const std::vector<PlannedStep>& steps);

}  // namespace ruse::lower
