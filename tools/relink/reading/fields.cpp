#include "tools/relink/reading/fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/common/text.h"

namespace ruse::relink {
namespace {

// A whole number may be written as `3.0`.
std::string_view without_zero_fraction(std::string_view text) {
  const size_t point = text.find('.');
  return text.find_first_not_of('0', point + 1) == std::string_view::npos ? text.substr(0, point) : text;
}

std::string described(const Value& value) {
  switch (value.kind) {
    case Value::Kind::scalar: return ticked(value.text);
    case Value::Kind::map: return "a map";
    case Value::Kind::array: return "a list";
    case Value::Kind::bytes: return "binary data";
    case Value::Kind::null: break;
  }
  return "null";
}

bool is_blank(const Value& value) {
  if (value.kind != Value::Kind::scalar) return value.kind != Value::Kind::bytes && value.children.empty();
  return value.text.empty() || as_boolean(value.text) == false || as_float(value.text) == 0.0F;
}

}  // namespace

std::optional<bool> as_boolean(std::string_view text) {
  if (text == "true" || text == "True" || text == "TRUE") return true;
  if (text == "false" || text == "False" || text == "FALSE") return false;
  return std::nullopt;
}

std::optional<int32_t> as_int(std::string_view text) { return tools::parse_number<int32_t>(text); }

std::optional<float> as_float(std::string_view text) { return tools::parse_number<float>(text); }

Fields::Fields(const Value& map, Report& report) : Fields(map, map.key, report) {}

Fields::Fields(const Value& map, std::string_view name, Report& report) : map_(map), name_(name), report_(report) {
  // As a list of pairs, an empty map is an empty list.
  if (map.kind == Value::Kind::map || (map.kind == Value::Kind::array && map.children.empty())) return;
  report.refuse(map.place, fmt::format("{} must be a map, not {}", ticked(name), described(map)));
}

const Value* Fields::field(std::string_view key) const {
  const Value* value = map_.find(key);
  if (value != nullptr && std::ranges::find(read_, value) == read_.end()) read_.push_back(value);
  return value != nullptr && value->kind != Value::Kind::null ? value : nullptr;
}

void Fields::accept(std::initializer_list<std::string_view> keys) const {
  for (const std::string_view key : keys) field(key);
}

void Fields::drop(std::string_view key, std::string_view reason, Remarks& remarks) const {
  const Value* value = field(key);
  if (value == nullptr || is_blank(*value)) return;
  report_.warn(value->place, fmt::format("dropped {} of {}: {}", ticked(key), ticked(name_), reason), remarks);
}

void Fields::drop_the_rest(Remarks& remarks) const {
  for (const Value& value : map_.children) {
    if (value.kind == Value::Kind::null || std::ranges::find(read_, &value) != read_.end()) continue;
    const bool is_repeated = std::ranges::find(read_, value.key, &Value::key) != read_.end();
    report_.warn(value.place,
                 fmt::format("dropped {} of {}: {}", ticked(value.key), ticked(name_),
                             is_repeated ? "it is given again later" : "its meaning is not known"),
                 remarks);
  }
}

Place Fields::place(std::string_view key) const { return (field(key) != nullptr ? *field(key) : map_).place; }

void Fields::refuse(const Value& value, std::string_view key, std::string_view wanted) const {
  const std::string owner = name_.empty() ? "" : " of " + ticked(name_);
  report_.refuse(value.place, fmt::format("{}{} must be {}, not {}", ticked(key), owner, wanted, described(value)));
}

void Fields::refuse(std::string_view key, std::string_view wanted) const {
  if (const Value* value = field(key)) refuse(*value, key, wanted);
  report_.refuse(map_.place, fmt::format("{} has no {}", ticked(name_), ticked(key)));
}

bool Fields::boolean(std::string_view key) const {
  const Value* value = field(key);
  if (value == nullptr || value->text == "0") return false;
  if (value->text == "1") return true;
  if (const auto truth = as_boolean(value->text)) return *truth;
  refuse(key, "true or false");
}

int32_t Fields::integer(const Value& value, std::string_view key) const {
  if (const auto whole = as_int(without_zero_fraction(value.text))) return *whole;
  refuse(value, key, "a whole number of 32 bits");
}

int32_t Fields::integer(std::string_view key, int32_t fallback) const {
  return field(key) != nullptr ? integer(*field(key), key) : fallback;
}

size_t Fields::choice(std::string_view key, size_t count, int32_t fallback) const {
  const auto value = static_cast<size_t>(integer(key, fallback));
  if (value >= count) refuse(key, fmt::format("from 0 to {}", count - 1));
  return value;
}

float Fields::number(std::string_view key) const {
  if (field(key) == nullptr) return 0;
  if (const auto value = as_float(field(key)->text)) return *value;
  refuse(key, "a number");
}

std::string_view Fields::text(const Value& value, std::string_view key) const {
  if (value.kind != Value::Kind::scalar && value.kind != Value::Kind::null) refuse(value, key, "a string");
  return value.text;
}

std::string_view Fields::text(std::string_view key) const {
  return field(key) != nullptr ? text(*field(key), key) : "";
}

// The same 32 bits may be written with a sign in one place and without in another.
Guid Fields::guid(const Value& value, std::string_view key) const {
  const std::string_view digits = without_zero_fraction(value.text);
  if (const auto small = as_int(digits)) return static_cast<uint32_t>(*small);
  if (const auto large = tools::parse_number<uint64_t>(digits)) return *large;
  if (const auto negative = tools::parse_number<int64_t>(digits)) return *negative;
  refuse(value, key, "a whole number");
}

Guid Fields::guid(std::string_view key) const { return field(key) != nullptr ? guid(*field(key), key) : 0; }

std::span<const Value> Fields::list(std::string_view key) const {
  const Value* value = field(key);
  if (value == nullptr) return {};
  if (value->kind != Value::Kind::array) refuse(key, "a list");
  return value->children;
}

}  // namespace ruse::relink
