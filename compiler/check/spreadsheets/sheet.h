// Finds the table in a spreadsheet: its separator, its header, and the rows below that.
#pragma once

#include <optional>
#include <vector>

#include "compiler/check/spreadsheets/cell_names.h"

namespace ruse::check {

// The cells of a row that are not empty. It has at least one.
using SheetRow = std::vector<syntax::Cell>;

struct Sheet {
  uint32_t file = 0;
  char separator = ',';
  SheetRow header;
  uint32_t agent_column = 1;
  std::vector<SheetRow> rows;
};

// Nothing, with an error, if the file holds no table.
std::optional<Sheet> read_sheet(Body& body, const CellNames& names, const syntax::Sources& sources, uint32_t file);

// Null if that cell is empty.
const syntax::Cell* cell_in(const SheetRow& row, uint32_t column);

}  // namespace ruse::check
