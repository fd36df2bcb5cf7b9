#include "tools/relink/literals.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "compiler/syntax/utf8.h"

namespace ruse::relink {

std::string escaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto [code, size, valid] = syntax::first_character(text);
    const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
                            (code >= 0x2066 && code <= 0x2069);
    if (!valid || code == 0) {
      result += "\uFFFD";
    } else if (code == '\n') {
      result += "\\n";
    } else if (is_control) {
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
  while (!text.empty()) {
    const syntax::Character character = syntax::first_character(text);
    if (!character.valid || character.code == 0) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

std::string string_literal(std::string_view text) { return '"' + escaped(text) + '"'; }

std::string float_literal(float value) {
  const std::string text = fmt::format("{}", value);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string time_literal(float seconds) {
  char digits[128];
  const std::string decimal(digits,
                            std::to_chars(digits, std::end(digits), std::abs(seconds), std::chars_format::fixed).ptr);
  const bool is_whole_milliseconds = decimal.starts_with("0.") && decimal.size() <= 5;
  return is_whole_milliseconds ? fmt::format("{}ms", std::lround(seconds * 1000)) : decimal + "s";
}

}  // namespace ruse::relink
