// The walls: what can be seen, and where one can walk.
#pragma once

#include <vector>

#include "ruse/arena/geometry.h"

namespace ruse::arena {

struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(Cell, Cell) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
};

Cell cell_of(Point point);
Point centre_of(Cell cell);
// One step in any of the eight directions.
Cell direction_between(Cell from, Cell to);

class Ground {
 public:
  // How far a walker's centre stays from walls, whatever its size, so that everyone fits through a gap of one cell.
  static constexpr float clearance = 0.4f;

  // The walls lie within the bounds.
  Ground(int width, int height, std::vector<Wall> walls);

  int width() const { return width_; }
  int height() const { return height_; }
  // Cells outside the bounds are not open.
  bool is_open(Cell cell) const { return area_of(cell) != solid; }
  bool are_connected(Cell a, Cell b) const { return is_open(a) && area_of(a) == area_of(b); }
  // Of the cells that can be walked to from `start`, the nearest to `goal`.
  Cell nearest_reachable(Cell start, Cell goal) const;

  bool can_see(Point from, Point to) const;
  bool can_walk(Point from, Point to) const;
  bool can_stand(Point at) const { return can_walk(at, at); }

 private:
  static constexpr int solid = -1;

  int area_of(Cell cell) const;
  void number_areas();
  bool crosses_a_wall(Point from, Point to, float margin) const;

  int width_;
  int height_;
  std::vector<Wall> walls_;
  std::vector<int> areas_;  // by cell: `solid`, or a number that all cells share that are connected
};

}  // namespace ruse::arena
