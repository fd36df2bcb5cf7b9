#include "vm/runtime/base/number_set.h"

namespace ruse::vm {

[[gnu::cold]] bool NumberSet::grow(uint64_t limit) {
  const uint64_t leaves = (limit + bits - 1) / bits;
  NumberSet larger(words_.allocator());
  for (uint64_t level = 1; level < leaves; level *= bits) larger.first_leaf_ += static_cast<uint32_t>(level);
  if (!larger.words_.fill(larger.first_leaf_ + leaves)) return false;
  larger.assign(*this);
  words_.swap(larger.words_);
  first_leaf_ = larger.first_leaf_;
  return true;
}

void NumberSet::add_bits(uint32_t word, uint64_t added) {
  for (; std::exchange(words_[word], words_[word] | added) == 0 && word != 0; word = (word - 1) / bits)
    added = uint64_t{1} << (word - 1) % bits;
}

void NumberSet::add(uint32_t number) { add_bits(first_leaf_ + number / bits, uint64_t{1} << number % bits); }

void NumberSet::remove(uint32_t number) {
  uint32_t word = first_leaf_ + number / bits;
  for (uint32_t bit = number % bits; (words_[word] &= ~(uint64_t{1} << bit)) == 0 && word != 0;
       word = (word - 1) / bits)
    bit = (word - 1) % bits;
}

// The two may differ in their room, and so in their depth.
void NumberSet::assign(const NumberSet& other) {
  if (!words_.empty() && words_[0] != 0) std::fill(words_.begin(), words_.end(), 0);
  if (other.words_.empty() || other.words_[0] == 0) return;
  for (uint32_t word = other.first_leaf_; word < other.words_.size(); ++word) {
    if (other.words_[word] != 0) add_bits(word - other.first_leaf_ + first_leaf_, other.words_[word]);
  }
}

}  // namespace ruse::vm
