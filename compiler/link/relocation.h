// Where the rows of one object go in the linked program.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "compiler/ir/imports.h"
#include "vm/format/references.h"

namespace ruse::link {

struct Relocation {
  using Table = vm::Table;

  const ir::Imports& imports;
  // Most tables are appended. This has the row at which each of those starts.
  std::array<uint32_t, vm::table_count> firsts{};
  // Equal rows of these become one.
  std::vector<uint32_t> strings, types, lanes;

  [[nodiscard]] uint32_t first(Table table) const { return firsts[static_cast<size_t>(table)]; }

  [[nodiscard]] uint32_t row(Table table, uint32_t own) const {
    if (own == vm::no_index) return own;
    switch (table) {
      case Table::strings: return strings[own];
      case Table::types: return types[own];
      case Table::lanes: return lanes[own];
      case Table::keys: return imports.keys[own];
      case Table::events: return imports.events[own];
      case Table::externs: return imports.externs[own];
      // An object names an agent type by its number in the whole program.
      case Table::agents:
      case vm::no_table: return own;
      // Row 0 of these two means none, in every object.
      case Table::positions:
      case Table::labels: return own == 0 ? 0 : first(table) + own;
      default: return first(table) + own;
    }
  }
};

}  // namespace ruse::link
