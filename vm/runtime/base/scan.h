// The scheduler's vector scans. Each looks at `words` groups of 64 values, and has a bit of `marks` for each value.
#pragma once

#include <cstdint>

namespace ruse::vm {

inline constexpr uint32_t slots_per_word = 64;
inline constexpr uint32_t list_slack = 8;

// The arrays need no alignment. Ints are int32_t.
struct Scans {
  // Sets the marks to whether each deadline is no later than `now`.
  void (*mark_due)(const int32_t* due, int32_t now, uint32_t words, uint64_t* marks);
  // These add a mark wherever a is not greater than b.
  void (*mark_ints)(const void* a, const void* b, uint32_t words, uint64_t* marks);
  void (*mark_floats)(const void* a, const void* b, uint32_t words, uint64_t* marks);
  // Lists the number of each mark, plus `first`, and gives the count. It may write `list_slack` values past them.
  uint32_t (*list_marks)(const uint64_t* marks, uint32_t words, uint32_t first, uint32_t* list);
};

// Those for the widest vectors that the processor has.
Scans best_scans();

}  // namespace ruse::vm
