// The clock of an agent that has moved from another world, or whose time is scaled. All others read the world's.
#pragma once

#include <cstdint>

#include "vm/core/arithmetic.h"

namespace ruse::vm {

// When the world's time was `world_base`, this clock read `own_base`. It counts on from there in whole numbers, so it
// neither drifts nor depends on how the time is cut into ticks.
struct AgentClock {
  static constexpr int32_t normal_rate = 1'000'000;
  static constexpr int32_t fastest_rate = 1000 * normal_rate;

  [[nodiscard]] bool is_the_worlds() const { return rate == normal_rate && own_base == world_base; }
  [[nodiscard]] bool is_frozen() const { return rate == 0; }

  [[nodiscard]] int64_t read(int64_t world_time) const {
    const int64_t elapsed = world_time - world_base;
    const int64_t scaled = time_add(time_times_int(elapsed / normal_rate, static_cast<int32_t>(rate)),
                                    elapsed % normal_rate * rate / normal_rate);
    return time_add(own_base, scaled);
  }

  // How long a span of this clock takes on the world's, rounded down. A frozen clock is taken to go on as normal.
  [[nodiscard]] int64_t world_span(int64_t own_span) const {
    if (is_frozen()) return own_span;
    return time_add(time_times_int(own_span / rate, normal_rate), own_span % rate * normal_rate / rate);
  }

  int64_t own_base = 0, world_base = 0;
  int64_t rate = normal_rate;  // its nanoseconds in a million of the world's
};

}  // namespace ruse::vm
