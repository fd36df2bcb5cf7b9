// The cells of a CSV file, with their places. libcsv does the work.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/syntax/source.h"

namespace ruse::syntax {

struct Cell {
  // Both count from 1, as a spreadsheet shows them: a cell of several lines is in one row.
  uint32_t row = 0;
  uint32_t column = 0;
  Span span;         // with its quotes, but not the spaces round them
  std::string text;  // without either
};

// The separator that a first line such as `sep=;` names.
std::optional<char> declared_separator(std::string_view text);

// Visits each cell in order, empty ones too; an empty line has one. It stops at a cell whose quotes do not pair up, and
// gives that.
std::optional<Cell> read_cells(const Sources& sources, uint32_t file, char separator,
                               const std::function<void(Cell)>& visit);

// "row 3, column B"
std::string cell_name(uint32_t row, uint32_t column);

}  // namespace ruse::syntax
