// Agents in blocks of 64, so that one bit mask says which of them have something to do.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace ruse::bench {

inline constexpr uint32_t block_size = 64;

#if defined(__SSE2__)

// `test(i)` compares the four values from i.
template <class Test>
[[gnu::always_inline]] inline uint64_t gather_mask(Test test) {
  uint64_t mask = 0;
#pragma GCC unroll 4
  for (uint32_t i = 0; i < block_size; i += 16) {
    const __m128i bytes =
        _mm_packs_epi16(_mm_packs_epi32(test(i), test(i + 4)), _mm_packs_epi32(test(i + 8), test(i + 12)));
    mask |= static_cast<uint64_t>(_mm_movemask_epi8(bytes)) << i;
  }
  return mask;
}

inline uint64_t mask_at_most(const float* values, float bound) {
  return gather_mask(
      [=](uint32_t i) { return _mm_castps_si128(_mm_cmple_ps(_mm_loadu_ps(values + i), _mm_set1_ps(bound))); });
}

inline uint64_t mask_below(const float* values, float bound) {
  return gather_mask(
      [=](uint32_t i) { return _mm_castps_si128(_mm_cmplt_ps(_mm_loadu_ps(values + i), _mm_set1_ps(bound))); });
}

inline uint64_t mask_below(const int32_t* values, int32_t bound) {
  return gather_mask([=](uint32_t i) {
    return _mm_cmplt_epi32(_mm_loadu_si128(reinterpret_cast<const __m128i*>(values + i)), _mm_set1_epi32(bound));
  });
}

inline uint64_t mask_equal(const uint8_t* values, uint8_t wanted) {
  uint64_t mask = 0;
#pragma GCC unroll 4
  for (uint32_t i = 0; i < block_size; i += 16) {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(values + i));
    const __m128i equal = _mm_cmpeq_epi8(bytes, _mm_set1_epi8(static_cast<char>(wanted)));
    mask |= static_cast<uint64_t>(_mm_movemask_epi8(equal)) << i;
  }
  return mask;
}

#else

template <class Test>
uint64_t gather_mask(Test test) {
  uint64_t mask = 0;
  for (uint32_t i = 0; i < block_size; ++i) mask |= uint64_t{test(i)} << i;
  return mask;
}

inline uint64_t mask_at_most(const float* values, float bound) {
  return gather_mask([=](uint32_t i) { return values[i] <= bound; });
}

template <class Value>
uint64_t mask_below(const Value* values, Value bound) {
  return gather_mask([=](uint32_t i) { return values[i] < bound; });
}

inline uint64_t mask_equal(const uint8_t* values, uint8_t wanted) {
  return gather_mask([=](uint32_t i) { return values[i] == wanted; });
}

#endif

inline uint32_t block_count(uint32_t agent_count) { return (agent_count + block_size - 1) / block_size; }

// The agents that exist in the block that starts at `first`.
inline uint64_t mask_present(uint32_t first, uint32_t agent_count) {
  return agent_count - first >= block_size ? ~uint64_t{0} : (uint64_t{1} << (agent_count - first)) - 1;
}

inline uint64_t bit_of(uint32_t agent) { return uint64_t{1} << (agent % block_size); }

template <class Visit>
[[gnu::always_inline]] inline void for_each_agent(uint64_t mask, uint32_t first, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(first + std::countr_zero(mask));
}

// The low byte of the tick at which each agent wakes. No sleep is as long as 256 ticks.
inline std::vector<uint8_t> make_alarms(uint32_t agent_count) {
  return std::vector<uint8_t>(block_count(agent_count) * block_size);
}

template <class Agent>
std::vector<Agent> make_agents(uint32_t count) {
  std::vector<Agent> agents;
  agents.reserve(count);
  for (uint32_t agent = 0; agent < count; ++agent) agents.emplace_back(agent);
  return agents;
}

template <class... Vectors>
size_t bytes_of(const Vectors&... vectors) {
  return ((vectors.capacity() * sizeof(typename Vectors::value_type)) + ...);
}

}  // namespace ruse::bench
