#include "compiler/warnings/traversal.h"

namespace ruse::warnings {
namespace {

void for_each_clause_body(const Clause& clause, const Visitor<Block>& visit) {
  visit(clause.target.choose.block);
  visit(clause.block);
}

}  // namespace

void for_each_step(const Statement& statement, const Visitor<Step>& visit) {
  std::visit(
      [&]<class Node>(const Node& node) {
        if constexpr (requires { node.step; }) {
          visit(*node.step);
        } else if constexpr (std::is_same_v<Node, Choose>) {
          for (const Option* option : node.options) {
            if (option->step) visit(*option->step);
          }
          if (node.otherwise && node.otherwise->step) visit(*node.otherwise->step);
        }
      },
      statement.node);
}

void for_each_statement(const Block& block, const Visitor<Statement>& visit) {
  for (const Statement* statement : block) {
    visit(*statement);
    for_each_block(*statement, [&](const Block& inner) { for_each_statement(inner, visit); });
    for_each_step(*statement, [&](const Step& step) { for_each_statement(step.block, visit); });
    if (const auto* cleanup = std::get_if<Defer>(&statement->node)) for_each_statement(cleanup->block, visit);
  }
}

void for_each_part(const Expression* expression, const Visitor<Expression>& visit) {
  if (!expression) return;
  visit(*expression);
  // A table of constants can be long, and can be named many times.
  const auto* construct = std::get_if<Construct>(&expression->node);
  constexpr size_t longest_searched = 64;
  if (construct && construct->arguments.size() > longest_searched) return;
  for_each_operand(*expression, [&](const Expression& operand) { for_each_part(&operand, visit); });
}

void for_each_expression(const Statement& statement, const Visitor<Expression>& visit) {
  const auto add = [&](const Expression* expression) { for_each_part(expression, visit); };
  const auto add_arguments = [&](const Arguments& arguments) {
    for (const Argument& argument : arguments) add(argument.value);
  };
  for_each_step(statement, [&](const Step& step) { add_arguments(step.arguments); });
  std::visit(
      [&]<class Node>(const Node& node) {
        if constexpr (requires { add(node.value); }) add(node.value);
        if constexpr (requires { add(node.place); }) add(node.place);
        if constexpr (requires { add(node.subject); }) add(node.subject);
        if constexpr (requires { add(node.container); }) add(node.container);
        if constexpr (requires { add(node.duration); }) add(node.duration);
        if constexpr (requires { add(node.weight); }) add(node.weight);
        if constexpr (requires { add(node.condition); }) add(node.condition);
        if constexpr (requires { node.condition.test; }) add(node.condition.test);
        if constexpr (requires { node.arguments; }) add_arguments(node.arguments);
        if constexpr (std::is_same_v<Node, ForRange>) {
          add(node.from);
          add(node.to);
        } else if constexpr (std::is_same_v<Node, If>) {
          for (const If::Arm& arm : node.arms) add(arm.condition.test);
        } else if constexpr (std::is_same_v<Node, Print>) {
          for (const Expression* value : node.format.values) add(value);
        }
      },
      statement.node);
}

void for_each_layer(const Layer* layer, const Visitor<Layer>& visit) {
  if (!layer) return;
  visit(*layer);
  for (const State* state : layer->states) {
    for (const State::Component& component : state->components) for_each_layer(component.layer, visit);
  }
}

void for_each_body(const Members& members, const Visitor<Block>& visit) {
  visit(members.enter);
  for (const Update& update : members.updates) visit(update.block);
  visit(members.exit);
  for (const Clause& clause : members.clauses) for_each_clause_body(clause, visit);
}

void for_each_body(const Behaviour& behaviour, const Visitor<Block>& visit) {
  visit(behaviour.body);
  for_each_body(behaviour.members, visit);
  if (behaviour.idle) visit(behaviour.idle->block);
  for_each_layer(behaviour.layer, [&](const Layer& layer) {
    for (const Clause& clause : layer.overrides) for_each_clause_body(clause, visit);
    for (const State* state : layer.states) {
      for_each_body(state->members, visit);
      for (const State::Component& component : state->components) {
        if (component.step) visit(component.step->block);
      }
    }
  });
}

void for_each_target(const Target& target, const Visitor<Target>& visit) {
  if (target.kind != Target::Kind::choose) return visit(target);
  for (const Option* option : target.choose.options) visit(*option->target);
  if (target.choose.otherwise) visit(*target.choose.otherwise->target);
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
