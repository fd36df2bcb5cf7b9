// A panel of bars for each workload. Each panel has a linear scale of its own.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "bench/game/game.h"
#include "bench/report/report.h"

namespace ruse::bench {
namespace {

constexpr int panel_width = 420;
constexpr int label_width = 118;
constexpr int longest_bar = 240;
constexpr int bar_pitch = 24;
constexpr int heading_height = 48;

constexpr std::string_view chart_style = R"(<style>
text { font: 13px system-ui, sans-serif; fill: #24292f }
.heading { font-size: 15px; font-weight: 600 }
.peer rect { fill: #a8b1bb }
.ruse rect { fill: #0b66c3 }
.ruse text { font-weight: 600 }
</style>
<rect width="100%" height="100%" rx="6" fill="#fff"/>
)";

std::string panel(std::string_view workload, std::vector<Row>& rows) {
  std::sort(rows.begin(), rows.end(),
            [](const Row& a, const Row& b) { return a.ns_per_agent_tick < b.ns_per_agent_tick; });
  std::string svg = fmt::format("<text class=\"heading\" x=\"{}\" y=\"18\">{}</text>\n", label_width, workload);
  int top = 28;
  for (const Row& row : rows) {
    const double length = longest_bar * row.ns_per_agent_tick / rows.back().ns_per_agent_tick;
    svg += fmt::format(R"svg(<g class="{0}" transform="translate({1} {2})">)svg"
                       R"(<text x="-8" y="13" text-anchor="end">{3}</text>)"
                       R"(<rect width="{4:.1f}" height="17"/><text x="{5:.1f}" y="13">{6}</text></g>)"
                       "\n",
                       row.implementation.starts_with("ruse") ? "ruse" : "peer", label_width, top, row.title, length,
                       length + 6, figure(row.ns_per_agent_tick));
    top += bar_pitch;
  }
  return svg;
}

}  // namespace

std::string svg_chart(const std::vector<Row>& rows) {
  std::string panels;
  int column = 0;
  int top = heading_height;
  int bottom = top;
  for (const Workload& workload : workloads) {
    std::vector<Row> bars;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(bars),
                 [&](const Row& row) {  // Those that are driven by calls do other work.
                   return row.workload == workload.name && row.agents == usual_agent_count &&
                          !row.implementation.ends_with("-calls") && !row.implementation.ends_with("-finishes");
                 });
    panels += fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", 10 + column * panel_width, top,
                          panel(workload.name, bars));
    bottom = std::max(bottom, top + 40 + static_cast<int>(bars.size()) * bar_pitch);
    column = 1 - column;
    if (column == 0) top = bottom;
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" role="img">
<title>{2}</title>
{3}<text class="heading" x="20" y="30">{2}</text>
{4}</svg>
)",
      2 * panel_width + 10, bottom,
      fmt::format("Nanoseconds per agent per tick, {} agents (less is better)", figure(usual_agent_count)), chart_style,
      panels);
}

}  // namespace ruse::bench
