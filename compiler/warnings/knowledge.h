// What is known, at some point in a body, from the conditions that have been passed on the way there.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/warnings/ranges.h"
#include "compiler/warnings/survey.h"

namespace ruse::warnings {

class Knowledge {
 public:
  // Why a condition cannot be as it was assumed to be.
  struct Clash {
    const Expression* subject = nullptr;
    std::optional<Span> source;  // of the earlier knowledge; none if the subject's own range says it all
    Ranges possible;
    bool is_declared_range = true;  // no condition has narrowed it
  };

  // A point to go back to.
  struct Mark {
    size_t changes;
    size_t exclusions;
    size_t era;  // a new one begins at each disturbance, and a fact that does not last holds only in its own
  };

  Knowledge(const Subject& subject, std::unordered_set<const void*> assigned)
      : subject_(subject), assigned_(std::move(assigned)) {}

  Mark mark() const { return {changes_.size(), exclusions_.size(), era_}; }
  // Says whether anything was disturbed since.
  bool go_back(Mark mark);

  // Goes on as if the condition had come out so, unless it cannot.
  std::optional<Clash> assume(const Expression& condition, bool holds);
  void declare(const Variable& variable, const Expression& value);
  // Whether it reads a variable that was given a random number.
  bool is_roll(const Expression& expression) const { return rolls_.contains(root_of(expression)); }
  void declare_counter(const ForRange& loop);
  // Lets the fields of one event, named in several clauses, count as the same.
  void identify_fields(const Pattern& pattern);

  // Forgets all that is known of keys, of `var`s and of the world.
  void disturb() { era_ = ++last_era_; }
  void note_assignment(const void* root);
  // Of this part alone, not its operands.
  void note_evaluation(const Expression& part);

 private:
  // An expression that gives the same value each time, until something is disturbed.
  struct Term {
    std::string identity;
    bool is_lasting = true;  // made of variables that are never assigned
  };
  struct Fact {
    Ranges possible;
    Span source;
    size_t era = 0;
    bool is_declared_range = false;
  };
  // A condition that holds just when one subject is in a range.
  struct Test {
    const Expression* subject;
    std::optional<Term> term;
    Ranges holds_in;
  };
  // Tests that cannot all hold, as after `if near and angry { ... } else`.
  struct Exclusion {
    std::vector<Test> tests;
    Span source;
    size_t era = 0;
  };

  static bool is_scalar(const Type& type);
  static std::string identity_of(const Variable* variable);
  bool add_to_term(const Expression& expression, Term& term);
  std::optional<Term> term_of(const Expression& expression);
  const Fact* fact_about(const std::optional<Term>& term) const;
  Ranges range_of(const Expression& expression);
  Ranges own_range_of(const Expression& expression);
  std::optional<Test> as_test(const Expression& condition);
  std::optional<Clash> assume_test(const Test& test, bool holds, Span source);
  std::optional<Clash> assume_either(const Operation& operation, bool holds);
  bool add_to_exclusion(const Expression& condition, bool holds, Exclusion& exclusion);
  const Exclusion* broken_exclusion() const;
  void learn(const std::string& identity, Fact fact);

  const Subject& subject_;
  std::unordered_set<const void*> assigned_;  // anywhere in the declaration
  std::unordered_set<const void*> watched_;   // the variables and keys that terms are made of
  std::unordered_set<const void*> rolls_;
  bool watches_calls_ = false;
  std::unordered_map<const Variable*, const Variable*> fields_;
  std::unordered_map<std::string, Fact> facts_;
  std::vector<std::pair<std::string, std::optional<Fact>>> changes_;
  std::vector<Exclusion> exclusions_;
  size_t era_ = 0;
  size_t last_era_ = 0;
};

}  // namespace ruse::warnings
