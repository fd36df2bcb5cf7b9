// The parts of a summary's text.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/terminal/console.h"

namespace ruse::tools {

// After an empty line. Both must be printable.
std::string heading_text(Painter paint, const std::string& title, const std::string& detail = {});

using TableRow = std::vector<std::string>;

// The first row is the head. The first `labels` columns are aligned to the left, and the figures after them to the
// right.
std::string table_text(Painter paint, const std::vector<TableRow>& rows, size_t labels);

TableRow concatenated(TableRow left, const TableRow& right);

}  // namespace ruse::tools
