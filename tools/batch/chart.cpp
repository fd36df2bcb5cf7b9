// The first sweep runs along the x axis. If the second has few values, each is a line, and each team has its panels;
// otherwise the teams are the lines. Each combination of the other sweeps gets panels of its own.
#include "tools/batch/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tools/batch/balance.h"
#include "tools/batch/comparison.h"
#include "tools/common/escape.h"
#include "tools/common/files.h"
#include "tools/common/svg.h"
#include "tools/common/text.h"
#include "tools/terminal/columns.h"

namespace ruse::tools {
namespace {

constexpr double chart_left = 56, chart_top = 108, panel_height = 200, gap_across = 60, gap_down = 84, legend_row = 22;
constexpr size_t most_lines = 6, longest_label = 24;
constexpr const char* faint_text = R"(fill="#697386")";
constexpr const char* centred_text = R"(text-anchor="middle")";

std::string cut_to(const std::string& text, size_t letters) { return std::string(trimmed(padded(text, letters))); }
double width_of(const std::string& text) { return static_cast<double>(column_width({text})) * letter_width; }

// From 0 to 1. Numbers are placed by their size, and anything else evenly.
std::vector<double> places_of(const std::vector<std::string>& values) {
  if (values.size() == 1) return {0.5};
  std::vector<double> places;
  for (const std::string& value : values) {
    if (const auto number = parse_number<double>(value)) places.push_back(*number / 2);  // so no difference overflows
  }
  if (places.size() < values.size() || std::ranges::min(places) == std::ranges::max(places)) {
    places.resize(values.size());
    std::iota(places.begin(), places.end(), 0);
  }
  const auto [low, high] = std::ranges::minmax(places);
  for (double& place : places) place = (place - low) / (high - low);
  return places;
}

class WinChart {
 public:
  WinChart(const Batch& batch, const BatchResult& result)
      : batch_(batch), grid_(batch.grid), cells_(result.cells), teams_(teams_of(cells_)) {
    if (batch.baseline) comparison_ = compare_odds(result);
    if (!grid_.sweeps().empty()) axis_ = grid_.sweeps().front();
    places_ = places_of(axis_.values);
    along_axis_.resize(places_.size());
    std::iota(along_axis_.begin(), along_axis_.end(), 0);
    std::ranges::sort(along_axis_, {}, [&](size_t value) { return places_[value]; });
    plan_panels();
  }

  std::string draw() {
    const size_t rows = (panels_.size() + columns_ - 1) / columns_;
    const double legend_x = chart_left + static_cast<double>(columns_) * (panel_width_ + gap_across) - gap_across + 24;
    const std::string title =
        cut_to("Win rates" + (grid_.sweeps().empty() ? "" : " by " + joined(grid_.names(), ", ")), 72);
    svg_ += svg_text(chart_left, 30, title, R"(font-size="17" font-weight="bold")");
    svg_ += svg_text(chart_left, 49, runs_text(grid_, cells_) + ". A bar is a 95% interval.", faint_text);
    if (batch_.baseline) svg_ += svg_text(chart_left, 65, verdict_of(comparison_), faint_text);
    for (size_t number = 0; number < panels_.size(); ++number) {
      const size_t row = number / columns_;
      draw_panel(panels_[number], chart_left + static_cast<double>(number % columns_) * (panel_width_ + gap_across),
                 chart_top + static_cast<double>(row) * (panel_height + gap_down));
    }
    const double legend_end = draw_legend(legend_x);
    const double height = std::max(chart_top + static_cast<double>(rows) * (panel_height + gap_down) - 28, legend_end);
    return svg_start(legend_x + 40 + longest_label * letter_width, height, title) + svg_ + "</svg>\n";
  }

 private:
  // One team's rates, in the cells that differ from `first_cell` only in the first sweep.
  struct Line {
    size_t first_cell = 0;
    std::string team;
  };
  struct Panel {
    std::string title;
    std::vector<Line> lines;  // in the order of the legend
  };

  void plan_panels() {
    const std::vector<Sweep>& sweeps = grid_.sweeps();
    const bool has_line_sweep = sweeps.size() > 1 && sweeps[1].values.size() <= most_lines;
    const size_t shown = std::min<size_t>(has_line_sweep ? 2 : 1, sweeps.size());
    legend_ = has_line_sweep ? sweeps[1] : Sweep{"team", teams_};
    for (size_t cell = 0; cell < (shown == 0 ? 1 : grid_.stride(shown - 1)); ++cell) {
      std::vector<std::string> others;
      for (const Setting& setting : grid_.settings_of(cell)) others.push_back(setting.key + " = " + setting.value);
      others.erase(others.begin(), others.begin() + static_cast<ptrdiff_t>(shown));
      if (!has_line_sweep) panels_.push_back({joined(others, ", ")});
      for (const std::string& team : teams_) {
        if (has_line_sweep) panels_.push_back({team + " wins" + (others.empty() ? "" : ": " + joined(others, ", "))});
        for (size_t line = 0; line < (has_line_sweep ? legend_.values.size() : 1); ++line)
          panels_.back().lines.push_back({cell + (has_line_sweep ? line * grid_.stride(1) : 0), team});
      }
    }
    columns_ = std::min<size_t>(has_line_sweep ? teams_.size() : panels_.size(), 3);
    panel_width_ = columns_ == 1 ? 560 : 340;
  }

  static const char* line_colour(size_t line) { return chart_colours[line % std::size(chart_colours)]; }
  double x_of(size_t value) const { return left_ + panel_width_ * (0.12 + 0.76 * places_[value]); }
  double y_of(double rate) const { return top_ + panel_height * (1 - rate); }

  void draw_panel(const Panel& panel, double left, double top) {
    left_ = left;
    top_ = top;
    svg_ += svg_text(left, top - 14, cut_to(panel.title, static_cast<size_t>(panel_width_ / letter_width)),
                     R"(font-weight="bold")");
    for (const double rate : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      svg_ += fmt::format(R"(<path d="M{} {}h{}" stroke="{}"/>)"
                          "\n",
                          left, y_of(rate), panel_width_, rate == 0.5 ? "#aab1c0" : "#e3e6ec");
      svg_ += svg_text(left - 8, y_of(rate) + 4, percent(rate), R"(text-anchor="end" fill="#697386")");
    }
    double free_from = 0;
    for (const size_t value : along_axis_) {
      const std::string label = cut_to(axis_.values[value], 14);
      if (x_of(value) - width_of(label) / 2 < free_from) continue;
      free_from = x_of(value) + width_of(label) / 2 + 6;
      svg_ += svg_text(x_of(value), y_of(0) + 20, label, centred_text);
    }
    svg_ += svg_text(left + panel_width_ / 2, y_of(0) + 38, cut_to(axis_.name, 44),
                     R"(text-anchor="middle" fill="#697386")");

    // The lines are moved a little apart, so that their bars do not hide each other.
    const auto count = static_cast<double>(panel.lines.size());
    const double apart = grid_.sweeps().empty() ? panel_width_ / (count + 1) : std::min(5.0, 30 / count);
    for (size_t line = 0; line < panel.lines.size(); ++line)
      draw_line(panel.lines[line], line_colour(line), (static_cast<double>(line) - (count - 1) / 2) * apart);
  }

  void draw_line(const Line& line, const char* colour, double shift) {
    std::string now, before, marks;
    for (const size_t value : along_axis_) {
      const size_t cell = line.first_cell + value * (grid_.size() / axis_.values.size());
      const auto wins = cells_[cell].wins.find(line.team);
      if (wins == cells_[cell].wins.end()) continue;
      const double x = x_of(value) + shift;
      const Estimate rate = estimate_rate(wins->second.count, cells_[cell].runs);
      const double old_rate = ratio(wins->second.before(), cells_[cell].runs);
      std::string tip =
          fmt::format("{}{}{} wins {} ({} to {})", grid_.label_of(cell), grid_.sweeps().empty() ? "" : ": ", line.team,
                      percent(rate.value), percent(rate.low), percent(rate.high));
      now += fmt::format("{:.1f},{:.1f} ", x, y_of(rate.value));
      if (batch_.baseline) {
        before += fmt::format("{:.1f},{:.1f} ", x, y_of(old_rate));
        tip += ", and was " + percent(old_rate);
        marks += old_dot(x, y_of(old_rate), colour);
        if (comparison_.cells[cell].at(line.team).is_real()) marks += ring(x, y_of(rate.value), colour);
      }
      marks += fmt::format(R"(<path d="M{0:.1f} {1:.1f}V{2:.1f}m-3 0h6M{0:.1f} {1:.1f}m-3 0h6" stroke="{3}"/>)"
                           "\n",
                           x, y_of(rate.low), y_of(rate.high), colour);
      marks += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5" fill="{}"><title>{}</title></circle>)"
                           "\n",
                           x, y_of(rate.value), colour, xml_text(printable(tip)));
    }
    if (!before.empty())
      svg_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-dasharray="4 4"/>)"
                          "\n",
                          trimmed(before), colour);
    svg_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2"/>)"
                        "\n",
                        trimmed(now), colour);
    svg_ += marks;
  }

  static std::string old_dot(double x, double y, const char* colour) {
    return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" fill="white" stroke="{}"/>)"
                       "\n",
                       x, y, colour);
  }

  static std::string ring(double x, double y, const char* colour) {
    return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="7" fill="none" stroke="{}" stroke-width="1.5"/>)"
                       "\n",
                       x, y, colour);
  }

  // Gives the y at which it ends.
  double draw_legend(double x) {
    double y = chart_top;
    const auto add_row = [&](const std::string& mark, const std::string& words) {
      svg_ += mark + svg_text(x + 20, y + 4, cut_to(words, longest_label), "");
      y += legend_row;
    };
    svg_ += svg_text(x, y - 14, cut_to(legend_.name, longest_label), R"(font-weight="bold")");
    y += 6;
    for (size_t line = 0; line < legend_.values.size(); ++line) {
      add_row(fmt::format(R"(<rect x="{}" y="{}" width="13" height="13" rx="3" fill="{}"/>)"
                          "\n",
                          x, y - 7, line_colour(line)),
              legend_.values[line]);
    }
    if (!batch_.baseline) return y;
    y += legend_row / 2;
    add_row(old_dot(x + 6.5, y, "#3c4257"), "with " + file_name_of(batch_.baseline->name));
    add_row(ring(x + 6.5, y, "#3c4257"), "a real change");
    return y;
  }

  const Batch& batch_;
  const Grid& grid_;
  std::span<const Summary> cells_;
  std::vector<std::string> teams_;
  Comparison comparison_;
  Sweep axis_{"", {""}};
  std::vector<double> places_;
  std::vector<size_t> along_axis_;  // its values, from left to right
  Sweep legend_;
  std::vector<Panel> panels_;
  size_t columns_ = 1;
  double panel_width_ = 0;
  double left_ = 0, top_ = 0;  // of the panel being drawn
  std::string svg_;
};

}  // namespace

std::string win_chart(const Batch& batch, const BatchResult& result) { return WinChart(batch, result).draw(); }

}  // namespace ruse::tools
