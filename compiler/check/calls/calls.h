// Calls of every kind, and the arguments of whatever takes them.
#pragma once

#include <optional>
#include <vector>

#include "compiler/check/expressions/expressions.h"
#include "compiler/check/names/lookup.h"

namespace ruse::check {

using WrittenArguments = syntax::List<syntax::Argument>;

const Expression* check_call(Body& body, const syntax::CallExpr& written);
// Null if there is no built-in function of that name.
const Expression* check_built_in(Body& body, const Name& name, const syntax::CallExpr& written);
// Whether this is a call of the built-in `print`, which is a statement.
bool is_print(const Body& body, const syntax::Expr& written);

// Questions about behaviours.
const Expression* check_since(Body& body, const syntax::Expr& behaviour, Span span);
const Expression* check_ready(Body& body, const syntax::Expr& behaviour, Span span);
const Expression* check_odds(Body& body, const syntax::Expr& agent, const syntax::Expr& option, Span span);
const Expression* check_is(Body& body, const syntax::IsExpr& written);
// Once every instance is known, gives behaviours their timers, and `ready` its behaviours.
void link_timers(Checker& checker);

struct Bound {
  Instance* instance = nullptr;  // of a function, a behaviour or a subtree
  Arguments arguments;
};

// Matches arguments to parameters or fields, and adds the defaults. It gives nothing after an error, which may be that
// the callee is null.
std::optional<Bound> bind_arguments(Body& body, Resolved callee, WrittenArguments written, Span span);
// Looks for mistakes in the arguments of a call that is itself wrong.
void check_stray_arguments(Body& body, WrittenArguments written);
// The parameter that an argument is for; or nothing, with an error.
std::optional<uint32_t> find_parameter(Body& body, const Symbol& callee, const syntax::Argument& argument,
                                       size_t position);

// The key, function or behaviour that is named, if it can stand where the placeholder does.
Symbol* check_fixed_argument(Body& body, const syntax::Expr& written, const Symbol& placeholder);
// As its type is written: "fn(entity) -> bool"
std::string placeholder_type(const Symbol& placeholder);

// The one for these arguments, which is checked in its turn. Null if there are too many.
Instance* instantiate(Checker& checker, Symbol& symbol, const FixedArguments& fixed, Span use);
void make_general_instance(Checker& checker, Symbol& symbol);

}  // namespace ruse::check
