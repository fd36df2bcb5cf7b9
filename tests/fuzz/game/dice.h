#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>

namespace ruse::fuzz {

// SplitMix64. The standard distributions differ between libraries, and a seed must mean the same everywhere.
class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  // Another stream, which depends on the salt, and leaves this one where it is.
  [[nodiscard]] Dice of(uint64_t salt) const { return Dice(Dice(state_ ^ Dice(salt).next()).next()); }
  [[nodiscard]] Dice of(std::string_view name) const {
    uint64_t salt = 0;
    for (const char letter : name) salt = salt * 131 + static_cast<uint8_t>(letter);
    return of(salt);
  }

  uint64_t next() {
    uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
  }

  uint32_t below(uint64_t count) { return static_cast<uint32_t>(next() % count); }
  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }
  bool one_in(uint32_t count) { return below(count) == 0; }

  template <class Items>
  auto pick(const Items& items) {
    return std::data(items)[below(std::size(items))];
  }
  template <class Item>
  Item pick(std::initializer_list<Item> items) {
    return items.begin()[below(items.size())];
  }

 private:
  uint64_t state_;
};

}  // namespace ruse::fuzz
