// The tables that a designer balances by, with a row for each cell of the grid.
#pragma once

#include <span>
#include <string>

#include "tools/batch/grid.h"
#include "tools/batch/summary.h"

namespace ruse::tools {

// Each team's win rate with its margin of error, and then the hit rates and damage of each agent type's moves.
std::string balance_tables(const Grid& grid, std::span<const Summary> cells, Painter paint);

// All that is printed for a batch that has sweeps.
std::string sweep_summary(const Grid& grid, std::span<const Summary> cells, Painter paint);

// Of all the cells, in order of name.
std::vector<std::string> teams_of(std::span<const Summary> cells);
// "200 runs", or "200 runs for each of 6 settings"
std::string runs_text(const Grid& grid, std::span<const Summary> cells);

}  // namespace ruse::tools
