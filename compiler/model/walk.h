// Ways through a checked program, for those that only look for something in it.
#pragma once

#include <variant>

#include "compiler/model/model.h"

namespace ruse::model {

// The expression's operation, if it is that one.
inline const Operation* as_operation(const Expression& expression, Operator op) {
  const auto* operation = std::get_if<Operation>(&expression.node);
  return operation && operation->op == op ? operation : nullptr;
}

inline bool draws_random_number(Operator op) {
  return op == Operator::chance || op == Operator::random || op == Operator::random_between || op == Operator::pick;
}

// Whether it changes the place that is its first operand.
inline bool changes_container(Operator op) {
  return op == Operator::list_add || op == Operator::list_include || op == Operator::remove || op == Operator::clear;
}

// What the expression is a field or an item of, at any depth: `xs` in `xs[i].x`. Of any other, it is itself.
inline const Expression& outermost_holder(const Expression& expression) {
  if (const auto* member = std::get_if<ReadMember>(&expression.node)) return outermost_holder(*member->object);
  const auto* operation = std::get_if<Operation>(&expression.node);
  const bool is_item = operation && (operation->op == Operator::item || operation->op == Operator::lookup);
  return is_item ? outermost_holder(*operation->operands[0]) : expression;
}

template <class Visit>
void for_each_operand(const Expression& expression, const Visit& visit) {
  const auto& node = expression.node;
  if (const auto* operation = std::get_if<Operation>(&node)) {
    for (const Expression* operand : operation->operands) visit(*operand);
  } else if (const auto* call = std::get_if<Call>(&node)) {
    for (const Argument& argument : call->arguments) visit(*argument.value);
  } else if (const auto* construct = std::get_if<Construct>(&node)) {
    for (const Argument& argument : construct->arguments) visit(*argument.value);
  } else if (const auto* member = std::get_if<ReadMember>(&node)) {
    visit(*member->object);
  } else if (const auto* key = std::get_if<ReadKey>(&node)) {
    if (key->agent) visit(*key->agent);
  } else if (const auto* pick = std::get_if<PickWeighted>(&node)) {
    visit(*pick->list);
  } else if (const auto* spawn = std::get_if<Spawn>(&node)) {
    if (spawn->team) visit(*spawn->team);
  } else if (const auto* running = std::get_if<IsRunning>(&node)) {
    visit(*running->agent);
    for (const Expression* argument : running->first_arguments) visit(*argument);
  } else if (const auto* odds = std::get_if<Odds>(&node)) {
    visit(*odds->agent);
  }
}

// The expressions, some of them null, that a statement which cannot wait has outside its blocks.
template <class Node, class Visit>
void for_each_own_expression(const Node& node, const Visit& visit) {
  if constexpr (std::is_same_v<Node, Assign>) visit(node.place);
  if constexpr (requires { node.value->node; }) visit(node.value);
  if constexpr (requires { node.condition.test; }) visit(node.condition.test);
  if constexpr (std::is_same_v<Node, Match>) visit(node.subject);
  if constexpr (std::is_same_v<Node, ForEach>) visit(node.container);
  if constexpr (std::is_same_v<Node, Weigh>) visit(node.weight);
  if constexpr (std::is_same_v<Node, Extend>) visit(node.duration);
  if constexpr (std::is_same_v<Node, ForRange>) {
    visit(node.from);
    visit(node.to);
  } else if constexpr (std::is_same_v<Node, If>) {
    for (const If::Arm& arm : node.arms) visit(arm.condition.test);
  } else if constexpr (std::is_same_v<Node, Print>) {
    for (const Expression* value : node.format.values) visit(value);
  } else if constexpr (std::is_same_v<Node, Post>) {
    visit(node.target);
    for (const Argument& argument : node.arguments) visit(argument.value);
  }
}

// The blocks that are part of the same body as the statement: not those of steps, nor cleanup.
template <class Visit>
void for_each_block(const Statement& statement, const Visit& visit) {
  std::visit(
      [&]<class Node>(const Node& node) {
        if constexpr (std::is_same_v<Node, If> || std::is_same_v<Node, Match>) {
          for (const auto& arm : node.arms) visit(arm.block);
          visit(node.otherwise);
        } else if constexpr (std::is_same_v<Node, Choose>) {
          visit(node.block);
          for (const Option* option : node.options) visit(option->block);
          if (node.otherwise) visit(node.otherwise->block);
        } else if constexpr (std::is_same_v<Node, Branches>) {
          visit(node.branches);
        } else if constexpr (requires { node.block; } && !std::is_same_v<Node, Defer>) {
          visit(node.block);
        }
      },
      statement.node);
}

inline bool is_loop(const Statement& statement) {
  const auto& node = statement.node;
  return std::holds_alternative<While>(node) || std::holds_alternative<ForRange>(node) ||
         std::holds_alternative<ForEach>(node) || std::holds_alternative<Every>(node);
}

// Whether a loop with this block has a `break` of its own.
inline bool has_break(const Block& block) {
  bool found = false;
  for (const Statement* statement : block) {
    const auto* jump = std::get_if<Jump>(&statement->node);
    if (jump && *jump == Jump::break_loop) return true;
    if (!is_loop(*statement))
      for_each_block(*statement, [&](const Block& inner) { found = found || has_break(inner); });
  }
  return found;
}

inline bool always_holds(const Condition& condition) {
  const auto* constant = condition.test && !condition.binds ? std::get_if<Constant>(&condition.test->node) : nullptr;
  return !condition.test || (constant && constant->integer != 0);
}

// Whether running the statement can lead to the one after it.
inline bool can_go_on(const Statement& statement);

inline bool can_reach_end(const Block& block) {
  for (const Statement* statement : block) {
    if (!can_go_on(*statement)) return false;
  }
  return true;
}

inline bool can_go_on(const Statement& statement) {
  const auto& node = statement.node;
  if (std::holds_alternative<Return>(node) || std::holds_alternative<Jump>(node)) return false;
  if (const auto* loop = std::get_if<While>(&node)) return !always_holds(loop->condition) || has_break(loop->block);
  if (const auto* every = std::get_if<Every>(&node)) return has_break(every->block);
  if (const auto* choose = std::get_if<Choose>(&node)) {
    for (const Option* option : choose->options) {
      if (can_reach_end(option->block)) return true;
    }
    return !choose->otherwise || can_reach_end(choose->otherwise->block);
  }
  if (is_loop(statement)) return true;
  bool has_blocks = false;
  bool goes_on = false;
  for_each_block(statement, [&](const Block& block) {
    has_blocks = true;
    goes_on = goes_on || can_reach_end(block);
  });
  return goes_on || !has_blocks;
}

}  // namespace ruse::model
