#pragma once

#include <cstdint>
#include <string_view>

namespace ruse::lower {

// FNV-1a. Saves hold shapes that were hashed by it, so it must never change.
class Hash {
 public:
  Hash& add(std::string_view text) {
    for (const char letter : text) add_byte(static_cast<uint8_t>(letter));
    return add(text.size());
  }
  Hash& add(uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) add_byte(static_cast<uint8_t>(number >> shift));
    return *this;
  }
  [[nodiscard]] uint64_t value() const { return state_; }

 private:
  void add_byte(uint8_t byte) { state_ = (state_ ^ byte) * 0x100000001B3ULL; }

  uint64_t state_ = 0xCBF29CE484222325ULL;
};

}  // namespace ruse::lower
