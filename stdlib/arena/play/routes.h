// Where a path-finding body heads next. Nothing is remembered: the way is found anew in each step.
#pragma once

#include "stdlib/arena/play/game.h"

namespace ruse::arena {

struct Leg {
  Point to;
  bool leads_to_goal = true;  // false if walls, or bodies that stand still, close every way
};

// The farthest point of the shortest way that can be walked to in a straight line. The way goes round bodies that
// stand still if it can. If walls shut the goal off, it ends as near as it can.
Leg next_leg(const Game& game, const Body& body, Point goal);

}  // namespace ruse::arena
