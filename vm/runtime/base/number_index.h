#pragma once

#include <bit>

#include "vm/format/view.h"
#include "vm/runtime/base/array.h"

namespace ruse::vm {

// Finds a number's row in a list of numbers.
class NumberIndex {
 public:
  explicit NumberIndex(const ruse_allocator& allocator) : buckets(allocator) {}

  // Makes room for `count` numbers in all. If it had to grow, it then knows all of `numbers`.
  [[nodiscard]] bool reserve(View<uint32_t> numbers, uint64_t count) {
    if (count * 2 <= buckets.size()) return true;
    Array<uint32_t> larger(buckets.allocator());
    if (!larger.fill(std::bit_ceil(count * 2))) return false;
    buckets.swap(larger);
    for (uint32_t row = 0; row < numbers.size(); ++row) add(numbers, row);
    return true;
  }
  void add(View<uint32_t> numbers, uint32_t row) { buckets[bucket_of(numbers, numbers[row])] = row + 1; }
  // no_index if no row has the number.
  [[nodiscard]] uint32_t find(View<uint32_t> numbers, uint32_t number) const {
    return buckets.empty() ? no_index : buckets[bucket_of(numbers, number)] - 1;
  }

  Array<uint32_t> buckets;  // a row plus 1, or 0; a power of two of them, at most half full

 private:
  [[nodiscard]] size_t bucket_of(View<uint32_t> numbers, uint32_t number) const {
    for (auto bucket = static_cast<size_t>(number * 0x9E3779B97F4A7C15ULL >> 32);; ++bucket) {
      bucket &= buckets.size() - 1;
      if (buckets[bucket] == 0 || numbers[buckets[bucket] - 1] == number) return bucket;
    }
  }
};

}  // namespace ruse::vm
