#pragma once

#include <cstdint>

#include "bench/host/world.h"

namespace ruse::bench {

// Replaces agents, posts events and destroys unseen entities among so many agents of crowd.ruse. Each kind of round is
// a function for callgrind to count. It ends in a tick, since a call may leave work for that.
// Gives how many agents a round replaces, or posts to.
uint32_t play_crowd_rounds(const Program& program, uint32_t agent_count);

}  // namespace ruse::bench
