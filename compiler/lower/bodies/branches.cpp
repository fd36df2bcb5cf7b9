// `together` and `race`.
#include <algorithm>

#include "compiler/lower/bodies/body.h"

namespace ruse::lower {
namespace {

Operand ends_them_all(Code& code, Operand status, bool is_race) {
  return is_race ? code.compute(Op::less, status, operand(Status::running))
                 : code.compute(Op::equal, status, operand(Status::failure));
}

}  // namespace

// A `race` pauses only for the branch that ends it. A `together` pauses for any branch that ends in the same call.
void BodyWriter::note_pause(Code& in, const SuspendPoint& point, const Child& branch, Operand held_off,
                            Operand pauses) {
  if (!point.takes_pause) return;
  const Operand own = is_holding_off(in, branch, held_off);
  in.assign(pauses, point.branches->race ? own : in.compute(Op::bit_or, pauses, own));
}

// Each branch is a body of its own.
//
// restart: state = S; each branch.state = start
// poll:    for each branch that has not ended:
//            status = branch.run(branch.state)
//            if it has failed, or in a `race` has ended at all: goto ended
//          in a `together`: if all have ended: status = success; goto ended
//          suspend S
//          if a `resume` interrupt has aborted the branches: #again = true; goto restart
//          goto poll
// ended:   abort the branches that are still running
//          if status == failure: goto failed
//          pause, if a branch has left that to this body
void BodyWriter::write_waiting(const model::Branches& branches, Span span) {
  if (branches.branches.empty()) return;
  Restarts restarts{restarts_.argument_owner};
  if (restarts.argument_owner != nullptr) {
    restarts.again = frame_.add_byte(node_, "#again");
    code.store(Width::u8, *restarts.again, ir::i32(0));
  }
  const BlockId restart = code.new_block();
  code.continue_at(restart);
  SuspendPoint point{.branches = &branches};
  for (const model::Statement* line : branches.branches) {
    Node& branch = frame_.add_node(vm::NodeKind::branch, code.unit.catalogue.excerpt(line->span), line->span, &node_);
    note_child_uses(BodyWriter(frame_, branch, restarts).build(model::Block{line}));
    point.children.push_back({&branch});
  }
  code.at(span);
  point.state = add_state(branches.race ? 'r' : 't', branches.race ? "race" : "together", point.children);
  point.takes_pause = takes_pause(point, continuation);
  set_state(point.state);
  for (const Child& branch : point.children) store_state(code, branch, start_state);

  const BlockId poll = code.new_block();
  const BlockId ended = code.new_block();
  const Operand status = code.new_register(ir::Type::i32);
  const auto ending_with = [&](Status given) {
    return code.out_of_line([&] {
      code.assign(status, operand(given));
      code.jump(ended);
    });
  };
  code.continue_at(poll);
  const Operand pauses = point.takes_pause ? code.variable(ir::i32(0)) : Operand{};
  for (const Child& branch : point.children) {
    const Operand state = load_state(code, branch);
    code.if_then(state, [&] {
      note_pause(code, point, branch, dispatch.held_off, pauses);
      code.assign(status, call_run(code, branch, state, held_off_for_child(code, point, dispatch.held_off)));
      code.jump_if(ends_them_all(code, status, branches.race), ended);
    });
  }
  if (std::ranges::any_of(point.children, [](const Child& branch) { return branch.node->suspends; })) {
    if (!branches.race) code.jump_if(have_all_ended(code, point.children), ending_with(Status::success));
    suspend(point.state);
    if (restarts.again) {
      code.if_then(have_all_ended(code, point.children), [&] {
        check_entities();
        code.store(Width::u8, *restarts.again, ir::i32(1));
        code.jump(restart);
      });
    }
    code.jump(poll);
  } else {
    code.jump(ending_with(Status::success));
  }
  if (std::ranges::any_of(point.children, [](const Child& branch) { return branch.node->listens; }))
    add_event_entries(point, status, pauses, ended);

  code.switch_to(ended);
  code.trace({.kind = vm::TraceKind::ending,
              .span = span,
              .text = branches.race ? "the `race` is over" : "the `together` is over",
              .argument = ir::i32(1)});
  for (const Child& branch : point.children) call_abort(code, branch, operand(vm::Outcome::aborted));
  check_entities();
  code.jump_if(status, exit_block(Exit::failed));
  pause_after_step(point, pauses, continuation);
}

//   for each branch that listens:
//     status = branch.event(event)
//     if that ends them all: return run(on_success or on_failure)
//   in a `together`: if all have ended: return run(on_success)
//   return running if any branch consumed the event, or else ignored
void BodyWriter::deliver_to_branches(const EventFunction& function, const SuspendPoint& point) {
  Code& in = function.code;
  const Operand pauses = point.takes_pause ? in.variable(ir::i32(0)) : Operand{};
  const BlockId succeeded = in.out_of_line([&] { call_success_entry(function, point, pauses); });
  const BlockId failed = in.out_of_line([&] { call_entry(function, point.on_failure); });
  const Operand answer = in.variable(operand(Status::ignored));
  for (const Child& branch : point.children) {
    if (!branch.node->listens) continue;
    note_pause(in, point, branch, function.held_off, pauses);
    const Operand status = call_event(in, branch, function.event, held_off_for_child(in, point, function.held_off));
    in.if_then(ends_them_all(in, status, point.branches->race), [&] { in.branch(status, failed, succeeded); });
    in.if_then(in.compute(Op::not_equal, status, operand(Status::ignored)),
               [&] { in.assign(answer, operand(Status::running)); });
  }
  if (!point.branches->race) in.jump_if(have_all_ended(in, point.children), succeeded);
  in.ret(answer);
}

}  // namespace ruse::lower
