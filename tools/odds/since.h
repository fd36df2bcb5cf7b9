// Which timers a start of a step sets. `since` and cooldowns read those.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler/model/model.h"

namespace ruse::tools {

// `step` is a behaviour with its first arguments, as in `Attack(slash)`, whose start is also one of `Attack`. Nothing
// if there is no such behaviour. Throws a Failure if an argument is wrong.
std::optional<std::vector<const model::Timer*>> timers_set_by(std::string_view step, const model::Program& script);

}  // namespace ruse::tools
