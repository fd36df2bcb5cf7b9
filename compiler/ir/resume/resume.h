// Gives an agent type's walk a *resume point* for each way in which its agents can be waiting.
//
// The plain walk finds out where an agent is by a switch at every level of its stacks. And wherever a node ends, it
// tests again which of its children run. This pass adds a copy of the walk for each *configuration*: a state for each
// node that is live. In a copy all of those tests are decided, so it is little more than what the script says:
//
//   entry:      switch on the agent's resume point
//   point 0:    the plain walk; then find the configuration by a tree of switches, and set the point
//   point k:    the copy for configuration k; each of its ways out sets the point of the one that it leads to
//
// The copies store all that the plain walk would, so an agent's bytes are the same with and without them. The resume
// point is not one of those bytes: the runtime keeps it, and sets it to 0 whenever it runs any other entry. A way that
// is seldom taken has no copy, and jumps into the middle of the plain walk, whose registers it shares.
//
// The technique is known as basic-block versioning, with deoptimisation.
#pragma once

#include "compiler/ir/ir.h"
#include "compiler/ir/passes/draft.h"

namespace ruse::ir {

// The draft is the type's walk, with its frames inlined. It is left as it is if the copies would be too large.
void add_resume_points(Draft& draft, const Module& module, const vm::AgentInfo& type);

}  // namespace ruse::ir
