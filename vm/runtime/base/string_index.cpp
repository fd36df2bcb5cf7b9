#include "vm/runtime/base/string_index.h"

#include <bit>

#include "vm/runtime/base/text_hash.h"

namespace ruse::vm {

bool StringIndex::reserve(StringRows strings, uint64_t count) {
  if (count * 2 <= buckets.size()) return true;
  Array<uint32_t> larger(buckets.allocator());
  if (!larger.fill(std::bit_ceil(count * 2))) return false;
  buckets.swap(larger);
  for (uint32_t row = 0; row < strings.rows.size(); ++row) add(strings, row);
  return true;
}

void StringIndex::add(StringRows strings, uint32_t row) {
  uint32_t& bucket = buckets[bucket_of(strings, strings[row])];
  if (bucket == 0) bucket = row + 1;
}

uint32_t StringIndex::find(StringRows strings, View<char> text) const {
  return buckets.empty() ? no_index : buckets[bucket_of(strings, text)] - 1;
}

size_t StringIndex::bucket_of(StringRows strings, View<char> text) const {
  const uint64_t hash = hash_of(text);
  for (auto bucket = static_cast<size_t>(hash ^ (hash >> 32));; ++bucket) {
    bucket &= buckets.size() - 1;
    if (buckets[bucket] == 0) return bucket;
    const View<char> held = strings[buckets[bucket] - 1];
    if (held.size() == text.size() && std::memcmp(held.data(), text.data(), text.size()) == 0) return bucket;
  }
}

}  // namespace ruse::vm
