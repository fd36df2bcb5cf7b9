// Odds as JSON.
#include <fmt/core.h>

#include "tools/common/escape.h"
#include "tools/common/text.h"
#include "tools/odds/report.h"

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
  std::vector<std::string> sequences;
  for (const Sequence& sequence : option.sequences) {
    std::vector<std::string> actions;
    actions.reserve(sequence.actions.size());
    for (const std::string& action : sequence.actions) actions.push_back(json_string(action));
    sequences.push_back(fmt::format(R"({{"actions": [{}], {}{}}})", joined(actions, ", "),
                                    json_chance(sequence.probability, sequence.error, *odds.following),
                                    sequence.ending.empty() ? "" : R"(, "ending": )" + json_string(sequence.ending)));
  }
  return text + R"(, "sequences": [)" + joined(sequences, ", ") + "]}";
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

std::string odds_json(const OddsReport& report) {
  if (!report.axis) return '{' + json_members(report.bands.front().points.front().reading) + "}\n";
  std::vector<std::string> bands;
  bands.reserve(report.bands.size());
  for (const Band& band : report.bands) bands.push_back(json_band(*report.axis, band));
  return fmt::format("{{\"sweep\": {}, \"bands\": [{}]}}\n", json_string(report.axis->name()), joined(bands, ", "));
}

}  // namespace ruse::tools
