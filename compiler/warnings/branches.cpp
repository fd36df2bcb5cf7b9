// Branches, clauses and statements that can never be reached.
#include <fmt/format.h>

#include <map>

#include "compiler/warnings/knowledge.h"

namespace ruse::warnings {
namespace {

using Clash = Knowledge::Clash;

void collect_assigned(const Block& body, std::unordered_set<const void*>& assigned) {
  for_each_statement(body, [&](const Statement& statement) {
    if (const auto* assign = std::get_if<Assign>(&statement.node)) assigned.insert(root_of(*assign->place));
  });
}

// Between these, nothing but the statement's own expressions runs.
bool is_instant(const Statement& statement) {
  const auto& node = statement.node;
  return std::holds_alternative<Declare>(node) || std::holds_alternative<Assign>(node) ||
         std::holds_alternative<Evaluate>(node) || std::holds_alternative<Print>(node) ||
         std::holds_alternative<Weigh>(node) || std::holds_alternative<Push>(node) ||
         std::holds_alternative<Post>(node) || std::holds_alternative<Plan>(node) ||
         std::holds_alternative<Expect>(node) || std::holds_alternative<Return>(node) ||
         std::holds_alternative<Require>(node) || std::holds_alternative<Jump>(node);
}

std::string describe_range(const Clash& clash) {
  const Ranges& range = clash.possible;
  const TypeKind kind = clash.subject->type->kind;
  const bool is_bounded = range.lowest() > -Ranges::unbounded && range.highest() < Ranges::unbounded;
  if (!is_bounded || (kind != TypeKind::integer && kind != TypeKind::real)) return {};
  return fmt::format("the value is always from {:g} to {:g}", range.lowest(), range.highest());
}

class BranchFinder {
 public:
  BranchFinder(Survey& survey, std::unordered_set<const void*> assigned)
      : survey_(survey), known_(survey.subject, std::move(assigned)) {}

  // Says whether the block has disturbed anything. What it has learnt is forgotten.
  bool follow(const Block& block) {
    const Knowledge::Mark start = known_.mark();
    for (size_t i = 0; i < block.size(); ++i) {
      follow(*block[i]);
      if (i + 1 < block.size() && is_dead_end(*block[i])) {
        survey_
            .warn(block[i + 1]->span, never_taken, "this is never reached, since the statement before it never goes on")
            .with_help("move it up, or remove it");
        break;
      }
    }
    return known_.go_back(start);
  }

  // Transitions, and interrupts for one event, are tried in order, as the arms of an `if` are.
  void follow(const std::vector<Clause>& clauses) {
    std::vector<const Clause*> watching;
    std::map<const Event*, std::vector<const Clause*>> by_event;
    for (const Clause& clause : clauses) {
      if (clause.kind == Clause::Kind::transition && clause.trigger != Clause::Trigger::event)
        watching.push_back(&clause);
      for (const Event* event : clause.pattern.events) by_event[event].push_back(&clause);
    }
    follow_in_order(watching);
    for (const auto& [event, in_order] : by_event) follow_in_order(in_order);
  }

 private:
  static bool is_dead_end(const Statement& statement) {
    const bool is_simple = is_instant(statement) || is_loop(statement);
    return is_simple && !can_go_on(statement);
  }

  // A condition that changes things on its way is no ground for conclusions.
  std::optional<Clash> assume(const Condition& condition, bool holds) {
    if (!condition.test) return std::nullopt;
    const Knowledge::Mark before = known_.mark();
    for (const Expression* test : {condition.test, condition.also})
      for_each_part(test, [&](const Expression& part) { known_.note_evaluation(part); });
    if (condition.binds || known_.mark().era != before.era) return std::nullopt;
    return known_.assume(*condition.test, holds);
  }

  void report(Span span, std::string_view what, const Clash& clash) {
    const bool is_earlier = clash.source && !clash.is_declared_range && clash.source->end <= span.begin;
    const std::string range = clash.is_declared_range ? describe_range(clash) : "";
    const std::string reason = is_earlier       ? "an earlier test has already settled it"
                               : !range.empty() ? range
                                                : "no value can pass its test";
    syntax::Diagnostic& warning = survey_.warn(span, never_taken, fmt::format("{} is never taken: {}", what, reason));
    if (is_earlier) {
      warning.with_help("test the narrower case first; and for a chance of its own, draw a new number")
          .with_note(*clash.source, "this is the earlier test");
      if (!known_.is_roll(*clash.subject)) warning.with_help("test the narrower case first");
    } else if (clash.source && clash.is_declared_range) {
      warning.with_note(*clash.source, "it comes from here");
    }
  }

  void follow(const If& choice) {
    const Knowledge::Mark start = known_.mark();
    bool is_disturbed = false;
    bool arms_go_on = false;
    std::optional<Clash> exhausted;
    for (const If::Arm& arm : choice.arms) {
      const Knowledge::Mark before = known_.mark();
      const std::optional<Clash> clash = exhausted ? exhausted : assume(arm.condition, true);
      if (clash) report(arm.condition.test->span, "this branch", *clash);
      const bool disturbs = !clash && follow(arm.block);
      const bool goes_on = can_reach_end(arm.block);
      is_disturbed = known_.go_back(before) || is_disturbed || (disturbs && goes_on);
      arms_go_on = arms_go_on || goes_on;
      if (exhausted) continue;
      exhausted = assume(arm.condition, false);
      if (exhausted && !exhausted->is_declared_range) exhausted->source = arm.condition.test->span;
    }
    if (exhausted && !choice.otherwise.empty()) report(choice.otherwise.front()->span, "this `else`", *exhausted);
    if (!exhausted) is_disturbed = follow(choice.otherwise) || is_disturbed;
    if (arms_go_on) is_disturbed = known_.go_back(start) || is_disturbed;
    if (is_disturbed) known_.disturb();
  }

  // For code that may run later, or again.
  void follow_apart(const Block& block) {
    known_.disturb();
    follow(block);
    known_.disturb();
  }

  void follow(const Statement& statement) {
    const auto& node = statement.node;
    if (const auto* choice = std::get_if<If>(&node)) return follow(*choice);
    for_each_part(statement, [&](const Expression& part) { known_.note_evaluation(part); });
    if (const auto* declaration = std::get_if<Declare>(&node)) {
      known_.declare(*declaration->variable, *declaration->value);
    } else if (const auto* assign = std::get_if<Assign>(&node)) {
      known_.note_assignment(root_of(*assign->place));
    } else if (const auto* requirement = std::get_if<Require>(&node)) {
      assume(requirement->condition, true);
    } else if (const auto* range = std::get_if<ForRange>(&node)) {
      known_.declare_counter(*range);
    } else if (const auto* cleanup = std::get_if<Defer>(&node)) {
      follow_apart(cleanup->block);
    }
    const auto* choose = std::get_if<Choose>(&node);
    for_each_block(statement, [&](const Block& inner) {
      if (choose && &inner == &choose->block) {
        follow(inner);
      } else {
        follow_apart(inner);
      }
    });
    for_each_step(statement, [&](const Step& step) {
      if (!step.block.empty()) follow_apart(step.block);
    });
    if (!is_instant(statement)) known_.disturb();
  }

  static bool always_fires(const Clause& clause) {
    return !clause.resumes && !clause.lasting &&
           (clause.kind == Clause::Kind::interrupt || clause.target.kind != Target::Kind::choose);
  }

  void report_shadowed(const Clause& clause, const Clause& earlier) {
    survey_.warn(clause.span, never_taken, "this clause is never taken: an earlier one always comes first")
        .with_help("clauses are tried in order, so put the narrower one first")
        .with_note(earlier.span, "this is the earlier one");
  }

  void follow_in_order(const std::vector<const Clause*>& clauses) {
    const Knowledge::Mark start = known_.mark();
    const auto delay = [](const Clause* clause) {
      return clause ? std::get_if<Constant>(&clause->after->node) : nullptr;
    };
    const Clause* unguarded = nullptr;
    const Clause* soonest = nullptr;
    for (const Clause* clause : clauses) {
      const bool is_event = clause->trigger == Clause::Trigger::event;
      const bool has_other_events = clause->pattern.events.size() > 1;
      const Condition& condition = is_event ? clause->pattern.guard : clause->condition;
      if (clause->kind == Clause::Kind::handler) {
        known_.disturb();
      } else if (unguarded) {
        if (!has_other_events) report_shadowed(*clause, *unguarded);
      } else if (clause->after) {
        if (!delay(clause)) continue;
        if (soonest && delay(soonest)->integer <= delay(clause)->integer) {
          report_shadowed(*clause, *soonest);
        } else if (always_fires(*clause)) {
          soonest = clause;
        }
      } else {
        if (is_event) known_.identify_fields(clause->pattern);
        const Knowledge::Mark before = known_.mark();
        if (const std::optional<Clash> clash = assume(condition, true); clash && !has_other_events)
          report(condition.test->span, "this clause", *clash);
        if (known_.go_back(before)) known_.disturb();
        if (!always_fires(*clause)) continue;
        assume(condition, false);
        if (!condition.test) unguarded = clause;
      }
    }
    known_.go_back(start);
  }

  Survey& survey_;
  Knowledge known_;
};

}  // namespace

void find_dead_branches(Survey& survey, const Block& body) {
  std::unordered_set<const void*> assigned;
  collect_assigned(body, assigned);
  BranchFinder(survey, std::move(assigned)).follow(body);
}

void find_dead_branches(Survey& survey, const Behaviour& behaviour) {
  std::unordered_set<const void*> assigned;
  for_each_body(behaviour, [&](const Block& body) { collect_assigned(body, assigned); });
  BranchFinder finder(survey, std::move(assigned));
  for_each_body(behaviour, [&](const Block& body) { finder.follow(body); });
  finder.follow(behaviour.members.clauses);
  for_each_layer(behaviour.layer, [&](const Layer& layer) {
    finder.follow(layer.overrides);
    for (const State* state : layer.states) finder.follow(state->members.clauses);
  });
}

}  // namespace ruse::warnings
