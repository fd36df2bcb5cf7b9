#include "vm/format/checksum.h"

#include <cstring>

namespace ruse::vm {

// Each step can be undone, so a change within any one word always changes the result.
uint64_t checksum(const uint8_t* bytes, size_t size) {
  uint64_t sum = size;
  const auto take = [&](size_t at, size_t count) {
    uint64_t word = 0;
    std::memcpy(&word, bytes + at, count);
    sum = (sum ^ word) * 0x9E3779B97F4A7C15ULL + 1;
    sum ^= sum >> 29;
  };
  const size_t whole = size - size % 8;
  for (size_t at = 0; at < whole; at += 8) take(at, 8);
  if (whole < size) take(whole, size - whole);
  return sum;
}

}  // namespace ruse::vm
