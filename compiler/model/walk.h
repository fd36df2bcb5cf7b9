// Ways through a checked program, for those that only look for something in it.
#pragma once

#include <variant>

#include "compiler/model/children.h"

namespace ruse::model {

// The expression's operation, if it is that one.
inline const Operation* as_operation(const Expression& expression, Operator op) {
  const auto* operation = std::get_if<Operation>(&expression.node);
  return operation && operation->op == op ? operation : nullptr;
}

inline bool draws_random_number(Operator op) {
  return op == Operator::chance || op == Operator::random || op == Operator::random_between || op == Operator::pick ||
         op == Operator::pick_by;
}

// Whether it changes the place that is its first operand.
inline bool changes_container(Operator op) {
  return op == Operator::list_add || op == Operator::list_include || op == Operator::remove || op == Operator::clear ||
         op == Operator::sort_by;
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
  for_each_child(expression, [&](const Expression& operand) { visit(operand); });
}

// The outermost expressions that a statement has outside its blocks, with the arguments and limits of its steps.
template <class Visit>
void for_each_expression(const Statement& statement, const Visit& visit) {
  for_each_child(statement, [&](const Expression& expression) { visit(expression); });
}

// The blocks that are part of the same body as the statement: not those of steps, nor cleanup.
template <class Visit>
void for_each_block(const Statement& statement, const Visit& visit) {
  for_each_child(statement, [&](const Block& block) { visit(block); });
}

// The steps that the statement itself names.
template <class Visit>
void for_each_step(const Statement& statement, const Visit& visit) {
  for_each_child(statement, [&](const Step& step) { visit(step); });
}

// Every statement, at any depth, also in steps and in cleanup.
template <class Visit>
void for_each_statement(const Block& block, const Visit& visit) {
  for (const Statement* statement : block) {
    visit(*statement);
    for_each_block(*statement, [&](const Block& inner) { for_each_statement(inner, visit); });
    for_each_step(*statement, [&](const Step& step) { for_each_statement(step.block, visit); });
    for_each_child(*statement, [&](const Cleanup& cleanup) { for_each_statement(cleanup.block, visit); });
  }
}

// Each place that the option has in its draw: one, unless it is in a loop.
inline std::vector<uint32_t> numbers_of(const Option& option) {
  std::vector<uint32_t> numbers{option.number};
  for (const OptionLoop* loop = option.loop; loop; loop = loop->outer) {
    const size_t inner = numbers.size();
    for (size_t i = inner; i < inner * loop->turns; ++i) numbers.push_back(numbers[i - inner] + loop->options_per_turn);
  }
  return numbers;
}

// The layer, if there is one, and those inside it.
template <class Visit>
void for_each_layer(const Layer* layer, const Visit& visit) {
  if (!layer) return;
  visit(*layer);
  for (const State* state : layer->states) {
    for (const State::Component& component : state->components) for_each_layer(component.layer, visit);
  }
}

// The target itself, or each that its `choose` can draw.
template <class Visit>
void for_each_target(const Target& target, const Visit& visit) {
  if (target.kind != Target::Kind::choose) return visit(target);
  for (const Option* option : target.choose.options) visit(*option->target);
  if (target.choose.otherwise) visit(*target.choose.otherwise->target);
}

// The behaviour's own members, and those of each of its states.
template <class Visit>
void for_each_members(const Behaviour& behaviour, const Visit& visit) {
  visit(behaviour.members);
  for_each_layer(behaviour.layer, [&](const Layer& layer) {
    for (const State* state : layer.states) visit(state->members);
  });
}

template <class Visit>
void for_each_clause(const Behaviour& behaviour, const Visit& visit) {
  for_each_members(behaviour, [&](const Members& members) {
    for (const Clause& clause : members.clauses) visit(clause);
  });
  for_each_layer(behaviour.layer, [&](const Layer& layer) {
    for (const Clause& clause : layer.overrides) visit(clause);
  });
}

// The outermost blocks.
template <class Visit>
void for_each_body(const Clause& clause, const Visit& visit) {
  visit(clause.target.choose.block);
  visit(clause.block);
}

template <class Visit>
void for_each_body(const Members& members, const Visit& visit) {
  for (const Block& enter : members.enters) visit(enter);
  for (const Update& update : members.updates) visit(update.block);
  for (const Defer& exit : members.exits) visit(exit.block);
  for (const Clause& clause : members.clauses) for_each_body(clause, visit);
}

template <class Visit>
void for_each_body(const Behaviour& behaviour, const Visit& visit) {
  visit(behaviour.body);
  if (behaviour.idle) visit(behaviour.idle->block);
  for_each_members(behaviour, [&](const Members& members) { for_each_body(members, visit); });
  for_each_layer(behaviour.layer, [&](const Layer& layer) {
    for (const Clause& clause : layer.overrides) for_each_body(clause, visit);
    for (const State* state : layer.states) {
      for (const State::Component& component : state->components) {
        if (component.step) visit(component.step->block);
      }
    }
  });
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

// In code that runs steps, a `choose` with nothing to draw fails. Elsewhere it may do nothing.
enum class EmptyDraw : uint8_t { goes_on, fails };

// Whether running the statement can lead to the one after it.
inline bool can_go_on(const Statement& statement, EmptyDraw empty = EmptyDraw::goes_on);

inline bool can_reach_end(const Block& block, EmptyDraw empty = EmptyDraw::goes_on) {
  for (const Statement* statement : block) {
    if (!can_go_on(*statement, empty)) return false;
  }
  return true;
}

inline bool can_go_on(const Statement& statement, EmptyDraw empty) {
  const auto& node = statement.node;
  if (std::holds_alternative<Return>(node) || std::holds_alternative<Jump>(node)) return false;
  if (const auto* loop = std::get_if<While>(&node)) return !always_holds(loop->condition) || has_break(loop->block);
  if (const auto* every = std::get_if<Every>(&node)) return has_break(every->block);
  if (const auto* wait = std::get_if<WaitUntil>(&node); wait && empty == EmptyDraw::fails) {
    const auto* constant = std::get_if<Constant>(&wait->condition.test->node);
    return !constant || constant->integer != 0;
  }
  if (const auto* choose = std::get_if<Choose>(&node)) {
    for (const Option* option : choose->options) {
      if (can_reach_end(option->block, empty)) return true;
    }
    return choose->otherwise ? can_reach_end(choose->otherwise->block, empty) : empty == EmptyDraw::goes_on;
  }
  if (is_loop(statement) || std::holds_alternative<Branches>(node)) return true;
  bool has_blocks = false;
  bool goes_on = false;
  for_each_block(statement, [&](const Block& block) {
    has_blocks = true;
    goes_on = goes_on || can_reach_end(block, empty);
  });
  return goes_on || !has_blocks;
}

}  // namespace ruse::model
