// What a name means where it stands.
#pragma once

#include <vector>

#include "compiler/check/state/body.h"

namespace ruse::check {

using Names = syntax::List<Name>;

// These report nothing, and do not count as a use. Of several imported ones they give the first.
Symbol* find_visible(const Body& body, std::string_view name, Space space);
Symbol* find_visible(const Body& body, Names path, Space space);
bool names_value(const Body& body, std::string_view name);

// Null, with an error, if the path means nothing or is ambiguous. It does not count as a use.
Symbol* find_or_report(Body& body, Names path, Space space);

// Whether all but the last of these names stand for a module, as in `combat.Attack` or `std.combat.Attack`.
bool is_in_module(const Body& body, Names path);

// The names of `a` or `a.b.c`; none for any other expression.
std::vector<Name> as_path(const syntax::Expr& expression);
// The same, but only if it is one name or a module's member, and so not a field of some value.
std::vector<Name> as_symbol_path(const Body& body, const syntax::Expr& expression);

struct Resolved {
  Symbol* symbol = nullptr;       // null after an error
  Symbol* placeholder = nullptr;  // if it was named through a fixed parameter
  Symbol* replaced = nullptr;     // what was named, if the agent has replaced it

  // The type of its result, as the text expects it.
  const Type* result() const { return (placeholder ? placeholder : replaced ? replaced : symbol)->type; }
};

// Finds a top-level name or a fixed parameter, and counts that as a use; or else reports why not.
Resolved resolve(Body& body, Names path, Space space);
// What the name of a declaration means in this text, after any `replace`.
Symbol* after_replacements(const Body& body, Symbol* mentioned);
// Counts a use. It is false, with an error, if the symbol's own declaration depends on this use.
bool use_symbol(Body& body, Symbol& symbol, Span span);

void report_unknown(Body& body, const Name& name, Space space, const Module* within = nullptr);

}  // namespace ruse::check
