// Hands out aligned bytes of a frame, filling the gaps that alignment leaves.
#pragma once

#include <array>
#include <cstdint>

namespace ruse::lower {

class Room {
 public:
  explicit Room(uint32_t reserved = 0) : end_(reserved) {}

  // Past the limit for an agent, the offsets mean nothing, and `is_over_limit` holds.
  uint32_t take(uint64_t size, uint32_t alignment);
  // Leaves free only what is also free in `other`, which has held an alternative.
  void overlap(const Room& other);

  [[nodiscard]] uint32_t end() const { return end_; }
  [[nodiscard]] bool is_over_limit() const;

 private:
  struct Gap {
    uint32_t begin, end;
  };

  void add_gap(uint32_t begin, uint32_t end);

  std::array<Gap, 8> gaps_{};  // forgetting the rest keeps layout linear
  uint32_t gap_count_ = 0;
  uint32_t end_;
};

}  // namespace ruse::lower
