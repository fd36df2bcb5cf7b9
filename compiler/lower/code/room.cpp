#include "compiler/lower/code/room.h"

#include <algorithm>
#include <utility>

#include "compiler/lower/tables/layout.h"

namespace ruse::lower {

void Room::add_gap(uint32_t begin, uint32_t end) {
  // Forgetting the rest keeps layout linear.
  constexpr size_t most_gaps = 8;
  if (begin < end && gaps_.size() < most_gaps) gaps_.push_back({begin, end});
}

uint32_t Room::take(uint64_t size, uint32_t alignment) {
  for (auto gap = gaps_.begin(); gap != gaps_.end(); ++gap) {
    const auto offset = static_cast<uint32_t>(align_up(gap->begin, alignment));
    if (offset + size > gap->end) continue;
    const Gap used = *gap;
    gaps_.erase(gap);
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
  std::vector<Gap> mine = std::exchange(gaps_, {});
  std::vector<Gap> theirs = other.gaps_;
  mine.push_back({end_, end});
  theirs.push_back({other.end_, end});
  for (const Gap& first : mine) {
    for (const Gap& second : theirs) add_gap(std::max(first.begin, second.begin), std::min(first.end, second.end));
  }
  end_ = end;
}

bool Room::is_over_limit() const { return end_ > vm::max_agent_size; }

}  // namespace ruse::lower
