// An option's arguments are worked out only if it is drawn. To show the options that a loop offers, a build for the
// tools also works them out as they are offered, where that can change nothing: not even the fuel.
#pragma once

#include "compiler/model/walk.h"

namespace ruse::model {

inline bool is_plain_scalar(const Type& type) { return !type.element && type.kind != TypeKind::structure; }

inline bool can_be_previewed(const Operation& operation, const Type& type) {
  using enum Operator;
  switch (operation.op) {
    case divide:
    case modulo: {
      const auto* divisor = std::get_if<Constant>(&operation.operands[1]->node);
      const bool can_fault = type.kind == TypeKind::integer || type.kind == TypeKind::time;
      return !can_fault || (divisor && (divisor->integer != 0 || divisor->real != 0));
    }
    case equal:
    case not_equal:
    case convert:
    case conditional:
      return is_plain_scalar(*operation.operands.back()->type) && (is_plain_scalar(type) || operation.op == convert);
    case fallback: return is_plain_scalar(type);
    case lookup:
    case contains:
    case faulted: return false;
    default: return !draws_random_number(operation.op) && !changes_container(operation.op);
  }
}

// An index may still be out of range, which whoever works it out must test first.
inline bool can_be_previewed(const Expression& expression) {
  const auto& node = expression.node;
  const auto* operation = std::get_if<Operation>(&node);
  const bool is_built = std::holds_alternative<Construct>(node) || std::holds_alternative<Empty>(node);
  const bool is_read = std::holds_alternative<Constant>(node) || std::holds_alternative<ReadVariable>(node) ||
                       std::holds_alternative<ReadKey>(node) || std::holds_alternative<ReadMember>(node);
  // Building a large value takes fuel.
  const bool is_small = is_plain_scalar(*expression.type) ||
                        (expression.type->kind == TypeKind::optional && is_plain_scalar(*expression.type->element));
  bool result = operation ? can_be_previewed(*operation, *expression.type) : is_read || (is_built && is_small);
  for_each_operand(expression, [&](const Expression& operand) { result = result && can_be_previewed(operand); });
  return result;
}

}  // namespace ruse::model
