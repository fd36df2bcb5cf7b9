// Pairs the things of an old program with those of a new one. Each pass gives a key to every thing that has no pair
// yet, and sorts them by it, so no pass compares all with all.
#pragma once

#include "vm/format/tables.h"
#include "vm/runtime/base/array.h"

namespace ruse::vm {

enum Side : uint8_t { old_side, new_side };

// Two keys that are equal by chance make a wrong pair, which is as safe as any other edit.
constexpr uint64_t mix(uint64_t key, uint64_t part) {
  key = (key ^ part) * 0x9E3779B97F4A7C15ULL + 1;
  return key ^ key >> 29;
}

// All that a patch sorts is of this one type, since each instance of std::sort adds a kilobyte to the runtime.
struct KeyedItem {
  uint64_t key;
  uint32_t index;
  Side side = old_side;

  bool operator<(const KeyedItem& other) const {
    return key != other.key ? key < other.key : side != other.side ? side < other.side : index < other.index;
  }
};

class Pairing {
 public:
  // Which things with one key are paired. It is always in their order.
  enum class Rule : uint8_t {
    any,
    equal_counts,  // only if both sides have as many
    unique,        // only if both sides have one
  };
  // The key of a thing that takes no part in a pass.
  static constexpr uint64_t no_key = 0;

  explicit Pairing(const ruse_allocator& allocator)
      : counterparts_{Array<uint32_t>(allocator), Array<uint32_t>(allocator)}, items_(allocator) {}

  // Starts anew, with no pairs.
  [[nodiscard]] bool begin(uint32_t old_count, uint32_t new_count);
  // `key_of` takes a side and an index.
  template <class KeyOf>
  void pass(Rule rule, const KeyOf& key_of) {
    if (pairs_ == counterparts_[old_side].size() || pairs_ == counterparts_[new_side].size()) return;
    items_.truncate(0);
    for (const Side side : {old_side, new_side}) {
      for (uint32_t index = 0; index < counterparts_[side].size(); ++index) {
        const uint64_t key = counterparts_[side][index] == no_index ? key_of(side, index) : no_key;
        if (key != no_key) items_.add(KeyedItem{key, index, side});
      }
    }
    pair_items(rule);
  }

  // By index on that side: its counterpart's on the other, or no_index.
  [[nodiscard]] const Array<uint32_t>& counterparts(Side side) const { return counterparts_[side]; }

 private:
  void pair_items(Rule rule);

  Array<uint32_t> counterparts_[2];
  Array<KeyedItem> items_;
  size_t pairs_ = 0;
};

// Finds numbers by their keys, once all are added.
class KeyIndex {
 public:
  explicit KeyIndex(const ruse_allocator& allocator) : rows_(allocator) {}

  [[nodiscard]] bool add(uint64_t key, uint32_t number);
  void sort();
  // The lowest with this key, or no_index.
  [[nodiscard]] uint32_t find(uint64_t key) const;

 private:
  Array<KeyedItem> rows_;
};

// So many more of `no_index`.
[[nodiscard]] bool append_no_index(Array<uint32_t>& array, uint64_t count);
[[nodiscard]] bool append_all(Array<uint32_t>& array, const Array<uint32_t>& more);

}  // namespace ruse::vm
