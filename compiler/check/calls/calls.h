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

// A function or a behaviour with its first arguments, which are split into the fixed ones and the values.
struct Mention {
  Family family;
  Operands first_arguments;
};
std::optional<Mention> check_first_arguments(Body& body, Resolved named, WrittenArguments written);
std::optional<Mention> check_constant_mention(Body& body, Resolved named, WrittenArguments written);
// "Attack(3000)"
std::string mention_name(const Checker& checker, const Mention& mention, bool in_full);
// `Melee(3000)` as the argument for a fixed parameter. Null after an error.
Symbol* apply_first_arguments(Body& body, Resolved named, WrittenArguments written);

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
  FixedArguments fixed;
};

// Matches arguments to parameters or fields, and adds the defaults. It gives nothing after an error, which may be that
// the callee is null.
std::optional<Bound> bind_arguments(Body& body, Resolved callee, WrittenArguments written, Span span);
// The same for the values of a placeholder's parameters, which the callee can stand for.
std::optional<Bound> bind_values(Body& body, Symbol& callee, const Arguments& values, Span span);
// The default of a parameter or a field, for a use at `span`.
const Expression* default_value(Body& body, const Parameter& parameter, Span span);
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
// The instance itself, unless the replacements change something that it reaches. Null if there are too many copies.
Instance* copy_for(Checker& checker, Instance& original, Replacements* replacements, Span use);
void make_general_instance(Checker& checker, Symbol& symbol);

}  // namespace ruse::check
