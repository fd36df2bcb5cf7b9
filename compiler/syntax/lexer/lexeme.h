// Tokens as the parser sees them.
#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <vector>

#include "compiler/syntax/keywords.h"
#include "generated/parser.h"

namespace ruse::syntax {

using Sym = Parser::token;
using Symbol = Parser::token_kind_type;

struct Lexeme {
  Symbol sym : 16 = Sym::END_OF_FILE;
  bool first_on_line : 1 = false;
  unsigned indent : 15 = 0;  // of its line
  uint32_t begin = 0;
  uint32_t end = 0;    // equal to `begin` if the lexer made it up
  uint32_t reach = 0;  // for a bracket that has a partner, how many lexemes away that is

  std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
  bool is_made_up() const { return begin == end; }
};

using Lexemes = std::vector<Lexeme>;

inline Lexeme made_up(Symbol sym, uint32_t offset) { return {.sym = sym, .begin = offset, .end = offset}; }

struct Scanned {
  Symbol sym;
  const unsigned char* end;
};

// The token at `cursor`; a NUL follows `limit`. Of a string or a block comment it takes only the opening.
Scanned scan_token(const unsigned char* cursor, const unsigned char* limit);

constexpr bool is_between(Symbol sym, Symbol first, Symbol last) { return sym >= first && sym <= last; }

// In the order of their tokens, which follow WORD.
inline constexpr Keyword keyword_table[] = {
#include "generated/keywords.inc"
};

constexpr Symbol last_keyword = static_cast<Symbol>(Sym::WORD + std::size(keyword_table));

// Whether it is a keyword of one of the groups from `first` to `last`.
constexpr bool is_in_groups(Symbol sym, KeywordGroup first, KeywordGroup last) {
  if (sym <= Sym::WORD || sym > last_keyword) return false;
  const KeywordGroup group = keyword_table[sym - Sym::WORD - 1].group;
  return group >= first && group <= last;
}
constexpr bool is_in_group(Symbol sym, KeywordGroup group) { return is_in_groups(sym, group, group); }

constexpr bool is_word(Symbol sym) { return is_between(sym, Sym::WORD, last_keyword); }
constexpr bool is_reserved(Symbol sym) { return is_in_groups(sym, KeywordGroup::value, KeywordGroup::infix); }
constexpr bool can_be_name(Symbol sym) { return is_word(sym) && !is_reserved(sym); }
constexpr bool is_declaration_keyword(Symbol sym) { return is_in_group(sym, KeywordGroup::declaration); }
constexpr bool is_clause_keyword(Symbol sym) { return is_in_group(sym, KeywordGroup::clause); }
constexpr bool is_statement_keyword(Symbol sym) { return is_in_group(sym, KeywordGroup::statement); }
// Reserved words that cannot start an expression, and so always start something new.
constexpr bool is_reserved_opening(Symbol sym) { return is_in_group(sym, KeywordGroup::opening); }
constexpr bool is_number(Symbol sym) { return is_between(sym, Sym::INTEGER, Sym::TIME); }
constexpr bool is_assignment(Symbol sym) { return is_between(sym, Sym::SET, Sym::DIVIDE_SET); }
constexpr bool is_separator(Symbol sym) { return sym == Sym::NEWLINE || sym == Sym::SEMICOLON; }
constexpr bool is_touching(Symbol sym) { return is_between(sym, Sym::TOUCHING_PAREN, Sym::TOUCHING_DOT); }
constexpr bool is_open_paren(Symbol sym) { return sym == Sym::OPEN_PAREN || sym == Sym::TOUCHING_PAREN; }
// `(` or `[`
constexpr bool opens_group(Symbol sym) {
  return is_open_paren(sym) || sym == Sym::OPEN_BRACKET || sym == Sym::TOUCHING_BRACKET;
}
constexpr bool closes_group(Symbol sym) { return sym == Sym::CLOSE_PAREN || sym == Sym::CLOSE_BRACKET; }
constexpr bool is_binary_operator(Symbol sym) {
  return is_in_group(sym, KeywordGroup::infix) || is_between(sym, Sym::PLUS, Sym::RANGE);
}
constexpr bool ends_item(Symbol sym) { return is_separator(sym) || sym == Sym::CLOSE_BRACE || sym == Sym::END_OF_FILE; }

// Whether a line goes on after it. `>` is left to the grammar, since `list<int, 4>` may end a line.
constexpr bool continues_line(Symbol sym) {
  return (is_binary_operator(sym) && sym != Sym::GREATER) || is_between(sym, Sym::SET, Sym::COMMA) || sym == Sym::ELSE;
}

// Words that start a declaration at the top level, and a statement in a block.
constexpr bool also_starts_statement(Symbol sym) { return sym == Sym::SUBTREE || sym == Sym::OPTIONS; }

// Whether `first` and `second` start a declaration, and are not a use of a variable that is named by a keyword.
constexpr bool starts_declaration(Symbol first, Symbol second) {
  if (first == Sym::FN) return can_be_name(second);
  return is_declaration_keyword(first) &&
         (can_be_name(second) || second == Sym::FN || second == Sym::OPEN_BRACE || second == Sym::STRING);
}

}  // namespace ruse::syntax
