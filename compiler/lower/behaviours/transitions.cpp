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

// `when c`:        if not <c>: goto otherwise
// `when c for d`:  if c has not yet been true for d: goto otherwise
// `after d`:       if now < #after: wake then; goto otherwise
void Layer::require_trigger(Code& code, const model::Clause& clause, BlockId otherwise, Waits waits) const {
  code.at(clause.span);
  // Events come before the visit's tests, so what `update` last found may no longer be true.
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

//   if the target has been entered in this tick: goto barred
//
// This bounds a chain of transitions. A layer that is starting must enter some state, so no override is barred then.
void Layer::jump_if_barred(Code& code, const model::Target& target, const State* from, BlockId barred) const {
  if (target.kind != TargetKind::state) return;
  code.if_then(from != nullptr ? ir::i32(1) : code.is_not(load_state(code, {&node}), start_state),
               [&] { history_.jump_if_entered(code, target.state, barred); });
}

// To `end` or `fail`:       clear the history; state = ended; return success or failure
// To a state, in `run`:     goto its entry
// To a state, in `event`:   return run(an entry that goes there)
void Layer::arrive(Code& code, const model::Target& target, const EventFunction* function) {
  if (target.kind != TargetKind::state) {
    if (const std::optional<Address> last_state = history_.last_state_of(layer_))
      code.store(Width::i32, *last_state, ir::i32(0));
    store_state(code, {&node}, ended_state);
    return code.ret(operand(target.kind == TargetKind::end ? Status::success : Status::failure));
  }
  State& state = *by_model_.at(target.state);
  if (function == nullptr) return code.jump(state.entering);
  if (!state.entry) state.entry = dispatch_->add_entry(state.entering);
  code.ret(dispatch_->call(code, *state.entry, function->held_off));
}

//   One target:  if it is barred: wake next tick; goto blocked
//   A `choose`:  weigh the targets; zero the weights of those that are barred; draw
//                if none has weight, and there is no `else` that can be entered: wake next tick; goto not_taken
//   leave the state: its abort(success), which runs its `exit`; or for an override, abort whichever is current
//   <the transition's block>
//   arrive at the target
//
// In `event`, no target is barred and no wake is needed.
void Layer::take(Code& code, const model::Clause& clause, const State* from, const EventFunction* function,
                 BlockId blocked, BlockId not_taken) {
  const std::vector<const model::Target*> destinations = destinations_of(clause.target);
  const auto unless_barred = [&](const model::Target& target, BlockId barred, BlockId otherwise) {
    if (function == nullptr) jump_if_barred(code, target, from, barred);
    code.jump(otherwise);
  };
  // Its condition still holds, so nothing else would wake the agent to try it again.
  const auto trying_again = [&](BlockId then, std::string_view why) {
    return code.out_of_line([&] {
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
    departures.push_back(code.out_of_line([&] {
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
    StatementWriter(code).weigh(draw, choose.block);
    for (size_t number = 0; number < choose.options.size(); ++number) {
      const BlockId next = code.new_block();
      const BlockId barred = code.out_of_line([&] {
        draw.rule_out(number, entered_already);
        code.jump(next);
      });
      unless_barred(*destinations[number], barred, next);
      code.switch_to(next);
    }
    const BlockId no_weight = trying_again(not_taken, "none of its targets has weight");
    const BlockId nothing = choose.otherwise == nullptr ? no_weight : code.out_of_line([&] {
      unless_barred(*destinations.back(), no_weight, departures.back());
    });
    draw.take({departures.begin(), departures.begin() + std::ssize(choose.options)}, nothing);
  }

  code.switch_to(leaving);
  code.at(clause.span);
  if (from != nullptr) {
    code.call(from->node.abort, {operand(vm::Outcome::success)}, ir::Type::none);
  } else {
    code.call(abort_children_, {}, ir::Type::none);
  }
  // The block's `defer`s belong to the machine. The layer's `abort` unwinds them too, so that after a fault they run
  // before the `exit` of any state around the layer.
  const std::vector<Defers>& kept = node.frame->defers;
  const size_t earlier = kept.size();
  write_handler(code, *node.frame, clause.block, [&](Exit exit) { end_machine(code, exit); });
  if (kept.size() != earlier) node.defers.push_back(kept.back());
  if (destinations.size() == 1) return arrive(code, *destinations[0], function);
  std::vector<BlockId> arrivals;
  arrivals.reserve(destinations.size());
  for (const model::Target* destination : destinations)
    arrivals.push_back(code.out_of_line([&] { arrive(code, *destination, function); }));
  arrivals.empty() ? code.fault(vm::Fault::corrupt_state) : code.jump_table(drawn, arrivals);
}

void Layer::update_conditions(const std::vector<model::Clause>& clauses) {
  for (const model::Clause& clause : clauses) {
    if (clause.lasting != nullptr) lasting_.at(&clause).update(dispatch_->code);
  }
}

// testing: update each `when ... for` of the overrides and of the current state
//          for each override whose trigger holds:
//            if its target is the current state: goto that state's `staying`
//            take it
//          switch state: goto that state's tests, or at the start goto first_entry
void Layer::write_tests() {
  Code& code = dispatch_->code;
  const auto by_state = [&](BlockId State::* block) {
    std::vector<BlockId> targets(first_state, first_entry_);
    for (const State& state : states_) targets.push_back(state.*block);
    code.jump_table(load_state(code, {&node}), targets);
  };
  const BlockId staying = code.out_of_line([&] { by_state(&State::staying); });
  code.switch_to(testing_);
  // An override may keep a state's transitions from being tested, but their conditions go on being true or false.
  if (!layer_.overrides.empty()) {
    update_conditions(layer_.overrides);
    for (const State& state : states_) {
      const std::vector<model::Clause>& clauses = state.model.members.clauses;
      if (std::ranges::none_of(clauses, &model::Clause::lasting)) continue;
      code.if_then(code.is(load_state(code, {&node}), state.number), [&] { update_conditions(clauses); });
    }
  }
  for (const model::Clause& clause : layer_.overrides) {
    if (clause.trigger == Trigger::event) continue;
    const BlockId next = code.new_block();
    require_trigger(code, clause, next, Waits::either_way);
    code.jump_if(names_current(code, clause.target, load_state(code, {&node})), staying);
    take(code, clause, nullptr, nullptr, staying, next);
    code.switch_to(next);
    code.release_locals(0);
  }
  by_state(&State::testing);
}

//   if the state is committed: #held = this tick; wake next tick; goto staying
//   if #paused == this tick, and the target is not `end`: wake next tick; goto staying
void Layer::require_not_held_off(const State& state, const model::Clause& clause) {
  Code& code = dispatch_->code;
  code.if_then(is_committed(code, {&state.node}), [&] {
    held_off_flag_.note(code, clause.span);
    code.jump(state.staying);
  });
  if (!paused_ || leads_to_end(clause)) return;
  code.if_then(code.is_stamped(*paused_), [&] {
    code.wake_next_tick();
    code.trace_source(vm::TraceKind::held_off, clause.span);
    code.jump(state.staying);
  });
}

//   update each `when ... for`, unless write_tests has
//   for each `held` clause that has kept an event: unless it is held off, restore its variables and take it
//   for each `when` and `after`, in source order: if its trigger holds: unless it is held off, take it
void Layer::write_transitions(const State& state) {
  Code& code = dispatch_->code;
  const SlotId outside = code.newest_local;
  if (layer_.overrides.empty()) update_conditions(state.model.members.clauses);
  // As in any tick, events come before conditions.
  for (const HeldEvent& held_event : state.held_events) {
    const BlockId next = code.new_block();
    held_event.require(code, next);
    require_not_held_off(state, held_event.clause);
    held_event.recall(code);
    take(code, held_event.clause, &state, nullptr, state.staying, code.out_of_line([&] {
      held_event.drop(code);
      code.jump(next);
    }));
    code.switch_to(next);
    code.release_locals(outside);
  }
  for (const model::Clause& clause : state.model.members.clauses) {
    if (clause.kind != model::Clause::Kind::transition || clause.trigger == Trigger::event) continue;
    const BlockId next = code.new_block();
    require_trigger(code, clause, next, Waits::while_false);
    require_not_held_off(state, clause);
    take(code, clause, &state, nullptr, state.staying, next);
    code.switch_to(next);
    code.release_locals(outside);
  }
}

// pinned_by():
//   for each override that is not for an event: if its trigger holds:
//     return its number if its target is the current state, or else `none`
//   return `none`, which is the number of overrides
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
    code.ret(code.compute(Op::select, pins, ir::i32(static_cast<int64_t>(number)), none));
    code.switch_to(next);
  }
  code.ret(none);
  return code.index;
}

}  // namespace ruse::lower
