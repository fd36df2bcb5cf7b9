// The values of names, numbers, times and strings.
#include <fmt/format.h>

#include <charconv>
#include <limits>

#include "compiler/syntax/floats.h"
#include "compiler/syntax/parser/builder.h"
#include "compiler/syntax/utf8.h"

namespace ruse::syntax {
namespace {

std::string without_underscores(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '_');
  return digits;
}

template <class T, class... Base>
bool read_number(std::string_view text, T& value, Base... base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return error == std::errc() && end == text.data() + text.size();
}

// A decimal times `unit`, to the nearest whole number. It is exact, which a float would not be.
std::optional<int64_t> scale_decimal(std::string_view decimal, int64_t unit) {
  const size_t point = std::min(decimal.find('.'), decimal.size());
  int64_t twice_fraction = 0;
  for (size_t i = decimal.size() - 1; i > point; --i) {
    twice_fraction = (twice_fraction + (decimal[i] - '0') * 2 * unit) / 10;
  }
  const int64_t fraction = (twice_fraction + 1) / 2;
  int64_t whole = 0;
  if (!read_number(decimal.substr(0, point), whole)) return std::nullopt;
  if (whole > (std::numeric_limits<int64_t>::max() - fraction) / unit) return std::nullopt;
  return whole * unit + fraction;
}

}  // namespace

// A name has one spelling, whichever way a keyboard composed its accents.
Name Builder::name(Span span) {
  const std::string_view written = text(span);
  return {is_ascii(written) ? written : tree_.arena.copy(to_nfc(written)), span};
}

const Expr* Builder::bad_literal(Span span, std::string message, std::string help) {
  reporter_.error(span, std::move(message)).with_help(std::move(help));
  return node<ErrorExpr>(span);
}

const Expr* Builder::integer(Span span) {
  const std::string digits = without_underscores(text(span));
  const bool is_hex = digits.starts_with("0x");
  constexpr uint32_t lowest = 0x8000'0000;
  uint32_t value = 0;
  if (!read_number(std::string_view(digits).substr(is_hex ? 2 : 0), value, is_hex ? 16 : 10) ||
      (!is_hex && value > lowest)) {
    return bad_literal(span, "this number is too large for an int",
                       "an int goes from -2147483648 to 2147483647; add `.0` for a float");
  }
  if (!is_hex && value == lowest) awaiting_minus_.push_back(span);
  return node<IntExpr>(span, static_cast<int32_t>(value));
}

const Expr* Builder::negate(Span span, const Expr* operand) {
  glue(span.begin + 1);
  const char first = tree_.text[operand->span.begin];
  const auto* literal = operand->as<IntExpr>();
  if (literal == nullptr || first < '0' || first > '9') return nested<UnaryExpr>(span, UnaryOp::negate, operand);
  if (!awaiting_minus_.empty() && awaiting_minus_.back() == operand->span) awaiting_minus_.pop_back();
  return node<IntExpr>(span, static_cast<int32_t>(0U - static_cast<uint32_t>(literal->value)));
}

const Expr* Builder::floating(Span span) {
  std::string digits = without_underscores(text(span));
  const bool percent = digits.ends_with('%');
  if (percent) digits.replace(digits.size() - 1, 1, "e-2");
  if (const std::optional<float> value = parse_float<float>(digits)) return node<FloatExpr>(span, *value, percent);
  return bad_literal(span, "this number does not fit a float", "a float is 0, or from about 1e-45 to 3.4e38");
}

const Expr* Builder::time(Span span) {
  const std::string written = without_underscores(text(span));
  const size_t digits = written.find_first_of("hms");
  constexpr int64_t second = 1'000'000'000;
  const std::string_view name = std::string_view(written).substr(digits);
  const int64_t unit = name == "h" ? 3600 * second : name == "min" ? 60 * second : name == "s" ? second : second / 1000;
  if (const auto value = scale_decimal(std::string_view(written).substr(0, digits), unit)) {
    return node<TimeExpr>(span, *value);
  }
  return bad_literal(span, "this time is too long", "the longest time is about 292 years");
}

// Returns the length of the escape at the start of `rest`.
size_t Builder::append_escape(std::string& value, Span rest) {
  constexpr std::string_view letters = "ntr\"'\\{}";
  constexpr std::string_view meanings = "\n\t\r\"'\\{}";
  const std::string_view escape = text(rest).substr(0, 10);
  if (const size_t known = escape.size() > 1 ? letters.find(escape[1]) : letters.npos; known != letters.npos) {
    value += meanings[known];
    return 2;
  }
  const size_t close = escape.find('}');
  uint32_t code = 0;
  if (escape.starts_with("\\u{") && close != escape.npos && read_number(escape.substr(3, close - 3), code, 16) &&
      code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF)) {
    append_character(value, code);
    return close + 1;
  }
  rest.end = rest.begin + 1 + (escape.size() > 1 ? first_character(escape.substr(1)).size : 0);
  reporter_.error(rest, fmt::format("`{}` means nothing in a string", text(rest)))
      .with_help(R"(write `\\` for a backslash; the other escapes are \n \t \r \" \{ \} and \u{1F600})");
  return rest.end - rest.begin;
}

std::string_view Builder::string(Span span, bool printed) {
  Span rest{span.file, span.begin + 1, span.end - 1};
  if (text(rest).find_first_of(printed ? "\\{}" : "\\") == std::string_view::npos) return text(rest);
  std::string value;
  while (rest.begin < rest.end) {
    const std::string_view left = text(rest);
    if (left[0] == '\\') {
      rest.begin += append_escape(value, rest);
    } else {
      value += left[0];
      rest.begin += printed && (left.starts_with("{{") || left.starts_with("}}")) ? 2 : 1;
    }
  }
  return tree_.arena.copy(std::string_view(value));
}

}  // namespace ruse::syntax
