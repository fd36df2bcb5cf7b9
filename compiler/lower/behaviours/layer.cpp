#include "compiler/lower/behaviours/layer.h"

#include <algorithm>
#include <cassert>

#include "compiler/lower/behaviours/results.h"
#include "compiler/lower/bodies/body.h"
#include "compiler/lower/tables/labels.h"
#include "compiler/lower/values/constants.h"

namespace ruse::lower {
namespace {

// A chain of transitions is bounded within a layer, but layers in layers multiply.
constexpr uint32_t fuel_per_entry = 32;

bool is_layer(const Child& component) { return component.node->kind == vm::NodeKind::layer; }

//   if an inner layer has returned end_success or end_failure: return that, since it ends the whole machine
void pass_up(Code& code, const Child& component, Operand status) {
  if (!is_layer(component)) return;
  code.if_then(code.compute(Op::less_equal, operand(Status::end_success), status), [&] { code.ret(status); });
}

}  // namespace

void end_machine(Code& code, Exit exit) {
  code.ret(operand(exit == Exit::succeed ? Status::end_success : Status::end_failure));
}

// run(state, held_off, entry):
// start:        set the overrides' timers; goto testing
// resume:       after_tests = then_components; goto testing
// testing:      take the first override that holds              see write_tests
//               goto the current state's tests; or at the start, enter the first state
// each state:   its entry, components, updates and tests        see write_state
// retest entry: after_tests = then_ignore; goto testing         `event` calls this when a component has ended
Layer::Layer(Frame& frame, const model::Layer& layer, Node& parent, const MachineHistory& history)
    : node(frame.add_node(vm::NodeKind::layer, parent.kind == vm::NodeKind::state ? parent.name : "", layer.span,
                          &parent)),
      frame_(frame),
      layer_(layer),
      history_(history) {
  node.restart_state = start_state;
  node.can_wait = node.suspends = true;
  add_timers(node, layer.overrides);
  for (const model::Clause& clause : layer.overrides) {
    if (clause.trigger == model::Clause::Trigger::event) listen_for(node, frame.unit, clause.pattern);
  }
  for (const model::State* state : layer.states) add_state(*state);
  if (node.may_commit) held_off_flag_.prepare(frame, node);
  prepare_pause();
  if (const std::optional<Address> last_state = history.last_state_of(layer))
    frame.tie(*last_state, vm::FieldMatch::by_layer, node);
  build_committed(frame, node);
  abort_children_ = build_child_aborter(frame, node);

  Code& code = dispatch_.emplace(frame, node).code;
  after_tests_ = code.new_register(ir::Type::i32);
  is_entering_ = code.new_register(ir::Type::i32);
  testing_ = code.new_block();
  for (State& state : states_) {
    for (BlockId* block : {&state.entering, &state.testing, &state.staying}) *block = code.new_block();
  }
  write_start();
  write_tests();
  resume_ = code.out_of_line([&] { jump_to_tests(nullptr, then_components); });
  for (State& state : states_) write_state(state);
  retest_ = dispatch_->add_entry(code.out_of_line([&] { jump_to_tests(nullptr, then_ignore); }));
  if (node.listens) build_event();
  build_abort(frame, node);
  // Leaving a state is as common as entering one.
  for (State& state : states_) state.members.finish().function.cold = false;
  dispatch_->finish();
}

void Layer::add_timers(Node& owner, const std::vector<model::Clause>& clauses) {
  const auto count = std::ranges::count(clauses, model::Clause::Trigger::after, &model::Clause::trigger);
  for (const model::Clause& clause : clauses) {
    if (clause.lasting != nullptr) lasting_.try_emplace(&clause, frame_, owner, clause);
    if (clause.trigger != model::Clause::Trigger::after) continue;
    const Address deadline = timers_[&clause] = frame_.add_instant(owner, "#after");
    frame_.label(deadline, label_of(frame_.unit.catalogue, clause),
                 constant_initial_value(frame_.unit, *clause.after).value_or(InitialValue{}));
    if (count > 1) owner.shape.version_1 += (clause.target.state != nullptr ? clause.target.state->name : "") + ",";
  }
}

//   for each `after` clause: #after = now + <duration>
//   for each `when ... for`: #holds = false
void Layer::set_timers(Code& code, const std::vector<model::Clause>& clauses) const {
  for (const model::Clause& clause : clauses) {
    if (clause.lasting != nullptr) lasting_.at(&clause).start(code);
    if (clause.trigger != model::Clause::Trigger::after) continue;
    code.store(Width::i64, timers_.at(&clause), code.after(evaluate_scalar(code, *clause.after)));
  }
}

void Layer::add_state(const model::State& added) {
  Node& own = frame_.add_node(vm::NodeKind::state, added.name, added.span, &node);
  frame_.unit.versions[&added].push_back(&own);
  State& state =
      states_.emplace_back(State{added, own, static_cast<uint32_t>(node.states.size()), {frame_, own, added.members}});
  by_model_[&added] = &state;
  add_timers(own, added.members.clauses);
  for (const model::State::Component& component : added.components) {
    if (component.layer != nullptr) state.layer_ended = frame_.add_stamp(own, "#layer_ended");
    state.components.push_back({component.layer != nullptr
                                    ? &Layer(frame_, *component.layer, own, history_).node
                                    : &build_step_wrapper(frame_, vm::NodeKind::component, *component.step, &own)});
  }
  own.states.resize(start_state);
  own.add_state({.children = state.components});
  own.states.push_back({"done", 0, state.components});
  own.states.push_back({"failed", 0, state.components});
  build_committed(frame_, own);
  for (const model::Clause& clause : added.members.clauses) {
    if (clause.is_held && own.may_commit) state.held_events.emplace_back(frame_, own, clause);
  }
  assert(own.states.size() == failed_state + 1 && state.number == node.states.size());
  node.add_state({.children = {{&own}}, .number = first_state, .stands_for = &own});
  node.shape.version_1 += added.name + ",";
}

Operand Layer::held_off_for_components(Code& code, const State& state, Operand held_off) const {
  Operand any = held_off_flag_.add_to(code, held_off);
  for (const HeldEvent& event : state.held_events) any = code.compute(Op::bit_or, any, event.is_waiting(code));
  return any;
}

// A layer pauses by taking no transition for the rest of the tick. The exception is a transition to `end`: the layer
// takes it, and its parent pauses instead.
void Layer::prepare_pause() {
  for (const State& state : states_) {
    if (std::ranges::none_of(state.components, [](const Child& each) { return each.node->ends_in_commit; })) continue;
    if (!paused_) paused_ = frame_.add_stamp(node, std::string(pause_stamp_name));
    node.ends_in_commit |= std::ranges::any_of(state.model.members.clauses, leads_to_end);
  }
}

// start:       clear #held and #paused; set the overrides' timers; goto testing
// first_entry: goto the first state's entry; or in a `layer resume`, that of the state in #place
void Layer::write_start() {
  Code& code = dispatch_->code;
  held_off_flag_.clear(code);
  if (paused_) code.clear_stamp(*paused_);
  set_timers(code, layer_.overrides);
  code.jump(testing_);
  first_entry_ = code.out_of_line([&] {
    const std::optional<Address> last_state = history_.last_state_of(layer_);
    if (!last_state) return code.jump(states_.front().entering);
    std::vector<BlockId> targets(first_state, states_.front().entering);
    for (const State& state : states_) targets.push_back(state.entering);
    code.jump_table(code.load(Width::i32, *last_state), targets);
  });
}

//   after_tests = <after_tests>; goto testing, or straight to the state's own tests if there are no overrides
void Layer::jump_to_tests(const State* state, uint32_t after_tests) {
  Code& code = dispatch_->code;
  code.assign(after_tests_, ir::i32(after_tests));
  code.jump(state != nullptr && layer_.overrides.empty() ? state->testing : testing_);
}

// Records that a component has ended, in the state of the state's own node:
//
//   if it has succeeded and left a pause: #paused = this tick
//   if it has failed: own.state = failed
//   else if none has failed and all have ended: own.state = done
//
// In a state that has an inner layer, only that layer counts, and it also sets #layer_ended.
void Layer::note_result(Code& code, const State& state, const Child& component, Operand status, Operand pauses) {
  code.if_then(pauses, [&] { code.if_then(has_succeeded(code, status), [&] { code.stamp(*paused_); }); });
  const Child own{&state.node};
  if (state.layer_ended && !is_layer(component)) return;
  if (state.layer_ended) code.stamp(*state.layer_ended);
  if (state.layer_ended || state.components.size() == 1) return store_state(code, own, code.plus(status, done_state));
  code.if_else(
      status, [&] { store_state(code, own, failed_state); },
      [&] {
        const Operand none_failed = code.is_not(load_state(code, own), failed_state);
        code.if_then(code.compute(Op::bit_and, none_failed, have_all_ended(code, state.components)),
                     [&] { store_state(code, own, done_state); });
      });
}

//        if the component has ended:
//          a step: goto after
//          an inner layer: if it ended in this tick, goto after; or else restart it
//        status = component.run(component.state)
//        if status == running: goto after
//        record the result
//        unless the state is being entered: after_tests = the next component; goto testing
// after:
void Layer::run_component(State& state, const Child& component, uint32_t number) {
  Code& code = dispatch_->code;
  const BlockId after = code.new_block();
  const Operand its_state = code.variable(load_state(code, component));
  code.if_then(code.is(its_state, ended_state), [&] {
    if (!is_layer(component)) return code.jump(after);
    code.jump_if(code.is_stamped(*state.layer_ended), after);
    store_state(code, {&state.node}, start_state);
    store_state(code, component, start_state);
    code.assign(its_state, ir::i32(start_state));
    // `done` and `failed` have changed since the transitions were tested.
    if (reacts_to_cleared_result(state.model)) code.wake_next_tick();
  });
  const Operand held_off = held_off_for_components(code, state, dispatch_->held_off);
  const Operand pauses = is_holding_off(code, component, held_off);
  const Operand status = call_run(code, component, its_state, held_off);
  code.jump_if(code.compute(Op::equal, status, operand(Status::running)), after);
  pass_up(code, component, status);
  note_result(code, state, component, status, pauses);
  code.jump_if(is_entering_, after);
  code.burn(vm::fuel_per_move);
  jump_to_tests(&state, then_components + number + 1);
  code.switch_to(after);
}

// entering:   mark the state as entered in this tick
//             state = its number; own.state = start; each component.state = start
//             <variables>; <enter>; set its timers; is_entering = true
// components: run each component                                see run_component
//             if is_entering: after_tests = then_return; goto testing
// updates:    unless it was entered in this tick: run each `update` that is due
//             return running
// resume:     after_tests = then_components; goto testing
// testing:    take the first transition that holds              see write_transitions
// staying:    switch after_tests: return running, or return ignored, or goto a component or the updates
//
// So there is one copy of the tests, although they run on entry, on each visit, and after each component that ends.
void Layer::write_state(State& state) {
  Code& code = dispatch_->code;
  const ExitWriter write_exit = [&](Exit exit) { end_machine(code, exit); };
  const BlockId running = dispatch_->returning(Status::running);
  const SlotId outside = code.newest_local;
  code.switch_to(state.entering);
  code.at(state.model.span);
  code.burn(fuel_per_entry);
  history_.note_entry(code, &state.model);
  if (const std::optional<Address> last_state = history_.last_state_of(layer_))
    code.store(Width::i32, *last_state, ir::i32(state.number));
  store_state(code, {&node}, state.number);
  store_state(code, {&state.node}, start_state);
  for (const Child& component : state.components) store_state(code, component, start_state);
  state.members.begin(code);
  for (const HeldEvent& event : state.held_events) event.start(code);
  code.trace_start(state.node);
  state.members.enter(code, write_exit);
  set_timers(code, state.model.members.clauses);
  if (state.components.empty()) store_state(code, {&state.node}, done_state);
  code.assign(is_entering_, ir::i32(1));

  std::vector<BlockId> continuations{running, dispatch_->returning(Status::ignored)};
  for (uint32_t number = 0; number < state.components.size(); ++number) {
    const BlockId component = code.new_block();
    continuations.push_back(code.out_of_line([&] {
      code.assign(is_entering_, ir::i32(0));
      code.jump(component);
    }));
    code.continue_at(component);
    run_component(state, state.components[number], number);
  }
  const auto skip_needless_tests = [&](BlockId after_tests) {
    if (!layer_.overrides.empty() || !waits_only_for_results(state.model)) return;
    code.jump_if(code.is(load_state(code, {&state.node}), start_state), after_tests);
  };
  code.if_then(is_entering_, [&] {
    skip_needless_tests(running);
    code.burn(vm::fuel_per_move);
    jump_to_tests(&state, then_return);
  });
  code.continue_at(continuations.emplace_back(code.new_block()));
  if (state.members.update_count() != 0) history_.jump_if_entered(code, &state.model, running);
  for (size_t number = 0; number < state.members.update_count(); ++number)
    state.members.update(code, number, write_exit);
  code.jump(running);

  dispatch_->resume_at(state.number, !layer_.overrides.empty() ? resume_ : code.out_of_line([&] {
    skip_needless_tests(continuations[then_components]);
    jump_to_tests(&state, then_components);
  }));
  code.switch_to(state.testing);
  write_transitions(state);
  code.continue_at(state.staying);
  if (state.layer_ended) code.if_then(code.is_stamped(*state.layer_ended), [&] { code.wake_next_tick(); });
  assert(continuations.size() == then_components + state.components.size() + 1);
  code.jump_table(after_tests_, continuations);
  code.release_locals(outside);
}

//   for each component that listens:
//     status = component.event(event)
//     if that has ended it: record the result; run(retest entry); return if that took a transition
//   if any component consumed the event: return running
//   for each clause that names this event, in source order:
//     a handler: run it
//     a transition:
//       if an override pins the layer: continue
//       if the state is committed: for a `held` clause that matches, keep the event and return running; else continue
//       if the pattern matches: take it
//   return ignored
void Layer::deliver_to_state(const EventFunction& function, State& state, Operand pinned_by) {
  Code& code = function.code;
  const Operand is_consumed = code.variable(ir::i32(0));
  for (const Child& component : state.components) {
    if (!component.node->listens) continue;
    const Operand held_off = held_off_for_components(code, state, function.held_off);
    const Operand pauses = is_holding_off(code, component, held_off);
    const Operand status = call_event(code, component, function.event, held_off);
    pass_up(code, component, status);
    code.if_then(code.compute(Op::not_equal, status, operand(Status::ignored)),
                 [&] { code.assign(is_consumed, ir::i32(1)); });
    code.if_then(code.compute(Op::less, status, operand(Status::running)), [&] {
      note_result(code, state, component, status, pauses);
      const Operand moved = dispatch_->call(code, retest_, function.held_off);
      code.if_then(code.compute(Op::not_equal, moved, operand(Status::ignored)), [&] { code.ret(moved); });
    });
  }
  code.if_then(is_consumed, [&] { code.ret(operand(Status::running)); });

  for (const model::Clause& clause : state.model.members.clauses) {
    if (clause.trigger != model::Clause::Trigger::event) continue;
    if (clause.kind == model::Clause::Kind::handler) {
      state.members.handle(function, clause, [&](Exit exit) {
        exit == Exit::consume ? code.ret(operand(Status::running)) : end_machine(code, exit);
      });
      continue;
    }
    const SlotId outside = code.newest_local;
    const BlockId next = code.new_block();
    require_event(code, clause.pattern, function.event, next);
    code.if_then(code.compute(Op::less, pinned_by, ir::i32(std::ssize(layer_.overrides))), [&] {
      code.trace({.kind = vm::TraceKind::passed_over,
                  .span = clause.span,
                  .text = "an override holds the layer in this state"});
      code.jump(next);
    });
    code.if_then(is_committed(code, {&state.node}), [&] {
      const auto held_event =
          std::ranges::find_if(state.held_events, [&](const HeldEvent& each) { return &each.clause == &clause; });
      if (held_event == state.held_events.end()) {
        code.trace_source(vm::TraceKind::dropped, clause.span);
        return code.jump(next);
      }
      require_match(code, clause.pattern, next);
      held_event->keep(code);
      code.ret(operand(Status::running));
    });
    require_match(code, clause.pattern, next);
    take(code, clause, &state, &function, next, next);
    code.switch_to(next);
    code.release_locals(outside);
  }
  code.ret(operand(Status::ignored));
}

// An override pins the layer while its trigger holds and its target is the current state.
//
// event(number, held_off):
//   if state == start: return ignored
//   pinned_by = the number of the override that pins the layer, if any
//   for each override that names this event: if no earlier one pins the layer, and the pattern matches: take it
//   switch state: deliver it to that state
void Layer::build_event() {
  const uint32_t find_pin = build_pin_finder();
  const EventFunction function(frame_, node);
  Code& code = function.code;
  const BlockId ignored = code.out_of_line([&] { code.ret(operand(Status::ignored)); });
  code.jump_if(code.is(load_state(code, {&node}), start_state), ignored);
  const Operand pinned_by = code.variable(ir::i32(std::ssize(layer_.overrides)));
  if (find_pin != vm::no_index) {
    // In a sweep, a condition could see an entity that is gone.
    code.if_then(code.is_not(function.event, frame_.unit.sweep_event()),
                 [&] { code.assign(pinned_by, code.call(find_pin, {}, ir::Type::i32)); });
  }
  for (size_t number = 0; number < layer_.overrides.size(); ++number) {
    const model::Clause& clause = layer_.overrides[number];
    if (clause.trigger != model::Clause::Trigger::event) continue;
    const BlockId next = code.new_block();
    require_event(code, clause.pattern, function.event, next);
    code.if_then(code.compute(Op::less, pinned_by, ir::i32(static_cast<int64_t>(number))), [&] {
      code.trace(
          {.kind = vm::TraceKind::passed_over, .span = clause.span, .text = "an earlier override holds the layer"});
      code.jump(next);
    });
    require_match(code, clause.pattern, next);
    take(code, clause, nullptr, &function, next, next);
    code.switch_to(next);
    code.release_locals(0);
  }
  std::vector<BlockId> targets(first_state, ignored);
  for (State& state : states_) {
    targets.push_back(!state.node.listens ? ignored
                                          : code.out_of_line([&] { deliver_to_state(function, state, pinned_by); }));
  }
  code.jump_table(load_state(code, {&node}), targets);
}

}  // namespace ruse::lower
