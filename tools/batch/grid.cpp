#include "tools/batch/grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "compiler/syntax/utf8.h"
#include "ruse/json.h"
#include "tools/common/failure.h"
#include "tools/common/names.h"
#include "tools/common/text.h"

namespace ruse::tools {
namespace {

// "1.5s" is 1.5 and "s".
struct Amount {
  double number = 0;
  std::string_view unit;
};

[[noreturn]] void refuse_range(std::string_view range) {
  throw UsageError(fmt::format("`{}` is not a range with a step, such as 200..400:50 or 1s..2s:0.5s", range));
}

std::vector<std::string> range_values(std::string_view range) {
  const auto amount_in = [&](std::string_view text) {
    text = trimmed(text);
    const size_t end = std::min(text.find_first_not_of("-0123456789."), text.size());
    const std::optional<double> number = parse_number<double>(text.substr(0, end));
    if (!number) refuse_range(range);
    return Amount{*number, text.substr(end)};
  };
  const size_t dots = range.find("..");
  const size_t colon = std::min(range.find(':', dots), range.size());
  const Amount first = amount_in(range.substr(0, dots));
  const Amount last = amount_in(range.substr(dots + 2, colon - dots - 2));
  const bool has_step = colon < range.size();
  const Amount step = has_step ? amount_in(range.substr(colon + 1)) : Amount{1, first.unit};
  const bool is_whole = first.number == std::floor(first.number) && last.number == std::floor(last.number);
  if ((!has_step && !is_whole) || first.unit != last.unit || first.unit != step.unit) refuse_range(range);
  if (first.number > last.number || step.number <= 0) throw UsageError(fmt::format("the range `{}` must go up", range));

  // Decimal steps do not add up exactly, so each value is rounded, and the last may lie a hair past the end.
  const double steps = std::floor((last.number - first.number) / step.number + 1e-9);
  if (steps >= max_cells) throw UsageError(fmt::format("the range `{}` has more than {} values", range, max_cells));
  std::vector<std::string> values;
  for (int count = 0; count <= steps; ++count) {
    const double value = first.number + count * step.number;
    values.push_back(fmt::format("{:.12g}{}", std::abs(value) < step.number * 1e-9 ? 0 : value, first.unit));
  }
  return values;
}

// What JSON has no form for, such as `2s`, stays text that `--set` takes.
Json swept_value(const std::string& text) {
  std::vector<json::Problem> ignored;
  if (const std::optional<json::Value> value = json::parse(text, ignored)) return json_from(*value);
  if (const std::optional<double> number = parse_number<double>(text)) return json_number(*number, 15);
  return text.starts_with('.') && is_dotted_name(text.substr(1)) ? text.substr(1) : text;
}

}  // namespace

Sweep parse_sweep(const std::string& text) {
  const size_t equals = text.find('=');
  Sweep sweep{syntax::to_nfc(std::string(trimmed(std::string_view(text).substr(0, equals))))};
  if (sweep.name.empty()) throw UsageError(fmt::format("write name=value,value, not `{}`", text));
  if (equals == std::string::npos) return sweep;
  const std::string list = "[" + text.substr(equals + 1) + "]";
  const std::vector<std::string_view> items = *items_in(list, '[', ']');
  if (items.empty() || std::ranges::count(items, "") > 0)
    throw UsageError(fmt::format("a value is missing in `{}`", text));
  for (const std::string_view item : items) {
    const bool is_range =
        item.find("..") != std::string_view::npos && item.find_first_of("\"[(") == std::string_view::npos;
    for (std::string& value : is_range ? range_values(item) : std::vector{std::string(item)})
      sweep.values.push_back(std::move(value));
    if (sweep.values.size() > max_cells)
      throw UsageError(fmt::format("`{}` has more than {} values", sweep.name, max_cells));
  }
  return sweep;
}

Grid::Grid(std::vector<Sweep> sweeps) : sweeps_(std::move(sweeps)) {
  std::set<std::string> names;
  for (const Sweep& sweep : sweeps_) {
    if (!names.insert(sweep.name).second)
      throw UsageError(fmt::format("`{}` is swept twice; give all its values to one --sweep", sweep.name));
    std::set<std::string> values;
    for (const std::string& value : sweep.values) {
      if (!values.insert(json_text(swept_value(value))).second)
        throw UsageError(fmt::format("the sweep of `{}` has `{}` twice", sweep.name, value));
    }
    size_ *= sweep.values.size();
    if (size_ > max_cells) throw UsageError(fmt::format("the sweeps have more than {} combinations", max_cells));
  }
}

size_t Grid::stride(size_t sweep) const {
  size_t stride = 1;
  for (size_t later = sweep + 1; later < sweeps_.size(); ++later) stride *= sweeps_[later].values.size();
  return stride;
}

std::vector<std::string> Grid::names() const {
  std::vector<std::string> names;
  for (const Sweep& sweep : sweeps_) names.push_back(sweep.name);
  return names;
}

std::vector<Setting> Grid::settings_of(size_t cell) const {
  std::vector<Setting> settings;
  for (size_t sweep = 0; sweep < sweeps_.size(); ++sweep)
    settings.push_back({sweeps_[sweep].name, sweeps_[sweep].values[index_in(sweep, cell)]});
  return settings;
}

std::vector<std::string> Grid::values_of(size_t cell) const {
  std::vector<std::string> values;
  for (Setting& setting : settings_of(cell)) values.push_back(std::move(setting.value));
  return values;
}

std::string Grid::label_of(size_t cell) const {
  std::vector<std::string> parts;
  for (const Setting& setting : settings_of(cell)) parts.push_back(setting.key + "=" + setting.value);
  return joined(parts, ", ");
}

Json Grid::json_of(size_t cell) const {
  Json object = Json::object();
  for (const Setting& setting : settings_of(cell)) object[setting.key] = swept_value(setting.value);
  return object;
}

}  // namespace ruse::tools
