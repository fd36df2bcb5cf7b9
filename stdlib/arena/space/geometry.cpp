#include "ruse/arena/geometry.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ruse::arena {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;

// The C library's trigonometry differs between platforms, so these sum the series themselves.
double sine(double degrees) {
  const double x = degrees * radians_per_degree;
  double term = x;
  double sum = x;
  for (int n = 2; n < 30; n += 2) {
    term *= -x * x / (n * (n + 1));
    sum += term;
  }
  return sum;
}

// In degrees, for a slope from 0 to 1. Halving the angle first makes the series short.
double arc_tangent(double slope) {
  const double x = slope / (1 + std::sqrt(1 + slope * slope));
  double power = x;
  double sum = 0;
  for (int n = 1; n < 22; n += 2) {
    sum += power / n;
    power *= -x * x;
  }
  return 2 * sum / radians_per_degree;
}

}  // namespace

float length(Point vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

float wrapped(float degrees) { return degrees - 360 * std::floor((degrees + 180) / 360); }

Point heading(float degrees) {
  const double angle = wrapped(degrees);
  return {static_cast<float>(sine(90 - angle)), static_cast<float>(sine(angle))};
}

float angle_of(Point direction) {
  const double x = std::abs(direction.x);
  const double y = std::abs(direction.y);
  if (x == 0 && y == 0) return 0;
  double angle = arc_tangent(std::min(x, y) / std::max(x, y));
  if (y > x) angle = 90 - angle;
  if (direction.x < 0) angle = 180 - angle;
  return static_cast<float>(direction.y < 0 ? -angle : angle);
}

}  // namespace ruse::arena
