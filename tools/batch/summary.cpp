#include "tools/batch/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/batch/balance.h"
#include "tools/batch/statistics.h"
#include "tools/batch/table.h"
#include "tools/common/escape.h"
#include "tools/common/text.h"
#include "tools/terminal/columns.h"

namespace ruse::tools {
namespace {

constexpr int bar_columns = 24;

std::string place_text(const SourceLine& where) { return fmt::format("{}:{}", printable(where.file), where.line); }

struct Row {
  std::string label;
  uint64_t count = 0;
};

class SummaryPrinter {
 public:
  SummaryPrinter(const Summary& summary, Painter paint) : summary_(summary), paint_(paint) {}

  std::string print() {
    text_ = counted(summary_.runs, "run") + "\n";
    print_wins();
    print_lengths();
    for (const auto& [type, agent] : summary_.tally) {
      print_moves(type, agent);
      for (const auto& [where, choice] : agent.choices) print_choice(type, where, choice);
    }
    text_ += balance_tables({}, {&summary_, 1}, paint_);
    print_never_chosen();
    return text_;
  }

 private:
  void heading(const std::string& title, const std::string& detail = {}) {
    text_ += heading_text(paint_, title, detail);
  }

  // `figure` says what follows a row's count, and `whole` is the count that fills a bar.
  void table(const std::vector<Row>& rows, uint64_t whole, const std::function<std::string(uint64_t)>& figure) {
    std::vector<std::string> labels;
    labels.reserve(rows.size());
    for (const Row& row : rows) labels.push_back(row.label);
    const size_t width = column_width(labels);
    for (const Row& row : rows) {
      const std::string filled = bar(ratio(row.count, whole), bar_columns);
      text_ += fmt::format("  {} {:>7} {}{}\n", padded(row.label, width), row.count, figure(row.count),
                           filled.empty() ? "" : "  " + paint_(Style::cyan, filled));
    }
  }

  void table_of_shares(const std::vector<Row>& rows, uint64_t whole) {
    table(rows, whole, [&](uint64_t count) { return fmt::format("{:6.1f}%", 100 * ratio(count, whole)); });
  }

  void print_wins() {
    if (summary_.wins.empty()) return;
    std::vector<Row> rows;
    uint64_t undecided = summary_.runs;
    for (const auto& [team, wins] : summary_.wins) {
      rows.push_back({team, wins.count});
      undecided -= wins.count;
    }
    if (undecided > 0) rows.push_back({"(no winner)", undecided});
    heading("Wins");
    table_of_shares(rows, summary_.runs);
  }

  void print_lengths() {
    const uint64_t fights = summary_.decided_fights();
    if (fights == 0) return;
    heading("Fight length", fights == summary_.runs ? "" : fmt::format("of the {} that ended in time", fights));
    text_ += fmt::format("  median {:.1f}s, shortest {:.1f}s, longest {:.1f}s\n", summary_.median_length(),
                         summary_.length_at(0), summary_.length_at(fights - 1));
  }

  void print_moves(const std::string& type, const AgentTally& agent) {
    if (agent.moves.empty()) return;
    std::vector<Row> rows;
    rows.reserve(agent.moves.size());
    for (const auto& [move, count] : agent.moves) rows.push_back({move, count});
    std::sort(rows.begin(), rows.end(),
              [](const Row& a, const Row& b) { return a.count != b.count ? a.count > b.count : a.label < b.label; });
    heading("Moves of " + printable(type));
    table(rows, rows.front().count,
          [&](uint64_t count) { return fmt::format("{:7.2f} a run", ratio(count, summary_.runs)); });
  }

  void print_choice(const std::string& type, const SourceLine& where, const ChoiceTally& choice) {
    std::vector<Row> rows;
    rows.reserve(choice.options.size() + 1);
    for (const OptionTally& option : choice.options) rows.push_back({option.step, option.chosen});
    if (!choice.otherwise.empty()) rows.push_back({"otherwise: " + choice.otherwise, choice.empty_draws});
    if (choice.otherwise.empty() && choice.empty_draws > 0) rows.push_back({"(nothing to take)", choice.empty_draws});
    heading("Choices of " + printable(type), place_text(where));
    table_of_shares(rows, choice.draws);
  }

  std::string unchosen_line(const OptionTally& option, const std::string& reason) const {
    return fmt::format("  {}  {}: {}\n", paint_(Style::yellow, printable(option.step)), place_text(option.where),
                       reason);
  }

  void print_never_chosen() {
    std::string lines;
    auto unreached = summary_.all_choices;
    for (const auto& [type, agent] : summary_.tally) {
      for (const auto& [where, choice] : agent.choices) {
        unreached.erase(where);
        for (const OptionTally& option : choice.options) {
          if (option.chosen > 0) continue;
          lines += unchosen_line(option, option.offered == 0
                                             ? "it never had any weight for " + printable(type)
                                             : printable(type) + " passed it over " + counted(option.offered, "time"));
        }
      }
    }
    for (const auto& [where, choice] : unreached) {
      for (const OptionTally& option : choice.options) lines += unchosen_line(option, "its `choose` was never reached");
    }
    if (lines.empty() && summary_.all_choices.empty()) return;
    heading("Never chosen");
    text_ += lines.empty() ? "  Every option was chosen at least once.\n" : lines;
  }

  const Summary& summary_;
  Painter paint_;
  std::string text_;
};

}  // namespace

double Summary::length_at(uint64_t rank) const {
  for (const auto& [length, count] : lengths) {
    if (rank < count) return static_cast<double>(length) / RUSE_SECOND;
    rank -= count;
  }
  return 0;
}

double Summary::median_length() const {
  const uint64_t fights = decided_fights();
  return (length_at((fights - 1) / 2) + length_at(fights / 2)) / 2;
}

uint64_t Summary::decided_fights() const {
  uint64_t fights = 0;
  for (const auto& [length, count] : lengths) fights += count;
  return fights;
}

std::string render(const Summary& summary, Painter paint) { return SummaryPrinter(summary, paint).print(); }

}  // namespace ruse::tools
