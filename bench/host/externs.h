#pragma once

#include <vector>

#include "ruse.h"

namespace ruse::bench {

class Battle;

// The game's side of every extern that the scripts of ../project can reach.
std::vector<ruse_binding> bind_externs(Battle& battle);

}  // namespace ruse::bench
