// Odds as a stacked chart in SVG, with a panel for each version of the script.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/common/escape.h"
#include "tools/common/svg.h"
#include "tools/common/text.h"
#include "tools/odds/report.h"
#include "tools/terminal/columns.h"

namespace ruse::tools {
namespace {

constexpr double left = 56, plot_width = 620, panel_height = 220, panel_gap = 72, top = 76, legend_row = 22;

class Chart {
 public:
  explicit Chart(const OddsReport& report) : report_(report), steps_(report.steps()) {
    std::erase_if(steps_, [&](const std::string& step) { return !is_ever_drawn(step); });
  }

  std::string draw() {
    const double name_width = static_cast<double>(column_width(steps_)) * letter_width;
    const double width = left + plot_width + 60 + name_width;
    const double height = top + std::max(static_cast<double>(report_.versions.size()) * (panel_height + panel_gap) - 16,
                                         static_cast<double>(steps_.size() + 1) * legend_row);
    svg_ = svg_start(width, height, "The odds of " + report_.subject);
    text(left, 30, "What " + report_.subject + " chooses" + (report_.axis ? ", by " + report_.axis->name() : ""),
         R"(font-size="17" font-weight="bold")");
    text(left, 49, report_.situation, R"(fill="#697386")");
    for (size_t version = 0; version < report_.versions.size(); ++version) panel(version);
    for (size_t step = 0; step < steps_.size(); ++step) {
      const double y = top + static_cast<double>(steps_.size() - 1 - step) * legend_row;
      svg_ += fmt::format(R"(<rect x="{}" y="{}" width="13" height="13" rx="3" fill="{}"/>)"
                          "\n",
                          left + plot_width + 20, y, colour_of(step));
      text(left + plot_width + 39, y + 11, std::string(trimmed(padded(steps_[step], 64))), "");
    }
    return svg_ + "</svg>\n";
  }

 private:
  static const char* colour_of(size_t step) { return chart_colours[step % std::size(chart_colours)]; }

  bool is_ever_drawn(const std::string& step) const {
    for (const Band& band : report_.bands) {
      for (const Band::Point& point : band.points) {
        for (size_t version = 0; version < point.reading.size(); ++version) {
          if (point.reading[version].chance_of(step) > 0) return true;
        }
      }
    }
    return false;
  }

  // Each value of a discrete axis has a cell, with `side` -1 at its left and 1 at its right.
  double x_of(double value, int side) const {
    if (!report_.axis) return left + plot_width * (side + 1) / 2;
    const double margin = report_.axis->is_discrete() ? 0.5 : 0;
    const double low = report_.axis->low() - margin;
    return left + plot_width * (value + side * margin - low) / (report_.axis->high() + margin - low);
  }

  void text(double x, double y, const std::string& words, std::string_view attributes) {
    svg_ += svg_text(x, y, words, attributes);
  }

  void panel(size_t version) {
    const double bottom = top + static_cast<double>(version) * (panel_height + panel_gap) + panel_height;
    if (report_.versions.size() > 1)
      text(left, bottom - panel_height - 8, (version == 0 ? "before: " : "after: ") + report_.versions[version],
           R"(font-weight="bold")");
    svg_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="#eef0f4"/>)"
                        "\n",
                        left, bottom - panel_height, plot_width, panel_height);
    for (const Band& band : report_.bands) stack(band, version, bottom);
    for (int quarter = 0; quarter <= 4; ++quarter)
      text(left - 8, bottom - panel_height * quarter / 4 + 4, percent(quarter / 4.0),
           R"(text-anchor="end" fill="#697386")");
    if (report_.axis) ticks(*report_.axis, bottom);
  }

  void stack(const Band& band, size_t version, double bottom) {
    std::vector<std::pair<double, const Band::Point*>> columns{{x_of(band.low, -1), &band.points.front()}};
    for (const Band::Point& point : band.points) {
      if (!band.is_flat) columns.emplace_back(x_of(point.value, 0), &point);
    }
    columns.emplace_back(x_of(band.high, 1), &band.points.back());
    std::vector<double> floor(columns.size(), bottom);
    for (size_t step = 0; step < steps_.size(); ++step) {
      const std::vector<double> below = floor;
      std::string outline;
      for (size_t at = 0; at < columns.size(); ++at) {
        floor[at] -= columns[at].second->reading[version].chance_of(steps_[step]) * panel_height;
        outline += fmt::format("{:.1f},{:.1f} ", columns[at].first, floor[at]);
      }
      if (floor == below) continue;
      for (size_t at = columns.size(); at-- > 0;)
        outline += fmt::format("{:.1f},{:.1f} ", columns[at].first, below[at]);
      svg_ += fmt::format(R"(<polygon points="{}" fill="{}" stroke="white"><title>{}</title></polygon>)"
                          "\n",
                          trimmed(outline), colour_of(step), xml_text(steps_[step]));

      const double room = columns.back().first - columns.front().first;
      const std::string share = percent(band.points.front().reading[version].chance_of(steps_[step]));
      const bool has_room = static_cast<double>(steps_[step].size() + share.size() + 2) * letter_width < room;
      if (!band.is_flat || below[0] - floor[0] < 15 || room < 40) continue;
      text(columns.front().first + room / 2, (below[0] + floor[0]) / 2 + 4,
           has_room ? steps_[step] + " " + share : share, R"(text-anchor="middle" fill="white" font-weight="bold")");
    }
  }

  // The edges of the bands come first, and round values fill in where there is room.
  void ticks(const Axis& axis, double bottom) {
    std::vector<double> values{axis.low(), axis.high()};
    for (const Band& band : report_.bands) values.push_back(band.low);
    const double rough = (axis.high() - axis.low()) / 12;
    double step = std::pow(10, std::floor(std::log10(rough)));
    step *= rough <= step ? 1 : rough <= 2 * step ? 2 : rough <= 5 * step ? 5 : 10;
    for (int count = 0; count <= 12 && rough > 0; ++count)
      values.push_back(axis.snap((std::ceil(axis.low() / step) + count) * step));
    std::vector<double> taken;
    for (const double value : values) {
      const double x = x_of(value, 0);
      if (value > axis.high() ||
          std::any_of(taken.begin(), taken.end(), [&](double other) { return std::abs(other - x) < 40; }))
        continue;
      taken.push_back(x);
      svg_ += fmt::format(R"(<path d="M{:.1f} {}v5" stroke="#697386"/>)"
                          "\n",
                          x, bottom);
      text(x, bottom + 18, axis.label(value), R"(text-anchor="middle")");
    }
    text(left + plot_width / 2, bottom + 37, axis.name(), R"(text-anchor="middle" fill="#697386")");
  }

  const OddsReport& report_;
  std::vector<std::string> steps_;
  std::string svg_;
};

}  // namespace

std::string odds_chart(const OddsReport& report) { return Chart(report).draw(); }

}  // namespace ruse::tools
