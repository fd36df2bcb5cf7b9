#include "compiler/lower/bodies/draw.h"

#include <cassert>

#include "compiler/lower/values/expressions.h"
#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

const model::Behaviour* cooling_behaviour(const model::Option& option) {
  const model::Behaviour* behaviour = option.step != nullptr ? option.step->behaviour : nullptr;
  return behaviour != nullptr && behaviour->cooldown != nullptr ? behaviour : nullptr;
}

const model::Expression& before_conversion(const model::Expression& value) {
  const auto* operation = std::get_if<model::Operation>(&value.node);
  return operation != nullptr && operation->op == model::Operator::convert ? *operation->operands[0] : value;
}

// A subtree's code is written once for each use, but its options are listed once.
vm::Range list_options(Unit& unit, const model::Choose& choose) {
  std::vector<vm::OptionInfo>& rows = unit.tables.options;
  if (choose.options.empty()) return {};
  const auto first = static_cast<uint32_t>(rows.size());
  for (const model::Option* option : choose.options) {
    if (!unit.option_rows.try_emplace(option, first).second) break;
    rows.resize(first + choose.option_count);
    const vm::OptionInfo row{unit.catalogue.string(unit.catalogue.quote(option->text)),
                             unit.catalogue.position(option->span)};
    for (const uint32_t number : numbers_of(*option)) rows[first + number] = row;
  }
  return {unit.option_rows.at(choose.options.front()), choose.option_count};
}

vm::TraceKind trace_kind_of(model::Weigh::Kind kind) {
  if (kind == model::Weigh::Kind::weight) return vm::TraceKind::weighed;
  return kind == model::Weigh::Kind::limit ? vm::TraceKind::limited : vm::TraceKind::scaled;
}

syntax::Span cooldown_span(const model::Option& option) { return cooling_behaviour(option)->cooldown->span; }

}  // namespace

//   for each option: weight = 0
//   for each option whose cooldown is a constant: readiness = 1.0 if it is ready, or else 0.0
Draw::Draw(Code& code, const model::Choose& choose)
    : code_(code), choose_(choose), rows_(list_options(code.unit, choose)) {
  for (const model::Option* option : choose.options) {
    numbers_[option] = weights_.size();
    weights_.push_back(code.variable(ir::f32(0)));
    // Computed this early, it overlaps with the branches among the weights, which the processor may mispredict.
    const model::Behaviour* cools = cooling_behaviour(*option);
    const bool is_fixed = cools != nullptr && std::holds_alternative<model::Constant>(cools->cooldown->node);
    readiness_.push_back(is_fixed ? readiness_of(*cools) : Operand{});
  }
  if (has_loops(choose)) loops_.emplace(code, choose, rows_.first);
  code.trace({.kind = vm::TraceKind::choosing, .span = choose.span, .list = rows_});
}

//   w = <expression>, made finite and at least 0
//   weight = w                   for a `weight` line
//   weight = min(weight, w)      for a limit
//   weight = weight * w          for a scale
void Draw::weigh(const model::Weigh& line, Span span) {
  const ScopedValue explaining(code_.explains, code_.traces(vm::TraceKind::read));
  const Value written = code_.loaded(evaluate(code_, before_conversion(*line.weight)));
  const Value given = convert(code_, written, code_.unit.layouts.real());
  if (line.option == nullptr) return;
  code_.at(span);
  const size_t number = numbers_.at(line.option);
  // An int is always finite.
  const Operand weight = written.operand.type == ir::Type::i32
                             ? code_.compute(Op::int_to_float, code_.compute(Op::max, written.operand, ir::i32(0)))
                             : code_.compute(Op::weight, given.operand);
  Operand distance;
  if (line.option->loop != nullptr) {
    distance = loops_->offer(*line.option, weight);
  } else if (line.kind == model::Weigh::Kind::scale) {
    code_.assign(weights_[number], code_.compute(Op::weight, code_.compute(Op::multiply, weights_[number], weight)));
  } else {
    code_.assign(weights_[number],
                 line.kind == model::Weigh::Kind::limit ? code_.compute(Op::min, weights_[number], weight) : weight);
  }
  if (!code_.explains) return;
  if (line.kind == model::Weigh::Kind::weight) ++next_line_;
  code_.trace({.kind = trace_kind_of(line.kind),
               .span = span,
               .subject = rows_.first + line.option->number,
               .argument = distance,
               .values = code_.pack({given})});
}

uint32_t Draw::lines_in(const model::Block& block) const {
  if (!code_.traces(vm::TraceKind::skipped)) return 0;
  uint32_t count = 0;
  for (const model::Statement* statement : block) {
    if (const auto* line = std::get_if<model::Weigh>(&statement->node)) {
      count += line->kind == model::Weigh::Kind::weight && line->option != nullptr ? 1 : 0;
    } else if (!std::holds_alternative<model::Choose>(statement->node)) {
      model::for_each_block(*statement, [&](const model::Block& inner) { count += lines_in(inner); });
    }
  }
  return count;
}

void Draw::skip(Span span, uint32_t first, uint32_t end) {
  if (first >= end) return;
  code_.trace({.kind = vm::TraceKind::skipped,
               .span = span,
               .subject = code_.unit.catalogue.position(span),
               .argument = ir::i32(first),
               .values = code_.pack({{&code_.unit.layouts.integer(), ir::i32(end)}})});
}

// Readiness is a factor of 1.0 or 0.0, since selecting between floats would become an unpredictable branch.
Operand Draw::readiness_of(const model::Behaviour& behaviour) {
  return code_.compute(Op::int_to_float, is_ready(code_, behaviour));
}

void Draw::trace_loss(size_t option, vm::TraceKind kind, std::string_view text) {
  if (!code_.traces(kind)) return;
  code_.if_then(code_.compute(Op::less, ir::f32(0), weights_[option]), [&] {
    code_.trace({.kind = kind,
                 .span = kind == vm::TraceKind::cooling ? cooldown_span(*choose_.options[option])
                                                        : choose_.options[option]->span,
                 .text = text,
                 .subject = rows_.first + choose_.options[option]->number});
  });
}

//   if readiness == 0: for each turn of the option's loops: weights[its number] = 0
void Draw::cool_turns(const model::Option& option, Operand readiness) {
  code_.if_then(code_.compute(Op::equal, readiness, ir::f32(0)), [&] {
    loops_->for_each_turn(option, [&](Operand distance) {
      const Value weight = loops_->weight(option, distance);
      if (code_.traces(vm::TraceKind::cooling)) {
        code_.if_then(code_.compute(Op::less, ir::f32(0), code_.scalar(weight)), [&] {
          code_.trace({.kind = vm::TraceKind::cooling,
                       .span = cooldown_span(option),
                       .text = option.text,
                       .subject = rows_.first + option.number,
                       .argument = distance});
        });
      }
      code_.clear(weight);
    });
  });
}

//   for each option that has a cooldown: weight = weight * readiness
void Draw::apply_cooldowns() {
  for (size_t number = 0; number < weights_.size(); ++number) {
    const model::Option& option = *choose_.options[number];
    const model::Behaviour* cools = cooling_behaviour(option);
    if (cools == nullptr) continue;
    const Operand readiness = readiness_[number].is_register() ? readiness_[number] : readiness_of(*cools);
    if (option.loop != nullptr) {
      cool_turns(option, readiness);
      continue;
    }
    if (code_.traces(vm::TraceKind::cooling)) {
      code_.if_then(code_.compute(Op::equal, readiness, ir::f32(0)),
                    [&] { trace_loss(number, vm::TraceKind::cooling, option.text); });
    }
    code_.assign(weights_[number], code_.compute(Op::multiply, weights_[number], readiness));
  }
}

void Draw::rule_out(size_t option, std::string_view why) {
  trace_loss(option, vm::TraceKind::passed_over, why);
  code_.assign(weights_[option], ir::f32(0));
}

//   highest = the largest weight
//   if highest <= 0: goto nothing
//   goto the first option whose weight == highest
void Draw::take_highest(const std::vector<BlockId>& options, BlockId nothing) {
  Operand highest = ir::f32(0);
  for (const Operand weight : weights_) highest = code_.compute(Op::max, highest, weight);
  code_.jump_unless(code_.compute(Op::less, ir::f32(0), highest), nothing);
  for (size_t number = 0; number + 1 < options.size(); ++number) {
    code_.jump_if(code_.compute(Op::equal, weights_[number], highest), options[number]);
  }
  code_.jump(options.back());
}

//   sums[i] = weights[0] + ... + weights[i]
//   if the total <= 0: goto nothing
std::vector<Operand> Draw::running_sums(BlockId nothing) {
  assert(!weights_.empty());
  std::vector<Operand> sums;
  sums.reserve(weights_.size());
  for (const Operand weight : weights_)
    sums.push_back(sums.empty() ? weight : code_.compute(Op::add, sums.back(), weight));
  code_.jump_unless(code_.compute(Op::less, ir::f32(0), sums.back()), nothing);
  return sums;
}

//   roll = a random number below the total
//   drawn = (sums[0] <= roll) + (sums[1] <= roll) + ...
Operand Draw::number_drawn(BlockId nothing) {
  code_.at(choose_.span);
  const std::vector<Operand> sums = running_sums(nothing);
  const Operand roll = code_.compute(Op::roll, sums.back());
  Operand passed = code_.compute(Op::less_equal, sums.front(), roll);
  for (size_t number = 1; number + 1 < sums.size(); ++number)
    passed = code_.compute(Op::add, passed, code_.compute(Op::less_equal, sums[number], roll));
  return passed;
}

//   roll = a random number below the total
//   goto the first option for which roll < sums[i]
void Draw::take_by_roll(const std::vector<BlockId>& options, BlockId nothing, Operand roll) {
  const std::vector<Operand> sums = running_sums(nothing);
  std::vector<Value> weights;
  weights.reserve(weights_.size());
  for (const Operand weight : weights_) weights.push_back({&code_.unit.layouts.real(), weight});
  code_.trace_draw(vm::DrawKind::by_weight, choose_.span, weights);
  code_.assign(roll, code_.compute(Op::roll, sums.back()));
  for (size_t number = 0; number + 1 < options.size(); ++number) {
    code_.jump_if(code_.compute(Op::less, roll, sums[number]), options[number]);
  }
  code_.jump(options.back());
}

void Draw::trace_choice(Operand drawn, const Value& values) {
  code_.trace({.kind = choose_.best ? vm::TraceKind::chose_best : vm::TraceKind::chose,
               .span = choose_.span,
               .text = choose_.otherwise != nullptr ? std::string_view(choose_.otherwise->text) : "",
               .list = rows_,
               .argument = drawn,
               .values = values});
}

//   store the weights of the options that are in no loop into the array
//   drawn = the draw over the array, or -1
//   switch drawn: goto the option's line, or goto nothing
void Draw::take_from_loops(const std::vector<BlockId>& options, BlockId nothing) {
  std::vector<BlockId> targets(choose_.option_count + 1, nothing);
  for (size_t line = 0; line < options.size(); ++line) {
    const model::Option& option = *choose_.options[line];
    if (option.loop == nullptr) code_.store(Width::f32, loops_->weight(option, ir::i32(0)).at, weights_[line]);
    for (const uint32_t number : numbers_of(option)) targets[number + 1] = options[line];
  }
  const Operand drawn = loops_->draw();
  if (code_.traces(vm::TraceKind::chose)) trace_choice(drawn, loops_->record(true));
  code_.jump_table(code_.plus(drawn, 1), targets);
}

Draw::Turn::Turn(Draw& draw, const model::Option& option) {
  for (const model::Variable* variable : option.copied) {
    Value& binding = draw.code_.frame.binding_of(variable);
    bindings_.emplace_back(&binding, binding);
  }
  if (option.loop != nullptr) draw.loops_->recall(option);
}

Draw::Turn::~Turn() {
  for (const auto& [binding, before] : bindings_) *binding = before;
}

// Emits one of the three draws above. With tracing, every outcome first passes through one trace point:
//
//   drawn = the option's number, or -1
//   trace(drawn, the weights, the roll)
//   switch drawn: goto the option, or goto nothing
void Draw::take(const std::vector<BlockId>& options, BlockId nothing) {
  assert(options.size() == weights_.size());
  code_.at(choose_.span);
  if (options.empty()) return code_.jump(nothing);
  if (loops_) return take_from_loops(options, nothing);
  const Operand roll = code_.variable(ir::f32(0));
  const auto branch = [&](const std::vector<BlockId>& targets, BlockId otherwise) {
    choose_.best ? take_highest(targets, otherwise) : take_by_roll(targets, otherwise, roll);
  };
  const vm::TraceKind kind = choose_.best ? vm::TraceKind::chose_best : vm::TraceKind::chose;
  if (!code_.traces(kind)) return branch(options, nothing);

  const Operand drawn = code_.new_register(ir::Type::i32);
  const BlockId report = code_.new_block();
  const auto reporting = [&](int64_t number) {
    return code_.out_of_line([&] {
      code_.assign(drawn, ir::i32(number));
      code_.jump(report);
    });
  };
  std::vector<BlockId> reports;
  std::vector<Value> values;
  for (const Operand weight : weights_) {
    reports.push_back(reporting(static_cast<int64_t>(reports.size())));
    values.push_back({&code_.unit.layouts.real(), weight});
  }
  values.push_back({&code_.unit.layouts.real(), roll});
  branch(reports, reporting(-1));
  code_.switch_to(report);
  trace_choice(drawn, code_.pack(values));
  std::vector<BlockId> targets{nothing};
  targets.insert(targets.end(), options.begin(), options.end());
  code_.jump_table(code_.plus(drawn, 1), targets);
}

}  // namespace ruse::lower
