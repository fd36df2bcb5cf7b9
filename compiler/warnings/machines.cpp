// States that are never entered, and states that are never left after a failure.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/warnings/survey.h"

namespace ruse::warnings {
namespace {

void find_unentered_states(Survey& survey, const Layer& layer) {
  std::unordered_set<const State*> entered{layer.states.front()};
  std::vector<const State*> open{layer.states.front()};
  const auto follow = [&](const std::vector<Clause>& clauses) {
    for (const Clause& clause : clauses) {
      for_each_target(clause.target, [&](const Target& target) {
        if (target.state && entered.insert(target.state).second) open.push_back(target.state);
      });
    }
  };
  follow(layer.overrides);
  while (!open.empty()) {
    const State* state = open.back();
    open.pop_back();
    follow(state->members.clauses);
  }
  for (const State* state : layer.states) {
    if (entered.contains(state)) continue;
    survey.warn(state->span, never_entered, fmt::format("the state `{}` is never entered", state->name))
        .with_help(
            fmt::format("the layer starts in `{}`, and no transitions lead from there to here: add one with `-> {}`",
                        layer.states.front()->name, state->name));
  }
}

bool is_result(const Expression& expression, const State& state, bool failed) {
  const auto* result = std::get_if<StateResult>(&expression.node);
  return result && result->state == &state && result->failed == failed;
}

bool needs_done(const Expression& condition, const State& state) {
  const Operation* both = as_operation(condition, Operator::logical_and);
  if (!both) return is_result(condition, state, false);
  return needs_done(*both->operands[0], state) || needs_done(*both->operands[1], state);
}

bool minds_failure(const State& state) {
  bool found = false;
  const Visitor<Expression> search = [&](const Expression& part) { found = found || is_result(part, state, true); };
  for (const Clause& clause : state.members.clauses) {
    if (clause.trigger == Clause::Trigger::after) return true;
    for_each_part(clause.condition.test, search);
    for_each_part(clause.pattern.guard.test, search);
    for_each_part(clause.pattern.guard.also, search);
  }
  for_each_body(state.members, [&](const Block& body) {
    for_each_statement(body, [&](const Statement& statement) { for_each_part(statement, search); });
  });
  return found;
}

const State::Component* find_fallible(Survey& survey, const State& state) {
  const auto is_layer = [](const State::Component& component) { return component.layer != nullptr; };
  const auto layer = std::find_if(state.components.begin(), state.components.end(), is_layer);
  // A layer that has failed starts again, so a state with one is not stuck.
  if (layer != state.components.end()) return nullptr;
  for (const State::Component& component : state.components) {
    if (survey.can_fail(*component.step)) return &component;
  }
  return nullptr;
}

void examine_state(Survey& survey, const State& state) {
  const auto waits_for_done = [&](const Clause& clause) {
    return clause.condition.test && needs_done(*clause.condition.test, state);
  };
  const std::vector<Clause>& clauses = state.members.clauses;
  const auto clause = std::find_if(clauses.begin(), clauses.end(), waits_for_done);
  if (clause == clauses.end() || minds_failure(state)) return;
  const State::Component* fallible = find_fallible(survey, state);
  if (!fallible) return;
  const Expression& condition = *clause->condition.test;
  syntax::Diagnostic& warning =
      survey.warn(condition.span, stuck_on_failure,
                  fmt::format("if `{}` fails, `done` never becomes true, and `{}` is stuck with no way out on failure",
                              fallible->step->text, state.name));
  warning.with_help("add `when failed -> ...`, or write `when done or failed`");
  if (is_result(condition, state, false)) warning.with_fix(condition.span, "done or failed");
}

}  // namespace

void examine_layer(Survey& survey, const Layer& layer) {
  find_unentered_states(survey, layer);
  for (const State* state : layer.states) examine_state(survey, *state);
}

}  // namespace ruse::warnings
