// An agent type's `run` lines, and the entries through which the runtime drives them.
#pragma once

#include <vector>

#include "compiler/lower/code/frame.h"
#include "compiler/lower/code/frame_allocator.h"

namespace ruse::lower {

// The state of a `run` line whose behaviour with this number is to start.
constexpr uint32_t starting_state(size_t behaviour) { return 1 + 2 * static_cast<uint32_t>(behaviour); }

struct Stacks {
  vm::AgentInfo info;  // with its stacks and their entries
  std::vector<Node*> nodes;
  std::vector<uint32_t> functions;  // of the entries
  FrameAllocator allocator{vm::agent_header_size};
};

Stacks lower_stacks(Unit& unit, const model::Agent& agent);

}  // namespace ruse::lower
