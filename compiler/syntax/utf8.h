// The little that the front end needs of UTF-8.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ruse::syntax {

inline bool is_continuation_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

inline uint32_t count_characters(std::string_view text) {
  uint32_t count = 0;
  for (const char byte : text) count += is_continuation_byte(byte) ? 0 : 1;
  return count;
}

struct Character {
  char32_t code = 0xFFFD;
  uint32_t size = 1;
  bool valid = false;
};

// The first character of `text`, which is not empty. A malformed one is one byte long.
inline Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1, true};
  const uint32_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return {};
  char32_t code = lead & (0x7F >> size);
  for (uint32_t i = 1; i < size; ++i) {
    if (!is_continuation_byte(text[i])) return {};
    code = code << 6 | (text[i] & 0x3F);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  if (overlong || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return {};
  return {code, size, true};
}

// How many columns of a terminal it takes: none for an accent that joins a letter, two for East Asian scripts and
// emoji.
inline uint32_t display_width(char32_t code) {
  const auto in = [code](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (code < 0x300) return 1;
  if (in(0x300, 0x36F) || in(0x200B, 0x200F) || in(0x3099, 0x309A) || in(0xFE00, 0xFE0F) || code == 0xFEFF) return 0;
  const bool wide = in(0x1100, 0x115F) || in(0x2E80, 0xA4CF) || in(0xAC00, 0xD7A3) || in(0xF900, 0xFAFF) ||
                    in(0xFE30, 0xFE6F) || in(0xFF00, 0xFF60) || in(0x1F300, 0x1FAFF) || in(0x20000, 0x3FFFD);
  return wide ? 2 : 1;
}

inline uint32_t display_width(std::string_view text) {
  uint32_t width = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    width += display_width(character.code);
    text.remove_prefix(character.size);
  }
  return width;
}

inline void append_character(std::string& text, char32_t code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int trailing = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xFF80 >> trailing | code >> (6 * trailing));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

}  // namespace ruse::syntax
