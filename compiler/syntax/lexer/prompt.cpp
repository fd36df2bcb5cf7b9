// At a prompt `a - 1`, `wait -1s` and `action A {}` may all start a line, which is too much for one token of lookahead.
#include <optional>
#include <span>

#include "compiler/syntax/lexer/lexer.h"

namespace ruse::syntax {
namespace {

// The item that starts at `first`, up to the separator after it.
std::span<const Lexeme> prompt_item(const Lexemes& lexemes, size_t first) {
  size_t end = first;
  for (int depth = 0; end < lexemes.size() && (depth > 0 || !is_separator(lexemes[end].sym)); ++end) {
    depth += lexemes[end].sym == Sym::OPEN_BRACE ? 1 : lexemes[end].sym == Sym::CLOSE_BRACE ? -1 : 0;
  }
  return std::span(lexemes).subspan(first, end - first);
}

std::optional<Symbol> prompt_marker(std::span<const Lexeme> item) {
  const Symbol first = item[0].sym;
  const Symbol second = item.size() > 1 ? item[1].sym : Sym::NEWLINE;
  if (first == Sym::PRIVATE && second == Sym::CONST_WORD) return std::nullopt;
  if (first == Sym::CONST_WORD || first == Sym::FN || starts_declaration(first, second)) return std::nullopt;
  if (is_reserved_opening(first) || first == Sym::TRY) return Sym::PROMPT_STATEMENT;
  if (is_statement_keyword(first) && !is_touching(second) && !is_binary_operator(second)) return Sym::PROMPT_STATEMENT;
  ptrdiff_t blocks = 0;
  for (const Lexeme& lexeme : item) {
    blocks += lexeme.sym == Sym::OPEN_BRACE ? 1 : lexeme.sym == Sym::MATCH_VALUE ? -1 : 0;
    if (is_assignment(lexeme.sym) || blocks > 0) return Sym::PROMPT_STATEMENT;
  }
  return Sym::PROMPT_EXPRESSION;
}

}  // namespace

void mark_prompt_items(Lexemes& lexemes) {
  Lexemes marked;
  for (size_t next = 0; next < lexemes.size();) {
    const std::span<const Lexeme> item = prompt_item(lexemes, next);
    if (item.empty()) {
      marked.push_back(lexemes[next++]);
      continue;
    }
    if (const auto marker = prompt_marker(item)) marked.push_back(made_up(*marker, item[0].begin));
    marked.insert(marked.end(), item.begin(), item.end());
    next += item.size();
  }
  lexemes = std::move(marked);
}

}  // namespace ruse::syntax
