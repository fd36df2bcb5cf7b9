// The number that stands for a string in an agent's bytes and in the API.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/format/checksum.h"

namespace ruse::vm {

// A number follows from the text. So it is the same in every program and world, and does not depend on which job
// interned the text first. Only "", and the literals of bytecode of version 1, have numbers below this one.
inline constexpr uint32_t first_hashed_number = 1U << 31;

inline uint32_t hashed_number(const char* text, size_t size) {
  const uint64_t hash = checksum(reinterpret_cast<const uint8_t*>(text), size);
  return static_cast<uint32_t>(hash ^ hash >> 32) | first_hashed_number;
}

// What a string takes if another text has its number.
constexpr uint32_t next_hashed_number(uint32_t taken) { return (taken + 1) | first_hashed_number; }
constexpr uint32_t previous_hashed_number(uint32_t number) { return (number - 1) | first_hashed_number; }

}  // namespace ruse::vm
