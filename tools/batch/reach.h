// Which trace points the code of some agent types can come to.
#pragma once

#include <set>
#include <vector>

#include "ruse.h"

namespace ruse::tools {

// A flag for each row of `traces`. It follows the calls in the bytecode, since a `choose` may stand in a function or
// a subtree, which the tables do not describe.
std::vector<bool> traces_reached_by(const ruse_program* program, const std::set<ruse_agent_type>& types);

}  // namespace ruse::tools
