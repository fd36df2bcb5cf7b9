#include "compiler/lower/bodies/control_dependence.h"

#include <algorithm>

#include "compiler/lower/values/expressions.h"
#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

// Only the nearest are traced, so that the code grows in proportion to the script.
constexpr size_t most_traced_tests = 8;

}  // namespace

std::string text_of_match(const Code& code, const model::Match& match) {
  return "match " + code.unit.catalogue.excerpt(match.subject->span);
}

void ControlDependence::find_steps(const model::Expression& expression, std::vector<Span>& steps) const {
  // A constant can stand for a huge tree.
  if (tries_.empty() || std::holds_alternative<model::Construct>(expression.node)) return;
  if (const auto* read = std::get_if<model::ReadVariable>(&expression.node)) {
    const auto found = tries_.find(read->variable);
    if (found != tries_.end() && steps.size() < most_traced_tests && std::ranges::count(steps, found->second) == 0)
      steps.push_back(found->second);
  }
  model::for_each_operand(expression, [&](const model::Expression& operand) { find_steps(operand, steps); });
}

// `let x = e and c` is tested in two parts.
std::vector<ControlDependence::Test> ControlDependence::tests_of(const model::Condition& condition) const {
  std::vector<Test> tests;
  for (const model::Condition& part : {condition, model::Condition{condition.also}}) {
    if (!is_wanted_ || part.test == nullptr) break;
    tests.push_back({part.test->span, text_of_test(code_, part)});
    find_steps(*part.test, tests.back().steps);
  }
  return tests;
}

void ControlDependence::add(const model::Condition& condition) {
  for (Test& test : tests_of(condition)) tests_.push_back(std::move(test));
}

void ControlDependence::add(const model::Match& match) {
  if (!is_wanted_) return;
  tests_.push_back({match.subject->span, text_of_match(code_, match)});
  find_steps(*match.subject, tests_.back().steps);
}

void ControlDependence::close(Mark start) {
  if (escapes_ == start.escapes) tests_.resize(start.tests);
}

void ControlDependence::close_loop(Mark start, const model::Condition& condition) {
  const auto own = tests_.begin() + static_cast<ptrdiff_t>(start.tests);
  std::rotate(own, own + std::ssize(tests_of(condition)), tests_.end());
  close(start);
}

void ControlDependence::note_try(const model::Variable* result, const model::Step& step) {
  if (is_wanted_ && result != nullptr) tries_[result] = step.span;
}

void ControlDependence::trace(const Test& test) const {
  code_.trace({.kind = vm::TraceKind::decided_by, .span = test.span, .text = test.text});
  for (const Span step : test.steps) code_.trace({.kind = vm::TraceKind::decided_by, .span = step});
}

void ControlDependence::trace_fail() const {
  for (const Test& test : std::span(tests_).last(std::min(tests_.size(), most_traced_tests))) trace(test);
}

void ControlDependence::trace_require(const model::Condition& condition) const {
  const std::vector<Test> tests = tests_of(condition);
  if (std::ranges::all_of(tests, [](const Test& test) { return test.steps.empty(); })) return;
  for (const Test& test : tests) trace(test);
}

}  // namespace ruse::lower
