// Each agent's random stream: PCG32 (XSH RR), seeded by SplitMix64.
#pragma once

#include <cstdint>

namespace ruse::vm {

inline constexpr uint64_t random_multiplier = 6364136223846793005ULL;
inline constexpr uint64_t random_increment = 1442695040888963407ULL;

// The first state of the entity that is spawned after `spawned_before` others.
constexpr uint64_t first_random_state(uint64_t seed, uint64_t spawned_before) {
  uint64_t mixed = seed + (spawned_before + 1) * 0x9E3779B97F4A7C15ULL;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9ULL;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBULL;
  return mixed ^ (mixed >> 31);
}

constexpr uint32_t next_random(uint64_t& state) {
  const uint64_t before = state;
  state = before * random_multiplier + random_increment;
  const auto shifted = static_cast<uint32_t>(((before >> 18) ^ before) >> 27);
  const auto rotation = static_cast<uint32_t>(before >> 59);
  return (shifted >> rotation) | (shifted << ((0U - rotation) & 31U));
}

// The draws, each from one output.

// In [0, 1).
constexpr float random_fraction(uint32_t output) {
  return static_cast<float>(static_cast<int32_t>(output >> 8)) * 0x1p-24F;
}

// From `low` to `high`, both included; `low` if there is no such number.
constexpr int32_t random_between(uint32_t output, int32_t low, int32_t high) {
  if (high < low) return low;
  const auto count = static_cast<uint64_t>(int64_t{high} - low + 1);
  return static_cast<int32_t>(low + static_cast<int64_t>((output * count) >> 32));
}

// A point below `total`, for a draw by weight. Only with a tiny total can the product round up to it.
constexpr float random_roll(uint32_t output, float total) {
  const float roll = random_fraction(output) * total;
  return roll < total ? roll : 0.0F;
}

}  // namespace ruse::vm
