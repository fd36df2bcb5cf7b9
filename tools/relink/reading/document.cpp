#include "tools/relink/reading/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "compiler/driver/files.h"
#include "compiler/syntax/decode.h"
#include "ruse/json.h"

namespace ruse::relink {
namespace {

using Kind = Value::Kind;

constexpr size_t max_value_depth = 64;
constexpr size_t max_values = 2'000'000;

bool is_pair(const Value& item) {
  const Value* key = item.find("key");
  return item.children.size() == 2 && key != nullptr && key->kind == Kind::scalar && item.find("value") != nullptr;
}

// Makes a map of `[{"key": ..., "value": ...}, ...]`.
void fold_pairs(Value& array) {
  if (array.children.empty() || !std::ranges::all_of(array.children, is_pair)) return;
  array.kind = Kind::map;
  for (Value& pair : array.children) {
    const size_t key = pair.children[0].key == "key" ? 0 : 1;
    Value entry = std::move(pair.children[1 - key]);
    entry.key = std::move(pair.children[key].text);
    entry.place = pair.children[key].place;
    pair = std::move(entry);
  }
}

std::string scalar_text(json::Value& value) {
  if (value.kind == json::Value::Kind::boolean) return value.boolean ? "true" : "false";
  if (value.kind != json::Value::Kind::number || !value.text.empty()) return std::move(value.text);
  const double number = value.number;
  // A guid may come so, and needs all its digits.
  if (std::abs(number) < 0x1p53 && number == std::trunc(number)) return fmt::format("{:.1f}", number);
  const bool fits_float = std::abs(number) <= std::numeric_limits<float>::max();
  const std::string text = fits_float ? fmt::format("{}", static_cast<float>(number)) : fmt::format("{}", number);
  return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
}

Kind kind_of(const json::Value& value) {
  switch (value.kind) {
    case json::Value::Kind::null: return Kind::null;
    case json::Value::Kind::bytes: return Kind::bytes;
    case json::Value::Kind::list: return Kind::array;
    case json::Value::Kind::object: return Kind::map;
    default: return Kind::scalar;
  }
}

// Takes `source` apart as it goes, so that a large file is not held twice.
Value converted(json::Value source, uint32_t file, bool is_member) {
  Value value{kind_of(source), {file, (is_member ? source.key_place : source.place).begin}, std::move(source.key)};
  value.text = scalar_text(source);
  value.children.reserve(source.items.size());
  for (json::Value& item : source.items)
    value.children.push_back(converted(std::move(item), file, value.kind == Kind::map));
  if (value.kind == Kind::array) fold_pairs(value);
  return value;
}

// The name in `{"key": ..., "value": ...}`, or null.
const json::Value* key_of_pair(const json::Value& pair) {
  const auto found = std::ranges::find(pair.items, "key", &json::Value::key);
  return found == pair.items.end() ? nullptr : &*found;
}

// The innermost and the outermost key that were being read, as in " in `guid_` of `FSMNode`".
std::string context_of_error(const json::Document& document) {
  const json::Error& error = *document.error;
  std::vector<std::string_view> keys;
  const json::Value* open = &document.root;
  for (size_t depth = 1; depth <= error.depth; ++depth) {
    const json::Value* inner = depth < error.depth ? &open->items.back() : nullptr;
    const std::string& key = inner != nullptr ? inner->key : error.key;
    const json::Value* pair_key = key_of_pair(*open);
    if (pair_key != nullptr || !key.empty()) keys.emplace_back(pair_key != nullptr ? pair_key->text : key);
    open = inner;
  }
  if (keys.size() > 1) return fmt::format(" in {} of {}", ticked(keys.back()), ticked(keys.front()));
  if (!keys.empty()) return " in " + ticked(keys.front());
  const size_t finished = document.root.items.size() - (error.depth > 1 ? 1 : 0);
  if (error.depth == 0 || finished == 0) return {};
  const json::Value& last = document.root.items[finished - 1];
  return " after " + ticked(key_of_pair(last) != nullptr ? key_of_pair(last)->text : last.key);
}

Value parsed(std::string_view input, uint32_t file, bool is_json, Report& report) {
  json::Document document = json::read(
      input,
      {.is_message_pack = !is_json, .keys_may_repeat = true, .max_depth = max_value_depth, .max_values = max_values});
  if (!document.error) return converted(std::move(document.root), file, false);

  using Cause = json::Error::Cause;
  const json::Error& error = *document.error;
  const Place place{file, error.place.begin};
  const std::string context = context_of_error(document);
  // A file that ends within a word or a string is cut short too.
  if (error.cause == Cause::cut_short ||
      (error.cause == Cause::syntax && is_json && error.depth > 0 && error.place.end == input.size()))
    report.refuse(place, "the file is cut short" + context);
  if (error.cause == Cause::too_deep)
    report.refuse(place, fmt::format("values are nested more than {} deep{}", max_value_depth, context));
  if (error.cause == Cause::too_many)
    report.refuse(place, fmt::format("the file holds more than {} values{}", max_values, context));
  report.refuse(place, fmt::format("this is not valid {}{}", is_json ? "JSON" : "MessagePack", context),
                error.help.empty() ? error.detail : error.help);
}

bool starts_as_message_pack_map(std::string_view bytes) {
  const auto first = static_cast<uint8_t>(bytes[0]);
  return (first >= 0x80 && first <= 0x8F) || first == 0xDE || first == 0xDF;
}

void require_map(const Value& root, Report& report) {
  if (root.kind == Kind::map) return;
  const auto odd = std::ranges::find_if_not(root.children, is_pair);
  if (odd == root.children.end()) report.refuse(root.place, "an FSM file is a map, with keys such as `FSMNode`");
  report.refuse(odd->children.empty() ? odd->place : odd->children[0].place,
                fmt::format("item {} of the file must have a `key` and a `value`", odd - root.children.begin() + 1));
}

}  // namespace

const Value* Value::find(std::string_view name) const {
  const auto found =
      std::find_if(children.rbegin(), children.rend(), [&](const Value& child) { return child.key == name; });
  return found == children.rend() ? nullptr : &*found;
}

const Value& Value::element() const {
  return children.size() == 1 && children[0].key == "Element" ? children[0] : *this;
}

Value read_document(const std::string& path, Report& report) {
  std::string error;
  std::optional<std::string> bytes = driver::read_file(path, error, syntax::max_source_bytes);
  if (!bytes) report.refuse_file(path, error);
  if (bytes->empty()) report.refuse_file(path, "this file is empty");
  if (starts_as_message_pack_map(*bytes)) return parsed(*bytes, report.add_binary_file(path), false, report);

  const bool is_marked_text =
      bytes->starts_with("\xFF\xFE") || bytes->starts_with("\xFE\xFF") || bytes->starts_with("\xEF\xBB\xBF");
  const size_t first = bytes->find_first_not_of(" \t\r\n");
  if (!is_marked_text &&
      (first == std::string::npos || std::string_view("{[/").find((*bytes)[first]) == std::string_view::npos)) {
    report.refuse_file(path, "this is not an FSM file: at byte 0 it starts neither as a MessagePack map nor as JSON");
  }
  const uint32_t file = report.add_text_file(path, std::move(*bytes));
  Value root = parsed(report.sources().contents(file), file, true, report);
  require_map(root, report);
  return root;
}

}  // namespace ruse::relink
