// What one text says of a behaviour, a state or a layer. There are several only in a variant, the first base's first.
#pragma once

#include <vector>

#include "compiler/check/declarations/declarations.h"

namespace ruse::check {

struct Part {
  Body* text;
  syntax::List<const syntax::Clause*> clauses;
  Span span;

  [[nodiscard]] auto reread() const { return reread_for(*text->instance->symbol, *text); }
};
using Parts = std::vector<Part>;

// Declares each variable in the part that introduces it and in those after, and gives them in the order they start in.
std::vector<Declare> check_member_variables(const Parts& parts);

}  // namespace ruse::check
