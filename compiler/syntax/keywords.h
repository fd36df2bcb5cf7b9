// The keywords, as grammar/keywords.txt lists them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace ruse::syntax {

enum class KeywordGroup : uint8_t {
  // These are reserved.
  value,    // `true`
  prefix,   // `not`
  branch,   // `if`
  opening,  // `let`: it cannot start an expression
  infix,    // `and`
  // These are names wherever the keyword cannot stand.
  declaration,  // `goal`
  clause,       // `enter`
  statement,    // `wait`
  modifier,     // `cooldown`, and the rest
};

struct Keyword {
  std::string_view word;
  KeywordGroup group = KeywordGroup::value;
  // Where an editor offers it.
  bool in_file = false;   // at the start of a declaration
  bool in_block = false;  // at the start of a line in braces
  bool in_inner = false;  // further on in a line
};

std::span<const Keyword> keywords();

}  // namespace ruse::syntax
