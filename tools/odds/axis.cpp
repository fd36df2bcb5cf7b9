#include "tools/odds/axis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/odds/situation.h"
#include "tools/simulation/values.h"

namespace ruse::tools {

Axis::Axis(const ruse_program* program, std::string name, const std::string& range) : name_(std::move(name)) {
  const ruse_type type = type_of(program, name_);
  ruse_type_info info{.kind = RUSE_TYPE_TIME};
  if (type != RUSE_NOT_FOUND) ruse_type_describe(program, type, &info);
  if (info.kind > RUSE_TYPE_TIME && info.kind != RUSE_TYPE_ENUM) {
    throw Failure(
        fmt::format("cannot sweep `{}`, which is of type {}: only numbers, times, bools and enums have a range", name_,
                    text_from(ruse_type_format, program, type)));
  }
  kind_ = info.kind == RUSE_TYPE_FLOAT ? Kind::real : info.kind == RUSE_TYPE_TIME ? Kind::milliseconds : Kind::integer;
  if (info.kind == RUSE_TYPE_BOOL) members_ = {"false", "true"};
  ruse_member_info member;
  while (info.kind == RUSE_TYPE_ENUM &&
         ruse_member_describe(program, type, static_cast<uint32_t>(members_.size()), &member))
    members_.emplace_back(member.name);
  if (range.empty() && has_names()) {
    high_ = static_cast<double>(members_.size() - 1);
    return;
  }

  const size_t dots = range.find("..");
  if (dots == std::string::npos)
    throw UsageError(fmt::format("give the range to sweep, as in `--sweep {}={}`", printable(name_),
                                 kind_ == Kind::milliseconds ? "0s..10s" : "0..12"));
  is_percent_ = kind_ == Kind::real && range.ends_with('%');
  low_ = parse(range.substr(0, dots));
  high_ = parse(range.substr(dots + 2));
  if (low_ >= high_) throw UsageError(fmt::format("the range `{}` must go up", printable(range)));
}

double Axis::parse(const std::string& text) const {
  const auto refusal = [&](const char* wanted) {
    return Failure(fmt::format("cannot sweep `{}`: `{}` is not {}", printable(name_), printable(text), wanted));
  };
  if (has_names()) {
    const auto found = std::find(members_.begin(), members_.end(), text.substr(text.starts_with('.') ? 1 : 0));
    if (found == members_.end()) throw refusal("one of its values");
    return static_cast<double>(found - members_.begin());
  }
  if (kind_ == Kind::milliseconds) {
    const std::optional<ruse_time> time = text == "0" ? 0 : parse_time(text);
    if (!time || *time < 0) throw refusal("a time, such as 4s");
    return std::floor(static_cast<double>(*time) / RUSE_MILLISECOND);
  }
  char* end = nullptr;
  double value = std::strtod(text.c_str(), &end);
  const std::string_view unit = end;
  if (unit == "%") value /= 100;
  const bool is_number = end != text.c_str() && (unit.empty() || unit == "%") && std::abs(value) < 1e38;
  if (is_discrete() && (!is_number || value != std::floor(value) || std::abs(value) > INT32_MAX))
    throw refusal("an int");
  if (!is_number) throw refusal("a number");
  return snap(value);
}

double Axis::snap(double value) const { return kind_ == Kind::real ? static_cast<float>(value) : std::round(value); }

std::optional<double> Axis::between(double low, double high) const {
  const double middle = snap(low + (high - low) / 2);
  // Beside zero, floats are far finer than anything that a script means.
  const bool is_negligible = high - low < (high_ - low_) * 1e-12;
  return middle > low && middle < high && !is_negligible ? std::optional(middle) : std::nullopt;
}

std::string Axis::setting(double value) const {
  if (has_names()) return members_[static_cast<size_t>(value)];
  if (kind_ == Kind::real) return fmt::format("{}", static_cast<float>(value));
  return fmt::format("{}{}", static_cast<int64_t>(value), kind_ == Kind::milliseconds ? "ms" : "");
}

std::string Axis::label(double value) const {
  if (kind_ == Kind::milliseconds) return format_time(static_cast<ruse_time>(value) * RUSE_MILLISECOND);
  return is_percent_ ? fmt::format("{:.6g}%", value * 100) : setting(value);
}

std::string Axis::json(double value) const {
  if (has_names()) return json_string(setting(value));
  return kind_ == Kind::milliseconds ? fmt::format("{}", value / 1000) : setting(value);
}

}  // namespace ruse::tools
