// Which brackets belong together, and which newlines count.
#include <utility>

#include "compiler/syntax/lexer/lexer.h"

namespace ruse::syntax {

const Lexeme* pair_brackets(Lexemes& lexemes) {
  std::vector<Lexeme*> open;
  const Lexeme* too_deep = nullptr;
  const auto in_group = [&] { return !open.empty() && open.back()->sym != Sym::OPEN_BRACE; };
  const auto close = [&](Lexeme& closer) {
    closer.reach = open.back()->reach = &closer - open.back();
    open.pop_back();
  };
  for (Lexeme& lexeme : lexemes) {
    lexeme.reach = 0;
    const Symbol sym = lexeme.sym;
    if (opens_group(sym) || sym == Sym::OPEN_BRACE) {
      open.push_back(&lexeme);
      if (open.size() > max_depth && too_deep == nullptr) too_deep = &lexeme;
    } else if (closes_group(sym)) {
      if (in_group()) close(lexeme);
    } else if (sym == Sym::CLOSE_BRACE || (lexeme.first_on_line && is_reserved_opening(sym))) {
      // Neither can stand in a group, so a missing `)` does no harm beyond here.
      while (in_group()) open.pop_back();
      if (sym == Sym::CLOSE_BRACE && !open.empty()) close(lexeme);
    }
  }
  return too_deep;
}

namespace {

// `goal Battle:` with a block below it, as in Python, must not take that block's first word for its base.
bool ends_python_head(const Lexemes& lexemes, size_t end, Symbol next) {
  const bool starts_member =
      is_clause_keyword(next) || is_reserved_opening(next) || next == Sym::RUN || next == Sym::SUBTREE;
  if (lexemes[end - 1].sym != Sym::COLON || !starts_member) return false;
  size_t first = end - 1;
  while (first > 0 && !lexemes[first].first_on_line) --first;
  const Symbol word = lexemes[first].sym;
  return (word == Sym::GOAL || word == Sym::MACHINE || word == Sym::CONTROLLER || word == Sym::AGENT ||
          word == Sym::STATE) &&
         can_be_name(lexemes[first + 1].sym);
}

}  // namespace

void filter_newlines(Lexemes& lexemes) {
  size_t kept = 0;
  size_t group_end = 0;
  // Newlines count again in the arms of a `match` that stands in a group.
  struct Arms {
    size_t end, outer_group_end;
  };
  std::vector<Arms> arms;
  for (size_t i = 0; i < lexemes.size(); ++i) {
    const Lexeme lexeme = lexemes[i];
    if (opens_group(lexeme.sym) && i >= group_end) group_end = i + lexeme.reach;
    if (lexeme.sym == Sym::MATCH_VALUE) {
      arms.push_back({i + lexeme.reach + lexemes[i + lexeme.reach].reach, std::exchange(group_end, 0)});
    }
    for (; !arms.empty() && i >= arms.back().end; arms.pop_back()) group_end = arms.back().outer_group_end;
    if (lexeme.sym == Sym::NEWLINE) {
      const Symbol next = i + 1 < lexemes.size() ? lexemes[i + 1].sym : Sym::END_OF_FILE;
      const bool goes_on = continues_line(lexemes[kept - 1].sym) && !ends_python_head(lexemes, kept, next);
      if (i < group_end || goes_on || next == Sym::ELSE || next == Sym::OPEN_BRACE) {
        continue;
      }
    }
    lexemes[kept++] = lexeme;
  }
  lexemes.resize(kept);
}

}  // namespace ruse::syntax
