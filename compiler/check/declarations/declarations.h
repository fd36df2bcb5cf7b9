// Top-level declarations: first what others need to know of each, and then their code.
#pragma once

#include "compiler/check/check.h"
#include "compiler/check/statements/statements.h"

namespace ruse::check {

// Gives every symbol its type, value or parameters, each after those that it needs.
void resolve_headers(Checker& checker);
void resolve_header(Checker& checker, Symbol& symbol);

void check_instance(Checker& checker, Instance& instance);
// Whether it or a base has a `replace` line. Such an agent is checked once all other code has had its first reading.
bool replaces_something(const Symbol& agent);
// Its base is checked first, unless it has been.
void check_agent(Checker& checker, Symbol& symbol);
void check_test(Checker& checker, const syntax::TestDecl& written, const SceneLoader& load_scene);

// Gives a variant its base, and a behaviour's variant the base's parameters.
void resolve_base(Body& body, Symbol& symbol, const syntax::Path& written);
std::vector<Ancestor> describe_lineage(Symbol& symbol);
// While it lives, a base's text is being read for its variant. It is empty for the variant's own.
std::unique_ptr<Reporter::Rereading> reread_for(const Symbol& variant, const Body& text);

// A goal's, a machine's or a controller's. There is a body for the text of each base, and last one for its own.
void check_clauses(std::deque<Body>& texts, Behaviour& behaviour);

// Null, with an error, unless it names a key that an agent can give a starting value.
Symbol* resolve_started_key(Body& body, const syntax::Path& written);
// A value that is worked out before there is an agent. `type` may be null.
const Expression* check_starting_value(Body& body, const syntax::Expr& written, const Type* type);

}  // namespace ruse::check
