#include "compiler/lower/values/expressions.h"

#include <algorithm>

#include "compiler/lower/values/constants.h"
#include "compiler/lower/values/containers.h"
#include "compiler/lower/values/testing.h"
#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

using model::Operator;

bool may_write(const model::Expression* expression) {
  const auto& node = expression->node;
  if (const auto* operation = std::get_if<model::Operation>(&node)) {
    return changes_container(operation->op) ||
           std::any_of(operation->operands.begin(), operation->operands.end(), may_write);
  }
  if (const auto* construct = std::get_if<model::Construct>(&node)) {
    return std::any_of(construct->arguments.begin(), construct->arguments.end(),
                       [](const model::Argument& argument) { return may_write(argument.value); });
  }
  if (const auto* member = std::get_if<model::ReadMember>(&node)) return may_write(member->object);
  return std::holds_alternative<model::Call>(node) || std::holds_alternative<model::Select>(node);
}

// Whether its value helps to explain a decision.
bool is_input(const model::Expression& expression) {
  const auto& node = expression.node;
  if (const auto* operation = std::get_if<model::Operation>(&node)) {
    const Operator op = operation->op;
    return op == Operator::random || op == Operator::random_between || op == Operator::count || op == Operator::item ||
           op == Operator::lookup || op == Operator::now || op == Operator::pick_by;
  }
  return !std::holds_alternative<model::Constant>(node) && !std::holds_alternative<model::Empty>(node) &&
         !std::holds_alternative<model::Construct>(node);
}

// Named arguments, as in `atan2(x: f(), y: g())`, may stand in another order than the operands that they become.
std::vector<Value> evaluate_as_written(Code& code, const std::vector<const model::Expression*>& operands) {
  const auto start = [](const model::Expression* operand) { return operand->span.begin; };
  if (std::ranges::is_sorted(operands, {}, start)) return evaluate_all(code, operands);
  model::Arguments arguments;
  for (uint32_t index = 0; index < operands.size(); ++index) arguments.push_back({index, operands[index]});
  std::ranges::sort(arguments, {}, [&](const model::Argument& argument) { return start(argument.value); });
  return evaluate_arguments(code, arguments);
}

// A choice between two constants needs no branch, unless its test has some already.
bool is_cheap_to_select(const model::Expression& test, const model::Expression& yes, const model::Expression& no) {
  const auto* operation = std::get_if<model::Operation>(&test.node);
  return std::holds_alternative<model::Constant>(yes.node) && std::holds_alternative<model::Constant>(no.node) &&
         (operation == nullptr || (operation->op != Operator::logical_and && operation->op != Operator::logical_or));
}

class Evaluator {
 public:
  Evaluator(Code& code, const model::Expression& expression)
      : code_(code),
        expression_(expression),
        layout_(expression.type != nullptr ? &code.unit.layouts.of(expression.type) : nullptr) {}

  Value operator()(const model::Constant& constant) { return scalar(constant_operand(code_.unit, constant, *layout_)); }

  Value operator()(const model::Empty& /*empty*/) {
    return layout_->is_scalar ? scalar(ir::i64(0)) : built_in_a_local();
  }

  Value operator()(const model::Construct& /*construct*/) {
    if (const std::optional<Value> constant = constant_in_table(code_.unit, expression_)) return *constant;
    return built_in_a_local();
  }

  Value operator()(const model::ReadVariable& read) {
    const Value value = code_.frame.find(read.variable);
    if (value.is_in_memory() && value.at.space == ir::Space::frame) {
      Slot& slot = code_.frame.slot(value.at.base);
      ++slot.reads;
      slot.is_watched |= code_.watches;
    }
    return value;
  }

  Value operator()(const model::ReadKey& read) {
    if (read.agent != nullptr) return read_key_of(code_, evaluate(code_, *read.agent), read.key, expression_.span);
    if (code_.is_test && read.key->kind == vm::KeyKind::world)
      return read_key_of(code_, {}, read.key, expression_.span);
    if (code_.watches) watch_key(code_, read.key);
    if (code_.explains)
      code_.trace({.kind = vm::TraceKind::key_read, .span = expression_.span, .text = read.key->full_name});
    return key_place(code_, read.key);
  }

  Value operator()(const model::ReadMember& read) { return locate(code_, *read.object).field(read.index); }

  Value operator()(const model::Call& call) {
    const std::vector<Value> arguments = evaluate_arguments(code_, call.arguments);
    const model::Function& function = *call.function;
    const bool is_traced = !code_.is_test && (!function.is_extern || function.has_body);
    code_.at(expression_.span);
    if (is_traced) code_.trace_source(vm::TraceKind::entered, expression_.span);
    const Value result = call_function(code_, function, arguments);
    if (is_traced)
      code_.trace_source(vm::TraceKind::returned, expression_.span, ir::i32(code_.explains && !function.is_extern));
    return result;
  }

  Value operator()(const model::Select& select) {
    const Value result = code_.local(*layout_);
    const BlockId after = code_.new_block();
    const Operand subject = evaluate_scalar(code_, *select.subject);
    const auto giving = [&](const model::Expression& value) {
      return code_.out_of_line([&] {
        evaluate_into(code_, value, result);
        code_.jump(after);
      });
    };
    std::vector<Case> cases;
    for (const model::Select::Arm& arm : select.arms) {
      const BlockId block = giving(*arm.value);
      for (const int32_t value : arm.values) cases.push_back({value, block});
    }
    branch_on_cases(code_, subject, cases, giving(*select.otherwise));
    code_.switch_to(after);
    return result;
  }

  Value operator()(const model::Since& since) {
    // It saturates, so for a behaviour that never started it is the longest time there is.
    const Operand started = code_.scalar(timer_place(code_, since.timer));
    return scalar(code_.compute(Op::time_subtract, changing_now(), started));
  }

  Value operator()(const model::Ready& ready) {
    Operand any_cooling = ir::i32(0);
    for (const model::Behaviour* behaviour : ready.behaviours) {
      any_cooling = code_.compute(Op::bit_or, any_cooling, is_cooling(code_, *behaviour));
    }
    return scalar(code_.is(any_cooling, 0));
  }

  Value operator()(const model::StateResult& result) {
    // Only the state's own layer tests again when a component ends.
    if (code_.watches && code_.owner->kind != vm::NodeKind::layer) code_.wake_next_tick();
    const Operand state = code_.load(Width::u8, code_.unit.versions.at(result.state).back()->state);
    return scalar(code_.is(state, result.failed ? failed_state : done_state));
  }

  Value operator()(const model::Spawn& spawn) { return ask_test(code_, spawn, expression_.span); }
  Value operator()(const model::SceneAgent& agent) { return ask_test(code_, agent, expression_.span); }
  Value operator()(const model::IsRunning& question) {
    return question.agent != nullptr ? ask_test(code_, question, expression_.span) : ask_about_self(question);
  }
  Value operator()(const model::Odds& question) { return ask_test(code_, question, expression_.span); }

  Value operator()(const model::Operation& operation) {
    const auto& operands = operation.operands;
    if (changes_container(operation.op)) return change_container(code_, operation);
    if (is_comparison(operation.op) && !code_.watches) {
      const std::vector<Value> sides = evaluate_compared(code_, operation);
      return scalar(compare(code_, operation.op, sides[0], sides[1]));
    }
    if (is_comparison(operation.op)) return truth();
    switch (operation.op) {
      case Operator::logical_and:
      case Operator::logical_or: return truth();
      case Operator::conditional: return conditional(*operands[0], *operands[1], *operands[2]);
      case Operator::fallback: return fallback(*operands[0], *operands[1]);
      case Operator::pick_by: {
        const Value list = code_.copy_of(evaluate(code_, *operands[0]));
        code_.at(expression_.span);
        return pick_by_weight(code_, list, operation, *layout_);
      }
      case Operator::formula:
        return calculate(code_, *operation.formula, evaluate_as_written(code_, operands), *layout_);
      default: return strict(operation.op, evaluate_as_written(code_, operands));
    }
  }

 private:
  Value scalar(Operand operand) const { return {layout_, operand}; }

  // `self is X`. Any stack may start or end X, so a condition on it is polled.
  Value ask_about_self(const model::IsRunning& question) {
    Unit& unit = code_.unit;
    if (code_.watches) code_.wake_next_tick();
    const Value record = code_.pack({code_.pack(evaluate_all(code_, question.first_arguments)), scalar(ir::i32(0))});
    unit.questions.push_back({&question, add_row(unit.tables.questions, {.values_type = record.layout->row})});
    code_.service(vm::Service::is_running, unit.questions.back().row, {}, record);
    return record.field(1);
  }

  Value built_in_a_local() {
    const Value value = code_.local(*layout_);
    evaluate_into(code_, expression_, value);
    return value;
  }

  Operand changing_now() {
    if (code_.watches) code_.wake_next_tick();
    return code_.now();
  }

  //   branch on the expression: result = true, or result = false
  Value truth() {
    const Operand result = code_.new_register(ir::Type::i32);
    const BlockId after = code_.new_block();
    const auto giving = [&](int32_t answer) {
      return code_.out_of_line([&] {
        code_.assign(result, ir::i32(answer));
        code_.jump(after);
      });
    };
    const BlockId yes = giving(1);
    branch_on(code_, expression_, yes, giving(0));
    code_.switch_to(after);
    return scalar(result);
  }

  //   if <test>: result = <yes>, else: result = <no>       or a `select`, if both are constants
  Value conditional(const model::Expression& test, const model::Expression& yes, const model::Expression& no) {
    if (is_cheap_to_select(test, yes, no) && !code_.watches) {
      const Operand holds = evaluate_scalar(code_, test);
      const Operand if_so = evaluate_scalar(code_, yes);
      return scalar(code_.compute(Op::select, holds, if_so, evaluate_scalar(code_, no)));
    }
    const Value result = code_.local(*layout_);
    const BlockId first = code_.new_block();
    const BlockId second = code_.new_block();
    const BlockId after = code_.new_block();
    branch_on(code_, test, first, second);
    code_.switch_to(first);
    evaluate_into(code_, yes, result);
    code_.jump(after);
    code_.switch_to(second);
    evaluate_into(code_, no, result);
    code_.continue_at(after);
    return result;
  }

  //   if <optional> is present: result = its value, else: result = <otherwise>
  Value fallback(const model::Expression& optional, const model::Expression& otherwise) {
    const Value result = code_.local(*layout_);
    const Value first = evaluate(code_, optional);
    code_.if_else(
        is_present(code_, first), [&] { code_.put(result, convert(code_, contents_of(first), *layout_)); },
        [&] { evaluate_into(code_, otherwise, result); });
    return result;
  }

  // An operation that needs all of its operands.
  Value strict(Operator op, const std::vector<Value>& operands) {
    switch (op) {
      case Operator::divide:
      case Operator::modulo: code_.at(expression_.span); [[fallthrough]];
      case Operator::add:
      case Operator::subtract:
      case Operator::multiply: return arithmetic(code_, op, operands[0], operands[1]);
      case Operator::lerp_time: {
        const Value distance = arithmetic(code_, Operator::subtract, operands[1], operands[0]);
        return arithmetic(code_, Operator::add, operands[0],
                          arithmetic(code_, Operator::multiply, distance, operands[2]));
      }
      case Operator::logical_not: return scalar(code_.is(operands[0].operand, 0));
      case Operator::convert: return convert(code_, operands[0], *layout_);
      case Operator::now: return scalar(changing_now());
      case Operator::self: return scalar(code_.compute(Op::self));
      case Operator::alive:
        if (code_.watches) code_.wake_next_tick();
        return scalar(code_.compute(Op::alive, operands[0].operand));
      case Operator::faulted: return ask_faulted(code_, operands[0], expression_.span);
      case Operator::item: code_.at(expression_.span); return checked_item(code_, operands[0], operands[1].operand);
      case Operator::lookup: return look_up(code_, operands[0], operands[1], *layout_);
      case Operator::count: return count_of(code_, operands[0]);
      case Operator::contains: return scalar(contains(code_, operands[1], operands[0]));
      case Operator::pick: return pick_evenly(code_, operands[0], *layout_);
      case Operator::chance:
      case Operator::random:
      case Operator::random_between: {
        const bool is_integer = layout_->kind == TypeKind::integer;
        const vm::DrawKind kind = op == Operator::chance ? vm::DrawKind::chance
                                  : is_integer           ? vm::DrawKind::integer
                                                         : vm::DrawKind::other;
        code_.trace_draw(kind, expression_.span, operands);
        return mathematics(code_, op, operands, *layout_);
      }
      default: return mathematics(code_, op, operands, *layout_);
    }
  }

  Code& code_;
  const model::Expression& expression_;
  const Layout* layout_;
};

// Constant keys all differ, so they need no search. Of others that turn out equal, the last gives the value.
void fill_map(Code& code, const model::Construct& entries, const Value& map) {
  const Layout& layout = *map.layout;
  const model::Arguments& parts = entries.arguments;
  const auto is_settled = [](const model::Argument& part) {
    return part.index % 2 == 1 || is_fully_constant(*part.value);
  };
  if (std::ranges::all_of(parts, is_settled)) {
    for (const auto& [index, value] : parts)
      evaluate_into(code, *value, map.part(index % 2 == 0 ? *layout.key : *layout.element, offset_in(layout, index)));
    code.store(Width::i32, map.at, ir::i32(count_in(entries, layout)));
  } else {
    for (size_t index = 0; index < parts.size(); index += 2) {
      const std::vector<Value> entry = evaluate_all(code, {parts[index].value, parts[index + 1].value});
      code.put(entry_for(code, map, entry[0]), entry[1]);
    }
  }
  if (code.may_see_gone && layout.holds_entities) code.scrub(map);
}

// `now - cooldown`: a behaviour is ready if it last started no later than this. Returns nothing unless the cooldown is
// a constant for which that cannot overflow.
std::optional<Operand> latest_ready_start(Code& code, const model::Behaviour& behaviour) {
  const auto* cooldown = std::get_if<model::Constant>(&behaviour.cooldown->node);
  if (code.watches || cooldown == nullptr || cooldown->integer < 0) return std::nullopt;
  return code.compute(Op::subtract, code.now(), ir::i64(cooldown->integer));
}

}  // namespace

Value locate(Code& code, const model::Expression& expression) {
  ++code.frame.uncharged_cost;
  return std::visit(Evaluator(code, expression), expression.node);
}

Value evaluate(Code& code, const model::Expression& expression) {
  const Value value = code.loaded(locate(code, expression));
  if (code.explains && value.layout != nullptr && value.layout->is_small && is_input(expression)) {
    code.trace({.kind = vm::TraceKind::read,
                .span = expression.span,
                .text = code.unit.catalogue.excerpt(expression.span),
                .values = code.pack({value})});
  }
  return value;
}

void evaluate_into(Code& code, const model::Expression& expression, const Value& place) {
  const Layout& layout = *place.layout;
  const auto* construct = std::get_if<model::Construct>(&expression.node);
  const bool is_empty = std::holds_alternative<model::Empty>(expression.node);
  if (!is_empty && (construct == nullptr || constant_in_table(code.unit, expression))) {
    code.put(place, evaluate(code, expression));
    return;
  }
  if (is_empty || !layout.is_small || layout.key != nullptr) {
    code.meter(layout);
    code.clear(place);
  }
  if (is_empty) return;
  if (layout.key != nullptr) return fill_map(code, *construct, place);
  const bool is_list = layout.kind == vm::TypeKind::list;
  for (const model::Argument& argument : construct->arguments) {
    evaluate_into(code, *argument.value,
                  is_list ? item_of(code, place, ir::i32(argument.index)) : place.field(argument.index));
  }
  if (is_list) {
    code.store(Width::i32, place.at, ir::i32(static_cast<int64_t>(construct->arguments.size())));
    if (code.may_see_gone && layout.element->is_plain_entity()) code.scrub(place);
  }
}

std::vector<Value> evaluate_all(Code& code, const std::vector<const model::Expression*>& expressions) {
  std::vector<Value> values;
  values.reserve(expressions.size());
  std::optional<size_t> writers_end;  // found only if it matters
  for (const model::Expression* expression : expressions) {
    Value value = evaluate(code, *expression);
    if (value.is_in_memory() && values.size() + 1 < expressions.size()) {
      if (!writers_end)
        writers_end = expressions.rend() - std::find_if(expressions.rbegin(), expressions.rend(), may_write);
      if (values.size() + 1 < *writers_end) value = code.copy_of(value);
    }
    values.push_back(value);
  }
  return values;
}

std::vector<Value> evaluate_arguments(Code& code, const model::Arguments& arguments) {
  std::vector<const model::Expression*> expressions;
  expressions.reserve(arguments.size());
  for (const model::Argument& argument : arguments) expressions.push_back(argument.value);
  const std::vector<Value> values = evaluate_all(code, expressions);
  std::vector<Value> by_parameter(values.size());
  for (size_t number = 0; number < values.size(); ++number) by_parameter[arguments[number].index] = values[number];
  return by_parameter;
}

Value key_place(Code& code, const model::Key* key) {
  const uint32_t row = code.unit.key(key);
  Address at{ir::Space::key, row};
  if (key->kind == vm::KeyKind::shared) {
    // The base says which key an agent uses, until the agents are described.
    at = {ir::Space::team, row, code.unit.tables.keys[row].team_offset};
  } else if (key->kind == vm::KeyKind::world || (key->kind == vm::KeyKind::sense && vm::is_bindable(key->type->kind))) {
    at.space = ir::Space::sense;
  }
  return {&code.unit.layouts.of(key->type), {}, at};
}

Value timer_place(Code& code, const model::Timer* timer) {
  return {&code.unit.layouts.time(), {}, {ir::Space::key, code.unit.timer_key(timer)}};
}

//   now < its timer + <cooldown>        a condition that is waited on also asks for a wake at that time
Operand is_cooling(Code& code, const model::Behaviour& behaviour) {
  if (behaviour.cooldown == nullptr) return ir::i32(0);
  const Value timer = timer_place(code, behaviour.timers.front());
  if (const auto latest = latest_ready_start(code, behaviour))
    return code.compute(Op::less, *latest, code.scalar(timer));
  const Operand cooldown = evaluate_scalar(code, *behaviour.cooldown);
  const Operand ready_at = code.compute(Op::time_add, code.scalar(timer), cooldown);
  if (!code.watches) return code.compute(Op::less, code.now(), ready_at);
  code.unit.tables.keys[timer.at.base].watched = 1;
  return code.compute(Op::is_pending, ready_at);
}

Operand is_ready(Code& code, const model::Behaviour& behaviour) {
  const auto latest = latest_ready_start(code, behaviour);
  if (!latest) return code.is(is_cooling(code, behaviour), 0);
  return code.compute(Op::less_equal, code.scalar(timer_place(code, behaviour.timers.front())), *latest);
}

}  // namespace ruse::lower
