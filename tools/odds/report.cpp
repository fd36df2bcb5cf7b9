#include "tools/odds/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "tools/terminal/escape.h"
#include "tools/terminal/text.h"

namespace ruse::tools {
namespace {

// Weights are 32-bit floats, so further digits would be noise.
std::string json_number(double value) { return fmt::format("{:.7g}", value); }

std::string json_chance(double probability, double error, const Method& method) {
  return R"("probability": )" + json_number(probability) +
         (method.samples != 0 ? R"(, "error": )" + json_number(error) : "");
}

std::string json_option(const Odds& odds, const Odds::Option& option) {
  std::string text =
      fmt::format(R"({{"step": {}, "weight": {}, {})", json_string(option.step), json_number(option.weight),
                  json_chance(option.probability, option.error, odds.method));
  if (!odds.following) return text + '}';
  std::vector<std::string> sequels;
  for (const Sequel& sequel : option.sequels) {
    std::vector<std::string> actions;
    actions.reserve(sequel.actions.size());
    for (const std::string& action : sequel.actions) actions.push_back(json_string(action));
    sequels.push_back(fmt::format(R"({{"actions": [{}], {}{}}})", joined(actions, ", "),
                                  json_chance(sequel.probability, sequel.error, *odds.following),
                                  sequel.ending.empty() ? "" : R"(, "ending": )" + json_string(sequel.ending)));
  }
  return text + R"(, "sequences": [)" + joined(sequels, ", ") + "]}";
}

std::string json_members(const Odds& odds) {
  std::vector<std::string> options;
  options.reserve(odds.options.size());
  for (const Odds::Option& option : odds.options) options.push_back(json_option(odds, option));
  std::string text = R"("options": [)" + joined(options, ", ") + ']';
  if (odds.method.samples != 0) text += fmt::format(R"(, "samples": {})", odds.method.samples);
  if (odds.no_choice > 0) text += R"(, "no_choice": )" + json_number(odds.no_choice);
  return text;
}

std::string json_members(const Reading& reading) {
  return json_members(reading.back()) +
         (reading.size() > 1 ? R"(, "against": {)" + json_members(reading.front()) + '}' : "");
}

std::string json_band(const Axis& axis, const Band& band) {
  std::string text = fmt::format(R"({{"from": {}, "to": {}, "includes_from": {}, "includes_to": {}, )",
                                 axis.json(band.low), axis.json(band.high), band.includes_low, band.includes_high);
  if (band.is_flat) return text + json_members(band.points.front().reading) + '}';
  std::vector<std::string> points;
  points.reserve(band.points.size());
  for (const Band::Point& point : band.points)
    points.push_back(fmt::format(R"({{"at": {}, {}}})", axis.json(point.value), json_members(point.reading)));
  return text + R"("points": [)" + joined(points, ", ") + "]}";
}

}  // namespace

std::vector<std::string> OddsReport::steps() const {
  std::vector<std::string> steps;
  std::set<std::string> seen;
  for (const Band& band : bands) {
    for (const Band::Point& point : band.points) {
      for (auto odds = point.reading.rbegin(); odds != point.reading.rend(); ++odds) {
        for (const Odds::Option& option : odds->options) {
          if (seen.insert(option.step).second) steps.push_back(option.step);
        }
      }
    }
  }
  return steps;
}

std::vector<const Band::Point*> shown_points(const Band& band) {
  constexpr int parts = 4;
  std::vector<const Band::Point*> shown;
  for (int part = 0; part <= (band.is_flat ? 0 : parts); ++part) {
    const double wanted = band.low + (band.high - band.low) * part / parts;
    const Band::Point* nearest = &*std::min_element(
        band.points.begin(), band.points.end(),
        [&](const auto& a, const auto& b) { return std::abs(a.value - wanted) < std::abs(b.value - wanted); });
    if (shown.empty() || shown.back() != nearest) shown.push_back(nearest);
  }
  return shown;
}

std::string odds_json(const OddsReport& report) {
  if (!report.axis) return '{' + json_members(report.bands.front().points.front().reading) + "}\n";
  std::vector<std::string> bands;
  bands.reserve(report.bands.size());
  for (const Band& band : report.bands) bands.push_back(json_band(*report.axis, band));
  return fmt::format("{{\"sweep\": {}, \"bands\": [{}]}}\n", json_string(report.axis->name()), joined(bands, ", "));
}

}  // namespace ruse::tools
