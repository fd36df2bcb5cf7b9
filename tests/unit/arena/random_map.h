// Seeded maps of rooms, doors, pillars and statues, which know by a flood fill of their own what can be walked to.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "stdlib/arena/space/ground.h"

namespace ruse::arena {

class RandomMap {
 public:
  explicit RandomMap(uint32_t seed) : random_(seed), width_(roll(16, 28)), height_(roll(12, 18)) {
    cells_.resize(static_cast<size_t>(width_) * height_, Use::free);
    for (int x = roll(4, 8); x < width_ - 3; x += roll(5, 11)) divide({x, 0}, {0, 1}, height_, roll(1, 3) == 1 ? 3 : 1);
    if (roll(0, 1) == 1) divide({0, roll(4, height_ - 4)}, {1, 0}, width_, 1);
    for (int count = roll(0, 5); count > 0; --count)
      add_wall({roll(0, width_ - 3), roll(0, height_ - 3), roll(1, 3), roll(1, 3)});
    for (const Cell door : doors_) {
      if (roll(1, 4) == 1 && at(door) == Use::free) add_statue(door);
    }
  }

  // The standard library's distributions differ between platforms.
  int roll(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }

  // A cell that nothing else has been given.
  Cell take_cell() {
    for (;;) {
      const Cell cell{roll(0, width_ - 1), roll(0, height_ - 1)};
      if (at(cell) != Use::free) continue;
      at(cell) = Use::taken;
      return cell;
    }
  }

  // A body that never moves. `more` is more of its fields, each with a comma after it.
  void add_statue(Cell cell, const std::string& more = "") {
    at(cell) = Use::statue;
    statues_ += "{" + more + R"("at": )" + text_of(cell) + R"(, "health": 100000},)";
  }

  // Walls in a cell, but for a passage to the west or the east that a statue plugs.
  void add_pen(Cell cell) {
    const int side = cell.x < width_ / 2 ? 1 : -1;
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 3; ++x) {
        const Cell part = cell + Cell{x * side, y};
        if (!is_inside(part) || at(part) != Use::free) continue;
        if (y != 0 || x < 0) add_wall({part.x, part.y, 1, 1});
        if (y == 0 && x == 3) add_statue(part);
      }
    }
  }

  std::vector<Cell> reachable_from(Cell start) const {
    std::vector<bool> seen(cells_.size());
    std::vector<Cell> found{start};
    seen[index_of(start)] = true;
    for (size_t i = 0; i < found.size(); ++i) {
      for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        const Cell next = found[i] + step;
        if (!is_inside(next) || seen[index_of(next)] || cells_[index_of(next)] >= Use::statue) continue;
        seen[index_of(next)] = true;
        found.push_back(next);
      }
    }
    return found;
  }

  bool has_way(Cell from, Cell to) const { return std::ranges::count(reachable_from(from), to) > 0; }
  // From anywhere near the middle of the first cell.
  bool has_line(Cell from, Cell to) const {
    const Ground ground(width_, height_, walls_);
    const auto sees = [&](Point offset) { return ground.can_see(centre_of(from) + offset * 0.3f, centre_of(to)); };
    return sees({-1, -1}) && sees({-1, 1}) && sees({1, -1}) && sees({1, 1});
  }

  // The agents come first among the bodies. Each of them, and each thing, has a comma after it.
  std::string scene(const std::string& agents, const std::string& things = "") const {
    std::string walls;
    for (const auto& [x, y, width, height] : walls_) walls += "[" + pair(x, y) + ", " + pair(width, height) + "],";
    return R"({"size": [)" + pair(width_, height_) + R"(], "walls": [)" + walls + R"(], "agents": [)" + agents +
           statues_ + R"(], "things": [)" + things + "]}";
  }

  static std::string text_of(Cell cell) {
    return "[" + std::to_string(cell.x) + ".5, " + std::to_string(cell.y) + ".5]";
  }

 private:
  enum class Use { free, taken, statue, wall };

  static std::string pair(int a, int b) { return std::to_string(a) + ", " + std::to_string(b); }
  bool is_inside(Cell cell) const { return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_; }
  size_t index_of(Cell cell) const { return static_cast<size_t>(cell.y) * width_ + cell.x; }
  Use& at(Cell cell) { return cells_[index_of(cell)]; }

  void add_wall(Wall wall) {
    walls_.push_back(wall);
    for (int y = 0; y < wall.height; ++y) {
      for (int x = 0; x < wall.width; ++x) at({wall.x + x, wall.y + y}) = Use::wall;
    }
  }

  // A wall across the map, with doors a metre wide. In a thick one they are passages.
  void divide(Cell start, Cell along, int length, int thickness) {
    for (int from = 0; from < length;) {
      const int run = std::min(roll(2, 9), length - from);
      const Cell first{start.x + along.x * from, start.y + along.y * from};
      add_wall({first.x, first.y, along.x == 1 ? run : thickness, along.y == 1 ? run : thickness});
      from += run + 1;
      if (from <= length) doors_.push_back({first.x + along.x * run, first.y + along.y * run});
    }
  }

  std::mt19937 random_;
  int width_;
  int height_;
  std::vector<Use> cells_;
  std::vector<Wall> walls_;
  std::vector<Cell> doors_;
  std::string statues_;
};

}  // namespace ruse::arena
