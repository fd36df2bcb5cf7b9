// The code that finds an agent's resume point from the states of its nodes.
#pragma once

#include <span>

#include "compiler/ir/resume/versions.h"

namespace ruse::ir {

// Fills the block with a tree of switches. Each leaf sets the resume point, to 0 if none fits, and leaves.
void write_classifier(Draft& draft, BlockId block, std::span<const ResumePoint> points);

}  // namespace ruse::ir
