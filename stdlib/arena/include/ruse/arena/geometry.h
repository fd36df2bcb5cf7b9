// Points and angles on the ground. x runs right and y runs down, in metres, so angles grow clockwise, in degrees.
// Only IEEE operations are used, so results are the same on every platform.
#pragma once

namespace ruse::arena {

struct Point {
  float x = 0;
  float y = 0;

  friend bool operator==(Point, Point) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
};

// Whole cells of one metre.
struct Wall {
  int x = 0;
  int y = 0;
  int width = 1;
  int height = 1;
};

inline float dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
float length(Point vector);
inline float distance(Point from, Point to) { return length(to - from); }

// The same angle, from -180 up to 180.
float wrapped(float degrees);
// The unit vector along an angle, and the reverse.
Point heading(float degrees);
float angle_of(Point direction);

}  // namespace ruse::arena
