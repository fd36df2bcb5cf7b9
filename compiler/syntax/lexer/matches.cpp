// `match` may be a variable's name, so one token of lookahead cannot tell `if match and x { ... }` from an expression
// such as `if match e { .a: true; _: false } { ... }`. What is in the braces can.
#include <algorithm>

#include "compiler/syntax/lexer/lexer.h"

namespace ruse::syntax {
namespace {

// The first lexeme from `at` on, outside any group, that has a meaning for a `match` or ends its line.
size_t next_landmark(const Lexemes& lexemes, size_t at) {
  for (; at < lexemes.size(); ++at) {
    const Symbol sym = lexemes[at].sym;
    if (sym == Sym::NEWLINE && at + 1 < lexemes.size() &&
        (continues_line(lexemes[at - 1].sym) || lexemes[at + 1].sym == Sym::OPEN_BRACE)) {
      continue;
    }
    if (ends_item(sym) || closes_group(sym) || is_assignment(sym) || sym == Sym::OPEN_BRACE || sym == Sym::COLON) break;
    if (sym == Sym::MATCH && lexemes[at - 1].sym != Sym::MATCH) break;
    if (opens_group(sym)) at += lexemes[at].reach;
  }
  return at;
}

bool is_at(const Lexemes& lexemes, size_t at, Symbol sym) { return at < lexemes.size() && lexemes[at].sym == sym; }

// How far away the `{` of its arms is, or 0 if a subject and arms do not follow.
uint32_t distance_to_arms(const Lexemes& lexemes, size_t match) {
  const size_t brace = next_landmark(lexemes, match + 1);
  if (brace == match + 1 || !is_at(lexemes, brace, Sym::OPEN_BRACE)) return 0;
  const size_t first = brace + (is_at(lexemes, brace + 1, Sym::NEWLINE) ? 2 : 1);
  const size_t colon = next_landmark(lexemes, first);
  const bool has_arm = is_at(lexemes, colon, Sym::COLON) && !is_reserved_opening(lexemes[first].sym);
  return has_arm ? brace - match : 0;
}

bool can_precede_statement(Symbol sym) { return is_separator(sym) || sym == Sym::OPEN_BRACE || sym == Sym::COLON; }

}  // namespace

void mark_value_matches(Lexemes& lexemes) {
  size_t values_end = 0;  // of the outermost group or arms, in which no statement can stand
  for (size_t i = 1; i < lexemes.size(); ++i) {
    Lexeme& lexeme = lexemes[i];
    if (opens_group(lexeme.sym)) values_end = std::max<size_t>(values_end, i + lexeme.reach);
    if (lexeme.sym != Sym::MATCH) continue;
    const Symbol before = lexemes[i - 1].sym;
    const Symbol further = i > 1 ? lexemes[i - 2].sym : Sym::NEWLINE;
    const bool continues = before == Sym::NEWLINE && continues_line(further) && further != Sym::COLON;
    if (i >= values_end && can_precede_statement(before) && !continues) continue;
    lexeme.reach = distance_to_arms(lexemes, i);
    if (lexeme.reach == 0) continue;
    lexeme.sym = Sym::MATCH_VALUE;
    values_end = std::max<size_t>(values_end, i + lexeme.reach + lexemes[i + lexeme.reach].reach);
  }
}

}  // namespace ruse::syntax
