#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <random>

#include "stdlib/arena/space/jump_points.h"

namespace ruse::arena {
namespace {

constexpr double unreachable = 1e9;

bool may_step(const Ground& ground, Cell from, Cell step) {
  return ground.is_open(from + step) && ground.is_open(from + Cell{step.x, 0}) &&
         ground.is_open(from + Cell{0, step.y});
}

// The length of the shortest way to each cell, by relaxing every step until nothing changes.
std::vector<double> shortest_ways(const Ground& ground, Cell start) {
  std::vector<double> ways(static_cast<size_t>(ground.width()) * ground.height(), unreachable);
  const auto way = [&](Cell cell) -> double& { return ways[cell.y * ground.width() + cell.x]; };
  way(start) = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (int i = 0; i < 9 * std::ssize(ways); ++i) {
      const Cell from{i / 9 % ground.width(), i / 9 / ground.width()};
      const Cell step{i % 3 - 1, i % 9 / 3 - 1};
      const double length = way(from) + std::hypot(step.x, step.y);
      if (!may_step(ground, from, step) || length >= way(from + step) - 1e-9) continue;
      way(from + step) = length;
      changed = true;
    }
  }
  return ways;
}

// Walks the path cell by cell.
double walked_length(const Ground& ground, const std::vector<Cell>& path) {
  if (path.empty()) return unreachable;
  double length = 0;
  Cell at = path.front();
  for (const Cell next : path) {
    while (at != next) {
      const Cell step{std::clamp(next.x - at.x, -1, 1), std::clamp(next.y - at.y, -1, 1)};
      EXPECT_TRUE(may_step(ground, at, step));
      length += std::hypot(step.x, step.y);
      at = at + step;
    }
  }
  return length;
}

TEST(JumpPoints, AreAsShortAsAnExhaustiveSearchOnRandomGrounds) {
  constexpr int side = 12;
  std::mt19937 random(7);
  for (int round = 0; round < 60; ++round) {
    std::vector<Wall> walls;
    walls.reserve(round);
    for (int i = 0; i < round; ++i)
      walls.push_back({static_cast<int>(random() % side), static_cast<int>(random() % side)});
    const Ground ground(side, side, walls);
    const Cell start{static_cast<int>(random() % side), static_cast<int>(random() % side)};
    if (!ground.is_open(start)) continue;
    const std::vector<double> ways = shortest_ways(ground, start);
    for (int i = 0; i < side * side; ++i) {
      ASSERT_NEAR(walked_length(ground, find_path(ground, start, {i % side, i / side})), ways[i], 1e-4)
          << "round " << round << ", cell " << i;
    }
  }
}

TEST(JumpPoints, JumpOverOpenGround) {
  const std::vector<Cell> expected{{0, 0}, {100, 100}, {255, 100}};
  EXPECT_EQ(find_path(Ground(256, 256, {}), {0, 0}, {255, 100}), expected);
}

TEST(Ground, WallsHideAndStop) {
  const Ground ground(10, 10, {{4, 2, 1, 3}, {4, 5, 1, 3}});
  EXPECT_FALSE(ground.can_see({1, 4}, {8, 4}));
  EXPECT_FALSE(ground.can_see({1, 5}, {8, 5})) << "through the seam";
  EXPECT_TRUE(ground.can_see({1, 1.8f}, {8, 1.8f}));
  EXPECT_FALSE(ground.can_walk({1, 1.8f}, {8, 1.8f}));
  EXPECT_TRUE(ground.can_walk({1, 1.5f}, {8, 1.5f}));
  EXPECT_FALSE(ground.can_stand({0.2f, 5}));
}

TEST(Geometry, AgreesWithTheCLibrary) {
  for (int degrees = -179; degrees < 180; ++degrees) {
    const double radians = degrees * std::numbers::pi / 180;
    const Point direction = heading(static_cast<float>(degrees + 720));
    EXPECT_NEAR(direction.x, std::cos(radians), 1e-6);
    EXPECT_NEAR(direction.y, std::sin(radians), 1e-6);
    EXPECT_NEAR(angle_of(direction * 3), degrees, 1e-4);
  }
}

}  // namespace
}  // namespace ruse::arena
