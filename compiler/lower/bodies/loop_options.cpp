#include "compiler/lower/bodies/loop_options.h"

#include <algorithm>

#include "compiler/lower/tables/labels.h"
#include "compiler/lower/values/containers.h"
#include "compiler/lower/values/expressions.h"
#include "compiler/model/preview.h"

namespace ruse::lower {
namespace {

// From the outermost in.
std::vector<const model::OptionLoop*> loops_around(const model::Option& option) {
  std::vector<const model::OptionLoop*> loops;
  for (const model::OptionLoop* loop = option.loop; loop != nullptr; loop = loop->outer) loops.push_back(loop);
  std::ranges::reverse(loops);
  return loops;
}

// Requires that every index in the expression is in range.
void require_items(Code& code, const model::Expression& expression, BlockId otherwise) {
  model::for_each_operand(expression,
                          [&](const model::Expression& operand) { require_items(code, operand, otherwise); });
  const model::Operation* item = as_operation(expression, model::Operator::item);
  if (item == nullptr) return;
  const Operand count = code.scalar(count_of(code, locate(code, *item->operands[0])));
  code.jump_unless(code.compute(Op::below, evaluate_scalar(code, *item->operands[1]), count), otherwise);
}

void collect_variables(const model::Expression& expression, model::Variables& found) {
  if (const auto* read = std::get_if<model::ReadVariable>(&expression.node)) found.push_back(read->variable);
  model::for_each_operand(expression, [&](const model::Expression& operand) { collect_variables(operand, found); });
}

}  // namespace

bool has_loops(const model::Choose& choose) { return std::ranges::any_of(choose.options, &model::Option::loop); }

LoopOptions::LoopOptions(Code& code, const model::Choose& choose, uint32_t first_row)
    : code_(code), choose_(choose), first_row_(first_row), drawn_(code.new_register(ir::Type::i32)) {
  Layouts& layouts = code.unit.layouts;
  // Clearing it as bytes keeps it in memory, and out of registers, with or without tracing.
  weights_ = code.local(layouts.list_of(layouts.real(), choose.option_count + 1));
  code.zero(weights_.at, weights_.layout->size);
  for (const model::Option* option : choose.options) {
    if (option->copied.empty()) continue;
    std::vector<NamedLayout> fields;
    fields.reserve(option->copied.size());
    for (const model::Variable* variable : option->copied)
      fields.push_back({std::to_string(fields.size()), &layouts.of(variable->type)});
    copies_[option] =
        code.local(layouts.list_of(layouts.record(fields), static_cast<uint32_t>(numbers_of(*option).size())));
  }
}

void LoopOptions::begin_loop(const model::OptionLoop& loop) { turns_[&loop] = code_.variable(ir::i32(-1)); }

void LoopOptions::begin_turn(const model::OptionLoop& loop) {
  code_.assign(turns_.at(&loop), code_.plus(turns_.at(&loop), 1));
}

Value LoopOptions::weight_at(Operand number) { return item_of(code_, weights_, number); }

Value LoopOptions::weight(const model::Option& option, Operand distance) {
  return weight_at(distance.is_constant() ? ir::i32(option.number + distance.bits)
                                          : code_.plus(distance, static_cast<int32_t>(option.number)));
}

//   distance = the sum, over the loops around the option, of turn * options_per_turn
//   weights[option.number + distance] = given
//   copies[the turns, as one index] = the variables that the option uses
Operand LoopOptions::offer(const model::Option& option, Operand given) {
  Operand distance = ir::i32(0);
  Operand turn = ir::i32(0);
  for (const model::OptionLoop* loop : loops_around(option)) {
    const Operand own = turns_.at(loop);
    distance = code_.compute(Op::add, distance, code_.compute(Op::multiply, own, ir::i32(loop->options_per_turn)));
    turn = code_.compute(Op::add, code_.compute(Op::multiply, turn, ir::i32(loop->turns)), own);
  }
  code_.store(Width::f32, weight(option, distance).at, given);
  // Captures are laid out in the order of first use. Using them here keeps the trace point from changing that order.
  for (const model::Variable* variable : option.variables) code_.frame.find(variable);
  for (size_t number = 0; number < option.copied.size(); ++number)
    code_.put(item_of(code_, copies_.at(&option), turn).field(number), code_.frame.find(option.copied[number]));
  if (code_.traces(vm::TraceKind::offered)) trace_offer(option, distance);
  return distance;
}

void LoopOptions::trace_offer(const model::Option& option, Operand distance) {
  Catalogue& catalogue = code_.unit.catalogue;
  const ScopedValue unexplained(code_.explains, false);
  const ScopedValue free_of_charge(code_.frame.uncharged_cost, code_.frame.uncharged_cost);
  const model::Step* step = option.step != nullptr && option.step->behaviour != nullptr ? option.step : nullptr;
  model::Arguments arguments = step != nullptr ? step->arguments : model::Arguments{};
  std::ranges::sort(arguments, {}, &model::Argument::index);
  const BlockId after = code_.new_block();
  std::vector<uint32_t> texts;
  std::vector<Value> values;
  model::Variables shown;
  for (const auto& [index, value] : arguments) {
    const std::optional<std::string> label = label_as_written(*step, index, *value);
    const bool has_value = label && can_be_previewed(*value);
    texts.push_back(catalogue.string(!label ? "" : *label + (has_value ? "?" : catalogue.excerpt(value->span))));
    if (!has_value) continue;
    // A turn whose argument would fault is left without a trace point.
    require_items(code_, *value, after);
    values.push_back(evaluate(code_, *value));
    collect_variables(*value, shown);
  }
  for (const model::Variable* variable : option.copied) {
    const Value value = code_.frame.find(variable);
    if (!value.layout->is_small || std::ranges::count(shown, variable) != 0) continue;
    texts.push_back(catalogue.string(variable->name + " = ?"));
    values.push_back(value);
  }
  code_.trace({.kind = vm::TraceKind::offered,
               .span = option.span,
               .text = step != nullptr ? step->behaviour->name : option.text,
               .subject = first_row_ + option.number,
               .list = catalogue.indices(texts),
               .argument = distance,
               .values = code_.pack(values)});
  code_.continue_at(after);
}

void LoopOptions::for_each_turn(const model::Option& option, const std::function<void(Operand)>& write) {
  const std::function<void(const model::OptionLoop*, Operand)> nest = [&](const model::OptionLoop* loop,
                                                                          Operand distance) {
    if (loop == nullptr) return write(distance);
    for_each_index(code_, ir::i32(0), ir::i32(loop->turns), [&](Operand turn) {
      nest(loop->outer,
           code_.compute(Op::add, distance, code_.compute(Op::multiply, turn, ir::i32(loop->options_per_turn))));
    });
  };
  nest(option.loop, ir::i32(0));
}

Value LoopOptions::record(bool with_roll) {
  Layouts& layouts = code_.unit.layouts;
  std::vector<NamedLayout> fields;
  while (fields.size() < choose_.option_count + (with_roll ? 1 : 0))
    fields.push_back({std::to_string(fields.size()), &layouts.real()});
  return {&layouts.record(fields), {}, weight_at(ir::i32(0)).at};
}

//   for each number: if highest < weights[number]: highest = weights[number]; drawn = number
void LoopOptions::draw_highest() {
  const Operand highest = code_.variable(ir::f32(0));
  for_each_index(code_, ir::i32(0), ir::i32(choose_.option_count), [&](Operand number) {
    const Operand own = code_.scalar(weight_at(number));
    code_.if_then(code_.compute(Op::less, highest, own), [&] {
      code_.assign(highest, own);
      code_.assign(drawn_, number);
    });
  });
}

//   total = the sum of the weights
//   if total > 0:
//     roll = a random number below the total; sum = 0
//     for each number:
//       if weights[number] > 0: drawn = number
//       sum += weights[number]
//       if roll < sum: break
//
// It adds the weights in the same order as a draw without loops, and so gives the same result.
void LoopOptions::draw_by_roll() {
  const Operand count = ir::i32(choose_.option_count);
  const Operand sum = code_.variable(ir::f32(0));
  const auto add_weight = [&](Operand number) {
    code_.assign(sum, code_.compute(Op::add, sum, code_.scalar(weight_at(number))));
  };
  for_each_index(code_, ir::i32(0), count, add_weight);
  const BlockId after = code_.new_block();
  code_.jump_unless(code_.compute(Op::less, ir::f32(0), sum), after);
  if (code_.traces(vm::TraceKind::drawing)) {
    code_.trace({.kind = vm::TraceKind::drawing,
                 .span = choose_.span,
                 .argument = ir::i32(static_cast<int64_t>(vm::DrawKind::by_weight)),
                 .values = record(false)});
  }
  const Operand roll = code_.compute(Op::roll, sum);
  code_.store(Width::f32, weight_at(count).at, roll);
  code_.assign(sum, ir::f32(0));
  for_each_index(code_, ir::i32(0), count, [&](Operand number) {
    // A turn that never came has nothing to run, so only a number with weight is ever drawn.
    code_.if_then(code_.compute(Op::less, ir::f32(0), code_.scalar(weight_at(number))),
                  [&] { code_.assign(drawn_, number); });
    add_weight(number);
    code_.jump_if(code_.compute(Op::less, roll, sum), after);
  });
  code_.continue_at(after);
}

Operand LoopOptions::draw() {
  code_.assign(drawn_, ir::i32(-1));
  choose_.best ? draw_highest() : draw_by_roll();
  return drawn_;
}

//   the turn of each loop = worked out from `drawn`, by division
//   each copied variable = copies[the turns, as one index]
void LoopOptions::recall(const model::Option& option) {
  if (option.copied.empty()) return;
  Operand rest = code_.plus(drawn_, -static_cast<int32_t>(option.number));
  Operand turn = ir::i32(0);
  for (const model::OptionLoop* loop : loops_around(option)) {
    const Operand stride = ir::i32(loop->options_per_turn);
    const Operand own = code_.compute(Op::divide, rest, stride);
    rest = code_.compute(Op::subtract, rest, code_.compute(Op::multiply, own, stride));
    turn = code_.compute(Op::add, code_.compute(Op::multiply, turn, ir::i32(loop->turns)), own);
  }
  const Value copies = item_of(code_, copies_.at(&option), turn);
  for (size_t number = 0; number < option.copied.size(); ++number)
    code_.put(code_.declare(option.copied[number]), copies.field(number));
}

}  // namespace ruse::lower
