// Values as C spells them.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace ruse::header {

// Octal, since a hexadecimal escape would swallow the letter after it; `?` too, which could start a trigraph.
inline std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\' || (c == '?' && literal.back() == '?') || byte < ' ' || byte > '~') {
      literal += fmt::format("\\{:03o}", byte);
    } else {
      literal += c;
    }
  }
  return literal + '"';
}

inline std::string c_integer(int32_t value) { return value == INT32_MIN ? "INT32_MIN" : std::to_string(value); }

}  // namespace ruse::header
