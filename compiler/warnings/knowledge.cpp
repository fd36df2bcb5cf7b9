#include "compiler/warnings/knowledge.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "compiler/model/formula.h"

namespace ruse::warnings {
namespace {

// It keeps the work for one condition bounded. Past it, less is known.
constexpr size_t most_parts = 32;

Grain grain_of(const Expression& expression) {
  return expression.type->kind == TypeKind::real ? Grain::real : Grain::whole;
}

// Times too long to be exact in a double are left alone.
std::optional<double> constant_of(const Expression& expression) {
  constexpr double largest_exact = 0x1p52;
  const auto* constant = std::get_if<Constant>(&expression.node);
  if (!constant) return std::nullopt;
  const double value =
      expression.type->kind == TypeKind::real ? constant->real : static_cast<double>(constant->integer);
  return std::abs(value) < largest_exact ? std::optional(value) : std::nullopt;
}

const Expression& without_conversion(const Expression& expression) {
  const Operation* conversion = as_operation(expression, Operator::convert);
  return conversion && expression.type->kind == TypeKind::real ? *conversion->operands[0] : expression;
}

Operator mirrored(Operator op) {
  switch (op) {
    case Operator::less: return Operator::greater;
    case Operator::less_equal: return Operator::greater_equal;
    case Operator::greater: return Operator::less;
    case Operator::greater_equal: return Operator::less_equal;
    default: return op;
  }
}

Ranges satisfying(Operator op, double limit, Grain grain) {
  switch (op) {
    case Operator::less: return Ranges::below(limit, grain);
    case Operator::greater: return Ranges::above(limit, grain);
    case Operator::less_equal: return Ranges::above(limit, grain).complement(grain);
    case Operator::greater_equal: return Ranges::below(limit, grain).complement(grain);
    case Operator::not_equal: return satisfying(Operator::equal, limit, grain).complement(grain);
    default:
      return satisfying(Operator::less_equal, limit, grain)
          .intersection(satisfying(Operator::greater_equal, limit, grain));
  }
}

}  // namespace

const Knowledge::Fact* Knowledge::fact_about(const std::optional<Term>& term) const {
  const auto found = term ? facts_.find(term->identity) : facts_.end();
  return found != facts_.end() && (term->is_lasting || found->second.era == era_) ? &found->second : nullptr;
}

Ranges Knowledge::range_of(const Expression& expression) {
  const Expression& value = without_conversion(expression);
  const Fact* fact = std::holds_alternative<ReadVariable>(value.node) ? fact_about(term_of(value)) : nullptr;
  return fact ? fact->possible : own_range_of(value);
}

Ranges Knowledge::own_range_of(const Expression& expression) {
  if (expression.type->kind == TypeKind::boolean) return Ranges::between(0, 1);
  if (const std::optional<double> value = constant_of(expression)) return Ranges::between(*value, *value);
  const auto* operation = std::get_if<Operation>(&expression.node);
  if (!operation) return Ranges::all();
  switch (operation->op) {
    case Operator::random: return Ranges::between(0, 1).intersection(Ranges::below(1, Grain::real));
    case Operator::random_between: {
      const Ranges a = range_of(*operation->operands[0]);
      const Ranges b = range_of(*operation->operands[1]);
      return Ranges::between(std::min(a.lowest(), b.lowest()), std::max(a.highest(), b.highest()));
    }
    case Operator::count: return Ranges::between(0, operation->operands[0]->type->capacity);
    case Operator::formula:
      return operation->formula->is_never_negative ? Ranges::between(0, Ranges::unbounded) : Ranges::all();
    default: return Ranges::all();
  }
}

std::optional<Knowledge::Test> Knowledge::as_test(const Expression& condition) {
  const auto* operation = std::get_if<Operation>(&condition.node);
  if (operation && (operation->op == Operator::logical_and || operation->op == Operator::logical_or)) {
    std::optional<Test> left = as_test(*operation->operands[0]);
    const std::optional<Test> right = left && left->term ? as_test(*operation->operands[1]) : std::nullopt;
    if (!right || !right->term || left->term->identity != right->term->identity) return std::nullopt;
    const Grain grain = grain_of(*left->subject);
    left->holds_in = operation->op == Operator::logical_and
                         ? left->holds_in.intersection(right->holds_in)
                         : left->holds_in.complement(grain).without(right->holds_in, grain).complement(grain);
    return left->holds_in.part_count() <= most_parts ? left : std::nullopt;
  }
  if (operation && operation->op == Operator::logical_not) {
    std::optional<Test> test = as_test(*operation->operands[0]);
    if (test) test->holds_in = test->holds_in.complement(grain_of(*test->subject));
    return test;
  }
  // A constant is a switch that someone has set on purpose.
  if (std::holds_alternative<Constant>(condition.node)) return std::nullopt;
  if (operation && operation->op >= Operator::equal && operation->op <= Operator::greater_equal) {
    for (const size_t side : {0, 1}) {
      const std::optional<double> limit = constant_of(*operation->operands[1 - side]);
      if (!limit) continue;
      const Expression& subject = without_conversion(*operation->operands[side]);
      return Test{&subject, term_of(subject),
                  satisfying(side == 0 ? operation->op : mirrored(operation->op), *limit, grain_of(subject))};
    }
  }
  return Test{&condition, term_of(condition), Ranges::between(1, 1)};
}

std::optional<Knowledge::Clash> Knowledge::assume_test(const Test& test, bool holds, Span source) {
  const Fact* fact = fact_about(test.term);
  const Ranges before = fact ? fact->possible : own_range_of(*test.subject);
  Ranges after = holds ? before.intersection(test.holds_in) : before.without(test.holds_in, grain_of(*test.subject));
  if (after.is_empty()) {
    return Clash{test.subject, fact ? std::optional(fact->source) : std::nullopt, before,
                 !fact || fact->is_declared_range};
  }
  if (test.term && after.part_count() <= most_parts) learn(test.term->identity, {std::move(after), source, era_});
  if (const Exclusion* broken = broken_exclusion()) return Clash{test.subject, broken->source, before, false};
  return std::nullopt;
}

// Adds the tests that together would make the condition come out so.
bool Knowledge::add_to_exclusion(const Expression& condition, bool holds, Exclusion& exclusion) {
  if (std::optional<Test> test = as_test(condition)) {
    if (!holds) test->holds_in = test->holds_in.complement(grain_of(*test->subject));
    return exclusion.tests.emplace_back(std::move(*test)).term && exclusion.tests.size() <= most_parts;
  }
  const Operation* joined = as_operation(condition, holds ? Operator::logical_and : Operator::logical_or);
  return joined && add_to_exclusion(*joined->operands[0], holds, exclusion) &&
         add_to_exclusion(*joined->operands[1], holds, exclusion);
}

const Knowledge::Exclusion* Knowledge::broken_exclusion() const {
  const auto is_known = [&](const Test& test) {
    const Fact* fact = fact_about(test.term);
    return fact && fact->possible.without(test.holds_in, grain_of(*test.subject)).is_empty();
  };
  for (const Exclusion& exclusion : std::span(exclusions_).last(std::min(exclusions_.size(), most_parts))) {
    if (exclusion.era == era_ && std::ranges::all_of(exclusion.tests, is_known)) return &exclusion;
  }
  return nullptr;
}

// It is enough that one side comes out so; which one is not known.
std::optional<Knowledge::Clash> Knowledge::assume_either(const Operation& operation, bool holds) {
  std::optional<Clash> clash;
  for (const Expression* side : operation.operands) {
    const Mark before = mark();
    clash = assume(*side, holds);
    go_back(before);
    if (!clash) break;
  }
  return clash;
}

std::optional<Knowledge::Clash> Knowledge::assume(const Expression& condition, bool holds) {
  if (const std::optional<Test> test = as_test(condition)) return assume_test(*test, holds, condition.span);
  const auto* operation = std::get_if<Operation>(&condition.node);
  if (!operation) return std::nullopt;
  if (operation->op == Operator::logical_not) return assume(*operation->operands[0], !holds);
  if (holds != (operation->op == Operator::logical_and)) {
    std::optional<Clash> clash = assume_either(*operation, holds);
    Exclusion exclusion{{}, condition.span, era_};
    if (!clash && add_to_exclusion(condition, !holds, exclusion)) exclusions_.push_back(std::move(exclusion));
    return clash;
  }
  std::optional<Clash> clash = assume(*operation->operands[0], holds);
  return clash ? clash : assume(*operation->operands[1], holds);
}

void Knowledge::learn(const std::string& identity, Fact fact) {
  const auto [entry, is_new] = facts_.try_emplace(identity);
  changes_.emplace_back(identity, is_new ? std::nullopt : std::optional(std::move(entry->second)));
  entry->second = std::move(fact);
}

bool Knowledge::go_back(Mark mark) {
  for (; changes_.size() > mark.changes; changes_.pop_back()) {
    auto& [identity, before] = changes_.back();
    if (before) {
      facts_[identity] = std::move(*before);
    } else {
      facts_.erase(identity);
    }
  }
  exclusions_.resize(mark.exclusions);
  return std::exchange(era_, mark.era) != mark.era;
}

void Knowledge::declare(const Variable& variable, const Expression& value) {
  // Like a constant, a variable that is set to one is a switch or a knob.
  if (!is_scalar(*variable.type) || std::holds_alternative<Constant>(value.node)) return;
  if (as_operation(value, Operator::random) || as_operation(value, Operator::random_between)) rolls_.insert(&variable);
  Ranges possible = range_of(value);
  if (possible.lowest() == -Ranges::unbounded || possible.highest() == Ranges::unbounded) return;
  watched_.insert(&variable);
  learn(identity_of(&variable), {std::move(possible), value.span, era_, true});
}

void Knowledge::declare_counter(const ForRange& loop) {
  const std::optional<double> from = constant_of(*loop.from);
  const std::optional<double> to = constant_of(*loop.to);
  if (!from || !to || *from >= *to) return;
  learn(identity_of(loop.variable),
        {Ranges::between(*from, *to - 1), join(loop.from->span, loop.to->span), era_, true});
}

void Knowledge::identify_fields(const Pattern& pattern) {
  for (size_t i = 0; i < pattern.fields.size(); ++i) fields_[pattern.fields[i]] = pattern.events.front()->fields[i];
}

void Knowledge::note_assignment(const void* root) {
  if (watches_calls_ || watched_.contains(root)) disturb();
}

void Knowledge::note_evaluation(const Expression& part) {
  const auto* call = std::get_if<Call>(&part.node);
  if (call && (call->function->is_test || subject_.changing_functions.contains(call->function))) disturb();
  if (changed_by(part)) disturb();
}

}  // namespace ruse::warnings
