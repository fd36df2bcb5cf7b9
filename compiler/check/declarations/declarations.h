// Top-level declarations: first what others need to know of each, and then their code.
#pragma once

#include "compiler/check/statements/statements.h"

namespace ruse::check {

// Gives every symbol its type, value or parameters, each after those that it needs.
void resolve_headers(Checker& checker);
void resolve_header(Checker& checker, Symbol& symbol);

void check_instance(Checker& checker, Instance& instance);
void check_agent(Checker& checker, const Symbol& symbol);
void check_test(Checker& checker, const syntax::TestDecl& written);

// A goal's, a machine's or a controller's.
void check_clauses(Body& body, const syntax::BehaviourDecl& written, Behaviour& behaviour);

// A value that is worked out before there is an agent. `type` may be null.
const Expression* check_starting_value(Body& body, const syntax::Expr& written, const Type* type);

}  // namespace ruse::check
