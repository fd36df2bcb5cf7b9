#include "tools/odds/axis.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/common/escape.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/simulation/values.h"

namespace ruse::tools {

Axis::Axis(std::string name, const model::Type& type, const std::string& range, const model::Program& script)
    : name_(std::move(name)) {
  using model::TypeKind;
  if (type.kind > TypeKind::time && type.kind != TypeKind::enumeration) {
    throw Failure(fmt::format(
        "cannot sweep `{}`, which is of type {}: only numbers, times, bools and enums have a range", name_, type.name));
  }
  kind_ = type.kind == TypeKind::real ? Kind::real : type.kind == TypeKind::time ? Kind::milliseconds : Kind::integer;
  if (type.kind == TypeKind::boolean) members_ = {"false", "true"};
  for (const model::Member& member : type.members) members_.push_back(member.name);
  if (range.empty() && has_names()) {
    high_ = static_cast<double>(members_.size() - 1);
    return;
  }

  const size_t dots = range.find("..");
  if (dots == std::string::npos)
    throw UsageError(fmt::format("give the range to sweep, as in `--sweep {}={}`", printable(name_),
                                 kind_ == Kind::milliseconds ? "0s..10s" : "0..12"));
  is_percent_ = kind_ == Kind::real && range.ends_with('%');
  low_ = parse(range.substr(0, dots), type, script);
  high_ = parse(range.substr(dots + 2), type, script);
  if (low_ >= high_) throw UsageError(fmt::format("the range `{}` must go up", printable(range)));
}

double Axis::parse(const std::string& text, const model::Type& type, const model::Program& script) const {
  Literal value;
  try {
    if (kind_ != Kind::milliseconds || text != "0") value = parse_literal(text, type, &script);
  } catch (const Failure& failure) {
    const bool is_fraction = is_discrete() && !has_names() && parse_number<double>(text);
    throw Failure(fmt::format("cannot sweep `{}`: {}", printable(name_),
                              is_fraction ? fmt::format("`{}` is not an int", text) : failure.what()));
  }
  if (kind_ == Kind::real) return value.real;
  if (type.kind == model::TypeKind::enumeration)
    return static_cast<double>(std::ranges::find(type.members, value.integer, &model::Member::value) -
                               type.members.begin());
  if (kind_ == Kind::integer) return static_cast<double>(value.integer);
  if (value.integer < 0)
    throw Failure(fmt::format("cannot sweep `{}`: `{}` is below 0s", printable(name_), printable(text)));
  return std::floor(static_cast<double>(value.integer) / RUSE_MILLISECOND);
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

std::string Axis::decimal(double value) const {
  return kind_ == Kind::milliseconds ? fmt::format("{}", value / 1000) : setting(value);
}

}  // namespace ruse::tools
