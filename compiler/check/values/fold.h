// Calls of the built-in functions that are formulas.
#pragma once

#include "compiler/check/values/values.h"
#include "compiler/model/formula.h"

namespace ruse::check {

// Like make_operation, it is folded if the operands are constant.
const Expression* make_formula(Body& body, const Type* type, Span span, const Formula& formula, Operands operands);

}  // namespace ruse::check
