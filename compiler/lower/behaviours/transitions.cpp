// Testing a layer's overrides and transitions, and taking one.
#include "compiler/lower/behaviours/layer.h"

namespace ruse::lower {
namespace {

using TargetKind = model::Target::Kind;
using Trigger = model::Clause::Trigger;

std::vector<const model::Target*> destinations_of(const model::Target& target) {
  if (target.kind != TargetKind::choose) return {&target};
  std::vector<const model::Target*> destinations;
  destinations.reserve(target.choose.options.size() + 1);
  for (const model::Option* option : target.choose.options) destinations.push_back(option->target);
  if (target.choose.otherwise != nullptr) destinations.push_back(target.choose.otherwise->target);
  return destinations;
}

std::string_view name_of(const model::Target& target) {
  if (target.kind == TargetKind::state) return target.state->name;
  return target.kind == TargetKind::end ? "end" : "fail";
}

constexpr std::string_view entered_already = "its target has been entered in this tick already";

}  // namespace

void Layer::require_trigger(Code& code, const model::Clause& clause, BlockId otherwise, Waits waits) const {
  code.at(clause.span);
  // Events come before the visit's tests, so what `follow` last found may no longer be true.
  if (clause.trigger == Trigger::condition && (clause.lasting == nullptr || waits == Waits::never))
    require(code, clause.condition, otherwise, waits);
  if (clause.lasting != nullptr) lasting_.at(&clause).require(code, otherwise);
  if (clause.trigger == Trigger::condition) return;
  code.jump_if(code.compute(Op::is_pending, code.load(Width::i64, timers_.at(&clause))), otherwise);
}

Operand Layer::names_current(Code& code, const model::Target& target, Operand current) const {
  Operand named = ir::i32(0);
  for (const model::Target* destination : destinations_of(target)) {
    if (destination->kind != TargetKind::state) continue;
    named = code.compute(Op::bit_or, named, code.is(current, by_model_.at(destination->state)->number));
  }
  return named;
}

// A layer that is starting must enter some state, so nothing bars an override then.
void Layer::jump_if_barred(Code& code, const model::Target& target, const State* from, BlockId barred) const {
  if (target.kind != TargetKind::state) return;
  code.when(from != nullptr ? ir::i32(1) : code.is_not(load_state(code, {&node}), start_state),
            [&] { memory_.jump_if_entered(code, target.state, barred); });
}

void Layer::arrive(Code& code, const model::Target& target, const EventFunction* function) {
  if (target.kind != TargetKind::state) {
    if (const std::optional<Address> place = memory_.place_of(layer_)) code.store(Width::i32, *place, ir::i32(0));
    store_state(code, {&node}, ended_state);
    return code.leave(operand(target.kind == TargetKind::end ? Status::success : Status::failure));
  }
  State& state = *by_model_.at(target.state);
  if (function == nullptr) return code.jump(state.entering);
  if (!state.entry) state.entry = dispatch_->add_entry(state.entering);
  code.leave(dispatch_->call(code, *state.entry, function->held));
}

void Layer::take(Code& code, const model::Clause& clause, const State* from, const EventFunction* function,
                 BlockId blocked, BlockId not_taken) {
  const std::vector<const model::Target*> destinations = destinations_of(clause.target);
  const auto unless_barred = [&](const model::Target& target, BlockId barred, BlockId otherwise) {
    if (function == nullptr) jump_if_barred(code, target, from, barred);
    code.jump(otherwise);
  };
  // Its condition still holds, so nothing else would wake the agent to try it again.
  const auto trying_again = [&](BlockId then, std::string_view why) {
    return code.aside([&] {
      if (function == nullptr) code.wake_next_tick();
      code.trace({.kind = vm::TraceKind::passed_over, .span = clause.span, .text = why});
      code.jump(then);
    });
  };
  const Operand drawn = code.new_register(ir::Type::i32);
  const BlockId leaving = code.new_block();
  std::vector<BlockId> departures;
  departures.reserve(destinations.size());
  for (const model::Target* destination : destinations) {
    departures.push_back(code.aside([&] {
      code.assign(drawn, ir::i32(std::ssize(departures)));
      if (code.traces(vm::TraceKind::transition)) {
        code.trace({.kind = vm::TraceKind::transition,
                    .span = clause.span,
                    .text = code.unit.catalogue.excerpt(clause.span),
                    .subject = code.unit.catalogue.string(name_of(*destination))});
      }
      code.jump(leaving);
    }));
  }
  if (clause.target.kind != TargetKind::choose) {
    unless_barred(clause.target, trying_again(blocked, entered_already), departures[0]);
  } else {
    const model::Choose& choose = clause.target.choose;
    Draw draw(code, choose);
    Routine(code).weigh(draw, choose.block);
    for (size_t number = 0; number < choose.options.size(); ++number) {
      const BlockId next = code.new_block();
      const BlockId barred = code.aside([&] {
        draw.rule_out(number, entered_already);
        code.jump(next);
      });
      unless_barred(*destinations[number], barred, next);
      code.enter(next);
    }
    const BlockId no_weight = trying_again(not_taken, "none of its targets has weight");
    const BlockId nothing = choose.otherwise == nullptr ? no_weight : code.aside([&] {
      unless_barred(*destinations.back(), no_weight, departures.back());
    });
    draw.take({departures.begin(), departures.begin() + std::ssize(choose.options)}, nothing);
  }

  code.enter(leaving);
  code.at(clause.span);
  if (from != nullptr) {
    code.call(from->node.abort, {operand(vm::Outcome::success)}, ir::Type::none);
  } else {
    code.call(abort_children_, {}, ir::Type::none);
  }
  // The machine keeps the block's `defer`s. After a fault, the layer must run them before the states around it exit.
  const std::vector<Defers>& kept = node.frame->defers;
  const size_t earlier = kept.size();
  write_handler(code, *node.frame, clause.block, [&](Exit exit) { end_machine(code, exit); });
  if (kept.size() != earlier) node.defers.push_back(kept.back());
  if (destinations.size() == 1) return arrive(code, *destinations[0], function);
  std::vector<BlockId> arrivals;
  arrivals.reserve(destinations.size());
  for (const model::Target* destination : destinations)
    arrivals.push_back(code.aside([&] { arrive(code, *destination, function); }));
  arrivals.empty() ? code.fault(vm::Fault::corrupt_state) : code.table(drawn, arrivals);
}

void Layer::follow_conditions(const std::vector<model::Clause>& clauses) {
  for (const model::Clause& clause : clauses) {
    if (clause.lasting != nullptr) lasting_.at(&clause).follow(dispatch_->code);
  }
}

void Layer::write_tests() {
  Code& code = dispatch_->code;
  const auto by_state = [&](BlockId State::* block) {
    std::vector<BlockId> targets(first_state, first_entry_);
    for (const State& state : states_) targets.push_back(state.*block);
    code.table(load_state(code, {&node}), targets);
  };
  const BlockId staying = code.aside([&] { by_state(&State::staying); });
  code.enter(testing_);
  // An override may keep a state's transitions from being tested, but their conditions go on being true or false.
  if (!layer_.overrides.empty()) {
    follow_conditions(layer_.overrides);
    for (const State& state : states_) {
      const std::vector<model::Clause>& clauses = state.model.members.clauses;
      if (std::ranges::none_of(clauses, &model::Clause::lasting)) continue;
      code.when(code.is(load_state(code, {&node}), state.number), [&] { follow_conditions(clauses); });
    }
  }
  for (const model::Clause& clause : layer_.overrides) {
    if (clause.trigger == Trigger::event) continue;
    const BlockId next = code.new_block();
    require_trigger(code, clause, next, Waits::either_way);
    code.jump_if(names_current(code, clause.target, load_state(code, {&node})), staying);
    take(code, clause, nullptr, nullptr, staying, next);
    code.enter(next);
    code.release_locals(0);
  }
  by_state(&State::testing);
}

void Layer::require_free(const State& state, const model::Clause& clause) {
  Code& code = dispatch_->code;
  code.when(is_committed(code, {&state.node}), [&] {
    hold_.note(code, clause.span);
    code.jump(state.staying);
  });
  if (!paused_ || leads_to_end(clause)) return;
  code.when(code.is_stamped(*paused_), [&] {
    code.wake_next_tick();
    code.trace_source(vm::TraceKind::held_off, clause.span);
    code.jump(state.staying);
  });
}

void Layer::write_transitions(const State& state) {
  Code& code = dispatch_->code;
  const SlotId outside = code.newest_local;
  if (layer_.overrides.empty()) follow_conditions(state.model.members.clauses);
  // As in any tick, events come before conditions.
  for (const HeldEvent& held : state.held) {
    const BlockId next = code.new_block();
    held.require(code, next);
    require_free(state, held.clause);
    held.recall(code);
    take(code, held.clause, &state, nullptr, state.staying, code.aside([&] {
      held.drop(code);
      code.jump(next);
    }));
    code.enter(next);
    code.release_locals(outside);
  }
  for (const model::Clause& clause : state.model.members.clauses) {
    if (clause.kind != model::Clause::Kind::transition || clause.trigger == Trigger::event) continue;
    const BlockId next = code.new_block();
    require_trigger(code, clause, next, Waits::while_false);
    require_free(state, clause);
    take(code, clause, &state, nullptr, state.staying, next);
    code.enter(next);
    code.release_locals(outside);
  }
}

// The function gives the number of the override that keeps the layer in its state, or else the number of overrides.
uint32_t Layer::build_pin_finder() {
  const std::vector<model::Clause>& overrides = layer_.overrides;
  if (std::ranges::all_of(overrides, [](const model::Clause& each) { return each.trigger == Trigger::event; }))
    return vm::no_index;
  Code& code = frame_.add_function(function_name(node, "pinned_by"), node.span, &node);
  code.function.result = ir::Type::i32;
  code.function.cold = true;
  const Operand none = ir::i32(std::ssize(overrides));
  for (size_t number = 0; number < overrides.size(); ++number) {
    if (overrides[number].trigger == Trigger::event) continue;
    const BlockId next = code.new_block();
    require_trigger(code, overrides[number], next, Waits::never);
    const Operand pins = names_current(code, overrides[number].target, load_state(code, {&node}));
    code.leave(code.compute(Op::select, pins, ir::i32(static_cast<int64_t>(number)), none));
    code.enter(next);
  }
  code.leave(none);
  return code.index;
}

}  // namespace ruse::lower
