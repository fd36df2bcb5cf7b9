// What triggers the clauses of a goal or a controller: conditions that turn true, and events.
#include <algorithm>
#include <cassert>

#include "compiler/lower/behaviours/interruptible.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {

//   for each `held` clause that has kept an event:
//     wake next tick
//     if committed(): continue
//     if it is a `resume` clause, and one is running already: drop the event; continue
//     restore the event's variables, begin the clause's body, and goto the code that runs it
void Interruptible::take_held_events() {
  Code& code = dispatch->code;
  for (const ClauseBody& body : bodies_) {
    if (!body.held_event) continue;
    const SlotId outside = code.newest_local;
    const BlockId next = code.new_block();
    body.held_event->require(code, next);
    // If it fires, the clauses after it have their turn in the next tick.
    code.wake_next_tick();
    code.if_then(is_any_committed(code), [&] {
      code.trace_source(vm::TraceKind::held_off, body.clause->span);
      code.jump(next);
    });
    code.if_then(resumes(body) ? is_suspended(code) : ir::i32(0), [&] {
      body.held_event->drop(code);
      code.jump(next);
    });
    body.held_event->forget(code);
    body.held_event->recall(code);
    begin_body(code, body);
    code.jump(body.running);
    code.switch_to(next);
    code.release_locals(outside);
  }
}

// An `interrupt when` is edge-triggered. All conditions are tested before one fires, since the edges of the others are
// used up too.
//
//   for each clause:
//     is_true = <condition>; if not is_true: #was_true = false
//     turned = is_true and not #was_true
//   if any has turned:
//     if committed(): #held = this tick; wake next tick       the edges are kept for later
//     else:
//       each #was_true = is_true
//       begin the body of the first that has turned, and goto the code that runs it
//
// While a `resume` body runs, the conditions of `resume` clauses are not tested.
void Interruptible::test_conditions() {
  Code& code = dispatch->code;
  struct Tested {
    const ClauseBody* body;
    Operand is_true, has_turned;
  };
  std::vector<Tested> tested;
  Operand any_turned = ir::i32(0);
  for (const ClauseBody& body : bodies_) {
    if (!body.was_true) continue;
    const Operand was_true = code.load(Width::flag, *body.was_true);
    const Operand is_true = code.variable(was_true);
    const BlockId next = code.new_block();
    code.at(body.clause->span);
    if (resumes(body)) code.jump_if(is_suspended(code), next);
    code.assign(is_true, ir::i32(0));
    code.store(Width::u8, *body.was_true, ir::i32(0));
    body.lasting ? body.lasting->require(code, next) : require(code, body.clause->condition, next, Waits::either_way);
    code.assign(is_true, ir::i32(1));
    code.store(Width::u8, *body.was_true, was_true);
    code.continue_at(next);
    tested.push_back({&body, is_true, code.compute(Op::less, was_true, is_true)});
    any_turned = code.compute(Op::bit_or, any_turned, tested.back().has_turned);
  }
  if (tested.empty()) return;

  const BlockId after = code.new_block();
  code.jump_unless(any_turned, after);
  code.if_then(is_any_committed(code), [&] {
    for (const Tested& each : tested)
      code.if_then(each.has_turned, [&] { held_off_flag.note(code, each.body->clause->span); });
    code.jump(after);
  });
  for (const Tested& each : tested) code.store(Width::u8, *each.body->was_true, each.is_true);
  for (const Tested& each : tested) {
    code.if_then(each.has_turned, [&] {
      begin_body(code, *each.body);
      code.jump(each.body->running);
    });
  }
  code.continue_at(after);
}

//   status = body.event(event)
//   if status == ignored: goto unconsumed
//   if the body has said `succeed` or `fail`: end the behaviour
//   if status == running: return running
//   return run(continue_entry)                 the body has ended
void Interruptible::deliver_to_body(const EventFunction& function, const ClauseBody& body, BlockId unconsumed) {
  Code& code = function.code;
  const Operand status = call_event(code, {body.node}, function.event, held_off_for_children(code, function.held_off));
  code.jump_if(code.compute(Op::equal, status, operand(Status::ignored)), unconsumed);
  propagate_end(code, node, status);
  code.if_then(code.compute(Op::equal, status, operand(Status::running)), [&] { code.ret(status); });
  code.ret(dispatch->call(code, continue_entry_, function.held_off));
}

//       if the pattern does not name this event: goto next
//       if committed():
//         for a `held` clause whose pattern matches: keep the event; return running
//         goto next
//       if it is a `resume` clause, and one is running already: goto next
//       if the pattern does not match: goto next
//       begin the clause's body; return run(continue_entry)
// next:
void Interruptible::try_interrupt(const EventFunction& function, const ClauseBody& body) {
  Code& code = function.code;
  const model::Clause& clause = *body.clause;
  const SlotId outside = code.newest_local;
  const BlockId next = code.new_block();
  require_event(code, clause.pattern, function.event, next);
  code.if_then(is_any_committed(code), [&] {
    if (!body.held_event) {
      code.trace_source(vm::TraceKind::dropped, clause.span);
      return code.jump(next);
    }
    require_match(code, clause.pattern, next);
    body.held_event->keep(code);
    code.ret(operand(Status::running));
  });
  if (resumes(body)) {
    code.if_then(is_suspended(code), [&] {
      code.trace(
          {.kind = vm::TraceKind::passed_over, .span = clause.span, .text = "a `resume` clause is running already"});
      code.jump(next);
    });
  }
  require_match(code, clause.pattern, next);
  if (body.held_event) body.held_event->forget(code);
  begin_body(code, body);
  code.ret(dispatch->call(code, continue_entry_, function.held_off));
  code.switch_to(next);
  code.release_locals(outside);
}

// event(number, held_off):
//   fail if an argument is gone
//   switch state: deliver it to the running body, or to the own children; return if they consume it
//   for each `interrupt on` and each `on`, in source order: try it
//   return ignored
void Interruptible::build_event() {
  const EventFunction function(frame, node);
  Code& code = function.code;
  context.fail_if_argument_is_gone(function);
  const BlockId clauses = code.new_block();
  std::vector<BlockId> targets(node.states.size(), clauses);
  targets[own_state] = code.out_of_line([&] {
    deliver_to_own_children(function);
    code.jump(clauses);
  });
  for (const ClauseBody& body : bodies_) {
    if (!body.node->listens) continue;
    const BlockId delivering = code.out_of_line([&] { deliver_to_body(function, body, clauses); });
    if (resumes(body)) {
      std::fill_n(targets.begin() + own_state + body.state, plain_states_ - own_state, delivering);
    } else {
      targets[body.state] = delivering;
    }
  }
  code.jump_table(load_state(code, {&node}), targets);

  code.switch_to(clauses);
  auto body = bodies_.begin();
  for (const model::Clause& clause : context.behaviour.members.clauses) {
    if (clause.trigger != model::Clause::Trigger::event) continue;
    if (clause.kind == model::Clause::Kind::interrupt) {
      body = std::ranges::find(body, bodies_.end(), &clause, &ClauseBody::clause);
      assert(body != bodies_.end() && "bodies are in the order of their clauses");
      try_interrupt(function, *body);
      continue;
    }
    members_.handle(function, clause, [&](Exit exit) {
      if (exit == Exit::succeed || exit == Exit::fail) return end_behaviour(code, node, exit);
      if (exit == Exit::replan)
        replan(code, clause.span, [&] { code.ret(dispatch->call(code, continue_entry_, function.held_off)); });
      code.ret(operand(Status::running));
    });
  }
  code.ret(operand(Status::ignored));
}

}  // namespace ruse::lower
