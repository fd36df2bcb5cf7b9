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

// A `race` ends with one branch, and a `together` with them all.
void Body::note_pause(Code& in, const Site& site, const Child& branch, Operand held, Operand pauses) {
  if (!site.takes_pause) return;
  const Operand own = is_holding_off(in, branch, held);
  in.assign(pauses, site.branches->race ? own : in.compute(Op::bit_or, pauses, own));
}

void Body::write_waiting(const model::Branches& branches, Span span) {
  if (branches.branches.empty()) return;
  Restarts restarts{restarts_.keeper};
  if (restarts.keeper != nullptr) {
    restarts.again = frame_.add_byte(node_, "#again");
    code.store(Width::u8, *restarts.again, ir::i32(0));
  }
  const BlockId restart = code.new_block();
  code.continue_at(restart);
  Site site{.branches = &branches};
  for (const model::Statement* line : branches.branches) {
    Node& branch = frame_.add_node(vm::NodeKind::branch, code.unit.catalogue.excerpt(line->span), line->span, &node_);
    lend(Body(frame_, branch, restarts).build(model::Block{line}));
    site.children.push_back({&branch});
  }
  code.at(span);
  site.state = add_state(branches.race ? 'r' : 't', branches.race ? "race" : "together", site.children);
  site.takes_pause = takes_pause(site, sequel);
  set_state(site.state);
  for (const Child& branch : site.children) store_state(code, branch, start_state);

  const BlockId walk = code.new_block();
  const BlockId ended = code.new_block();
  const Operand status = code.new_register(ir::Type::i32);
  const auto ending_with = [&](Status given) {
    return code.aside([&] {
      code.assign(status, operand(given));
      code.jump(ended);
    });
  };
  code.continue_at(walk);
  const Operand pauses = site.takes_pause ? code.variable(ir::i32(0)) : Operand{};
  for (const Child& branch : site.children) {
    const Operand state = load_state(code, branch);
    code.when(state, [&] {
      note_pause(code, site, branch, dispatch.held, pauses);
      code.assign(status, call_run(code, branch, state, held_for(code, site, dispatch.held)));
      code.jump_if(ends_them_all(code, status, branches.race), ended);
    });
  }
  if (std::ranges::any_of(site.children, [](const Child& branch) { return branch.node->suspends; })) {
    if (!branches.race) code.jump_if(have_all_ended(code, site.children), ending_with(Status::success));
    suspend(site.state);
    if (restarts.again) {
      code.when(have_all_ended(code, site.children), [&] {
        guard();
        code.store(Width::u8, *restarts.again, ir::i32(1));
        code.jump(restart);
      });
    }
    code.jump(walk);
  } else {
    code.jump(ending_with(Status::success));
  }
  if (std::ranges::any_of(site.children, [](const Child& branch) { return branch.node->listens; }))
    add_event_entries(site, status, pauses, ended);

  code.enter(ended);
  code.trace({.kind = vm::TraceKind::ending,
              .span = span,
              .text = branches.race ? "the `race` is over" : "the `together` is over",
              .argument = ir::i32(1)});
  for (const Child& branch : site.children) call_abort(code, branch, operand(vm::Outcome::aborted));
  guard();
  code.jump_if(status, exit_block(Exit::failed));
  pause_after_step(site, pauses, sequel);
}

void Body::deliver_to_branches(const EventFunction& function, const Site& site) {
  Code& in = function.code;
  const Operand pauses = site.takes_pause ? in.variable(ir::i32(0)) : Operand{};
  const BlockId succeeded = in.aside([&] { go_on_after_success(function, site, pauses); });
  const BlockId failed = in.aside([&] { go_on(function, site.on_failure); });
  const Operand answer = in.variable(operand(Status::ignored));
  for (const Child& branch : site.children) {
    if (!branch.node->listens) continue;
    note_pause(in, site, branch, function.held, pauses);
    const Operand status = call_event(in, branch, function.event, held_for(in, site, function.held));
    in.when(ends_them_all(in, status, site.branches->race), [&] { in.branch(status, failed, succeeded); });
    in.when(in.compute(Op::not_equal, status, operand(Status::ignored)),
            [&] { in.assign(answer, operand(Status::running)); });
  }
  if (!site.branches->race) in.jump_if(have_all_ended(in, site.children), succeeded);
  in.leave(answer);
}

}  // namespace ruse::lower
