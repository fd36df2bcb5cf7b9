#include "compiler/lower/behaviours/results.h"

#include <algorithm>

#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

bool is_result(const model::Expression& test) { return std::holds_alternative<model::StateResult>(test.node); }

bool needs_result(const model::Expression& test) {
  if (const model::Operation* both = as_operation(test, model::Operator::logical_and))
    return needs_result(*both->operands[0]);
  const model::Operation* either = as_operation(test, model::Operator::logical_or);
  return either != nullptr ? needs_result(*either->operands[0]) && needs_result(*either->operands[1]) : is_result(test);
}

// Whether it reads a result through anything but `and` and `or`.
bool reads_result_indirectly(const model::Expression& test, bool is_indirect) {
  const bool joins = as_operation(test, model::Operator::logical_and) != nullptr ||
                     as_operation(test, model::Operator::logical_or) != nullptr;
  bool found = is_indirect && is_result(test);
  model::for_each_operand(test, [&](const model::Expression& part) {
    found = found || reads_result_indirectly(part, is_indirect || !joins);
  });
  return found;
}

}  // namespace

bool waits_only_for_results(const model::State& state) {
  return std::ranges::all_of(state.members.clauses, [](const model::Clause& clause) {
    if (clause.is_held || clause.lasting != nullptr) return false;
    return clause.trigger == model::Clause::Trigger::event ||
           (clause.trigger == model::Clause::Trigger::condition && needs_result(*clause.condition.test));
  });
}

bool reacts_to_cleared_result(const model::State& state) {
  return std::ranges::any_of(state.members.clauses, [](const model::Clause& clause) {
    return clause.trigger == model::Clause::Trigger::condition &&
           reads_result_indirectly(*clause.condition.test, clause.lasting != nullptr);
  });
}

}  // namespace ruse::lower
