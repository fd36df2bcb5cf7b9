// Conditions as branches, and what lets an agent sleep while it waits on one.
//
// Each read in such a condition arranges its own wake: a key is marked as watched, a sense gets a bound in a lane, and
// what cannot be watched is polled. So the other side of a comparison with a sense may be any expression.
#include <algorithm>
#include <cassert>
#include <cmath>

#include "compiler/lower/code/fuel_region.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {
namespace {

using model::Operator;
using vm::TypeKind;

void watch_lane(Code& code, const model::Key* sense, bool above, Operand bound) {
  ir::Instruction& watch = code.emit(Op::watch);
  watch.index = code.unit.lane(code.unit.key(sense), above);
  watch.a = bound;
}

// Lanes hold strict bounds. This gives the nearest strict bound that also lets the sense equal `limit`.
Operand inclusive_bound(Code& code, Operand limit, bool above) {
  if (limit.type == ir::Type::i32) return code.plus(limit, above ? -1 : 1);
  if (!limit.is_constant()) return limit;
  return ir::f32(std::nextafter(std::bit_cast<float>(static_cast<uint32_t>(limit.bits)), above ? -INFINITY : INFINITY));
}

const model::Key* sense_of_kind(const model::Expression& expression, TypeKind kind) {
  const auto* read = std::get_if<model::ReadKey>(&expression.node);
  const bool matches = read != nullptr && read->key->kind == vm::KeyKind::sense && expression.type->kind == kind;
  return matches ? read->key : nullptr;
}

const model::Key* number_sense(const model::Expression& expression) {
  const model::Key* sense = sense_of_kind(expression, TypeKind::real);
  return sense != nullptr ? sense : sense_of_kind(expression, TypeKind::integer);
}

Value read_without_a_wake(Code& code, const model::Expression& read) {
  const ScopedValue quiet(code.watches, false);
  return evaluate(code, read);
}

// Branches on `result`. Each edge on which the agent keeps waiting first runs `watch(result)`.
template <class Watch>
void branch_watching(Code& code, Operand result, BlockId yes, BlockId no, Waits waits, Watch watch) {
  const auto via = [&](BlockId target, bool holds) {
    if (waits == (holds ? Waits::while_false : Waits::while_true)) return target;
    return code.out_of_line([&] {
      watch(holds);
      code.jump(target);
    });
  };
  const BlockId if_true = via(yes, true);
  code.branch(result, if_true, via(no, false));
}

// For `sense < limit` and the like. Returns false, and emits nothing, for any other comparison.
//
//   result = sense < <limit>
//   if the agent keeps waiting: set the sense's lane to wake it when the sense crosses the limit
//   goto yes or no
bool branch_on_sense_order(Code& code, const model::Operation& comparison, BlockId yes, BlockId no, Waits waits) {
  const Operator op = comparison.op;
  const size_t side = number_sense(*comparison.operands[0]) != nullptr ? 0 : 1;
  const model::Key* sense = number_sense(*comparison.operands[side]);
  if (sense == nullptr || op == Operator::equal || op == Operator::not_equal) return false;

  Value sides[2];
  for (size_t each = 0; each < 2; ++each) {
    const model::Expression& expression = *comparison.operands[each];
    sides[each] = each == side ? read_without_a_wake(code, expression) : evaluate(code, expression);
  }
  const bool true_above = (op == Operator::greater || op == Operator::greater_equal) == (side == 0);
  const bool true_at_limit = op == Operator::less_equal || op == Operator::greater_equal;
  const Operand limit = sides[1 - side].operand;
  branch_watching(code, compare(code, op, sides[0], sides[1]), yes, no, waits, [&](bool holds) {
    const bool above = true_above == holds;
    watch_lane(code, sense, above, true_at_limit == holds ? inclusive_bound(code, limit, above) : limit);
  });
  return true;
}

Waits opposite(Waits waits) {
  if (waits == Waits::while_false) return Waits::while_true;
  return waits == Waits::while_true ? Waits::while_false : waits;
}

// Short-circuit evaluation: `not` swaps the targets, and `and` and `or` become a chain of branches.
void branch_on_parts(Code& code, const model::Expression& test, BlockId yes, BlockId no, Waits waits) {
  const auto* operation = std::get_if<model::Operation>(&test.node);
  if (operation != nullptr && operation->op == Operator::logical_not) {
    branch_on_parts(code, *operation->operands[0], no, yes, opposite(waits));
  } else if (operation != nullptr &&
             (operation->op == Operator::logical_and || operation->op == Operator::logical_or)) {
    const bool needs_both = operation->op == Operator::logical_and;
    const BlockId second = code.new_block();
    branch_on_parts(code, *operation->operands[0], needs_both ? second : yes, needs_both ? no : second, waits);
    code.switch_to(second);
    branch_on_parts(code, *operation->operands[1], yes, no, waits);
  } else if (operation != nullptr && is_comparison(operation->op)) {
    if (code.watches && branch_on_sense_order(code, *operation, yes, no, waits)) return;
    const std::vector<Value> sides = evaluate_compared(code, *operation);
    code.branch(compare(code, operation->op, sides[0], sides[1]), yes, no);
  } else if (const model::Key* sense = sense_of_kind(test, TypeKind::boolean); sense != nullptr && code.watches) {
    branch_watching(code, read_without_a_wake(code, test).operand, yes, no, waits,
                    [&](bool holds) { watch_lane(code, sense, holds, ir::i32(holds ? 0 : 1)); });
  } else {
    code.branch(evaluate_scalar(code, test), yes, no);
  }
}

}  // namespace

// A shared key or a world sense:    wake next tick
// A bool, int or enum sense:        set its lanes to wake the agent when it leaves its present value
// Any other:                        mark the key, so that each write to it wakes the agent; poll it if it is bound
void watch_key(Code& code, const model::Key* key) {
  const uint32_t row = code.unit.key(key);
  const TypeKind kind = key->type->kind;
  const bool is_sense = key->kind == vm::KeyKind::sense;
  if (key->kind == vm::KeyKind::shared || key->kind == vm::KeyKind::world) {
    code.wake_next_tick();
  } else if (is_sense && (kind == TypeKind::boolean || kind == TypeKind::integer || kind == TypeKind::enumeration)) {
    const Operand value = code.scalar(key_place(code, key));
    for (const bool above : {true, false}) watch_lane(code, key, above, inclusive_bound(code, value, above));
  } else {
    code.unit.tables.keys[row].watched = 1;
    code.unit.summaries.note_watched(code.index, row);
    if (is_sense && vm::is_bindable(kind)) code.emit(Op::wake_if_bound).index = row;
  }
}

void branch_on(Code& code, const model::Expression& test, BlockId yes, BlockId no, Waits waits) {
  const ScopedValue watching(code.watches, code.watches || waits != Waits::never);
  branch_on_parts(code, test, yes, no, waits == Waits::never ? Waits::either_way : waits);
}

std::string text_of_test(const Code& code, const model::Condition& condition) {
  const std::string binding = condition.binds != nullptr ? "let " + condition.binds->name + " = " : "";
  return binding + code.unit.catalogue.excerpt(condition.test->span);
}

// A test:        if not <test>: goto otherwise
// `let x = e`:   if <e> is none: goto otherwise;  x = its value
void require(Code& code, const model::Condition& condition, BlockId otherwise, Waits waits) {
  if (condition.test == nullptr) return;
  const model::Expression& test = *condition.test;
  const FuelRegion region(code);
  const bool explains = code.traces_tests();
  const ScopedValue explaining(code.explains, explains);
  const auto trace_result = [&](int64_t held) {
    code.trace({.kind = vm::TraceKind::tested,
                .span = test.span,
                .text = text_of_test(code, condition),
                .argument = ir::i32(held)});
  };
  const BlockId fails = !explains ? otherwise : code.out_of_line([&] {
    trace_result(0);
    code.jump(otherwise);
  });
  if (condition.binds != nullptr) {
    const ScopedValue watching(code.watches, code.watches || waits != Waits::never);
    const Value optional = evaluate(code, test);
    code.jump_unless(is_present(code, optional), fails);
    code.put(code.declare(condition.binds), contents_of(optional));
  } else {
    const BlockId holds = code.new_block();
    branch_on(code, test, holds, fails, waits);
    code.switch_to(holds);
  }
  if (explains) trace_result(1);
  region.charge_if_long();
  require(code, {condition.also}, otherwise, waits);
}

// A few or sparse cases become a chain of tests. Dense ones become:
//
//   index = subject - the lowest case
//   if index is out of range: goto otherwise
//   goto targets[index]
void branch_on_cases(Code& code, Operand subject, const std::vector<Case>& cases, BlockId otherwise) {
  code.frame.uncharged_cost += cases.size();
  constexpr size_t fewest_for_a_table = 4;
  const auto [low, high] = std::ranges::minmax_element(cases, {}, &Case::value);
  if (cases.size() < fewest_for_a_table || int64_t{high->value} - low->value >= std::ssize(cases) * 2) {
    for (const Case& each : cases) code.jump_if(code.is(subject, each.value), each.block);
    return code.jump(otherwise);
  }
  std::vector<BlockId> targets(high->value - low->value + 1, otherwise);
  for (auto each = cases.rbegin(); each != cases.rend(); ++each) targets[each->value - low->value] = each->block;
  const Operand index = code.compute(Op::subtract, subject, ir::i32(low->value));
  code.jump_unless(code.compute(Op::below, index, ir::i32(std::ssize(targets))), otherwise);
  code.jump_table(index, targets);
}

void require_event(Code& code, const model::Pattern& pattern, Operand event, BlockId otherwise) {
  const BlockId matches = code.new_block();
  for (const model::Event* candidate : pattern.events)
    code.jump_if(code.is(event, code.unit.event_number(candidate)), matches);
  code.jump(otherwise);
  code.switch_to(matches);
}

//   each variable of the pattern = the event's field
//   if not <guard>: goto otherwise
void require_match(Code& code, const model::Pattern& pattern, BlockId otherwise) {
  assert(!pattern.events.empty());
  code.at(pattern.span);
  code.trace_source(vm::TraceKind::considering, pattern.span);
  const Value fields{&code.unit.layouts.record(pattern.events.front()->fields), {}, {ir::Space::event}};
  for (size_t number = 0; number < pattern.fields.size(); ++number) {
    if (pattern.fields[number] != nullptr) code.put(code.declare(pattern.fields[number]), fields.field(number));
  }
  require(code, pattern.guard, otherwise);
}

model::Variables variables_of(const model::Pattern& pattern) {
  model::Variables variables = pattern.fields;
  variables.push_back(pattern.guard.binds);
  std::erase(variables, nullptr);
  return variables;
}

void listen_for(Node& node, Unit& unit, const model::Pattern& pattern) {
  node.listens = true;
  for (const model::Event* event : pattern.events) node.events.push_back(unit.event(event));
}

}  // namespace ruse::lower
