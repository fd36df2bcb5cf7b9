// Places in text as the protocol counts them: from 0, with columns in UTF-16 code units.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace ruse::lsp {

struct Position {
  uint32_t line = 0;
  uint32_t character = 0;

  friend auto operator<=>(const Position&, const Position&) = default;
};

struct Range {
  Position start;
  Position end;

  friend auto operator<=>(const Range&, const Range&) = default;
};

struct Location {
  std::string uri;
  Range range;
};

struct TextEdit {
  Range range;
  std::string text;
};

uint32_t utf16_length(std::string_view text);
// The bytes of `line` before a column. A column past the end means the end.
uint32_t bytes_before(std::string_view line, uint32_t character);

// These take LF, CRLF or CR as the end of a line, and go through the text from its start.
size_t offset_in(std::string_view text, Position position);
Position position_in(std::string_view text, size_t offset);

}  // namespace ruse::lsp
