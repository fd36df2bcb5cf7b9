#include "tools/batch/balance.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "tools/batch/statistics.h"
#include "tools/batch/table.h"
#include "tools/common/escape.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

std::string share_text(uint64_t part, uint64_t whole) {
  return whole == 0 ? "-" : fmt::format("{:.1f}%", 100 * ratio(part, whole));
}

std::string mean_text(double sum, uint64_t count) {
  return count == 0 ? "-" : fmt::format("{:.1f}", sum / static_cast<double>(count));
}

std::string rate_text(uint64_t part, uint64_t whole) {
  if (whole == 0) return "-";
  return fmt::format("{} {:>5}", share_text(part, whole),
                     fmt::format("±{:.1f}", 100 * estimate_rate(part, whole).margin()));
}

std::string win_table(const Grid& grid, std::span<const Summary> cells, Painter paint) {
  const std::vector<std::string> teams = teams_of(cells);
  if (teams.empty()) return {};
  std::vector<TableRow> rows{concatenated(concatenated(grid.names(), teams), {"no winner", "median length"})};
  for (size_t number = 0; number < cells.size(); ++number) {
    const Summary& cell = cells[number];
    TableRow& row = rows.emplace_back(grid.values_of(number));
    uint64_t undecided = cell.runs;
    for (const std::string& team : teams) {
      const auto wins = cell.wins.find(team);
      row.push_back(wins == cell.wins.end() ? "-" : rate_text(wins->second.count, cell.runs));
      undecided -= wins == cell.wins.end() ? 0 : wins->second.count;
    }
    row.push_back(share_text(undecided, cell.runs));
    row.push_back(cell.lengths.empty() ? "-" : fmt::format("{:.1f}s", cell.median_length()));
  }
  return heading_text(paint, "Win rates", "± the margin of error, at 95% confidence") +
         table_text(paint, rows, grid.sweeps().size());
}

// By agent type, and then by row, with a tally for each cell. A name with no `blow` stands for the whole of its move.
std::map<std::string, std::map<BlowName, std::vector<BlowTally>>> blows_by_cell(std::span<const Summary> cells) {
  std::map<std::string, std::map<BlowName, std::vector<BlowTally>>> types;
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    for (const auto& [type, blows] : cells[cell].blows) {
      for (const auto& [name, tally] : blows) {
        types[type].try_emplace(name, cells.size()).first->second[cell] += tally;
        if (!name.move.empty()) types[type].try_emplace({name.move}, cells.size()).first->second[cell] += tally;
      }
    }
  }
  // A move of one blow needs no total.
  for (auto& [type, rows] : types) {
    for (auto row = rows.begin(); row != rows.end();) {
      const bool is_needless = row->first.blow.empty() && std::next(row)->second == row->second;
      row = is_needless ? rows.erase(row) : std::next(row);
    }
  }
  return types;
}

std::string blow_tables(const Grid& grid, std::span<const Summary> cells, Painter paint) {
  std::string text;
  for (const auto& [type, blows] : blows_by_cell(cells)) {
    std::vector<TableRow> rows{concatenated(concatenated({"move"}, grid.names()),
                                            {"blows", "hit rate", "blocked", "damage a hit", "damage a run"})};
    for (const auto& [name, tallies] : blows) {
      const std::string label = name.move + (name.move.empty() || name.blow.empty() ? "" : " > ") + name.blow;
      for (size_t cell = 0; cell < cells.size(); ++cell) {
        const BlowTally& tally = tallies[cell];
        rows.push_back(concatenated(concatenated({cell == 0 ? label : ""}, grid.values_of(cell)),
                                    {std::to_string(tally.attempts), share_text(tally.hits, tally.attempts),
                                     share_text(tally.blocked, tally.attempts), mean_text(tally.damage, tally.hits),
                                     mean_text(tally.damage, cells[cell].runs)}));
      }
    }
    text += heading_text(paint, "Blows of " + printable(type)) + table_text(paint, rows, 1 + grid.sweeps().size());
  }
  return text;
}

std::string move_tables(const Grid& grid, std::span<const Summary> cells, Painter paint) {
  std::map<std::string, std::map<std::string, std::vector<uint64_t>>> types;
  for (size_t cell = 0; cell < cells.size(); ++cell) {
    for (const auto& [type, agent] : cells[cell].tally) {
      for (const auto& [move, count] : agent.moves)
        types[type].try_emplace(move, cells.size()).first->second[cell] = count;
    }
  }
  std::string text;
  for (const auto& [type, moves] : types) {
    std::vector<TableRow> rows{grid.names()};
    for (size_t cell = 0; cell < cells.size(); ++cell) rows.push_back(grid.values_of(cell));
    for (const auto& [move, counts] : moves) {
      rows.front().push_back(move);
      for (size_t cell = 0; cell < cells.size(); ++cell)
        rows[cell + 1].push_back(fmt::format("{:.2f}", ratio(counts[cell], cells[cell].runs)));
    }
    text += heading_text(paint, "Moves of " + printable(type), "how often each starts in a run") +
            table_text(paint, rows, grid.sweeps().size());
  }
  return text;
}

// A sense that the arena writes over, or a key that nothing heeds, would otherwise pass for a value that is well
// chosen.
std::string idle_sweep_notes(const Grid& grid, std::span<const Summary> cells, Painter paint) {
  const auto fought_alike = [](const Summary& a, const Summary& b) {
    return !a.blows.empty() && a.blows == b.blows && a.lengths == b.lengths;
  };
  std::string text;
  for (size_t sweep = 0; sweep < grid.sweeps().size(); ++sweep) {
    bool is_idle = grid.sweeps()[sweep].values.size() > 1;
    for (size_t cell = 0; is_idle && cell < cells.size(); ++cell)
      is_idle = grid.index_in(sweep, cell) == 0 || fought_alike(cells[cell], cells[cell - grid.stride(sweep)]);
    if (!is_idle) continue;
    const std::string name = printable(grid.sweeps()[sweep].name);
    text +=
        "\n" + paint(Style::yellow, fmt::format("Every value of `{}` gave the same blows and fights.", name)) + "\n";
  }
  return text;
}

}  // namespace

std::string balance_tables(const Grid& grid, std::span<const Summary> cells, Painter paint) {
  return win_table(grid, cells, paint) + blow_tables(grid, cells, paint);
}

std::string sweep_summary(const Grid& grid, std::span<const Summary> cells, Painter paint) {
  return runs_text(grid, cells) + "\n" + balance_tables(grid, cells, paint) + move_tables(grid, cells, paint) +
         idle_sweep_notes(grid, cells, paint);
}

std::vector<std::string> teams_of(std::span<const Summary> cells) {
  std::set<std::string> teams;
  for (const Summary& cell : cells) {
    for (const auto& [team, wins] : cell.wins) teams.insert(team);
  }
  return {teams.begin(), teams.end()};
}

std::string runs_text(const Grid& grid, std::span<const Summary> cells) {
  const auto [fewest, most] = std::ranges::minmax_element(cells, {}, &Summary::runs);
  return (fewest->runs == most->runs ? "" : fmt::format("{} to ", fewest->runs)) + counted(most->runs, "run") +
         (grid.size() == 1 ? "" : fmt::format(" for each of {} settings", grid.size()));
}

}  // namespace ruse::tools
