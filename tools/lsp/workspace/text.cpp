#include "tools/lsp/workspace/text.h"

#include <utf8.h>

#include <algorithm>

namespace ruse::lsp {
namespace {

std::u16string to_utf16(std::string_view text) { return utf8::utf8to16(utf8::replace_invalid(text)); }

size_t end_of_line(std::string_view text, size_t start) {
  return std::find_if(text.begin() + start, text.end(), [](char byte) { return byte == '\n' || byte == '\r'; }) -
         text.begin();
}

size_t after_line_ending(std::string_view text, size_t end) {
  return std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
}

}  // namespace

uint32_t utf16_length(std::string_view text) { return to_utf16(text).size(); }

uint32_t bytes_before(std::string_view line, uint32_t character) {
  const std::u16string units = to_utf16(line);
  if (character >= units.size()) return line.size();
  // A column between the halves of a surrogate pair counts as after it.
  if ((units[character] & 0xFC00) == 0xDC00) ++character;
  return std::min(line.size(), utf8::utf16to8(units.substr(0, character)).size());
}

size_t offset_in(std::string_view text, Position position) {
  size_t start = 0;
  for (uint32_t line = 0; line < position.line && start < text.size(); ++line) {
    start = after_line_ending(text, end_of_line(text, start));
  }
  return start + bytes_before(text.substr(start, end_of_line(text, start) - start), position.character);
}

Position position_in(std::string_view text, size_t offset) {
  uint32_t line = 0;
  size_t start = 0;
  for (size_t end = end_of_line(text, 0); end < offset; end = end_of_line(text, start), ++line) {
    start = after_line_ending(text, end);
  }
  return {line, utf16_length(text.substr(start, offset - std::min(start, offset)))};
}

}  // namespace ruse::lsp
