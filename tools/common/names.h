// Finds what a user has named on the command line.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/model/model.h"

namespace ruse::tools {

// "; did you mean `Battle`?", or nothing if no name is close.
std::string suggestion(std::string_view written, const std::vector<std::string>& names);

// Null if there is none. One with fixed parameters is found by its bare name too.
const model::Behaviour* find_behaviour(const model::Program& program, std::string_view name);
const model::Agent* find_agent(const model::Program& program, std::string_view name);
// Throws a Failure that offers the names of behaviours and agents.
const model::Behaviour& require_behaviour(const model::Program& program, std::string_view name);

}  // namespace ruse::tools
