// Whether a name that was given means a full name. `imp.rage` and `rage` are tails of `enemies.imp.rage`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace ruse::vm {

// 0 if the name does not fit. Of several full names that it fits, it means the one with the highest number.
using Fit = uint32_t;
// A fit is at least this if the first name is given whole. One of the main file's, having no path, always is.
inline constexpr Fit whole_name = 1U << 31;

constexpr bool is_in_dotted_name(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9') || byte == '_' ||
         byte == '.' || (byte & 0x80) != 0;
}

// The length of the dotted name that the text starts with: that of `combat.Attack`, for `combat.Attack(3000)`.
constexpr size_t dotted_name_size(const char* text) {
  size_t size = 0;
  while (is_in_dotted_name(text[size])) ++size;
  return size;
}

// A name may hold others, as `KeepTarget(std.targets.nearest_foe)` and `list<imp.Item, 4>` do. Each of those may be
// given by a tail too. All else must be the same, including a timer's constants: `1.5`, `.slash` or `"a.b"`.
// If `given` is only the start of a longer text, `end` is just past its last bracket.
inline Fit fit(const char* full, const char* given, const char* end = nullptr) {
  Fit result = 1;
  bool is_quoted = false;
  for (Fit worth = whole_name;; worth = 1, ++full, ++given) {
    if (given == end) return *full == '\0' ? result : 0;
    const size_t full_size = dotted_name_size(full);
    const size_t given_size = dotted_name_size(given);
    if (given_size > full_size) return 0;
    const size_t left_out = full_size - given_size;
    if (std::memcmp(full + left_out, given, given_size) != 0) return 0;
    if (left_out == 0) {
      result += worth;
    } else if (is_quoted || *full == '.' || (*full >= '0' && *full <= '9') || full[left_out - 1] != '.') {
      return 0;
    }
    full += full_size;
    given += given_size;
    if (*full != *given) return 0;
    if (*full == '\0') return result;
    if (*full == '"') is_quoted = !is_quoted;
  }
}

}  // namespace ruse::vm
