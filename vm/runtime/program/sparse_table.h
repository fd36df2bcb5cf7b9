#pragma once

#include "vm/format/view.h"
#include "vm/runtime/base/array.h"

namespace ruse::vm {

// The layout of a table whose rows each use a few of many columns, by row displacement: the rows share one array of
// cells, and each starts where its columns fall into the gaps of the others. A cell is found as in a dense table, at
// `start(row) + column`.
class SparseTable {
 public:
  explicit SparseTable(const ruse_allocator& allocator) : starts_(allocator), owners_(allocator) {}

  [[nodiscard]] bool add_row(View<uint32_t> columns);

  [[nodiscard]] size_t cell_count() const { return owners_.size(); }
  [[nodiscard]] uint32_t start(uint32_t row) const { return starts_[row]; }
  [[nodiscard]] bool has(uint32_t row, uint32_t column) const {
    const uint64_t cell = uint64_t{starts_[row]} + column;
    return cell < owners_.size() && owners_[static_cast<size_t>(cell)] == row + 1;
  }

 private:
  [[nodiscard]] uint64_t find_start(View<uint32_t> columns) const;

  Array<uint32_t> starts_;
  Array<uint32_t> owners_;  // by cell: its row plus 1, or 0
};

}  // namespace ruse::vm
