#include "vm/runtime/reload/pairing.h"

namespace ruse::vm {

bool append_no_index(Array<uint32_t>& array, uint64_t count) {
  if (!array.reserve_more(count)) return false;
  for (; count != 0; --count) array.add(no_index);
  return true;
}

bool append_all(Array<uint32_t>& array, const Array<uint32_t>& more) {
  if (!array.reserve_more(more.size())) return false;
  array.append(more.data(), more.size());
  return true;
}

bool Pairing::begin(uint32_t old_count, uint32_t new_count) {
  pairs_ = 0;
  for (Array<uint32_t>& counterparts : counterparts_) counterparts.truncate(0);
  return append_no_index(counterparts_[old_side], old_count) && append_no_index(counterparts_[new_side], new_count) &&
         items_.reserve(uint64_t{old_count} + new_count);
}

void Pairing::pair_items(Rule rule) {
  std::sort(items_.begin(), items_.end());
  for (const KeyedItem* next = items_.begin(); next != items_.end();) {
    const KeyedItem* firsts[2] = {};
    size_t counts[2] = {};
    for (const uint64_t key = next->key; next != items_.end() && next->key == key; ++next) {
      if (counts[next->side]++ == 0) firsts[next->side] = next;
    }
    if (rule != Rule::any && counts[old_side] != counts[new_side]) continue;
    if (rule == Rule::unique && counts[old_side] != 1) continue;
    for (size_t pair = 0; pair < std::min(counts[old_side], counts[new_side]); ++pair, ++pairs_) {
      counterparts_[old_side][firsts[old_side][pair].index] = firsts[new_side][pair].index;
      counterparts_[new_side][firsts[new_side][pair].index] = firsts[old_side][pair].index;
    }
  }
}

bool KeyIndex::add(uint64_t key, uint32_t number) {
  if (!rows_.reserve_more(1)) return false;
  rows_.add(KeyedItem{key, number});
  return true;
}

void KeyIndex::sort() { std::sort(rows_.begin(), rows_.end()); }

uint32_t KeyIndex::find(uint64_t key) const {
  const auto* found = std::lower_bound(rows_.begin(), rows_.end(), KeyedItem{key, 0});
  return found != rows_.end() && found->key == key ? found->index : no_index;
}

}  // namespace ruse::vm
