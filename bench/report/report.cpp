#include "bench/report/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace ruse::bench {

const Row* Report::find(std::string_view workload, std::string_view implementation, uint32_t agents) const {
  const auto row = std::find_if(rows.begin(), rows.end(), [&](const Row& row) {
    return row.workload == workload && row.implementation == implementation && row.agents == agents;
  });
  return row == rows.end() ? nullptr : &*row;
}

void require_agreement(const std::vector<Row>& rows) {
  if (std::all_of(rows.begin(), rows.end(), [&](const Row& row) { return row.checksum == rows[0].checksum; })) return;
  std::string message = fmt::format("the checksums of `{}` with {} agents differ:", rows[0].workload, rows[0].agents);
  for (const Row& row : rows) message += fmt::format("\n  {:016x} {}", row.checksum, row.implementation);
  throw std::runtime_error(message);
}

std::string figure(double value) {
  if (value < 99.95) return fmt::format("{:.{}f}", value, value < 0.09995 ? 3 : value < 9.995 ? 2 : 1);
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(value)) - 2));
  std::string digits = fmt::format("{:.0f}", std::round(value / unit) * unit);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string markdown(const Table& table) {
  std::vector<size_t> widths(table.front().size(), 3);
  for (const auto& line : table) {
    for (size_t column = 0; column < line.size(); ++column)
      widths[column] = std::max(widths[column], line[column].size());
  }
  std::string text;
  for (const auto& line : table) {
    for (size_t column = 0; column < line.size(); ++column)
      text += fmt::format("| {:{}} ", line[column], widths[column]);
    text += "|\n";
    if (&line != &table.front()) continue;
    for (const size_t width : widths) text += '|' + std::string(width + 2, '-');
    text += "|\n";
  }
  return text;
}

std::string json(const std::vector<Row>& rows) {
  auto list = nlohmann::ordered_json::array();
  for (const Row& row : rows) {
    // The checksum is text, since a JSON number cannot be trusted with 64 bits.
    list.push_back({{"workload", row.workload},
                    {"implementation", row.implementation},
                    {"agents", row.agents},
                    {"ns_per_agent_tick", std::round(row.ns_per_agent_tick * 1e4) / 1e4},
                    {"bytes_per_agent", std::round(row.bytes_per_agent * 10) / 10},
                    {"checksum", fmt::format("{:016x}", row.checksum)}});
  }
  return list.dump(2) + '\n';
}

std::string with_figures(std::string page, const std::vector<Section>& sections) {
  for (const Section& section : sections) {
    const std::string opening = fmt::format("<!-- figures: {} -->", section.name);
    const size_t found = page.find(opening);
    if (found == std::string::npos) continue;
    const size_t start = found + opening.size();
    const size_t end = page.find("<!-- end -->", start);
    if (end == std::string::npos || page.find("<!-- figures:", start) < end) {
      throw std::runtime_error(opening + " has no <!-- end -->");
    }
    page.replace(start, end - start, "\n\n" + markdown(section.table) + "\n");
  }
  return page;
}

}  // namespace ruse::bench
