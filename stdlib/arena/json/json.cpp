#include "ruse/arena/json.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

namespace ruse::arena {
namespace {

constexpr size_t deepest_nesting = 32;
constexpr std::string_view json_spaces = " \t\r\n";

size_t end_of_string(std::string_view text, size_t quote) {
  for (size_t i = quote + 1; i < text.size(); i += text[i] == '\\' ? 2 : 1) {
    if (text[i] == '"') return i + 1;
  }
  return text.size();
}

// How many bytes at the start of `rest` are a comment, a no-break space or a byte-order mark.
size_t size_of_filler(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find_first_of("\r\n"), rest.size());
  if (rest.starts_with("\xC2\xA0")) return 2;
  if (rest.starts_with("\xEF\xBB\xBF")) return 3;
  if (!rest.starts_with("/*")) return 0;
  const size_t close = rest.find("*/", 2);
  return close == std::string_view::npos ? 0 : close + 2;
}

// Turns what people type, and strict JSON forbids, into as many spaces, so that no offset moves.
std::string made_strict(std::string_view original) {
  std::string text(original);
  size_t last = 0;  // the latest character that counts
  for (size_t i = 0; i < text.size();) {
    if (const size_t filler = size_of_filler(original.substr(i))) {
      text.replace(i, filler, filler, ' ');
      i += filler;
      continue;
    }
    if ((text[i] == '}' || text[i] == ']') && text[last] == ',') text[last] = ' ';
    if (json_spaces.find(text[i]) == std::string_view::npos) last = i;
    i = text[i] == '"' ? end_of_string(original, i) : i + 1;
  }
  return text;
}

// The parser does not say where a value is, so it reads through an iterator that leaves its offset behind.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  size_t* count;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    ++at;
    ++*count;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return at == other.at; }
};

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  TreeBuilder(std::string_view text, std::vector<Problem>& problems) : text_(text), problems_(problems) {}

  std::optional<Json> build() {
    const char* const first = text_.data();
    const CountingIterator begin{first, &read_};
    const CountingIterator end{first + text_.size(), &read_};
    if (!nlohmann::json::sax_parse(begin, end, this)) return std::nullopt;
    return std::move(root_);
  }

  bool null() override { return add({.kind = Json::Kind::null}); }
  bool boolean(bool value) override { return add({.kind = Json::Kind::boolean, .boolean = value}); }
  bool number_integer(int64_t value) override { return add_number(static_cast<double>(value)); }
  bool number_unsigned(uint64_t value) override { return add_number(static_cast<double>(value)); }
  bool number_float(double value, const std::string&) override { return add_number(value); }
  bool string(std::string& value) override { return add({.kind = Json::Kind::text, .text = std::move(value)}); }
  bool binary(binary_t&) override { return false; }
  bool start_object(size_t) override { return open(Json::Kind::object); }
  bool start_array(size_t) override { return open(Json::Kind::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    key_ = name;
    key_place_ = take_token();
    return open_.back().keys.insert(name).second || refuse(key_place_, "`" + name + "` is given twice");
  }

  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) override {
    const size_t at = start_of_token();
    if (at == text_.size()) return refuse_the_end();
    // The parser finds the end of a number by reading past it.
    const size_t number_end = std::min(text_.find_first_not_of("+-.0123456789eE", at), text_.size());
    const size_t end = number_end > at + 1 ? number_end : std::max(read_, at + 1);
    const Place place{static_cast<uint32_t>(at), static_cast<uint32_t>(end)};
    return refuse(place, "this is not valid JSON: " + cause_of(error), advice_at(text_.substr(at)));
  }

 private:
  struct Container {
    Json* value;
    std::set<std::string> keys;
  };

  // The library's message, without its own idea of the place, and without the bytes that it last read.
  static std::string cause_of(const nlohmann::json::exception& error) {
    std::string_view message = error.what();
    const size_t dash = message.find(" - ");
    message.remove_prefix(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3);
    return std::string(message.substr(0, message.find("; last read")));
  }

  std::string advice_at(std::string_view rest) const {
    if (rest.starts_with("\xE2\x80")) return "text goes in straight double quotes, not in curly quotes: \"...\"";
    if (rest.starts_with('\'')) return "text goes in straight double quotes: \"...\"";
    if (rest.starts_with("/*")) return "this comment is never closed";
    const bool follows_a_value =
        text_.substr(token_end_, start_of_token() - token_end_).find_first_of(",:") == std::string_view::npos;
    if (follows_a_value && rest.starts_with('"') && !open_.empty()) return "is a comma missing before this?";
    const char first = static_cast<char>(rest[0] | 0x20);
    return first >= 'a' && first <= 'z' ? "names and text go in double quotes" : "";
  }

  bool refuse_the_end() {
    if (open_.empty()) return refuse({}, "the file is empty");
    return refuse(open_.back().value->place, "the file ends before this is closed");
  }

  bool refuse(Place place, std::string message, std::string help = {}) {
    problems_.push_back({place, std::move(message), std::move(help)});
    return false;
  }

  size_t start_of_token() const {
    size_t at = text_.find_first_not_of(json_spaces, token_end_);
    if (at < text_.size() && (text_[at] == ',' || text_[at] == ':')) at = text_.find_first_not_of(json_spaces, at + 1);
    return std::min(at, text_.size());
  }

  Place take_token(bool is_number = false) {
    const size_t begin = start_of_token();
    // The parser has had to read one past a number.
    token_end_ = is_number ? std::min(text_.find_first_not_of("0123456789+-.eE", begin), text_.size()) : read_;
    return {static_cast<uint32_t>(begin), static_cast<uint32_t>(token_end_)};
  }

  bool add_number(double value) { return add({.kind = Json::Kind::number, .number = value}); }

  bool add(Json value) {
    value.place = take_token(value.kind == Json::Kind::number);
    value.key = std::exchange(key_, {});
    value.key_place = key_place_;
    latest_ = open_.empty() ? &root_ : &open_.back().value->items.emplace_back();
    *latest_ = std::move(value);
    return true;
  }

  bool open(Json::Kind kind) {
    add({.kind = kind});
    open_.push_back({latest_});
    return open_.size() <= deepest_nesting ||
           refuse(latest_->place, "this is nested more than " + std::to_string(deepest_nesting) + " deep");
  }

  bool close() {
    open_.back().value->place.end = take_token().end;
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  std::vector<Problem>& problems_;
  size_t read_ = 0;
  size_t token_end_ = 0;
  Json root_;
  Json* latest_ = nullptr;
  std::vector<Container> open_;
  std::string key_;
  Place key_place_;
};

}  // namespace

std::optional<Json> parse_json(std::string_view text, std::vector<Problem>& problems) {
  const std::string strict = made_strict(text);
  return TreeBuilder(strict, problems).build();
}

}  // namespace ruse::arena
