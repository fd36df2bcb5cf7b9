// From text to a syntax tree.
#pragma once

#include <memory>

#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostics.h"
#include "compiler/syntax/source.h"

namespace ruse::syntax {

// Always gives a tree: after an error the parser goes on at the next line, and keeps what it understood.
std::unique_ptr<Tree> parse(const Sources& sources, uint32_t file, Diagnostics& diagnostics);

// Parses what was typed at a prompt: any mix of declarations, statements and bare expressions. The last two go to
// `Tree::statements`, an expression as an ExprStmt. A `const` is a declaration.
std::unique_ptr<Tree> parse_repl(const Sources& sources, uint32_t file, Diagnostics& diagnostics);

// Whether REPL input has nothing wrong with it but that it stops short, as after an open brace or an operator.
bool is_incomplete(std::string_view input);

}  // namespace ruse::syntax
