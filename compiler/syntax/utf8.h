// Unicode text, for the compiler and the tools. utf8proc and UTF8-CPP do the work.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ruse::syntax {

inline bool is_continuation_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

inline bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

// How many characters start in `text`, which may be cut in the middle of one.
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
Character first_character(std::string_view text);
void append_character(std::string& text, char32_t code);

// The offset of the first byte that is not UTF-8, if there is one.
std::optional<uint32_t> find_invalid_utf8(std::string_view text);
// With U+FFFD in place of whatever is not UTF-8.
std::string replace_invalid_utf8(std::string_view text);
// Nothing, if the bytes are not whole UTF-16.
std::optional<std::string> from_utf16(std::string_view bytes, std::endian order);

// Normalisation form C, in which names are compared: a letter and its accent are one character where Unicode has one.
// Text stays as it is if it is not UTF-8, or has more than 30 accents in a row.
std::string to_nfc(std::string_view text);

std::string to_lower(std::string_view text);

// Whether a terminal would obey it, break the line at it, or reorder the line for it.
bool is_control(char32_t code);

// How many columns of a terminal it takes: none for a mark that joins a letter, two for East Asian scripts and emoji.
uint32_t display_width(char32_t code);
uint32_t display_width(std::string_view text);

}  // namespace ruse::syntax
