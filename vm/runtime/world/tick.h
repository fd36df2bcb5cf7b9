// A tick: which agents are due, who visits them, and what is left for the end.
#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

void tick(World& world, int64_t now);

// The job that visits this agent, when a tick has several.
uint32_t job_of(const World& world, const Agent& agent);

}  // namespace ruse::vm
