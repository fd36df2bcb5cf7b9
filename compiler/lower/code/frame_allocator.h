// A bump allocator for the bytes of a frame, which also fills the holes that alignment leaves.
#pragma once

#include <array>
#include <cstdint>

namespace ruse::lower {

class FrameAllocator {
 public:
  explicit FrameAllocator(uint32_t reserved = 0) : end_(reserved) {}

  // Past the limit for an agent, the offsets mean nothing, and `is_over_limit` holds.
  uint32_t allocate(uint64_t size, uint32_t alignment);
  // Makes this the union of two layouts that are never live together. A byte stays free only if it is free in both.
  void merge(const FrameAllocator& other);

  [[nodiscard]] uint32_t end() const { return end_; }
  [[nodiscard]] bool is_over_limit() const;

 private:
  struct Hole {
    uint32_t begin, end;
  };

  void add_hole(uint32_t begin, uint32_t end);

  std::array<Hole, 8> holes_{};  // any more are forgotten, which keeps allocation linear in time
  uint32_t hole_count_ = 0;
  uint32_t end_;
};

}  // namespace ruse::lower
