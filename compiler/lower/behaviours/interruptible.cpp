#include "compiler/lower/behaviours/interruptible.h"

#include <algorithm>
#include <cassert>

#include "compiler/lower/bodies/body.h"
#include "compiler/lower/tables/labels.h"
#include "compiler/lower/tables/limit.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {

Interruptible::Interruptible(const BehaviourContext& of)
    : context(of),
      frame(of.frame),
      node(of.node),
      members_(frame, node, of.behaviour.members),
      has_resume_(std::ranges::any_of(of.behaviour.members.clauses, &model::Clause::resumes)) {}

// run(state, held_off, entry):
// start:          <variables>; <enter>; goto testing                    see write_start
// resume:         carry out a `replan` that was held off                see write_resume
// testing:        begin an interrupt's body, if one is triggered
// working:        by the state, do the own work or run a body           see write_work
// updating:       run each `update` that is due; return running         see write_updates
// continue entry: goto working, with no updates         `event` calls this when it has begun or ended a body
void Interruptible::build() {
  add_states();
  build_committed(frame, node);
  abort_children_ = build_child_aborter(frame, node);
  dispatch.emplace(frame, node);
  Code& code = dispatch->code;
  next_update_ = code.new_register(ir::Type::i32);
  testing_ = code.new_block();
  own_work_ = code.new_block();
  working_ = code.new_block();
  for (ClauseBody& body : bodies_) body.running = code.new_block();
  continue_entry_ = dispatch->add_entry(code.out_of_line([&] {
    code.assign(next_update_, ir::i32(0));
    code.jump(working_);
  }));
  write_start();
  write_resume();
  write_work();
  if (node.listens) build_event();
  members_.finish();
  dispatch->finish();
}

Interruptible::ClauseBody& Interruptible::add_body(const model::Clause* clause, const model::Block& block) {
  const bool is_interrupt = clause != nullptr;
  Node& body_node = is_interrupt ? frame.add_node(vm::NodeKind::interrupt, frame.unit.catalogue.excerpt(clause->span),
                                                  clause->span, &node)
                                 : frame.add_node(vm::NodeKind::activation, "activate", node.span, &node);
  body_node.restart_state = ended_state;
  if (is_interrupt) body_node.label = label_of(frame.unit.catalogue, *clause);
  ClauseBody& body = bodies_.emplace_back(ClauseBody{clause, &body_node, {&body_node, frame.slot_count()}});
  body_node.overlays = resumes(body);
  const bool is_suspendable = has_resume_ && !resumes(body);
  {
    // The clause may be tried again, with another event, while this body runs.
    const ScopedValue own_copies(frame.captures, &body.captures);
    BodyWriter writer(frame, body_node, {is_suspendable ? &body_node : nullptr});
    writer.code.trace_start(body_node);
    writer.build(block);
  }
  if (is_suspendable) body.suspend = build_child_aborter(frame, body_node);
  if (!resumes(body))
    body.state = node.add_state({.children = {{&body_node}}, .number = own_state, .stands_for = &body_node});
  if (is_interrupt && clause->trigger == model::Clause::Trigger::condition) {
    body.was_true = frame.add_byte(node, "#was_true");
    frame.tie(*body.was_true, vm::FieldMatch::by_child, body_node);
    if (clause->lasting != nullptr) body.lasting.emplace(frame, node, *clause);
  }
  node.ends_in_commit |= body_node.ends_in_commit;
  node.shape.version_1 += resumes(body) ? 'r' : 'i';
  return body;
}

void Interruptible::add_states() {
  add_own_states();
  assert(node.states.size() > own_state);
  const model::Members& members = context.behaviour.members;
  for (const model::Clause& clause : members.clauses) {
    if (clause.kind == model::Clause::Kind::interrupt) add_body(&clause, clause.block);
  }
  // Each `resume` clause gets a state for each body that it can suspend.
  const auto resuming = std::ranges::count_if(members.clauses, &model::Clause::resumes);
  if (resuming * (std::ssize(bodies_) - resuming) > 10'000) {
    throw OverLimit{
        node.span,
        "`" + node.name + "` has more than the limit of 10,000 pairs of a `resume` interrupt and another body",
        "move some interrupts into a goal that it runs"};
  }
  plain_states_ = static_cast<uint32_t>(node.states.size());
  for (ClauseBody& body : bodies_) {
    if (!resumes(body)) continue;
    body.state = static_cast<uint32_t>(node.states.size()) - own_state;
    for (uint32_t suspended = own_state; suspended < plain_states_; ++suspended) {
      NodeState state = node.states[suspended];
      state.children.push_back({body.node});
      state.number = own_state;
      state.overlay = body.node;
      node.add_state(std::move(state));
    }
  }

  const bool has_conditions =
      std::ranges::any_of(bodies_, [](const ClauseBody& each) { return each.was_true.has_value(); });
  const bool has_handlers = std::ranges::any_of(
      members.clauses, [](const model::Clause& clause) { return clause.kind == model::Clause::Kind::handler; });
  if (has_conditions || !members.updates.empty()) started_ = frame.add_stamp(node, "#started");
  if (!node.may_commit) return;
  if (has_conditions) held_off_flag.prepare(frame, node);
  for (ClauseBody& body : bodies_) {
    if (body.clause != nullptr && body.clause->is_held) body.held_event.emplace(frame, node, *body.clause);
  }
  if (has_handlers || !members.updates.empty()) replan_held_ = frame.add_byte(node, "#replan");
}

Operand Interruptible::held_off_for_children(Code& code, Operand held_off) const {
  Operand noted = held_off_flag.add_to(code, held_off);
  for (const ClauseBody& body : bodies_) {
    if (body.held_event) noted = code.compute(Op::bit_or, noted, body.held_event->is_waiting(code));
  }
  return replan_held_ ? code.compute(Op::bit_or, noted, code.load(Width::flag, *replan_held_)) : noted;
}

Operand Interruptible::is_suspended(Code& code) const {
  return has_resume_ ? code.compute(Op::less_equal, ir::i32(plain_states_), load_state(code, {&node})) : ir::i32(0);
}

// While the goal was suspended, the conditions of `resume` clauses were not tested, so nothing watches them.
void Interruptible::wake_after_suspension(Code& code, Operand was_suspended) const {
  if (std::ranges::any_of(bodies_, [](const ClauseBody& each) { return resumes(each) && each.was_true; }))
    code.if_then(was_suspended, [&] { code.wake_next_tick(); });
}

void Interruptible::abort_work(Code& code) {
  wake_after_suspension(code, is_suspended(code));
  code.call(abort_children_, {}, ir::Type::none);
  if (replan_held_) code.store(Width::u8, *replan_held_, ir::i32(0));
}

// The activation:        state = its state
// A plain interrupt:     abort all children; state = its state
// A `resume` interrupt:  abort the steps of the running body, but keep that body; state += its offset
// And then:              body.state = start; copy the variables that it captures
void Interruptible::begin_body(Code& code, const ClauseBody& body) {
  if (body.clause != nullptr) code.trace_source(vm::TraceKind::clause_ran, body.clause->span);
  if (resumes(body)) {
    const Operand state = load_state(code, {&node});
    for (const ClauseBody& other : bodies_) {
      if (resumes(other)) continue;
      code.if_then(code.is(state, other.state), [&] { code.call(other.suspend, {}, ir::Type::none); });
    }
    store_state(code, {&node}, code.plus(state, static_cast<int32_t>(body.state)));
  } else {
    if (body.clause != nullptr) abort_work(code);
    store_state(code, {&node}, body.state);
  }
  store_state(code, {body.node}, start_state);
  for (const auto& [variable, copy] : body.captures.copies) code.put_unmetered(copy, frame.find(variable));
}

//   in a controller, if state == own_state: #owes_plan = true; <then>
//   if not committed(): abort all children; return to the own work; <then>
//   #replan = true; wake next tick
void Interruptible::replan(Code& code, Span span, const std::function<void()>& then) {
  const BlockId replanned = code.out_of_line(then);
  code.if_then(code.is(load_state(code, {&node}), own_state), [&] {
    if (replan_in_own_state(code)) code.jump(replanned);
  });
  code.if_then(code.is(is_any_committed(code), 0), [&] {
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

// start: set its timers; #started = this tick; clear the clauses' flags
//        <variables>; <enter>
//        state = own_state; next_update = 0; goto testing
void Interruptible::write_start() {
  Code& code = dispatch->code;
  members_.begin(code);
  context.note_start(code);
  held_off_flag.clear(code);
  if (started_) code.stamp(*started_);
  if (replan_held_) code.store(Width::u8, *replan_held_, ir::i32(0));
  for (const ClauseBody& body : bodies_) {
    if (body.was_true) code.store(Width::u8, *body.was_true, ir::i32(0));
    if (body.lasting) body.lasting->start(code);
    if (body.held_event) body.held_event->start(code);
  }
  members_.enter(code, [&](Exit exit) { end_behaviour(code, node, exit); });
  start_own_work(code);
  return_to_own_work(code);
  code.assign(next_update_, ir::i32(0));
  code.jump(testing_);
}

// resume:  if #started == this tick: return running
//          next_update = 1
//          if #replan: try it again
// testing: update each `when ... for`
//          begin the body of the first `held` event that need wait no longer
//          begin the body of the first `interrupt when` that has turned true
//          switch state: resume the own children and goto own_work, or goto the code that runs a body
//
// If there is nothing to test, each state resumes straight at its target in that switch.
void Interruptible::write_resume() {
  Code& code = dispatch->code;
  const BlockId resume = code.new_block();
  std::vector<BlockId> targets = work_by_state();
  targets[own_state] = code.out_of_line([&] {
    resume_own_children(code);
    code.jump(own_work_);
  });
  const bool has_prelude = started_ || replan_held_ || std::ranges::any_of(bodies_, [](const ClauseBody& each) {
                             return each.held_event.has_value();
                           });
  for (uint32_t state = own_state; state < targets.size(); ++state)
    dispatch->resume_at(state, has_prelude ? resume : targets[state]);
  code.switch_to(resume);
  code.at(node.span);
  if (started_) code.jump_if(code.is_stamped(*started_), dispatch->returning(Status::running));
  code.assign(next_update_, ir::i32(1));
  if (replan_held_) {
    code.if_then(code.load(Width::flag, *replan_held_), [&] { replan(code, node.span, [&] { code.jump(testing_); }); });
  }
  code.continue_at(testing_);
  for (const ClauseBody& body : bodies_) {
    if (body.lasting) body.lasting->update(code);
  }
  take_held_events();
  test_conditions();
  code.jump_table(load_state(code, {&node}), targets);
}

void Interruptible::end_body(Code& code, const ClauseBody& body) {
  if (!resumes(body)) {
    if (replan_held_) code.store(Width::u8, *replan_held_, ir::i32(0));
    return return_to_own_work(code);
  }
  store_state(code, {&node}, code.plus(load_state(code, {&node}), -static_cast<int32_t>(body.state)));
  wake_after_suspension(code, ir::i32(1));
}

//   status = body.run(body.state)
//   if status == running: goto updating
//   if the body has said `succeed` or `fail`: end the behaviour
//   a `resume` body: state -= its offset; goto working
//   any other:       return to the own work; goto own_work
//
// If an event or a reload has ended the body, its state is `ended`, from which its `run` returns at once.
void Interruptible::run_body(const ClauseBody& body, BlockId updating) {
  Code& code = dispatch->code;
  const Child child{body.node};
  code.at(child.node->span);
  const Operand state = load_state(code, child);
  const Operand status = call_run(code, child, state, held_off_for_children(code, dispatch->held_off));
  code.jump_if(code.compute(Op::equal, status, operand(Status::running)), updating);
  propagate_end(code, node, status);
  end_body(code, body);
  if (!resumes(body)) return code.jump(own_work_);
  code.burn(vm::fuel_per_move);
  code.jump(working_);
}

std::vector<BlockId> Interruptible::work_by_state() const {
  assert((node.states.size() - own_state) % (plain_states_ - own_state) == 0 &&
         "each `resume` copies all plain states");
  std::vector<BlockId> targets(node.states.size(), own_work_);
  for (const ClauseBody& body : bodies_) {
    if (resumes(body)) {
      std::fill_n(targets.begin() + own_state + body.state, plain_states_ - own_state, body.running);
    } else {
      targets[body.state] = body.running;
    }
  }
  return targets;
}

// own_work:  <the own work>; goto updating
// each body: run it                            see run_body
// working:   switch state: goto own_work, or goto a body
// updating:  see write_updates
void Interruptible::write_work() {
  Code& code = dispatch->code;
  const BlockId updating = code.new_block();
  code.switch_to(own_work_);
  do_own_work(code);
  code.jump(updating);
  for (const ClauseBody& body : bodies_) {
    code.switch_to(body.running);
    run_body(body, updating);
  }
  code.switch_to(working_);
  code.jump_table(load_state(code, {&node}), work_by_state());
  code.switch_to(updating);
  write_updates();
}

//   switch next_update: 0 returns running, and n starts at the nth `update`
//   each `update` in turn; after a `replan` in one: next_update = the one after it; goto own_work
//   return running
void Interruptible::write_updates() {
  Code& code = dispatch->code;
  const BlockId done = dispatch->returning(Status::running);
  if (members_.update_count() == 0) return code.jump(done);
  std::vector<BlockId> targets{done};
  for (size_t number = 0; number < members_.update_count(); ++number) targets.push_back(code.new_block());
  targets.push_back(done);
  code.jump_table(next_update_, targets);
  for (size_t number = 0; number < members_.update_count(); ++number) {
    code.switch_to(targets[number + 1]);
    members_.update(code, number, [&](Exit exit) {
      if (exit != Exit::replan) return end_behaviour(code, node, exit);
      replan(code, context.behaviour.members.updates[number].span, [&] {
        code.assign(next_update_, ir::i32(static_cast<int64_t>(number) + 2));
        code.burn(vm::fuel_per_move);
        code.jump(own_work_);
      });
    });
    code.jump(targets[number + 2]);
  }
}

}  // namespace ruse::lower
