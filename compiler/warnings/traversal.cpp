#include "compiler/warnings/traversal.h"

namespace ruse::warnings {

void for_each_part(const Expression* expression, const Visitor<Expression>& visit) {
  if (!expression) return;
  visit(*expression);
  // A table of constants can be long, and can be named many times.
  const auto* construct = std::get_if<Construct>(&expression->node);
  constexpr size_t longest_searched = 64;
  if (construct && construct->arguments.size() > longest_searched) return;
  for_each_operand(*expression, [&](const Expression& operand) { for_each_part(&operand, visit); });
}

void for_each_part(const Statement& statement, const Visitor<Expression>& visit) {
  for_each_expression(statement, [&](const Expression& expression) { for_each_part(&expression, visit); });
}

const void* root_of(const Expression& expression) {
  const auto& root = outermost_holder(expression).node;
  if (const auto* read = std::get_if<ReadVariable>(&root)) return read->variable;
  if (const auto* read = std::get_if<ReadKey>(&root)) return read->key;
  return nullptr;
}

const void* changed_by(const Expression& expression) {
  const auto* operation = std::get_if<Operation>(&expression.node);
  return operation && changes_container(operation->op) ? root_of(*operation->operands[0]) : nullptr;
}

}  // namespace ruse::warnings
