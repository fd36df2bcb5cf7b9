// A second opinion on what variants and `replace` mean: the same program without them.
#pragma once

#include <optional>
#include <string>

namespace ruse::fuzz {

// Each variant holds all that it inherits, and each agent has its own copy of every behaviour, subtree, table and
// function, so that no two types share code or timers. Gives nothing for a program with one agent and neither
// construct, or with modules, or with a base whose `enter` returns, since no one block can say that. Tests are left
// out.
std::optional<std::string> write_out(const std::string& source);

// Gives the copies their originals' names again, in what a written-out program printed.
std::string with_original_names(const std::string& trace);

}  // namespace ruse::fuzz
