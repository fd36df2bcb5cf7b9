#include "stdlib/arena/space/ground.h"

#include <algorithm>
#include <climits>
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

Cell direction_between(Cell from, Cell to) {
  return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
}

Ground::Ground(int width, int height, std::vector<Wall> walls)
    : width_(width), height_(height), walls_(std::move(walls)), areas_(static_cast<size_t>(width) * height) {
  for (const Wall& wall : walls_) {
    for (int y = wall.y; y < wall.y + wall.height; ++y)
      std::fill_n(areas_.begin() + y * width + wall.x, wall.width, solid);
  }
  number_areas();
}

// Paths cut no corner, so cells are connected only by their sides.
void Ground::number_areas() {
  int count = 0;
  for (int first = 0; first < std::ssize(areas_); ++first) {
    if (areas_[first] != 0) continue;
    areas_[first] = ++count;
    for (std::vector<Cell> edge{{first % width_, first / width_}}; !edge.empty();) {
      const Cell cell = edge.back();
      edge.pop_back();
      for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        const Cell next = cell + step;
        if (area_of(next) != 0) continue;
        areas_[next.y * width_ + next.x] = count;
        edge.push_back(next);
      }
    }
  }
}

int Ground::area_of(Cell cell) const {
  const bool in_bounds = cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_;
  return in_bounds ? areas_[cell.y * width_ + cell.x] : solid;
}

Cell Ground::nearest_reachable(Cell start, Cell goal) const {
  if (!is_open(start)) return start;
  const Cell centre{std::clamp(goal.x, 0, width_ - 1), std::clamp(goal.y, 0, height_ - 1)};
  Cell best = start;
  int least = INT_MAX;
  // Ring by ring. It ends at the latest soon after the ring that holds `start`.
  for (int ring = 0; ring * ring < least; ++ring) {
    for (int y = -ring; y <= ring; ++y) {
      for (int x = -ring; x <= ring; x += std::abs(y) == ring ? 1 : 2 * ring) {
        if (x * x + y * y >= least || !are_connected(start, centre + Cell{x, y})) continue;
        best = centre + Cell{x, y};
        least = x * x + y * y;
      }
    }
  }
  return best;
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
