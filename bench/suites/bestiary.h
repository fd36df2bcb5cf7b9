#pragma once

#include <string>

namespace ruse::bench {

// The source of a game with so many enemy types: copies of the boss, the machine and the planner in turn. Each has
// behaviours and a reach of its own, so that no code can be shared.
std::string bestiary(int type_count);

}  // namespace ruse::bench
