#include "tools/relink/reading/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>

#include "compiler/driver/files.h"
#include "compiler/syntax/decode.h"

namespace ruse::relink {
namespace {

using Json = nlohmann::json;
using Kind = Value::Kind;

constexpr size_t max_value_depth = 64;
constexpr size_t max_values = 2'000'000;

// The library's reader does not say how far it has got, so its iterator does.
struct TellingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  std::string_view::const_iterator at;
  uint32_t* consumed;

  reference operator*() const { return *at; }
  TellingIterator& operator++() {
    ++at;
    ++*consumed;
    return *this;
  }
  bool operator==(const TellingIterator& other) const { return at == other.at; }
};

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

// Takes the events of the streaming reader.
class DocumentReader {
 public:
  DocumentReader(std::string_view input, uint32_t file, bool is_json, Report& report)
      : input_(input), is_json_(is_json), report_(report), next_place_{file, 0} {}

  Value read() {
    open_.emplace_back();
    Json::sax_parse(TellingIterator{input_.begin(), &consumed_}, TellingIterator{input_.end(), &consumed_}, this,
                    is_json_ ? Json::input_format_t::json : Json::input_format_t::msgpack, true, true);
    return std::move(open_.back().children.at(0));
  }

  bool null() { return add(Kind::null); }
  bool boolean(bool value) { return add(Kind::scalar, value ? "true" : "false"); }
  bool number_integer(int64_t value) { return add(Kind::scalar, std::to_string(value)); }
  bool number_unsigned(uint64_t value) { return add(Kind::scalar, std::to_string(value)); }
  bool number_float(double value, const std::string& written) {
    if (!written.empty() && written.find_first_of(".eE") == std::string::npos) return add(Kind::scalar, written);
    // A guid may come so, and needs all its digits.
    if (std::abs(value) < 0x1p53 && value == std::trunc(value)) return add(Kind::scalar, fmt::format("{:.1f}", value));
    const bool fits_float = std::abs(value) <= std::numeric_limits<float>::max();
    std::string text = fits_float ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
    return add(Kind::scalar, text.find_first_of(".en") == std::string::npos ? text + ".0" : text);
  }
  bool string(std::string& text) { return add(Kind::scalar, std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) { return add(Kind::bytes); }

  bool key(std::string& name) {
    // In JSON the reader has just passed the closing quote.
    if (is_json_) next_place_.offset = input_.rfind('"', consumed_ - 2);
    next_key_ = std::move(name);
    return true;
  }

  bool start_object(size_t /*size*/) { return open(Kind::map); }
  bool start_array(size_t /*size*/) { return open(Kind::array); }
  bool end_object() { return close(); }
  bool end_array() {
    fold_pairs(open_.back());
    return close();
  }

  bool parse_error(size_t /*position*/, const std::string& /*token*/, const Json::exception& error) {
    const std::string_view reason = error.what();
    const bool is_cut = reason.find("unexpected end of input") != std::string_view::npos ||
                        (consumed_ == input_.size() && open_.size() > 1 && is_json_);
    const Place place{next_place_.file, is_cut || consumed_ == 0 ? consumed_ : consumed_ - 1};
    if (is_cut) report_.refuse(place, "the file is cut short" + context());
    const size_t detail = reason.find(": ");
    report_.refuse(place, fmt::format("this is not valid {}{}", is_json_ ? "JSON" : "MessagePack", context()),
                   std::string(reason.substr(detail == std::string_view::npos ? 0 : detail + 2, 200)));
  }

 private:
  Value start(Kind kind) {
    if (++count_ > max_values) {
      report_.refuse(next_place_, fmt::format("the file holds more than {} values{}", max_values, context()));
    }
    Value value{kind, next_place_, std::exchange(next_key_, {})};
    next_place_.offset = consumed_;
    return value;
  }

  bool add(Kind kind, std::string text = {}) {
    Value value = start(kind);
    value.text = std::move(text);
    open_.back().children.push_back(std::move(value));
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() > max_value_depth) {
      report_.refuse(next_place_, fmt::format("values are nested more than {} deep{}", max_value_depth, context()));
    }
    open_.push_back(start(kind));
    return true;
  }

  bool close() {
    Value finished = std::move(open_.back());
    open_.pop_back();
    open_.back().children.push_back(std::move(finished));
    return true;
  }

  // The innermost and the outermost key that are being read, as in " in `guid_` of `FSMNode`".
  std::string context() const {
    std::vector<std::string_view> keys;
    for (size_t depth = 1; depth < open_.size(); ++depth) {
      const std::string& key = depth + 1 < open_.size() ? open_[depth + 1].key : next_key_;
      const Value* pair_key = open_[depth].find("key");
      if (pair_key != nullptr || !key.empty()) keys.emplace_back(pair_key != nullptr ? pair_key->text : key);
    }
    if (keys.size() > 1) return fmt::format(" in {} of {}", ticked(keys.back()), ticked(keys.front()));
    if (!keys.empty()) return " in " + ticked(keys.front());
    if (open_.size() < 2 || open_[1].children.empty()) return {};
    const Value& last = open_[1].children.back();
    return " after " + ticked(is_pair(last) ? last.find("key")->text : last.key);
  }

  std::string_view input_;
  bool is_json_;
  Report& report_;
  uint32_t consumed_ = 0;
  size_t count_ = 0;
  std::vector<Value> open_;  // the first only receives the root
  std::string next_key_;
  Place next_place_;
};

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
  if (starts_as_message_pack_map(*bytes))
    return DocumentReader(*bytes, report.add_binary_file(path), false, report).read();

  const bool is_marked_text =
      bytes->starts_with("\xFF\xFE") || bytes->starts_with("\xFE\xFF") || bytes->starts_with("\xEF\xBB\xBF");
  const size_t first = bytes->find_first_not_of(" \t\r\n");
  if (!is_marked_text &&
      (first == std::string::npos || std::string_view("{[/").find((*bytes)[first]) == std::string_view::npos)) {
    report.refuse_file(path, "this is not an FSM file: at byte 0 it starts neither as a MessagePack map nor as JSON");
  }
  const uint32_t file = report.add_text_file(path, std::move(*bytes));
  Value root = DocumentReader(report.sources().contents(file), file, true, report).read();
  require_map(root, report);
  return root;
}

}  // namespace ruse::relink
