// Ways through a declaration's code.
#pragma once

#include <functional>

#include "compiler/model/walk.h"

namespace ruse::warnings {

using namespace model;

template <class T>
using Visitor = std::function<void(const T&)>;

// Every statement, at any depth, also in steps and in cleanup.
void for_each_statement(const Block& block, const Visitor<Statement>& visit);
// The steps that the statement itself names.
void for_each_step(const Statement& statement, const Visitor<Step>& visit);
// The statement's own expressions, and all their parts.
void for_each_expression(const Statement& statement, const Visitor<Expression>& visit);
void for_each_part(const Expression* expression, const Visitor<Expression>& visit);

void for_each_layer(const Layer* layer, const Visitor<Layer>& visit);
// The target itself, or each that its `choose` can draw.
void for_each_target(const Target& target, const Visitor<Target>& visit);
// The outermost blocks.
void for_each_body(const Members& members, const Visitor<Block>& visit);
void for_each_body(const Behaviour& behaviour, const Visitor<Block>& visit);

// The variable or the key that an expression reads, or is a part of; otherwise null.
const void* root_of(const Expression& expression);
// The same, of the container that the expression adds to or removes from.
const void* changed_by(const Expression& expression);

}  // namespace ruse::warnings
