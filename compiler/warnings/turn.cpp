#include "compiler/warnings/turn.h"

namespace ruse::warnings {
namespace {

bool may_leave(const Statement& statement) {
  const auto& node = statement.node;
  if (const auto* jump = std::get_if<Jump>(&node)) return *jump != Jump::break_loop && *jump != Jump::continue_loop;
  if (const auto* choose = std::get_if<Choose>(&node)) return !choose->otherwise;
  return std::holds_alternative<Return>(node) || std::holds_alternative<Require>(node) ||
         std::holds_alternative<Advance>(node) || std::holds_alternative<Expect>(node);
}

}  // namespace

void add_statement(Survey& survey, const Statement& statement, Turn& turn) {
  turn.waits_or_leaves = turn.waits_or_leaves || is_wait(statement) || may_leave(statement);
  for_each_step(statement, [&](const Step& step) {
    const auto* run = std::get_if<Run>(&statement.node);
    turn.waits_or_leaves =
        turn.waits_or_leaves || survey.can_wait(step) || (!(run && run->tries) && survey.can_fail(step));
    turn.changes_keys = true;
  });
  if (const auto* assign = std::get_if<Assign>(&statement.node)) turn.assigned.insert(root_of(*assign->place));
  if (std::holds_alternative<Destroy>(statement.node) || std::holds_alternative<AssignBehaviour>(statement.node)) {
    turn.changes_keys = true;
  }
  for_each_part(statement, [&](const Expression& part) {
    const auto* call = std::get_if<Call>(&part.node);
    if (call && call->function->is_test) turn.waits_or_leaves = true;
    if (call && survey.subject.changing_functions.contains(call->function)) turn.changes_keys = true;
    if (const void* root = changed_by(part)) turn.assigned.insert(root);
  });
}

bool may_change(const Survey& survey, const Expression* condition, const Turn& turn) {
  const bool does_something = turn.changes_keys || !turn.assigned.empty();
  bool changes = false;
  for_each_part(condition, [&](const Expression& part) {
    if (const auto* call = std::get_if<Call>(&part.node)) {
      changes = changes || does_something || call->function->is_test ||
                survey.subject.changing_functions.contains(call->function) ||
                survey.subject.drawing_functions.contains(call->function);
    } else if (const void* root = root_of(part)) {
      changes =
          changes || turn.assigned.contains(root) || (turn.changes_keys && std::holds_alternative<ReadKey>(part.node));
    } else if (const auto* operation = std::get_if<Operation>(&part.node)) {
      const Operator op = operation->op;
      changes = changes || draws_random_number(op) || changed_by(part) || (op == Operator::alive && turn.changes_keys);
    } else if (!std::holds_alternative<Constant>(part.node) && !std::holds_alternative<Empty>(part.node)) {
      changes = changes || turn.changes_keys;
    }
  });
  return changes;
}

}  // namespace ruse::warnings
