// From an expression as it is written to a typed one. None of these gives null: see `wrong`.
#pragma once

#include <optional>
#include <string_view>

#include "compiler/check/values/values.h"

namespace ruse::check {

// `hint` gives a type to what has none of its own, such as `.light` or `[]`; the result need not have it.
const Expression* check_expression(Body& body, const syntax::Expr& written, const Type* hint = nullptr);
// The same, but it must give a value.
const Expression* check_value(Body& body, const syntax::Expr& written, const Type* hint = nullptr);
const Expression* check_as(Body& body, const syntax::Expr& written, const Type* type);
// An `entity` or an `entity?`.
const Expression* check_entity(Body& body, const syntax::Expr& written);
// A time that, if it is constant, is above zero.
const Expression* check_period(Body& body, const syntax::Expr& written);

// `what` is "a constant" or the like. `type` may be null.
const Expression* check_constant(Body& body, const syntax::Expr& written, const Type* type, std::string_view what);
const Expression* require_constant(Body& body, const Expression* value, std::string_view what);
std::optional<int32_t> check_constant_int(Body& body, const syntax::Expr& written, std::string_view what);

// `let x = v and a and b`, taken apart: `v`, and then `a` and `b`.
struct LetParts {
  const syntax::Expr* value;
  std::vector<const syntax::Expr*> tests;
};
LetParts split_let(const syntax::Expr& written);
// Declares the name for what the optional holds, and checks the tests that follow it.
Condition bind_condition(Body& body, const Name& name, const Expression* optional, const LetParts& parts);
// Declares what it binds.
Condition check_condition(Body& body, const syntax::Condition& written);
// A condition that is tested again and again.
const Expression* check_watched(Body& body, const syntax::Expr& written);

Format check_format(Body& body, const syntax::Expr& written);

// What is about to be assigned or changed.
const Expression* check_place(Body& body, const syntax::Expr& written);

// Whether it is in a test; if not, that is reported.
bool require_test(Body& body, Span span, std::string_view word);

// Whether it takes its type from its surroundings.
bool needs_hint(const syntax::Expr& written);
// Checks expressions that must have one type, and gives that. It does not convert them.
const Type* check_alike(Body& body, syntax::List<const syntax::Expr*> written, Operands& items);
// Checks two expressions so that either can give the other its type.
std::pair<const Expression*, const Expression*> check_pair(Body& body, const syntax::Expr& first,
                                                           const syntax::Expr& second, const Type* hint);

struct ArithmeticTypes {
  const Type* left;
  const Type* right;
  const Type* result;
};
// What the operands must be converted to. If there is no such thing, that is reported.
std::optional<ArithmeticTypes> arithmetic_types(Body& body, Operator op, std::string_view sign, Span span,
                                                const Expression* left, const Expression* right);
// The one type, int, float or time, that all of them convert to; or else `unknown`, with an error.
const Type* ordered_type(Body& body, const Operands& operands, std::string_view user);

// One kind of expression each.
const Expression* check_unary(Body& body, const syntax::UnaryExpr& written);
const Expression* check_binary(Body& body, const syntax::BinaryExpr& written, const Type* hint);
const Expression* check_conditional(Body& body, const syntax::ConditionalExpr& written, const Type* hint);
const Expression* check_map(Body& body, const syntax::MapExpr& written, const Type* hint);
const Expression* check_select(Body& body, const syntax::MatchExpr& written, const Type* hint);
const Expression* check_spawn_value(Body& body, const syntax::SpawnExpr& written);
Spawn check_spawn(Body& body, const syntax::SpawnExpr& written);
// The enum that `Move` names in `Move.light`; `unknown` after an error, and null if it names none.
const Type* named_enum(Body& body, const syntax::Expr& written);
// A key of some agent, which need not be visible here. Null after an error.
Symbol* find_agent_key(Body& body, syntax::List<Name> path);
enum class Access : uint8_t { read, write };
const Expression* check_access(Body& body, const syntax::Expr& written, Access access);
const Expression* check_name(Body& body, const Name& name, const Type* hint, Access access);
const Expression* check_member(Body& body, const syntax::MemberExpr& written, Access access);
const Expression* check_index(Body& body, const syntax::IndexExpr& written, Access access);
const Expression* check_enum_member(Body& body, const Type* type, const Name& name, Span span);
void report_no_member(Body& body, const Expression* object, const Name& name);

// Of a string that is not printed, and has what looks like a hole.
void warn_of_unfilled_braces(Body& body, Span string);

}  // namespace ruse::check
