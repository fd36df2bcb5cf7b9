// What one turn of a loop may do.
#pragma once

#include <optional>
#include <unordered_set>

#include "compiler/warnings/survey.h"

namespace ruse::warnings {

struct Turn {
  bool waits_or_leaves = false;
  bool changes_keys = false;  // of its own accord: any key, and the world
  std::unordered_set<const void*> assigned;
};

// Adds what the statement itself does, without those inside it.
void add_statement(Survey& survey, const Statement& statement, Turn& turn);
// Whether the expression, if there is one, may have another value in the next turn.
bool may_change(const Survey& survey, const Expression* condition, const Turn& turn);

// Looks for one way through the loop's branches that neither waits nor leaves, and changes nothing that its own tests
// read. A loop that goes that way once does so for ever. The note points to the last test on the way.
std::optional<syntax::Note> find_idle_way(Survey& survey, const While& loop);

}  // namespace ruse::warnings
