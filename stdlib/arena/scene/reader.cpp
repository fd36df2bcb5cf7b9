#include "stdlib/arena/scene/reader.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

namespace ruse::arena {
namespace {

constexpr Range time_range{0, 1'000'000};
constexpr Range coordinate_range{-10'000, 10'000};

const char* kind_in_words(const Json& value) {
  switch (value.kind) {
    case Json::Kind::null: return "null";
    case Json::Kind::boolean: return value.boolean ? "true" : "false";
    case Json::Kind::number: return "a number";
    case Json::Kind::text: return "text";
    case Json::Kind::list: return "a list";
    case Json::Kind::bytes: return "binary data";
    case Json::Kind::object: break;
  }
  return "an object";
}

}  // namespace

std::string listed(const std::vector<std::string>& names) {
  std::string text;
  for (size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 == names.size() ? " and " : ", ";
    text.append("`").append(names[i]).append("`");
  }
  return names.empty() ? "none" : text;
}

std::string number_text(double number) {
  std::array<char, 32> text{};
  return {text.data(),
          std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::general, 10).ptr};
}

void Reader::report(Place place, std::string message, std::string help) {
  problems_.push_back({place, std::move(message), std::move(help)});
}

bool Reader::expect(const Json& value, Json::Kind kind, std::string_view wanted) {
  if (value.kind == kind) return true;
  const bool quoted = value.kind == Json::Kind::text && (kind == Json::Kind::number || kind == Json::Kind::boolean);
  report(value.place, std::string("expected ").append(wanted).append(", but this is ").append(kind_in_words(value)),
         quoted ? "write it without quotes or a unit" : "");
  return false;
}

bool Reader::in_range(const Json& value, Range range) {
  if (value.number >= range.least && value.number <= range.most) return true;
  report(value.place, "this must be from " + number_text(range.least) + " to " + number_text(range.most));
  return false;
}

std::optional<bool> Reader::boolean(const Json& value) {
  if (!expect(value, Json::Kind::boolean, "true or false")) return std::nullopt;
  return value.boolean;
}

std::optional<float> Reader::number(const Json& value, Range range) {
  if (!expect(value, Json::Kind::number, "a number") || !in_range(value, range)) return std::nullopt;
  return static_cast<float>(value.number);
}

std::optional<int32_t> Reader::whole_number(const Json& value, Range range) {
  if (!expect(value, Json::Kind::number, "a whole number") || !in_range(value, range)) return std::nullopt;
  if (value.number == std::floor(value.number)) return static_cast<int32_t>(value.number);
  report(value.place, "this must be a whole number");
  return std::nullopt;
}

std::optional<ruse_time> Reader::seconds(const Json& value) {
  if (!expect(value, Json::Kind::number, "a number of seconds") || !in_range(value, time_range)) return std::nullopt;
  return std::llround(value.number * 1e6) * 1000;
}

std::optional<std::string> Reader::name(const Json& value) {
  if (!expect(value, Json::Kind::text, "a name in quotes")) return std::nullopt;
  const auto is_control = [](unsigned char character) { return character < ' '; };
  if (!value.text.empty() && std::none_of(value.text.begin(), value.text.end(), is_control)) return value.text;
  report(value.place, value.text.empty() ? "this name is empty" : "this name has a control character in it",
         value.text.empty()
             ? ""
             : "in JSON, \\t and \\n are a tab and a new line: for a backslash, write \\\\, or / in a path");
  return std::nullopt;
}

std::optional<Point> Reader::point(const Json& value) {
  const auto parts = tuple(value, 2, "[x, y]");
  if (parts.empty()) return std::nullopt;
  const auto x = number(parts[0], coordinate_range);
  const auto y = number(parts[1], coordinate_range);
  if (!x || !y) return std::nullopt;
  return Point{*x, *y};
}

std::span<const Json> Reader::tuple(const Json& value, size_t count, std::string_view shape) {
  if (!expect(value, Json::Kind::list, shape)) return {};
  if (value.items.size() == count) return value.items;
  report(value.place, std::string("expected ").append(shape) + ", but this list has " +
                          std::to_string(value.items.size()) + (value.items.size() == 1 ? " item" : " items"));
  return {};
}

std::span<const Json> Reader::at_most(const Json& value, size_t most) {
  if (value.items.size() <= most) return value.items;
  report(value.items[most].place, "there is room for only " + std::to_string(most) + " of these");
  return {};
}

std::span<const Json> Reader::list(const Json* value, size_t most) {
  if (value == nullptr || !expect(*value, Json::Kind::list, "a list in [ ]")) return {};
  return at_most(*value, most);
}

std::span<const Json> Reader::members(const Json* value, size_t most) {
  if (value == nullptr || !expect(*value, Json::Kind::object, "an object in { }")) return {};
  return at_most(*value, most);
}

Fields::Fields(Reader& reader, const Json& object, std::string subject)
    : reader_(reader),
      object_(object),
      subject_(std::move(subject)),
      valid_(reader.expect(object, Json::Kind::object, subject_ + " in { }")) {}

Fields::~Fields() {
  if (!valid_) return;
  for (const Json& member : object_.items) {
    if (member.key == "$schema" || std::find(asked_.begin(), asked_.end(), member.key) != asked_.end()) continue;
    reader_.report(member.key_place, subject_ + " has no field `" + member.key + "`", "it has " + listed(asked_));
  }
}

const Json* Fields::find(const char* key) {
  asked_.emplace_back(key);
  for (const Json& member : object_.items) {
    if (member.key == key && member.kind != Json::Kind::null) return &member;
  }
  return nullptr;
}

const Json* Fields::require(const char* key) {
  const Json* value = find(key);
  if (value == nullptr && valid_)
    reader_.report({object_.place.begin, object_.place.begin + 1, object_.place.file},
                   subject_ + " needs `" + key + "`");
  return value;
}

void Fields::read(const char* key, bool& value) {
  if (const Json* field = find(key)) value = reader_.boolean(*field).value_or(value);
}

void Fields::read(const char* key, float& value, Range range) {
  if (const Json* field = find(key)) value = reader_.number(*field, range).value_or(value);
}

void Fields::read(const char* key, std::string& value) {
  if (const Json* field = find(key)) value = reader_.name(*field).value_or(value);
}

void Fields::read_seconds(const char* key, ruse_time& value) {
  if (const Json* field = find(key)) value = reader_.seconds(*field).value_or(value);
}

}  // namespace ruse::arena
