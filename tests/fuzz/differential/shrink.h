#pragma once

#include <functional>
#include <string>

namespace ruse::fuzz {

// Takes lines, blocks, limits and parts of expressions out of a program, for as long as it still fails.
std::string shrink(std::string source, const std::function<bool(const std::string&)>& still_fails);

}  // namespace ruse::fuzz
