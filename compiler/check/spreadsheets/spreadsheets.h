// Starting values from spreadsheets: `import "soldiers.csv"`.
#pragma once

#include "compiler/check/check.h"
#include "compiler/check/state/checker.h"

namespace ruse::check {

// Gives each agent type its `spreadsheet_values`. Keys must have their types, and constants their values.
void import_spreadsheets(Checker& checker, const syntax::Sources& sources, const SpreadsheetLoader& load);

}  // namespace ruse::check
