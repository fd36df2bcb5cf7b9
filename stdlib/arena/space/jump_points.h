// Jump point search: A* on a uniform grid that queues only the cells where a shortest path may have to turn.
#pragma once

#include <vector>

#include "stdlib/arena/space/ground.h"

namespace ruse::arena {

// A shortest path in eight directions that cuts no corner, as its jump points from `start` to `goal`, both included.
// Each follows the last in a straight or diagonal line. Empty if there is no way. The `taken` cells
// count as walls, but for its two ends.
std::vector<Cell> find_path(const Ground& ground, Cell start, Cell goal, const std::vector<Cell>& taken = {});

}  // namespace ruse::arena
