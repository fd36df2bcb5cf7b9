// `commit`, and the pause that gives a turn to whatever it has held off.
//
// If something above is being held off, a body pauses for a tick where it leaves the block. If the body has nothing
// left to do, it succeeds instead, and the node that started it pauses:
//
//   pauses = held_off and child.committed()     asked first, since a child that has ended cannot tell
//   if child.run() succeeds and pauses:
//     wait a tick                               unless this body has nothing left to do either
#include "compiler/lower/bodies/body.h"

namespace ruse::lower {

//   while held_off: wait a tick       only before the outermost `commit`
//   <block>                           its states are marked as committed
//   if held_off: wait a tick          see leave_commit
void BodyWriter::write_waiting(const model::Commit& commit, Span /*span*/) {
  node_.may_commit = true;
  if (commit_depth == 0) {
    // Another branch may still be committed in the next tick, so this asks again.
    const BlockId entering = code.new_block();
    code.continue_at(entering);
    code.if_then(dispatch.held_off, [&] {
      wait_a_tick(add_state('p', "paused before `commit`"), stamp());
      code.jump(entering);
    });
  }
  write_scope(commit.block, {.drains = true, .commits = true});
}

// Whether the parent pauses instead of this body. An activation or an interrupt that merely ends must pause itself,
// since its goal would go straight on with other work.
bool BodyWriter::passes_pause_on(Continuation next) const {
  return next == Continuation::succeed || (next == Continuation::end && !node_.is_clause_body());
}

//   if held_off, and the parent does not pause instead:
//     unwind, if nothing but cleanup is left
//     wait a tick
//
// The state exists even if it is never entered, so that adding a line after the block does not change the shape.
void BodyWriter::leave_commit(Continuation next) {
  if (code.unit.options.as_version_1) next = Continuation::work;
  const BlockId after = code.new_block();
  const BlockId pausing = code.out_of_line([&] {
    if (next == Continuation::end) finish_cleanup();
    wait_a_tick(add_state('p', "paused after `commit`"), stamp());
    code.jump(after);
  });
  node_.ends_in_commit |= passes_pause_on(next);
  code.branch(passes_pause_on(next) ? ir::i32(0) : dispatch.held_off, pausing, after);
  code.switch_to(after);
}

bool BodyWriter::takes_pause(const SuspendPoint& point, Continuation next) {
  const auto ends_in_commit = [](const Child& child) { return child.node->ends_in_commit; };
  if (node_.states[point.state].is_committed || std::ranges::none_of(point.children, ends_in_commit)) return false;
  node_.ends_in_commit |= passes_pause_on(next);
  return !passes_pause_on(next);
}

//   if pauses:
//     unwind, if nothing but cleanup is left
//     wait a tick                     filled in by write_pauses
void BodyWriter::pause_after_step(const SuspendPoint& point, Operand pauses, Continuation next) {
  if (!point.takes_pause) return;
  code.if_then(pauses, [&] {
    if (next == Continuation::end) finish_cleanup();
    pauses_.push_back({code.placeholder(), point.state, code.position});
  });
}

void BodyWriter::pause_in_queue(const SuspendPoint& point, Operand pauses) {
  if (point.takes_pause)
    code.if_then(pauses, [&] { queued_pauses_.push_back({code.placeholder(), point.state, code.position}); });
}

// The same after a queued step. Whether that step is the body's last is known only at run time:
//
//   if #head < #count: wait a tick
//   else switch #then:                by what follows the drain that is running the queue
//     more work:           wait a tick
//     only cleanup:        unwind; wait a tick
//     the parent's pause:  nothing
void BodyWriter::write_queued_pauses(Width width, Address drain) {
  for (const Pause& pause : queued_pauses_) {
    code.position = pause.position;
    code.fill(pause.placeholder, [&] {
      const BlockId after = code.new_block();
      const BlockId pausing = code.new_block();
      const BlockId ending = code.out_of_line([&] {
        finish_cleanup();
        code.jump(pausing);
      });
      std::vector<BlockId> targets;
      for (const Drain& each : drains_) {
        node_.ends_in_commit |= passes_pause_on(each.continuation);
        targets.push_back(passes_pause_on(each.continuation)       ? after
                          : each.continuation == Continuation::end ? ending
                                                                   : pausing);
      }
      const Operand head = code.load(Width::u8, address_of(node_.queue.head));
      code.jump_if(code.compute(Op::less, head, code.load(Width::u8, address_of(node_.queue.count))), pausing);
      targets.empty() ? code.jump(pausing) : code.jump_table(code.load(width, drain), targets);
      code.switch_to(pausing);
      pauses_.push_back({code.placeholder(), pause.step, code.position});
      code.continue_at(after);
    });
  }
}

// These states come last and are no part of the shape, since whether a body has them depends on its children.
void BodyWriter::write_pauses() {
  if (pauses_.empty()) return;
  const Address paused = frame_.add_stamp(node_, std::string(pause_stamp_name));
  for (const Pause& pause : pauses_) {
    code.position = pause.position;
    const uint32_t state = node_.add_state(
        {.text = "paused after `commit`", .position = pause.position, .number = vm::first_pause_number + pause.step});
    code.fill(pause.placeholder, [&] { wait_a_tick(state, paused); });
  }
}

}  // namespace ruse::lower
