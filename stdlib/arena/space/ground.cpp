#include "stdlib/arena/space/ground.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ruse::arena {
namespace {

// The part of a segment, from 0 to 1, that is inside a box.
struct Overlap {
  float enters = 0;
  float leaves = 1;

  // Keeps the part that lies between `low` and `high` on one axis. False if none is left.
  bool clip(float from, float to, float low, float high) {
    if (from == to) return from > low && from < high;
    const float first = (low - from) / (to - from);
    const float second = (high - from) / (to - from);
    enters = std::max(enters, std::min(first, second));
    leaves = std::min(leaves, std::max(first, second));
    return enters < leaves;
  }
};

}  // namespace

Cell cell_of(Point point) { return {static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))}; }

Point centre_of(Cell cell) { return {static_cast<float>(cell.x) + 0.5f, static_cast<float>(cell.y) + 0.5f}; }

Ground::Ground(int width, int height, std::vector<Wall> walls)
    : width_(width), height_(height), walls_(std::move(walls)), solid_(static_cast<size_t>(width) * height) {
  for (const Wall& wall : walls_) {
    for (int y = wall.y; y < wall.y + wall.height; ++y)
      std::fill_n(solid_.begin() + y * width + wall.x, wall.width, true);
  }
}

bool Ground::is_open(Cell cell) const {
  return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_ && !solid_[cell.y * width_ + cell.x];
}

// The margin closes the seam between two walls that touch.
bool Ground::can_see(Point from, Point to) const { return !crosses_a_wall(from, to, 0.001f); }

bool Ground::can_walk(Point from, Point to) const {
  const bool in_bounds =
      to.x >= clearance && to.y >= clearance && to.x <= width_ - clearance && to.y <= height_ - clearance;
  return in_bounds && !crosses_a_wall(from, to, clearance);
}

bool Ground::crosses_a_wall(Point from, Point to, float margin) const {
  return std::any_of(walls_.begin(), walls_.end(), [&](const Wall& wall) {
    Overlap overlap;
    return overlap.clip(from.x, to.x, wall.x - margin, wall.x + wall.width + margin) &&
           overlap.clip(from.y, to.y, wall.y - margin, wall.y + wall.height + margin);
  });
}

}  // namespace ruse::arena
