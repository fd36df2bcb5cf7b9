// What sets off a goal's or a controller's clauses: conditions that turn true, and events.
#include <algorithm>

#include "compiler/lower/behaviours/reactor.h"
#include "compiler/lower/values/expressions.h"

namespace ruse::lower {

void Reactor::take_held_events() {
  Code& code = dispatch->code;
  for (const Response& response : responses_) {
    if (!response.held) continue;
    const SlotId outside = code.newest_local;
    const BlockId next = code.new_block();
    response.held->require(code, next);
    // If it fires, the clauses after it have their turn in the next tick.
    code.wake_next_tick();
    code.when(is_any_committed(code), [&] {
      code.trace_source(vm::TraceKind::held_off, response.clause->span);
      code.jump(next);
    });
    code.when(resumes(response) ? is_suspended(code) : ir::i32(0), [&] {
      response.held->drop(code);
      code.jump(next);
    });
    response.held->forget(code);
    response.held->recall(code);
    begin_response(code, response);
    code.jump(response.running);
    code.enter(next);
    code.release_locals(outside);
  }
}

// All are tested before one fires, since the others that have turned true are spent.
void Reactor::test_conditions() {
  Code& code = dispatch->code;
  struct Tested {
    const Response* response;
    Operand is_true, has_turned;
  };
  std::vector<Tested> tested;
  Operand any_turned = ir::i32(0);
  for (const Response& response : responses_) {
    if (!response.was_true) continue;
    const Operand was_true = code.load(Width::flag, *response.was_true);
    const Operand is_true = code.variable(was_true);
    const BlockId next = code.new_block();
    code.at(response.clause->span);
    if (resumes(response)) code.jump_if(is_suspended(code), next);
    code.assign(is_true, ir::i32(0));
    code.store(Width::u8, *response.was_true, ir::i32(0));
    response.lasting ? response.lasting->require(code, next)
                     : require(code, response.clause->condition, next, Waits::either_way);
    code.assign(is_true, ir::i32(1));
    code.store(Width::u8, *response.was_true, was_true);
    code.continue_at(next);
    tested.push_back({&response, is_true, code.compute(Op::less, was_true, is_true)});
    any_turned = code.compute(Op::bit_or, any_turned, tested.back().has_turned);
  }
  if (tested.empty()) return;

  const BlockId after = code.new_block();
  code.jump_unless(any_turned, after);
  code.when(is_any_committed(code), [&] {
    for (const Tested& each : tested) code.when(each.has_turned, [&] { hold.note(code, each.response->clause->span); });
    code.jump(after);
  });
  for (const Tested& each : tested) code.store(Width::u8, *each.response->was_true, each.is_true);
  for (const Tested& each : tested) {
    code.when(each.has_turned, [&] {
      begin_response(code, *each.response);
      code.jump(each.response->running);
    });
  }
  code.continue_at(after);
}

void Reactor::deliver_to_response(const EventFunction& function, const Response& response, BlockId unconsumed) {
  Code& code = function.code;
  const Operand status = call_event(code, {response.node}, function.event, held_for_children(code, function.held));
  code.jump_if(code.compute(Op::equal, status, operand(Status::ignored)), unconsumed);
  end_if_told(code, node, status);
  code.when(code.compute(Op::equal, status, operand(Status::running)), [&] { code.leave(status); });
  code.leave(dispatch->call(code, go_on_, function.held));
}

void Reactor::try_interrupt(const EventFunction& function, const Response& response) {
  Code& code = function.code;
  const model::Clause& clause = *response.clause;
  const SlotId outside = code.newest_local;
  const BlockId next = code.new_block();
  require_event(code, clause.pattern, function.event, next);
  code.when(is_any_committed(code), [&] {
    if (!response.held) {
      code.trace_source(vm::TraceKind::dropped, clause.span);
      return code.jump(next);
    }
    require_match(code, clause.pattern, next);
    response.held->keep(code);
    code.leave(operand(Status::running));
  });
  if (resumes(response)) {
    code.when(is_suspended(code), [&] {
      code.trace(
          {.kind = vm::TraceKind::passed_over, .span = clause.span, .text = "a `resume` clause is running already"});
      code.jump(next);
    });
  }
  require_match(code, clause.pattern, next);
  if (response.held) response.held->forget(code);
  begin_response(code, response);
  code.leave(dispatch->call(code, go_on_, function.held));
  code.enter(next);
  code.release_locals(outside);
}

void Reactor::build_event() {
  const EventFunction function(frame, node);
  Code& code = function.code;
  subject.fail_if_argument_is_gone(function);
  const BlockId clauses = code.new_block();
  std::vector<BlockId> targets(node.states.size(), clauses);
  targets[own_state] = code.aside([&] {
    deliver_to_own_children(function);
    code.jump(clauses);
  });
  for (const Response& response : responses_) {
    if (!response.node->listens) continue;
    const BlockId delivering = code.aside([&] { deliver_to_response(function, response, clauses); });
    if (resumes(response)) {
      std::fill_n(targets.begin() + own_state + response.state, plain_states_ - own_state, delivering);
    } else {
      targets[response.state] = delivering;
    }
  }
  code.table(load_state(code, {&node}), targets);

  code.enter(clauses);
  auto response = responses_.begin();
  for (const model::Clause& clause : subject.behaviour.members.clauses) {
    if (clause.trigger != model::Clause::Trigger::event) continue;
    if (clause.kind == model::Clause::Kind::interrupt) {
      while (response->clause != &clause) ++response;
      try_interrupt(function, *response);
      continue;
    }
    members_.handle(function, clause, [&](Exit exit) {
      if (exit == Exit::succeed || exit == Exit::fail) return end_behaviour(code, node, exit);
      if (exit == Exit::replan)
        replan(code, clause.span, [&] { code.leave(dispatch->call(code, go_on_, function.held)); });
      code.leave(operand(Status::running));
    });
  }
  code.leave(operand(Status::ignored));
}

}  // namespace ruse::lower
