// Warnings about what checked code will do. Those that need the source's own words are given by the checker.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/model/model.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/diagnostics.h"

namespace ruse::warnings {

using Warnings = std::vector<syntax::Diagnostic>;

// One file's declarations, each once, as it is written.
struct Subject {
  std::vector<const model::Behaviour*> behaviours;
  std::vector<const model::Block*> bodies;              // of functions that agents call, and subtrees
  std::vector<const model::Block*> tests;               // with the functions that only they call
  std::unordered_map<const void*, syntax::Span> texts;  // of those behaviours and bodies
  bool is_library = false;                              // it has no agent, so what it declares is there for others

  // Of the whole program.
  std::vector<const model::Behaviour*> all_behaviours;
  std::unordered_set<const model::Function*> changing_functions;  // they may write a key or give a command
  std::unordered_set<const model::Function*> drawing_functions;
};

void find_warnings(const Subject& subject, Warnings& warnings);

// Takes out those that a comment allows, and adds one for each such comment that names no warning.
void apply_allowances(const syntax::Tree& tree, const syntax::Sources& sources, Warnings& warnings);

}  // namespace ruse::warnings
