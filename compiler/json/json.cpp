#include "ruse/json.h"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

namespace ruse::json {
namespace {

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

  std::string_view::const_iterator at;
  size_t* count;

  reference operator*() const { return *at; }
  CountingIterator& operator++() {
    ++at;
    ++*count;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return at == other.at; }
};

// Builds the tree from the events of the library's streaming parser.
class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
  using Cause = Error::Cause;
  using Kind = Value::Kind;

 public:
  TreeBuilder(std::string_view text, const Dialect& dialect) : text_(text), dialect_(dialect) {}

  Document build() {
    using Format = nlohmann::json::input_format_t;
    const CountingIterator begin{text_.begin(), &read_};
    const CountingIterator end{text_.end(), &read_};
    nlohmann::json::sax_parse(begin, end, this, dialect_.is_message_pack ? Format::msgpack : Format::json);
    return std::move(document_);
  }

  bool null() override { return add({.kind = Kind::null}); }
  bool boolean(bool value) override { return add({.kind = Kind::boolean, .boolean = value}); }
  bool number_integer(int64_t value) override { return add_number(static_cast<double>(value), std::to_string(value)); }
  bool number_unsigned(uint64_t value) override {
    return add_number(static_cast<double>(value), std::to_string(value));
  }
  // A whole number of more than 64 bits comes here too.
  bool number_float(double value, const std::string& written) override {
    return add_number(value, written.find_first_not_of("-0123456789") == std::string::npos ? written : "");
  }
  bool string(std::string& value) override { return add({.kind = Kind::text, .text = std::move(value)}); }
  bool binary(binary_t&) override { return add({.kind = Kind::bytes}); }
  bool start_object(size_t) override { return open(Kind::object); }
  bool start_array(size_t) override { return open(Kind::list); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(std::string& name) override {
    key_ = name;
    key_place_ = take_token();
    return dialect_.keys_may_repeat || open_.back().keys.insert(name).second || refuse(Cause::repeated_key, key_place_);
  }

  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) override {
    const size_t at = start_of_token();
    const std::string cause = cause_of(error);
    if (at == text_.size() || cause.starts_with("unexpected end of input"))
      return refuse(Cause::cut_short, place_of(text_.size(), text_.size()));
    if (dialect_.is_message_pack) return refuse(Cause::syntax, place_of(read_ - 1, read_), cause);
    // The parser finds the end of a number by reading past it.
    const size_t end = end_of_number(at) > at + 1 ? end_of_number(at) : std::max(read_, at + 1);
    return refuse(Cause::syntax, place_of(at, end), cause, advice_at(text_.substr(at)));
  }

 private:
  struct Container {
    Value* value;
    std::set<std::string> keys;
  };

  static Place place_of(size_t begin, size_t end) { return {static_cast<uint32_t>(begin), static_cast<uint32_t>(end)}; }

  // The library's message, without its own idea of the place, and without the bytes that it last read.
  static std::string cause_of(const nlohmann::json::exception& error) {
    std::string_view message = error.what();
    const size_t dash = message.find(" - ");
    message.remove_prefix(dash == std::string_view::npos ? message.find("] ") + 2 : dash + 3);
    constexpr std::string_view binary_preamble = "while parsing MessagePack";
    if (const size_t at = message.find(binary_preamble); at != std::string_view::npos)
      message.remove_prefix(message.find(": ", at) + 2);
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

  bool refuse(Cause cause, Place place, std::string detail = {}, std::string help = {}) {
    document_.error = {cause, place, std::move(detail), std::move(help), open_.size(), key_};
    return false;
  }

  size_t start_of_token() const {
    if (dialect_.is_message_pack) return token_end_;
    size_t at = text_.find_first_not_of(json_spaces, token_end_);
    if (at < text_.size() && (text_[at] == ',' || text_[at] == ':')) at = text_.find_first_not_of(json_spaces, at + 1);
    return std::min(at, text_.size());
  }

  size_t end_of_number(size_t begin) const {
    return std::min(text_.find_first_not_of("0123456789+-.eE", begin), text_.size());
  }

  Place take_token(bool is_number = false) {
    const size_t begin = start_of_token();
    // In text, the parser has had to read one past a number.
    token_end_ = is_number && !dialect_.is_message_pack ? end_of_number(begin) : read_;
    return place_of(begin, token_end_);
  }

  bool add_number(double value, std::string digits) {
    return add({.kind = Kind::number, .number = value, .text = std::move(digits)});
  }

  bool add(Value value) {
    value.place = take_token(value.kind == Kind::number);
    if (++count_ > dialect_.max_values) return refuse(Cause::too_many, value.place);
    value.key = std::exchange(key_, {});
    value.key_place = std::exchange(key_place_, {});
    latest_ = open_.empty() ? &document_.root : &open_.back().value->items.emplace_back();
    *latest_ = std::move(value);
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == dialect_.max_depth) return refuse(Cause::too_deep, take_token());
    if (!add({.kind = kind})) return false;
    open_.push_back({latest_});
    return true;
  }

  bool close() {
    open_.back().value->place.end = take_token().end;
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  Dialect dialect_;
  size_t read_ = 0;
  size_t token_end_ = 0;
  size_t count_ = 0;
  Document document_;
  Value* latest_ = nullptr;
  std::vector<Container> open_;
  std::string key_;
  Place key_place_;
};

Problem problem_in(const Document& document, const Dialect& dialect) {
  const Error& error = *document.error;
  switch (error.cause) {
    case Error::Cause::syntax: return {error.place, "this is not valid JSON: " + error.detail, error.help};
    case Error::Cause::repeated_key: return {error.place, "`" + error.key + "` is given twice"};
    case Error::Cause::too_deep:
      return {error.place, "this is nested more than " + std::to_string(dialect.max_depth) + " deep"};
    case Error::Cause::too_many: return {error.place, "the file holds too many values"};
    case Error::Cause::cut_short: break;
  }
  if (error.depth == 0) return {{}, "the file is empty"};
  const Value* innermost = &document.root;
  for (size_t depth = 1; depth < error.depth; ++depth) innermost = &innermost->items.back();
  return {innermost->place, "the file ends before this is closed"};
}

}  // namespace

Document read(std::string_view bytes, const Dialect& dialect) {
  if (dialect.is_message_pack) return TreeBuilder(bytes, dialect).build();
  const std::string strict = made_strict(bytes);
  return TreeBuilder(strict, dialect).build();
}

std::optional<Value> parse(std::string_view text, std::vector<Problem>& problems) {
  const Dialect dialect;
  Document document = read(text, dialect);
  if (!document.error) return std::move(document.root);
  problems.push_back(problem_in(document, dialect));
  return std::nullopt;
}

}  // namespace ruse::json
