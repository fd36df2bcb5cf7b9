// The parts of expressions, and the variables and keys that they touch.
#pragma once

#include <functional>

#include "compiler/model/walk.h"

namespace ruse::warnings {

using namespace model;

template <class T>
using Visitor = std::function<void(const T&)>;

// The expression, if there is one, and its operands at any depth.
void for_each_part(const Expression* expression, const Visitor<Expression>& visit);
// The same, of each of the statement's own expressions.
void for_each_part(const Statement& statement, const Visitor<Expression>& visit);

// The variable or the key that an expression reads, or is a part of; otherwise null.
const void* root_of(const Expression& expression);
// The same, of the container that the expression adds to or removes from.
const void* changed_by(const Expression& expression);

}  // namespace ruse::warnings
