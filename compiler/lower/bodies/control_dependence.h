// Tells the tools which conditions decide whether a `fail` is reached.
//
// Those are the conditions around it, and the earlier ones that could have jumped past it:
//
//   if hit { succeed }          decides
//   if tired { do Rest }        does not
//   if angry { fail }           decides
//
// A wait may lie between the test and the `fail`. The agent keeps nothing across it: the tools remember the test.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/lower/code/code.h"

namespace ruse::lower {

// It does nothing in a build that does not explain.
class ControlDependence {
 public:
  explicit ControlDependence(Code& code)
      : code_(code), is_wanted_(code.owner != nullptr && code.traces(vm::TraceKind::decided_by)) {}

  // The start of an `if`, a `match` or a loop.
  struct Mark {
    size_t tests, escapes;
  };
  [[nodiscard]] Mark mark() const { return {tests_.size(), escapes_}; }
  // The code from here on depends on the condition.
  void add(const model::Condition& condition);
  void add(const model::Match& match);
  // The statement has ended. What follows depends on its conditions only if it has an escape in it.
  void close(Mark start);
  // The same for a loop, whose own condition is the last to be tested.
  void close_loop(Mark start, const model::Condition& condition);
  // A jump other than `fail`, such as `succeed` or `break`.
  void note_escape() { ++escapes_; }
  // `let result = try step`
  void note_try(const model::Variable* result, const model::Step& step);

  void trace_fail() const;
  // For a `require` that has failed. Only the result of a `try` can make that depend on anything earlier.
  void trace_require(const model::Condition& condition) const;

 private:
  struct Test {
    Span span;
    std::string text;
    std::vector<Span> steps;  // whose results it reads
  };

  [[nodiscard]] std::vector<Test> tests_of(const model::Condition& condition) const;
  void find_steps(const model::Expression& expression, std::vector<Span>& steps) const;
  void trace(const Test& test) const;

  Code& code_;
  bool is_wanted_;
  std::vector<Test> tests_;  // in the order in which they run
  size_t escapes_ = 0;
  std::unordered_map<const model::Variable*, Span> tries_;
};

// How the `tested` trace point of a `match` reads.
std::string text_of_match(const Code& code, const model::Match& match);

}  // namespace ruse::lower
