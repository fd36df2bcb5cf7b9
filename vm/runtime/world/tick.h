// The scheduler. Most agents are asleep in most ticks, so a tick must find the others without touching the sleepers:
//
//   1. Posted events are linked to their agents, which makes those due.
//   2. For each agent type, vector instructions scan two kinds of array: the deadlines, and the lanes of bounds on
//   senses.
//      That gives a bit for each slot that is due.
//   3. A Worker visits those slots in order. Each visit leaves a new deadline and new bounds.
//   4. What scripts and callbacks have asked for is carried out, in the order of the agents that asked.
//
// Until step 4, an agent changes only its own bytes and its team's. So jobs can run steps 2 and 3 side by side and get
// the same result as one thread, as long as each team stays in one job.
#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

void tick(World& world, int64_t now);

// The job that visits this agent, when a tick has several.
uint32_t job_of(const World& world, const Agent& agent);

}  // namespace ruse::vm
