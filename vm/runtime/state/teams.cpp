#include "vm/runtime/state/teams.h"

namespace ruse::vm {

size_t Teams::rank_of(int32_t number) const {
  const auto is_lower = [&](uint32_t index) { return rows[index].number < number; };
  return std::partition_point(by_number.begin(), by_number.end(), is_lower) - by_number.begin();
}

uint32_t Teams::find(int32_t number) const {
  const size_t rank = rank_of(number);
  return rank < by_number.size() && rows[by_number[rank]].number == number ? by_number[rank] : no_index;
}

bool Teams::reserve(uint64_t count, Growth growth) {
  return rows.reserve(count, growth) && bytes.reserve(count * block_size, growth);
}

bool Teams::reserve_for(int32_t number) {
  if (number != RUSE_NO_TEAM) {
    if (find(number) != no_index) return true;
    if (!by_number.reserve_more(1)) return false;
  }
  return first_free != no_index || reserve(rows.size() + 1, Growth::ample);
}

uint32_t Teams::open(int32_t number, const uint8_t* blank) {
  uint32_t index = find(number);
  if (index != no_index) return index;
  if (first_free != no_index) {
    index = std::exchange(first_free, rows[first_free].next_free);
  } else {
    index = static_cast<uint32_t>(rows.size());
    rows.extend(1);
    bytes.extend(block_size);
  }
  rows[index] = {number, 0, no_index};
  copy_bytes(block(index), blank, block_size);
  if (number != RUSE_NO_TEAM) {
    const size_t rank = rank_of(number);
    const size_t later = by_number.size() - rank;
    by_number.extend(1);
    copy_bytes(by_number.data() + rank + 1, by_number.data() + rank, later * sizeof index);
    by_number[rank] = index;
  }
  return index;
}

void Teams::leave(uint32_t index) {
  if (--rows[index].members != 0) return;
  // All that its members held has been given back, so whoever comes later took nothing from it.
  rows[index].has_moved_in = false;
  if (index != spare && rows[index].number == RUSE_NO_TEAM) close(index);
}

void Teams::close(uint32_t index) {
  if (rows[index].number != RUSE_NO_TEAM) {
    const size_t rank = rank_of(rows[index].number);
    copy_bytes(by_number.data() + rank, by_number.data() + rank + 1, (by_number.size() - rank - 1) * sizeof index);
    by_number.truncate(by_number.size() - 1);
  }
  rows[index] = {RUSE_NO_TEAM, 0, std::exchange(first_free, index)};
}

}  // namespace ruse::vm
