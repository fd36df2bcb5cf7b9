#include "tools/batch/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/batch/table.h"
#include "tools/common/escape.h"

namespace ruse::tools {
namespace {

// Where each of one team's wins is the other's loss, both before and after, their two tests are one.
bool is_duel(const Summary& cell) {
  if (cell.wins.size() != 2) return false;
  const Wins& first = cell.wins.begin()->second;
  const Wins& second = cell.wins.rbegin()->second;
  return first.count + second.count == cell.runs && first.before() + second.before() == cell.runs;
}

OddsChanges changes_in(const Summary& cell) {
  OddsChanges changes;
  for (const auto& [team, wins] : cell.wins)
    changes[team] = {ratio(wins.before(), cell.runs), ratio(wins.count, cell.runs), wins.gained, wins.lost};
  return changes;
}

OddsChanges overall_changes(const BatchResult& result) {
  uint64_t runs = 0;
  for (const Summary& cell : result.cells) runs += cell.runs;
  OddsChanges changes;
  for (const Summary& cell : result.cells) {
    for (const auto& [team, wins] : cell.wins) {
      changes[team].before += ratio(wins.before(), runs);
      changes[team].now += ratio(wins.count, runs);
    }
  }
  for (const auto& [team, seeds] : result.by_seed) {
    changes[team].gained = seeds.gained;
    changes[team].lost = seeds.lost;
  }
  return changes;
}

bool has_real_change(const OddsChanges& changes) {
  return std::ranges::any_of(changes, [](const auto& team) { return team.second.is_real(); });
}

void add_change_rows(std::vector<TableRow>& rows, const TableRow& settings, const OddsChanges& changes) {
  for (const auto& [team, odds] : changes) {
    const double change = std::round(1000 * (odds.now - odds.before)) / 10;
    const char* direction = odds.gained > odds.lost ? "wins more" : "wins less";
    rows.push_back(concatenated(
        settings,
        {team, fmt::format("{:.1f}%", 100 * odds.before), fmt::format("{:.1f}%", 100 * odds.now),
         change == 0 ? "0.0" : fmt::format("{:+.1f}", change), std::to_string(odds.gained), std::to_string(odds.lost),
         odds.p_value < 0.001 ? "<0.001" : fmt::format("{:.3f}", odds.p_value), odds.is_real() ? direction : ""}));
  }
}

// To have found no change is not to have shown that there is none.
std::string doubt_text(const BatchResult& result) {
  bool has_other_winner = false;
  double largest = 0;
  for (const Summary& cell : result.cells) {
    for (const auto& [team, wins] : cell.wins) {
      const Estimate change = estimate_change(wins.gained, wins.lost, cell.runs);
      largest = std::max({largest, -change.low, change.high});
      has_other_winner |= wins.gained + wins.lost > 0;
    }
  }
  return fmt::format("{} These runs cannot rule out a change of up to {:.0f} in 100.\n",
                     has_other_winner ? "The difference could be luck." : "Every run has the same winner as before.",
                     std::ceil(100 * largest));
}

}  // namespace

Comparison compare_odds(const BatchResult& result) {
  Comparison comparison;
  for (const Summary& cell : result.cells) comparison.cells.push_back(changes_in(cell));
  if (result.cells.size() > 1) comparison.overall = overall_changes(result);

  std::vector<double> p_values;
  std::vector<std::pair<OddsChange*, size_t>> tests;  // each with its index among those
  const auto add_tests = [&](OddsChanges& changes, bool is_one_test) {
    for (auto& [team, odds] : changes) {
      if (!is_one_test || team == changes.begin()->first) p_values.push_back(paired_p_value(odds.gained, odds.lost));
      tests.emplace_back(&odds, p_values.size() - 1);
    }
  };
  for (size_t cell = 0; cell < result.cells.size(); ++cell)
    add_tests(comparison.cells[cell], is_duel(result.cells[cell]));
  add_tests(comparison.overall, comparison.overall.size() == 2 && std::ranges::all_of(result.cells, is_duel));
  const std::vector<double> adjusted = adjust_p_values(p_values);
  for (const auto& [odds, test] : tests) odds->p_value = adjusted[test];
  return comparison;
}

std::string verdict_of(const Comparison& comparison) {
  const auto changed = std::ranges::count_if(comparison.cells, has_real_change);
  const bool is_overall = has_real_change(comparison.overall);
  if (changed == 0 && !is_overall) return "No clear change in the odds of winning.";
  if (comparison.cells.size() == 1) return "The odds of winning have changed.";
  if (changed == 0) return "The odds of winning have changed over all the settings, though clearly in no single one.";
  return fmt::format("The odds of winning have changed, clearly so in {} of {} settings.", changed,
                     comparison.cells.size());
}

std::string comparison_text(const std::string& baseline, const Grid& grid, const BatchResult& result, Painter paint) {
  const Comparison comparison = compare_odds(result);
  std::vector<TableRow> rows{concatenated(grid.names(), {"team", "was", "now", "change", "gained", "lost", "p", ""})};
  for (size_t cell = 0; cell < grid.size(); ++cell) add_change_rows(rows, grid.values_of(cell), comparison.cells[cell]);
  add_change_rows(rows, TableRow(grid.sweeps().size(), "(all)"), comparison.overall);
  const bool has_changed =
      has_real_change(comparison.overall) || std::ranges::any_of(comparison.cells, has_real_change);
  return heading_text(paint, "Against " + printable(baseline), "seed by seed") +
         table_text(paint, rows, grid.sweeps().size() + 1) + "\n" + paint(Style::bold, verdict_of(comparison)) + "\n" +
         (has_changed ? "" : doubt_text(result));
}

}  // namespace ruse::tools
