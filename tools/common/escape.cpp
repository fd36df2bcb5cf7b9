#include "tools/common/escape.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/utf8.h"

namespace ruse::tools {
namespace {

bool is_safe_anywhere(char byte) {
  const bool is_sign = byte == '"' || byte == '\'' || byte == '\\' || byte == '<' || byte == '>' || byte == '&';
  return byte >= ' ' && byte <= '~' && !is_sign;
}

// `escape` gives a character's replacement, or nothing to keep it.
std::string escaped(std::string_view text, std::string (*escape)(uint32_t code)) {
  std::string result;
  while (!text.empty()) {
    const auto run = static_cast<size_t>(std::find_if_not(text.begin(), text.end(), is_safe_anywhere) - text.begin());
    result += text.substr(0, run);
    text.remove_prefix(run);
    if (text.empty()) break;
    const syntax::Character character = syntax::first_character(text);
    const std::string replacement = escape(character.code);
    if (replacement.empty()) syntax::append_character(result, character.code);
    result += replacement;
    text.remove_prefix(character.size);
  }
  return result;
}

std::string escape_for_xml(uint32_t code) {
  switch (code) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    case '"': return "&quot;";
    case '\'':
    case '\t':
    case '\n':
    case '\r': return fmt::format("&#{};", code);
    default: return code < ' ' || code == 0xFFFE || code == 0xFFFF ? "\uFFFD" : "";
  }
}

std::string escape_for_terminal(uint32_t code) {
  if (code == '\n') return "\\n";
  if (code < ' ') return fmt::format("\\x{:02x}", code);
  // JSON may hold the others raw, and this spelling keeps its meaning.
  return syntax::is_control(code) ? fmt::format("\\u{:04x}", code) : "";
}

}  // namespace

std::string xml_text(std::string_view text) { return escaped(text, escape_for_xml); }
std::string printable(std::string_view text) { return escaped(text, escape_for_terminal); }

}  // namespace ruse::tools
