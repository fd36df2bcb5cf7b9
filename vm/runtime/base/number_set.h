#pragma once

#include <bit>

#include "vm/runtime/base/array.h"

namespace ruse::vm {

// A set of small numbers that finds its lowest in a few steps, however many there are. It is a hierarchical bitmap,
// laid out as a heap is: bit i of word w says that word 64w + 1 + i is not zero, and the last words have a bit for each
// number.
class NumberSet {
 public:
  explicit NumberSet(const ruse_allocator& allocator) : words_(allocator) {}

  // Makes room for all numbers below `limit`.
  [[nodiscard]] bool reserve(uint64_t limit) { return limit <= (words_.size() - first_leaf_) * bits || grow(limit); }
  // These need room.
  void add(uint32_t number);
  void remove(uint32_t number);
  void assign(const NumberSet& other);

  // Of a set that is not empty.
  [[nodiscard]] uint32_t lowest() const {
    uint32_t word = 0;
    while (word < first_leaf_) word = word * bits + 1 + std::countr_zero(words_[word]);
    return (word - first_leaf_) * bits + std::countr_zero(words_[word]);
  }

 private:
  static constexpr uint32_t bits = 64;

  bool grow(uint64_t limit);
  void add_bits(uint32_t word, uint64_t added);

  Array<uint64_t> words_;
  uint32_t first_leaf_ = 0;
};

}  // namespace ruse::vm
