#include "vm/core/arithmetic.h"

namespace ruse::vm {
namespace {

int64_t nearest_microsecond(double nanoseconds) {
  constexpr int64_t most_microseconds = INT64_MAX / 1000;
  const double microseconds = nanoseconds / 1000;
  if (microseconds >= static_cast<double>(most_microseconds)) return INT64_MAX;
  if (microseconds <= -static_cast<double>(most_microseconds)) return INT64_MIN;
  if (is_nan(static_cast<float>(microseconds))) return 0;
  const auto whole = static_cast<int64_t>(microseconds);
  const double rest = microseconds - static_cast<double>(whole);
  return (whole + (rest >= 0.5 ? 1 : 0) - (rest <= -0.5 ? 1 : 0)) * 1000;
}

}  // namespace

int64_t time_times_int(int64_t time, int32_t factor) {
  const bool fits = factor == 0 || magnitude_of(time) <= INT64_MAX / magnitude_of(factor);
  if (fits) return time * factor;
  return (time < 0) != (factor < 0) ? INT64_MIN : INT64_MAX;
}

int64_t time_times_float(int64_t time, float factor) {
  return nearest_microsecond(static_cast<double>(time) * static_cast<double>(factor));
}

int64_t time_over_float(int64_t time, float divisor) {
  return nearest_microsecond(static_cast<double>(time) / static_cast<double>(divisor));
}

}  // namespace ruse::vm
