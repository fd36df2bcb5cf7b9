#include "tools/relink/literals.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "compiler/syntax/utf8.h"

namespace ruse::relink {

std::string escaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [code, size, valid] = syntax::first_character(text);
    if (!valid || code == 0) {
      result += "\uFFFD";
    } else if (code == '\n') {
      result += "\\n";
    } else if (syntax::is_control(code)) {
      result += fmt::format("\\u{{{:X}}}", static_cast<uint32_t>(code));
    } else {
      if (code == '"' || code == '\\') result += '\\';
      result += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return result;
}

bool is_clean_text(std::string_view text) {
  return !syntax::find_invalid_utf8(text) && text.find('\0') == std::string_view::npos;
}

std::string string_literal(std::string_view text) { return '"' + escaped(text) + '"'; }

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lowered;
}

std::string float_literal(float value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string time_literal(float seconds) {
  char digits[128];
  const std::string decimal(digits,
                            std::to_chars(digits, std::end(digits), std::abs(seconds), std::chars_format::fixed).ptr);
  const bool is_whole_milliseconds = decimal.starts_with("0.") && decimal.size() <= 5;
  return is_whole_milliseconds ? fmt::format("{}ms", std::llround(seconds * 1000)) : decimal + "s";
}

}  // namespace ruse::relink
