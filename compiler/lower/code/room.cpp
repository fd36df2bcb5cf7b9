#include "compiler/lower/code/room.h"

#include <algorithm>
#include <utility>

#include "compiler/lower/tables/layout.h"

namespace ruse::lower {

void Room::add_gap(uint32_t begin, uint32_t end) {
  if (begin < end && gap_count_ < gaps_.size()) gaps_[gap_count_++] = {begin, end};
}

uint32_t Room::take(uint64_t size, uint32_t alignment) {
  for (uint32_t i = 0; i < gap_count_; ++i) {
    const Gap used = gaps_[i];
    const auto offset = static_cast<uint32_t>(align_up(used.begin, alignment));
    if (offset + size > used.end) continue;
    for (--gap_count_; i < gap_count_; ++i) gaps_[i] = gaps_[i + 1];
    add_gap(used.begin, offset);
    add_gap(offset + static_cast<uint32_t>(size), used.end);
    return offset;
  }
  const auto offset = static_cast<uint32_t>(align_up(end_, alignment));
  add_gap(end_, offset);
  end_ = static_cast<uint32_t>(std::min<uint64_t>(offset + size, vm::max_agent_size + 1));
  return offset;
}

void Room::overlap(const Room& other) {
  const uint32_t end = std::max(end_, other.end_);
  const auto gap_of = [end](const Room& room, uint32_t i) {
    return i < room.gap_count_ ? room.gaps_[i] : Gap{room.end_, end};
  };
  const Room before = std::exchange(*this, Room(end));
  for (uint32_t i = 0; i <= before.gap_count_; ++i) {
    for (uint32_t j = 0; j <= other.gap_count_; ++j) {
      const Gap mine = gap_of(before, i);
      const Gap theirs = gap_of(other, j);
      add_gap(std::max(mine.begin, theirs.begin), std::min(mine.end, theirs.end));
    }
  }
}

bool Room::is_over_limit() const { return end_ > vm::max_agent_size; }

}  // namespace ruse::lower
