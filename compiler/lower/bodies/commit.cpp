// `commit`, and the pause that gives a turn to whatever it has held off.
//
// A body pauses where it leaves the block, if something above is being held off. With nothing left to do, it succeeds
// instead, and the pause falls to the node that started it:
//
//   pauses = held and child.committed()     asked first, since a child that has ended cannot tell
//   if child.run() succeeds and pauses:
//     wait for the next tick                unless this body has nothing left to do either
#include "compiler/lower/bodies/body.h"

namespace ruse::lower {

void Body::write_waiting(const model::Commit& commit, Span /*span*/) {
  node_.may_commit = true;
  if (commit_depth == 0) {
    // Another branch may still be committed in the next tick, so this asks again.
    const BlockId entering = code.new_block();
    code.continue_at(entering);
    code.when(dispatch.held, [&] {
      wait_a_tick(add_state('p', "paused before `commit`"), stamp());
      code.jump(entering);
    });
  }
  write_scope(commit.block, {.drains = true, .commits = true});
}

// A goal whose activation has ended goes straight on with other work, so such a body takes the pause itself.
bool Body::passes_pause_on(Sequel next) const {
  return next == Sequel::succeed || (next == Sequel::end && !node_.is_response());
}

// The state is there even if it is never entered, so that a line added after the block does not change the shape.
void Body::leave_commit(Sequel next) {
  if (code.unit.options.as_version_1) next = Sequel::work;
  const BlockId after = code.new_block();
  const BlockId pausing = code.aside([&] {
    if (next == Sequel::end) finish_cleanup();
    wait_a_tick(add_state('p', "paused after `commit`"), stamp());
    code.jump(after);
  });
  node_.ends_in_commit |= passes_pause_on(next);
  code.branch(passes_pause_on(next) ? ir::i32(0) : dispatch.held, pausing, after);
  code.enter(after);
}

bool Body::takes_pause(const Site& site, Sequel next) {
  const auto ends_in_commit = [](const Child& child) { return child.node->ends_in_commit; };
  if (node_.states[site.state].is_committed || std::ranges::none_of(site.children, ends_in_commit)) return false;
  node_.ends_in_commit |= passes_pause_on(next);
  return !passes_pause_on(next);
}

void Body::pause_after_step(const Site& site, Operand pauses, Sequel next) {
  if (!site.takes_pause) return;
  code.when(pauses, [&] {
    if (next == Sequel::end) finish_cleanup();
    pauses_.push_back({code.gap(), site.state, code.position});
  });
}

void Body::pause_in_queue(const Site& site, Operand pauses) {
  if (site.takes_pause) code.when(pauses, [&] { queued_pauses_.push_back({code.gap(), site.state, code.position}); });
}

// Whether a pushed step is the body's last is known only as it runs: the queue must be empty, and `drain` must be one
// that nothing follows.
void Body::write_queued_pauses(Width width, Address drain) {
  for (const Pause& pause : queued_pauses_) {
    code.position = pause.position;
    code.fill(pause.gap, [&] {
      const BlockId after = code.new_block();
      const BlockId pausing = code.new_block();
      const BlockId ending = code.aside([&] {
        finish_cleanup();
        code.jump(pausing);
      });
      std::vector<BlockId> targets;
      for (const Drain& each : drains_) {
        node_.ends_in_commit |= passes_pause_on(each.sequel);
        targets.push_back(passes_pause_on(each.sequel) ? after : each.sequel == Sequel::end ? ending : pausing);
      }
      const Operand head = code.load(Width::u8, address_of(node_.queue.head));
      code.jump_if(code.compute(Op::less, head, code.load(Width::u8, address_of(node_.queue.count))), pausing);
      targets.empty() ? code.jump(pausing) : code.table(code.load(width, drain), targets);
      code.enter(pausing);
      pauses_.push_back({code.gap(), pause.step, code.position});
      code.continue_at(after);
    });
  }
}

// These states come last and are no part of the shape, since whether a body has them depends on its children.
void Body::write_pauses() {
  if (pauses_.empty()) return;
  const Address paused = frame_.add_stamp(node_, std::string(pause_stamp_name));
  for (const Pause& pause : pauses_) {
    code.position = pause.position;
    const uint32_t state = node_.add_state(
        {.text = "paused after `commit`", .position = pause.position, .number = vm::first_pause_number + pause.step});
    code.fill(pause.gap, [&] { wait_a_tick(state, paused); });
  }
}

}  // namespace ruse::lower
