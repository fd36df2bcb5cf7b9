// What a run of the benchmark found.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ruse::bench {

// The size that the targets and the chart are for.
inline constexpr uint32_t usual_agent_count = 10'000;
inline constexpr uint32_t crowd_agent_count = 100'000;

// One workload on one implementation.
struct Row {
  std::string_view workload;
  std::string_view implementation;
  std::string_view title;
  uint32_t agents;
  double ns_per_agent_tick;
  double bytes_per_agent;
  uint64_t checksum;
};

// The first line is the header.
using Table = std::vector<std::vector<std::string>>;

struct Section {
  std::string name;  // as in a page's `<!-- figures: NAME -->`
  std::string title;
  Table table;
};

struct Target {
  std::string what;
  std::string goal;  // empty for a figure that is only reported
  std::string measured;
  bool met;
};

struct Report {
  std::vector<Row> rows;
  std::vector<Section> sections;
  std::vector<Target> targets;

  const Row* find(std::string_view workload, std::string_view implementation, uint32_t agents) const;
};

// Throws a std::runtime_error unless all the rows have one checksum.
void require_agreement(const std::vector<Row>& rows);

// Three significant digits, with commas between thousands.
std::string figure(double value);

std::string markdown(const Table& table);
std::string json(const std::vector<Row>& rows);
// Bars for the rows with the usual number of agents.
std::string svg_chart(const std::vector<Row>& rows);

// Replaces what stands between `<!-- figures: NAME -->` and `<!-- end -->` for each of the sections.
std::string with_figures(std::string page, const std::vector<Section>& sections);

}  // namespace ruse::bench
