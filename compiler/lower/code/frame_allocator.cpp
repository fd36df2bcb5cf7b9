#include "compiler/lower/code/frame_allocator.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "compiler/lower/tables/layout.h"

namespace ruse::lower {

void FrameAllocator::add_hole(uint32_t begin, uint32_t end) {
  if (begin < end && hole_count_ < holes_.size()) holes_[hole_count_++] = {begin, end};
}

uint32_t FrameAllocator::allocate(uint64_t size, uint32_t alignment) {
  assert(alignment != 0 && (alignment & (alignment - 1)) == 0);
  for (uint32_t i = 0; i < hole_count_; ++i) {
    const Hole used = holes_[i];
    const auto offset = static_cast<uint32_t>(align_up(used.begin, alignment));
    if (offset + size > used.end) continue;
    for (--hole_count_; i < hole_count_; ++i) holes_[i] = holes_[i + 1];
    add_hole(used.begin, offset);
    add_hole(offset + static_cast<uint32_t>(size), used.end);
    return offset;
  }
  const auto offset = static_cast<uint32_t>(align_up(end_, alignment));
  add_hole(end_, offset);
  end_ = static_cast<uint32_t>(std::min<uint64_t>(offset + size, vm::max_agent_size + 1));
  return offset;
}

void FrameAllocator::merge(const FrameAllocator& other) {
  const uint32_t end = std::max(end_, other.end_);
  const auto hole_of = [end](const FrameAllocator& allocator, uint32_t i) {
    return i < allocator.hole_count_ ? allocator.holes_[i] : Hole{allocator.end_, end};
  };
  const FrameAllocator before = std::exchange(*this, FrameAllocator(end));
  for (uint32_t i = 0; i <= before.hole_count_; ++i) {
    for (uint32_t j = 0; j <= other.hole_count_; ++j) {
      const Hole mine = hole_of(before, i);
      const Hole theirs = hole_of(other, j);
      add_hole(std::max(mine.begin, theirs.begin), std::min(mine.end, theirs.end));
    }
  }
}

bool FrameAllocator::is_over_limit() const { return end_ > vm::max_agent_size; }

}  // namespace ruse::lower
