// Values at places that need not be aligned.
#pragma once

#include <cstring>

namespace ruse::vm {

template <class Value>
[[gnu::always_inline]] inline Value load(const void* at) {
  Value value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

template <class Value>
[[gnu::always_inline]] inline void store(void* at, const Value& value) {
  std::memcpy(at, &value, sizeof value);
}

// As memmove, but either pointer may be null when there is nothing to copy.
inline void copy_bytes(void* to, const void* from, size_t size) {
  if (size != 0) std::memmove(to, from, size);
}

}  // namespace ruse::vm
