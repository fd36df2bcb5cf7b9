// An agent's random stream for the peers, with the draws that the language defines.
#pragma once

#include <cstdint>

#include "bench/game/game.h"
#include "vm/core/random.h"

namespace ruse::bench {

class Dice {
 public:
  explicit Dice(uint32_t agent) : state_(vm::first_random_state(world_seed, agent)) {}

  bool chance(float probability) { return fraction() < probability; }
  // For whole weights: the first option whose running sum exceeds this is drawn.
  int roll(int total) { return static_cast<int>(fraction() * static_cast<float>(total)); }

 private:
  float fraction() { return vm::random_fraction(vm::next_random(state_)); }

  uint64_t state_;
};

}  // namespace ruse::bench
