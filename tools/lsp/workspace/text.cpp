#include "tools/lsp/workspace/text.h"

#include <algorithm>

#include "compiler/syntax/utf8.h"

namespace ruse::lsp {
namespace {

uint32_t utf16_units(syntax::Character character) { return character.code > 0xFFFF ? 2 : 1; }

size_t end_of_line(std::string_view text, size_t start) {
  return std::find_if(text.begin() + start, text.end(), [](char byte) { return byte == '\n' || byte == '\r'; }) -
         text.begin();
}

size_t after_line_ending(std::string_view text, size_t end) {
  return std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1));
}

}  // namespace

uint32_t utf16_length(std::string_view text) {
  uint32_t length = 0;
  while (!text.empty()) {
    const syntax::Character character = syntax::first_character(text);
    length += utf16_units(character);
    text.remove_prefix(character.size);
  }
  return length;
}

uint32_t bytes_before(std::string_view line, uint32_t character) {
  uint32_t bytes = 0;
  for (uint32_t units = 0; bytes < line.size() && units < character;) {
    const syntax::Character next = syntax::first_character(line.substr(bytes));
    units += utf16_units(next);
    bytes += next.size;
  }
  return bytes;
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
