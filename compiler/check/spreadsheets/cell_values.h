// From the text of a cell to a constant.
#pragma once

#include "compiler/check/spreadsheets/cell_names.h"
#include "compiler/check/spreadsheets/numbers.h"

namespace ruse::check {

// Whether a cell for this type holds one int, float or time.
bool takes_number(const Type* type);

// Whether the type is free of mistakes, which its cells would only echo.
bool can_read_cells(const Type* type);

// It reads the cell as `--set` would, but for how spreadsheets write numbers and `TRUE`. After an error it gives
// `wrong`.
const Expression* check_cell(Body& body, const syntax::Cell& cell, const Symbol& key, const NumberStyle& style);

}  // namespace ruse::check
