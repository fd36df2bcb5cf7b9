#include "vm/runtime/program/sparse_table.h"

namespace ruse::vm {

// Next fit. A row that is hard to place goes past the end, so that the time grows only with the number of entries.
uint64_t SparseTable::find_start(View<uint32_t> columns) const {
  constexpr uint64_t tests_per_column = 256;
  uint64_t start = starts_.empty() ? 0 : starts_[starts_.size() - 1];
  uint64_t tests_left = tests_per_column * columns.size();
  for (uint32_t index = 0; index < columns.size();) {
    if (tests_left-- == 0) return owners_.size();
    const uint64_t cell = start + columns[index++];
    if (cell >= owners_.size() || owners_[static_cast<size_t>(cell)] == 0) continue;
    ++start;
    index = 0;
  }
  return start;
}

bool SparseTable::add_row(View<uint32_t> columns) {
  const uint64_t start = find_start(columns);
  uint64_t end = owners_.size();
  for (const uint32_t column : columns) end = std::max(end, start + column + 1);
  if (end > UINT32_MAX || !starts_.reserve_more(1) || !owners_.reserve(end)) return false;
  starts_.add(static_cast<uint32_t>(start));
  owners_.resize(static_cast<size_t>(end));
  for (const uint32_t column : columns)
    owners_[static_cast<size_t>(start + column)] = static_cast<uint32_t>(starts_.size());
  return true;
}

}  // namespace ruse::vm
