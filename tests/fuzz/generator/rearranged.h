#pragma once

#include <optional>
#include <string>

namespace ruse::fuzz {

// The same program with its agents in the opposite order, and so with the copies that `replace` makes in another order
// too. Gives nothing if it has only one.
std::optional<std::string> rearrange(const std::string& source);

}  // namespace ruse::fuzz
