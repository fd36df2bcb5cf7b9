#pragma once

#include <cstdint>

#include "vm/format/tables.h"

namespace ruse::vm {

// Rows that belong to someone else.
template <class Row>
struct View {
  const Row* rows = nullptr;
  uint32_t count = 0;

  [[nodiscard]] const Row* data() const { return rows; }
  [[nodiscard]] uint32_t size() const { return count; }
  [[nodiscard]] bool empty() const { return count == 0; }
  [[nodiscard]] const Row* begin() const { return rows; }
  [[nodiscard]] const Row* end() const { return rows + count; }
  const Row& operator[](uint32_t index) const { return rows[index]; }
  View operator[](Range range) const { return {rows + range.first, range.count}; }
  [[nodiscard]] bool holds(Range range) const { return range.first <= count && range.count <= count - range.first; }
};

}  // namespace ruse::vm
