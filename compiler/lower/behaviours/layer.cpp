#include "compiler/lower/behaviours/layer.h"

#include <algorithm>

#include "compiler/lower/behaviours/results.h"
#include "compiler/lower/bodies/body.h"
#include "compiler/lower/tables/labels.h"
#include "compiler/lower/values/constants.h"

namespace ruse::lower {
namespace {

// A chain of transitions is bounded within a layer, but layers in layers multiply.
constexpr uint32_t fuel_per_entry = 32;

bool is_layer(const Child& component) { return component.node->kind == vm::NodeKind::layer; }

// What an inner layer says of the whole machine is passed up.
void pass_up(Code& code, const Child& component, Operand status) {
  if (!is_layer(component)) return;
  code.when(code.compute(Op::less_equal, operand(Status::end_success), status), [&] { code.leave(status); });
}

}  // namespace

void end_machine(Code& code, Exit exit) {
  code.leave(operand(exit == Exit::succeed ? Status::end_success : Status::end_failure));
}

Layer::Layer(Frame& frame, const model::Layer& layer, Node& parent, const MachineMemory& memory)
    : node(frame.add_node(vm::NodeKind::layer, parent.kind == vm::NodeKind::state ? parent.name : "", layer.span,
                          &parent)),
      frame_(frame),
      layer_(layer),
      memory_(memory) {
  node.restart_state = start_state;
  node.can_wait = node.suspends = true;
  add_timers(node, layer.overrides);
  for (const model::Clause& clause : layer.overrides) {
    if (clause.trigger == model::Clause::Trigger::event) listen_for(node, frame.unit, clause.pattern);
  }
  for (const model::State* state : layer.states) add_state(*state);
  if (node.may_commit) hold_.prepare(frame, node);
  prepare_pause();
  if (const std::optional<Address> place = memory.place_of(layer)) frame.tie(*place, vm::FieldMatch::by_layer, node);
  build_committed(frame, node);
  abort_children_ = build_child_aborter(frame, node);

  Code& code = dispatch_.emplace(frame, node).code;
  sequel_ = code.new_register(ir::Type::i32);
  is_entering_ = code.new_register(ir::Type::i32);
  testing_ = code.new_block();
  for (State& state : states_) {
    for (BlockId* block : {&state.entering, &state.testing, &state.staying}) *block = code.new_block();
  }
  write_start();
  write_tests();
  walk_ = code.aside([&] { test_then_go_on(nullptr, then_components); });
  for (State& state : states_) write_state(state);
  retest_ = dispatch_->add_entry(code.aside([&] { test_then_go_on(nullptr, then_ignore); }));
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
                 constant_start(frame_.unit, *clause.after).value_or(Start{}));
    if (count > 1) owner.shape.version_1 += (clause.target.state != nullptr ? clause.target.state->name : "") + ",";
  }
}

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
                                    ? &Layer(frame_, *component.layer, own, memory_).node
                                    : &build_step_holder(frame_, vm::NodeKind::component, *component.step, &own)});
  }
  own.states.resize(start_state);
  own.add_state({.children = state.components});
  own.states.push_back({"done", 0, state.components});
  own.states.push_back({"failed", 0, state.components});
  build_committed(frame_, own);
  for (const model::Clause& clause : added.members.clauses) {
    if (clause.is_held && own.may_commit) state.held.emplace_back(frame_, own, clause);
  }
  node.add_state({.children = {{&own}}, .number = first_state, .stands_for = &own});
  node.shape.version_1 += added.name + ",";
}

Operand Layer::held_for_components(Code& code, const State& state, Operand held) const {
  Operand any = hold_.add_to(code, held);
  for (const HeldEvent& event : state.held) any = code.compute(Op::bit_or, any, event.is_waiting(code));
  return any;
}

// A layer pauses by taking no transition for the rest of the tick. It does take one to `end`, and passes the pause on.
void Layer::prepare_pause() {
  for (const State& state : states_) {
    if (std::ranges::none_of(state.components, [](const Child& each) { return each.node->ends_in_commit; })) continue;
    if (!paused_) paused_ = frame_.add_stamp(node, std::string(pause_stamp_name));
    node.ends_in_commit |= std::ranges::any_of(state.model.members.clauses, leads_to_end);
  }
}

void Layer::write_start() {
  Code& code = dispatch_->code;
  hold_.clear(code);
  if (paused_) code.clear_stamp(*paused_);
  set_timers(code, layer_.overrides);
  code.jump(testing_);
  first_entry_ = code.aside([&] {
    const std::optional<Address> place = memory_.place_of(layer_);
    if (!place) return code.jump(states_.front().entering);
    std::vector<BlockId> targets(first_state, states_.front().entering);
    for (const State& state : states_) targets.push_back(state.entering);
    code.table(code.load(Width::i32, *place), targets);
  });
}

void Layer::test_then_go_on(const State* state, uint32_t sequel) {
  Code& code = dispatch_->code;
  code.assign(sequel_, ir::i32(sequel));
  code.jump(state != nullptr && layer_.overrides.empty() ? state->testing : testing_);
}

// In a state with a layer, `done` and `failed` speak of that layer alone.
void Layer::note_result(Code& code, const State& state, const Child& component, Operand status, Operand pauses) {
  code.when(pauses, [&] { code.when(has_succeeded(code, status), [&] { code.stamp(*paused_); }); });
  const Child own{&state.node};
  if (state.layer_ended && !is_layer(component)) return;
  if (state.layer_ended) code.stamp(*state.layer_ended);
  if (state.layer_ended || state.components.size() == 1) return store_state(code, own, code.plus(status, done_state));
  code.either(
      status, [&] { store_state(code, own, failed_state); },
      [&] {
        const Operand none_failed = code.is_not(load_state(code, own), failed_state);
        code.when(code.compute(Op::bit_and, none_failed, have_all_ended(code, state.components)),
                  [&] { store_state(code, own, done_state); });
      });
}

void Layer::run_component(State& state, const Child& component, uint32_t number) {
  Code& code = dispatch_->code;
  const BlockId after = code.new_block();
  const Operand its_state = code.variable(load_state(code, component));
  code.when(code.is(its_state, ended_state), [&] {
    if (!is_layer(component)) return code.jump(after);
    code.jump_if(code.is_stamped(*state.layer_ended), after);
    store_state(code, {&state.node}, start_state);
    store_state(code, component, start_state);
    code.assign(its_state, ir::i32(start_state));
    // `done` and `failed` have changed since the transitions were tested.
    if (may_wait_for_no_result(state.model)) code.wake_next_tick();
  });
  const Operand held = held_for_components(code, state, dispatch_->held);
  const Operand pauses = is_holding_off(code, component, held);
  const Operand status = call_run(code, component, its_state, held);
  code.jump_if(code.compute(Op::equal, status, operand(Status::running)), after);
  pass_up(code, component, status);
  note_result(code, state, component, status, pauses);
  code.jump_if(is_entering_, after);
  code.burn(vm::fuel_per_move);
  test_then_go_on(&state, then_components + number + 1);
  code.enter(after);
}

// entering:  set the state up, run its `enter`, and start each component
// resuming:  go to `testing`
// testing:   take the first transition that holds; else go to `staying`
// staying:   go on where `sequel_` says, so that the tests can follow any component that ends
// then:      run each component, and go to `testing` if it ends; run each `update`
void Layer::write_state(State& state) {
  Code& code = dispatch_->code;
  const Ending ending = [&](Exit exit) { end_machine(code, exit); };
  const BlockId running = dispatch_->returning(Status::running);
  const SlotId outside = code.newest_local;
  code.enter(state.entering);
  code.at(state.model.span);
  code.burn(fuel_per_entry);
  memory_.note_entry(code, &state.model);
  if (const std::optional<Address> place = memory_.place_of(layer_))
    code.store(Width::i32, *place, ir::i32(state.number));
  store_state(code, {&node}, state.number);
  store_state(code, {&state.node}, start_state);
  for (const Child& component : state.components) store_state(code, component, start_state);
  state.members.begin(code);
  for (const HeldEvent& event : state.held) event.start(code);
  code.trace_start(state.node);
  state.members.enter(code, ending);
  set_timers(code, state.model.members.clauses);
  if (state.components.empty()) store_state(code, {&state.node}, done_state);
  code.assign(is_entering_, ir::i32(1));

  std::vector<BlockId> sequels{running, dispatch_->returning(Status::ignored)};
  for (uint32_t number = 0; number < state.components.size(); ++number) {
    const BlockId component = code.new_block();
    sequels.push_back(code.aside([&] {
      code.assign(is_entering_, ir::i32(0));
      code.jump(component);
    }));
    code.continue_at(component);
    run_component(state, state.components[number], number);
  }
  const auto skip_needless_tests = [&](BlockId sequel) {
    if (!layer_.overrides.empty() || !waits_only_for_results(state.model)) return;
    code.jump_if(code.is(load_state(code, {&state.node}), start_state), sequel);
  };
  code.when(is_entering_, [&] {
    skip_needless_tests(running);
    code.burn(vm::fuel_per_move);
    test_then_go_on(&state, then_return);
  });
  code.continue_at(sequels.emplace_back(code.new_block()));
  if (state.members.update_count() != 0) memory_.jump_if_entered(code, &state.model, running);
  for (size_t number = 0; number < state.members.update_count(); ++number) state.members.update(code, number, ending);
  code.jump(running);

  dispatch_->resume_at(state.number, !layer_.overrides.empty() ? walk_ : code.aside([&] {
    skip_needless_tests(sequels[then_components]);
    test_then_go_on(&state, then_components);
  }));
  code.enter(state.testing);
  write_transitions(state);
  code.continue_at(state.staying);
  if (state.layer_ended) code.when(code.is_stamped(*state.layer_ended), [&] { code.wake_next_tick(); });
  code.table(sequel_, sequels);
  code.release_locals(outside);
}

void Layer::deliver_to_state(const EventFunction& function, State& state, Operand pinned_by) {
  Code& code = function.code;
  const Operand is_consumed = code.variable(ir::i32(0));
  for (const Child& component : state.components) {
    if (!component.node->listens) continue;
    const Operand held = held_for_components(code, state, function.held);
    const Operand pauses = is_holding_off(code, component, held);
    const Operand status = call_event(code, component, function.event, held);
    pass_up(code, component, status);
    code.when(code.compute(Op::not_equal, status, operand(Status::ignored)),
              [&] { code.assign(is_consumed, ir::i32(1)); });
    code.when(code.compute(Op::less, status, operand(Status::running)), [&] {
      note_result(code, state, component, status, pauses);
      const Operand moved = dispatch_->call(code, retest_, function.held);
      code.when(code.compute(Op::not_equal, moved, operand(Status::ignored)), [&] { code.leave(moved); });
    });
  }
  code.when(is_consumed, [&] { code.leave(operand(Status::running)); });

  for (const model::Clause& clause : state.model.members.clauses) {
    if (clause.trigger != model::Clause::Trigger::event) continue;
    if (clause.kind == model::Clause::Kind::handler) {
      state.members.handle(function, clause, [&](Exit exit) {
        exit == Exit::consume ? code.leave(operand(Status::running)) : end_machine(code, exit);
      });
      continue;
    }
    const SlotId outside = code.newest_local;
    const BlockId next = code.new_block();
    require_event(code, clause.pattern, function.event, next);
    code.when(code.compute(Op::less, pinned_by, ir::i32(std::ssize(layer_.overrides))), [&] {
      code.trace({.kind = vm::TraceKind::passed_over,
                  .span = clause.span,
                  .text = "an override holds the layer in this state"});
      code.jump(next);
    });
    code.when(is_committed(code, {&state.node}), [&] {
      const auto held =
          std::ranges::find_if(state.held, [&](const HeldEvent& each) { return &each.clause == &clause; });
      if (held == state.held.end()) {
        code.trace_source(vm::TraceKind::dropped, clause.span);
        return code.jump(next);
      }
      require_match(code, clause.pattern, next);
      held->keep(code);
      code.leave(operand(Status::running));
    });
    require_match(code, clause.pattern, next);
    take(code, clause, &state, &function, next, next);
    code.enter(next);
    code.release_locals(outside);
  }
  code.leave(operand(Status::ignored));
}

void Layer::build_event() {
  const uint32_t find_pin = build_pin_finder();
  const EventFunction function(frame_, node);
  Code& code = function.code;
  const BlockId ignored = code.aside([&] { code.leave(operand(Status::ignored)); });
  code.jump_if(code.is(load_state(code, {&node}), start_state), ignored);
  const Operand pinned_by = code.variable(ir::i32(std::ssize(layer_.overrides)));
  if (find_pin != vm::no_index) {
    // In a sweep, a condition could see an entity that is gone.
    code.when(code.is_not(function.event, frame_.unit.sweep_event()),
              [&] { code.assign(pinned_by, code.call(find_pin, {}, ir::Type::i32)); });
  }
  for (size_t number = 0; number < layer_.overrides.size(); ++number) {
    const model::Clause& clause = layer_.overrides[number];
    if (clause.trigger != model::Clause::Trigger::event) continue;
    const BlockId next = code.new_block();
    require_event(code, clause.pattern, function.event, next);
    code.when(code.compute(Op::less, pinned_by, ir::i32(static_cast<int64_t>(number))), [&] {
      code.trace(
          {.kind = vm::TraceKind::passed_over, .span = clause.span, .text = "an earlier override holds the layer"});
      code.jump(next);
    });
    require_match(code, clause.pattern, next);
    take(code, clause, nullptr, &function, next, next);
    code.enter(next);
    code.release_locals(0);
  }
  std::vector<BlockId> targets(first_state, ignored);
  for (State& state : states_) {
    targets.push_back(!state.node.listens ? ignored
                                          : code.aside([&] { deliver_to_state(function, state, pinned_by); }));
  }
  code.table(load_state(code, {&node}), targets);
}

}  // namespace ruse::lower
