// The words and signs of a file, as tools see them.
#pragma once

#include <cstdint>
#include <string_view>

namespace ruse::syntax {

enum class TokenKind : uint8_t {
  word,  // a name or a keyword
  number,
  string,  // whole, with its quotes and holes
  sign,
  comment,
};

struct Token {
  TokenKind kind = TokenKind::word;
  bool spaced = false;         // in the standard style, a space precedes it on its line
  bool after_newline = false;  // a newline that separates two items precedes it
  uint32_t begin = 0;
  uint32_t end = 0;
  bool opens_arms = false;  // it is the `{` of a `match` that gives a value
};

// Words that cannot name anything but an enum member or an argument.
bool is_reserved_word(std::string_view word);
// Reserved words, and those such as `state` that are keywords only in their place.
bool is_keyword(std::string_view word);
// Whether the text is one word that is not reserved.
bool is_name(std::string_view text);

}  // namespace ruse::syntax
