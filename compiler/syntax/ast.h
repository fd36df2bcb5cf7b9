// The syntax tree of one file. Its nodes are in ast/: expressions, statements, clauses and declarations.
//
// Names and strings point into the file's text or into the tree's arena, so a tree must not outlive its Sources.
// Blocks nest at most `max_depth` deep, and so do expressions and types, so a tree is safe to walk by recursion.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/syntax/arena.h"
#include "compiler/syntax/ast/declarations.h"
#include "compiler/syntax/token.h"

namespace ruse::syntax {

inline constexpr uint32_t max_depth = 256;

struct Tree {
  uint32_t file = 0;
  std::string_view text;
  std::vector<const Decl*> declarations;
  std::vector<const Stmt*> statements;  // only in REPL input
  std::vector<Token> tokens;            // in order, without comments
  std::vector<Token> comments;          // in order
  bool has_errors = false;
  // A syntax error cost a whole declaration, name and all, so an unknown name may be no mistake.
  bool lost_declarations = false;
  Arena arena;

  std::string_view text_of(const Token& token) const { return text.substr(token.begin, token.end - token.begin); }
};

// The tokens in a span, on one line and evenly spaced, as in `Attack(.ray)` or `{ do StepBack; do Taunt }`. Two steps
// read the same, token for token, exactly when their spellings are equal.
std::string spelling(const Tree& tree, Span span);

// `+`, `and`, `+=`
std::string_view spelling(BinaryOp op);
std::string_view spelling(AssignOp op);
// `combat.Attack`
std::string spelling(const Path& path);

}  // namespace ruse::syntax
