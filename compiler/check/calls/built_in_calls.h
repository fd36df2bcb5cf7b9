// The checks of those built-in functions whose signatures do not say all. The table in names/built_ins.cpp names them.
#pragma once

#include <vector>

#include "compiler/check/built_ins.h"
#include "compiler/check/calls/calls.h"

namespace ruse::check {

struct BuiltInCall {
  Body& body;
  const BuiltIn& function;
  Span span;
  std::vector<const syntax::Expr*> arguments;  // in the order of the parameters

  // The function's formula or operator, on these.
  const Expression* operation(const Type* type, Operands operands) const;
};

// All the arguments are ints, floats or times, and the result is of their common type.
const Expression* check_ordered(const BuiltInCall& call);
const Expression* check_lerp(const BuiltInCall& call);
const Expression* check_random(const BuiltInCall& call);
const Expression* check_chance(const BuiltInCall& call);
const Expression* check_to_number(const BuiltInCall& call);
const Expression* check_vector(const BuiltInCall& call);
const Expression* check_about_entity(const BuiltInCall& call);
const Expression* check_since_call(const BuiltInCall& call);
const Expression* check_ready_call(const BuiltInCall& call);
const Expression* check_odds_call(const BuiltInCall& call);
const Expression* check_print_as_value(const BuiltInCall& call);

}  // namespace ruse::check
