// Odds as JSON.
#include "tools/common/json.h"

#include "tools/odds/report.h"

namespace ruse::tools {
namespace {

// Weights are 32-bit floats, so further digits would be noise.
Json json_figure(double value) { return json_number(value, 7); }

void add_chance(Json& object, double probability, double error, const Method& method) {
  object["probability"] = json_figure(probability);
  if (method.samples != 0) object["error"] = json_figure(error);
}

Json json_option(const Odds& odds, const Odds::Option& option) {
  Json object{{"step", option.step}, {"weight", json_figure(option.weight)}};
  add_chance(object, option.probability, option.error, odds.method);
  if (!odds.following) return object;
  Json& sequences = object["sequences"] = Json::array();
  for (const Sequence& sequence : option.sequences) {
    Json& item = sequences.emplace_back();
    item["actions"] = sequence.actions;
    add_chance(item, sequence.probability, sequence.error, *odds.following);
    if (!sequence.ending.empty()) item["ending"] = sequence.ending;
  }
  return object;
}

void add_odds(Json& object, const Odds& odds) {
  Json& options = object["options"] = Json::array();
  for (const Odds::Option& option : odds.options) options.push_back(json_option(odds, option));
  if (odds.method.samples != 0) object["samples"] = odds.method.samples;
  if (odds.no_choice > 0) object["no_choice"] = json_figure(odds.no_choice);
}

void add_reading(Json& object, const Reading& reading) {
  add_odds(object, reading.back());
  if (reading.size() > 1) add_odds(object["against"], reading.front());
}

// A member's name, or a number; a time is in seconds.
Json json_value(const Axis& axis, double value) {
  return axis.has_names() ? Json(axis.setting(value)) : Json::parse(axis.decimal(value));
}

Json json_band(const Axis& axis, const Band& band) {
  Json object{{"from", json_value(axis, band.low)},
              {"to", json_value(axis, band.high)},
              {"includes_from", band.includes_low},
              {"includes_to", band.includes_high}};
  if (band.is_flat) {
    add_reading(object, band.points.front().reading);
    return object;
  }
  for (const Band::Point& point : band.points) {
    Json& item = object["points"].emplace_back();
    item["at"] = json_value(axis, point.value);
    add_reading(item, point.reading);
  }
  return object;
}

}  // namespace

std::string odds_json(const OddsReport& report) {
  Json object;
  if (report.axis) {
    object["sweep"] = report.axis->name();
    for (const Band& band : report.bands) object["bands"].push_back(json_band(*report.axis, band));
  } else {
    add_reading(object, report.bands.front().points.front().reading);
  }
  return json_line(object) + '\n';
}

}  // namespace ruse::tools
