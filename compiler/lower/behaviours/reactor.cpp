#include "compiler/lower/behaviours/reactor.h"

#include <algorithm>

#include "compiler/lower/bodies/body.h"
#include "compiler/lower/tables/labels.h"
#include "compiler/lower/tables/limit.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {

Reactor::Reactor(const Subject& of)
    : subject(of),
      frame(of.frame),
      node(of.node),
      members_(frame, node, of.behaviour.members),
      has_resume_(std::ranges::any_of(of.behaviour.members.clauses, &model::Clause::resumes)) {}

void Reactor::build() {
  add_states();
  build_committed(frame, node);
  abort_children_ = build_child_aborter(frame, node);
  dispatch.emplace(frame, node);
  Code& code = dispatch->code;
  next_update_ = code.new_register(ir::Type::i32);
  testing_ = code.new_block();
  own_work_ = code.new_block();
  working_ = code.new_block();
  for (Response& response : responses_) response.running = code.new_block();
  go_on_ = dispatch->add_entry(code.aside([&] {
    code.assign(next_update_, ir::i32(0));
    code.jump(working_);
  }));
  write_start();
  write_walk();
  write_work();
  if (node.listens) build_event();
  members_.finish();
  dispatch->finish();
}

Reactor::Response& Reactor::add_response(const model::Clause* clause, const model::Block& block) {
  const bool is_interrupt = clause != nullptr;
  Node& body = is_interrupt ? frame.add_node(vm::NodeKind::interrupt, frame.unit.catalogue.excerpt(clause->span),
                                             clause->span, &node)
                            : frame.add_node(vm::NodeKind::activation, "activate", node.span, &node);
  body.restart_state = ended_state;
  if (is_interrupt) body.label = label_of(frame.unit.catalogue, *clause);
  Response& response = responses_.emplace_back(Response{clause, &body, {&body, frame.slot_count()}});
  body.overlays = resumes(response);
  const bool is_suspendable = has_resume_ && !resumes(response);
  {
    // The clause may be tried again, with another event, while this body runs.
    const Setting own_copies(frame.imports, &response.imports);
    Body writer(frame, body, {is_suspendable ? &body : nullptr});
    writer.code.trace_start(body);
    writer.build(block);
  }
  if (is_suspendable) response.suspend = build_child_aborter(frame, body);
  if (!resumes(response))
    response.state = node.add_state({.children = {{&body}}, .number = own_state, .stands_for = &body});
  if (is_interrupt && clause->trigger == model::Clause::Trigger::condition) {
    response.was_true = frame.add_byte(node, "#was_true");
    frame.tie(*response.was_true, vm::FieldMatch::by_child, body);
    if (clause->lasting != nullptr) response.lasting.emplace(frame, node, *clause);
  }
  node.ends_in_commit |= body.ends_in_commit;
  node.shape.version_1 += resumes(response) ? 'r' : 'i';
  return response;
}

void Reactor::add_states() {
  add_own_states();
  const model::Members& members = subject.behaviour.members;
  for (const model::Clause& clause : members.clauses) {
    if (clause.kind == model::Clause::Kind::interrupt) add_response(&clause, clause.block);
  }
  // Each `resume` clause gets a state for each body that it can suspend.
  const auto resuming = std::ranges::count_if(members.clauses, &model::Clause::resumes);
  if (resuming * (std::ssize(responses_) - resuming) > 10'000) {
    throw OverLimit{
        node.span,
        "`" + node.name + "` has more than the limit of 10,000 pairs of a `resume` interrupt and another body",
        "move some interrupts into a goal that it runs"};
  }
  plain_states_ = static_cast<uint32_t>(node.states.size());
  for (Response& response : responses_) {
    if (!resumes(response)) continue;
    response.state = static_cast<uint32_t>(node.states.size()) - own_state;
    for (uint32_t suspended = own_state; suspended < plain_states_; ++suspended) {
      NodeState state = node.states[suspended];
      state.children.push_back({response.node});
      state.number = own_state;
      state.overlay = response.node;
      node.add_state(std::move(state));
    }
  }

  const bool has_conditions =
      std::ranges::any_of(responses_, [](const Response& each) { return each.was_true.has_value(); });
  const bool has_handlers = std::ranges::any_of(
      members.clauses, [](const model::Clause& clause) { return clause.kind == model::Clause::Kind::handler; });
  if (has_conditions || !members.updates.empty()) started_ = frame.add_stamp(node, "#started");
  if (!node.may_commit) return;
  if (has_conditions) hold.prepare(frame, node);
  for (Response& response : responses_) {
    if (response.clause != nullptr && response.clause->is_held) response.held.emplace(frame, node, *response.clause);
  }
  if (has_handlers || !members.updates.empty()) replan_held_ = frame.add_byte(node, "#replan");
}

Operand Reactor::held_for_children(Code& code, Operand held) const {
  Operand noted = hold.add_to(code, held);
  for (const Response& response : responses_) {
    if (response.held) noted = code.compute(Op::bit_or, noted, response.held->is_waiting(code));
  }
  return replan_held_ ? code.compute(Op::bit_or, noted, code.load(Width::flag, *replan_held_)) : noted;
}

Operand Reactor::is_suspended(Code& code) const {
  return has_resume_ ? code.compute(Op::less_equal, ir::i32(plain_states_), load_state(code, {&node})) : ir::i32(0);
}

// While the goal was suspended, the conditions of `resume` clauses were not tested, so nothing watches them.
void Reactor::wake_after_suspension(Code& code, Operand was_suspended) const {
  if (std::ranges::any_of(responses_, [](const Response& each) { return resumes(each) && each.was_true; }))
    code.when(was_suspended, [&] { code.wake_next_tick(); });
}

void Reactor::abort_work(Code& code) {
  wake_after_suspension(code, is_suspended(code));
  code.call(abort_children_, {}, ir::Type::none);
  if (replan_held_) code.store(Width::u8, *replan_held_, ir::i32(0));
}

void Reactor::begin_response(Code& code, const Response& response) {
  if (response.clause != nullptr) code.trace_source(vm::TraceKind::clause_ran, response.clause->span);
  if (resumes(response)) {
    const Operand state = load_state(code, {&node});
    for (const Response& other : responses_) {
      if (resumes(other)) continue;
      code.when(code.is(state, other.state), [&] { code.call(other.suspend, {}, ir::Type::none); });
    }
    store_state(code, {&node}, code.plus(state, static_cast<int32_t>(response.state)));
  } else {
    if (response.clause != nullptr) abort_work(code);
    store_state(code, {&node}, response.state);
  }
  store_state(code, {response.node}, start_state);
  for (const auto& [variable, copy] : response.imports.copies) code.put_unmetered(copy, frame.find(variable));
}

void Reactor::replan(Code& code, Span span, const std::function<void()>& then) {
  const BlockId replanned = code.aside(then);
  code.when(code.is(load_state(code, {&node}), own_state), [&] {
    if (replan_in_own_state(code)) code.jump(replanned);
  });
  code.when(code.is(is_any_committed(code), 0), [&] {
    code.trace({.kind = vm::TraceKind::ending, .span = span, .text = "replan", .argument = ir::i32(1)});
    abort_work(code);
    return_to_own_work(code);
    code.jump(replanned);
  });
  if (!replan_held_) return;
  code.store(Width::u8, *replan_held_, ir::i32(1));
  code.wake_next_tick();
  code.trace({.kind = vm::TraceKind::held_off, .span = span, .text = "replan"});
}

void Reactor::write_start() {
  Code& code = dispatch->code;
  members_.begin(code);
  subject.note_start(code);
  hold.clear(code);
  if (started_) code.stamp(*started_);
  if (replan_held_) code.store(Width::u8, *replan_held_, ir::i32(0));
  for (const Response& response : responses_) {
    if (response.was_true) code.store(Width::u8, *response.was_true, ir::i32(0));
    if (response.lasting) response.lasting->start(code);
    if (response.held) response.held->start(code);
  }
  members_.enter(code, [&](Exit exit) { end_behaviour(code, node, exit); });
  start_own_work(code);
  return_to_own_work(code);
  code.assign(next_update_, ir::i32(0));
  code.jump(testing_);
}

// walk:      carry out a `replan` that was held off
// testing:   begin the body of the first `held` event that no longer has to wait
//            test each `interrupt when`, and begin the body of the first that has turned true
// working:   by the state, go on with the own work or with a body
// updating:  run each `update` that is due
void Reactor::write_walk() {
  Code& code = dispatch->code;
  const BlockId walk = code.new_block();
  std::vector<BlockId> targets = work_by_state();
  targets[own_state] = code.aside([&] {
    walk_own_children(code);
    code.jump(own_work_);
  });
  const bool has_prelude = started_ || replan_held_ ||
                           std::ranges::any_of(responses_, [](const Response& each) { return each.held.has_value(); });
  for (uint32_t state = own_state; state < targets.size(); ++state)
    dispatch->resume_at(state, has_prelude ? walk : targets[state]);
  code.enter(walk);
  code.at(node.span);
  if (started_) code.jump_if(code.is_stamped(*started_), dispatch->returning(Status::running));
  code.assign(next_update_, ir::i32(1));
  if (replan_held_) {
    code.when(code.load(Width::flag, *replan_held_), [&] { replan(code, node.span, [&] { code.jump(testing_); }); });
  }
  code.continue_at(testing_);
  for (const Response& response : responses_) {
    if (response.lasting) response.lasting->follow(code);
  }
  take_held_events();
  test_conditions();
  code.table(load_state(code, {&node}), targets);
}

void Reactor::end_response(Code& code, const Response& response) {
  if (!resumes(response)) {
    if (replan_held_) code.store(Width::u8, *replan_held_, ir::i32(0));
    return return_to_own_work(code);
  }
  store_state(code, {&node}, code.plus(load_state(code, {&node}), -static_cast<int32_t>(response.state)));
  wake_after_suspension(code, ir::i32(1));
}

// A body that an event or a reload has ended is in state 0, from which it returns at once.
void Reactor::run_response(const Response& response, BlockId updating) {
  Code& code = dispatch->code;
  const Child body{response.node};
  code.at(body.node->span);
  const Operand state = load_state(code, body);
  const Operand status = call_run(code, body, state, held_for_children(code, dispatch->held));
  code.jump_if(code.compute(Op::equal, status, operand(Status::running)), updating);
  end_if_told(code, node, status);
  end_response(code, response);
  if (!resumes(response)) return code.jump(own_work_);
  code.burn(vm::fuel_per_move);
  code.jump(working_);
}

std::vector<BlockId> Reactor::work_by_state() const {
  std::vector<BlockId> targets(node.states.size(), own_work_);
  for (const Response& response : responses_) {
    if (resumes(response)) {
      std::fill_n(targets.begin() + own_state + response.state, plain_states_ - own_state, response.running);
    } else {
      targets[response.state] = response.running;
    }
  }
  return targets;
}

void Reactor::write_work() {
  Code& code = dispatch->code;
  const BlockId updating = code.new_block();
  code.enter(own_work_);
  do_own_work(code);
  code.jump(updating);
  for (const Response& response : responses_) {
    code.enter(response.running);
    run_response(response, updating);
  }
  code.enter(working_);
  code.table(load_state(code, {&node}), work_by_state());
  code.enter(updating);
  write_updates();
}

void Reactor::write_updates() {
  Code& code = dispatch->code;
  const BlockId done = dispatch->returning(Status::running);
  if (members_.update_count() == 0) return code.jump(done);
  std::vector<BlockId> targets{done};
  for (size_t number = 0; number < members_.update_count(); ++number) targets.push_back(code.new_block());
  targets.push_back(done);
  code.table(next_update_, targets);
  for (size_t number = 0; number < members_.update_count(); ++number) {
    code.enter(targets[number + 1]);
    members_.update(code, number, [&](Exit exit) {
      if (exit != Exit::replan) return end_behaviour(code, node, exit);
      replan(code, subject.behaviour.members.updates[number].span, [&] {
        code.assign(next_update_, ir::i32(static_cast<int64_t>(number) + 2));
        code.burn(vm::fuel_per_move);
        code.jump(own_work_);
      });
    });
    code.jump(targets[number + 2]);
  }
}

}  // namespace ruse::lower
