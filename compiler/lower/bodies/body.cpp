#include "compiler/lower/bodies/body.h"

#include <algorithm>
#include <cassert>

#include "compiler/lower/bodies/cleanup_effects.h"
#include "compiler/lower/tables/hash.h"
#include "compiler/lower/tables/labels.h"
#include "compiler/lower/values/expressions.h"
#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

bool has_push(const model::Block& block) {
  return std::ranges::any_of(block, [](const model::Statement* statement) {
    bool found = std::holds_alternative<model::Push>(statement->node);
    model::for_each_block(*statement, [&](const model::Block& inner) { found = found || has_push(inner); });
    return found;
  });
}

}  // namespace

BodyWriter::BodyWriter(Frame& frame, Node& node, Restarts restarts)
    : WithDispatch{{frame, node}},
      StatementWriter(dispatch.code, &node),
      frame_(frame),
      node_(node),
      restarts_(restarts),
      prologue_(code.placeholder()) {
  flow_.start = prologue_;
}

std::vector<SlotId> BodyWriter::build(const model::Block& block) {
  pushes_ = has_push(block);
  note_shared_keys_taken(code.unit, node_, block);
  write_all(block);
  return finish();
}

//   <step>
//   state = ended
//   return success, or failure if the step failed
std::vector<SlotId> BodyWriter::build(const model::Step& step) {
  run_step(step, exit_block(Exit::failed));
  code.jump(exit_block(Exit::finished));
  return finish();
}

// Any statement that can wait, other than `push`, first runs the steps that are queued.
void BodyWriter::write_special(const model::Statement& statement) {
  std::visit(
      [&](const auto& node) {
        if constexpr (requires { this->write_waiting(node, statement.span); }) {
          if (!std::holds_alternative<model::Push>(statement.node)) drain_queue(Continuation::work);
          write_waiting(node, statement.span);
        } else {
          StatementWriter::write_special(statement);
        }
      },
      statement.node);
}

// Emits only the arm. It also records the arm's states, so that a patch can tell if arms have changed places.
void BodyWriter::in_arm(const Arm& arm, const std::function<void()>& write) {
  const auto first_state = static_cast<uint32_t>(node_.states.size());
  const size_t first_push = pushed_.size();
  write();
  const uint32_t count = static_cast<uint32_t>(node_.states.size()) - first_state;
  if (count == 0 && pushed_.size() == first_push) return;
  const uint64_t place = Hash().add(first_state).add(count).add(first_push).add(pushed_.size()).value();
  node_.shape.arms.push_back({label_of_arm(code.unit.catalogue, arm.head, arm.block, arm.step),
                              static_cast<uint32_t>(place >> 32), first_state,
                              pushed_.size() == first_push ? count : vm::no_index});
}

uint32_t BodyWriter::add_state(char kind, std::string_view text, std::vector<Child> children) {
  ++suspend_point_count;
  node_.shape.add(kind);
  if (commit_depth > 0) node_.shape.add('c');
  return node_.add_state({std::string(text), code.position, std::move(children), commit_depth > 0});
}

void BodyWriter::suspend(uint32_t state) {
  assert(state > start_state && state < node_.states.size());
  const BlockId resumed = code.new_block();
  node_.suspends = true;
  flow_.edges.emplace_back(code.current_block(), resumed);
  flow_.resumes.push_back(resumed);
  dispatch.resume_at(state, resumed);
  code.ret(operand(Status::running));
  code.switch_to(resumed);
}

Dispatch::Entry BodyWriter::add_entry(BlockId block) {
  flow_.resumes.push_back(block);
  return dispatch.add_entry(block);
}

// Tells the liveness analysis that a child which starts here uses these entities.
void BodyWriter::note_child_uses(const std::vector<SlotId>& entities) {
  if (entities.empty()) return;
  code.continue_at(code.new_block());
  for (const SlotId entity : entities) flow_.child_uses.emplace_back(entity, code.current_block());
}

Address BodyWriter::deadline(size_t number) {
  while (deadlines_.size() <= number) deadlines_.push_back(frame_.add_instant(node_, "#deadline"));
  return deadlines_[number];
}

Address BodyWriter::stamp() {
  if (!stamp_) stamp_ = frame_.add_stamp(node_, "#began");
  return *stamp_;
}

// The `held_off` argument for a child. While this body is inside a `commit`, whatever is held off above must keep
// waiting anyway, so the child need not pause for it.
Operand BodyWriter::held_off_for_child(Code& in, const SuspendPoint& point, Operand held_off) const {
  const Operand from_above = node_.states[point.state].is_committed ? ir::i32(0) : held_off;
  return point.may_hold_off ? held_off_flag_.add_to(in, from_above) : from_above;
}

// finished: state = ended; return success
// failed:   unwind; state = ended; return failure
// succeed:  unwind; state = ended; return success     an activation or an interrupt only returns end_success
// fail:     unwind; state = ended; return failure     or end_failure, and its behaviour then aborts it
void BodyWriter::write_exits() {
  const auto end = [&](vm::Outcome outcome) {
    code.trace_end(node_, operand(outcome));
    set_state(ended_state);
    code.ret(operand(outcome));
  };
  const bool is_part = node_.is_clause_body();
  on_exit(Exit::finished, [&] { end(vm::Outcome::success); });
  on_exit(Exit::failed, [&] { end(vm::Outcome::failure); });
  on_exit(Exit::succeed, [&] { is_part ? code.ret(operand(Status::end_success)) : end(vm::Outcome::success); });
  on_exit(Exit::fail, [&] { is_part ? code.ret(operand(Status::end_failure)) : end(vm::Outcome::failure); });
}

// Writes what depends on the whole body, and the node's other functions. The result is:
//
// run(state, held_off, entry):
//   switch on the entry and the state
// start: clear #armed, the extensions, the result and the queue
//        <the body>
//        <the exits>
// lost:  abort(failure); return failure      an entity check jumps here
std::vector<SlotId> BodyWriter::finish() {
  assert(commit_depth == 0);
  write_queue();
  write_pauses();
  code.at(node_.span);
  write_exits();
  BlockId lost = 0;
  std::vector<SlotId> outer_entities = spill_locals(code, flow_, [&] {
    if (lost != 0) return lost;
    return lost = code.out_of_line([&] {
      code.trace({.kind = vm::TraceKind::ending, .span = node_.span, .text = "an entity that it needs is gone"});
      end_node(code, node_, vm::Outcome::failure);
    });
  });
  code.fill(prologue_, [&] {
    reset_node(code, node_);
    if (spawn_answer_) code.clear(*spawn_answer_);
    if (node_.queue.tags != 0) {
      for (const SlotId end : {node_.queue.head, node_.queue.count}) code.store(Width::u8, address_of(end), ir::i32(0));
    }
  });
  build_committed(frame_, node_);
  build_abort(frame_, node_);
  if (node_.listens) build_event();
  dispatch.finish();
  return outer_entities;
}

//   return run(entry)
void BodyWriter::call_entry(const EventFunction& function, Dispatch::Entry entry) {
  assert(entry != 0);
  function.code.ret(dispatch.call(function.code, entry, function.held_off));
}

void BodyWriter::call_success_entry(const EventFunction& function, const SuspendPoint& point, Operand pauses) {
  if (point.takes_pause) function.code.if_then(pauses, [&] { call_entry(function, point.on_pause); });
  call_entry(function, point.on_success);
}

//   status = child.event(event)
//   if status == success: return run(on_success), or run(on_pause) if the child has left a pause
//   if status == failure: return run(on_failure)
//   return status
void BodyWriter::deliver_to_step(const EventFunction& function, const SuspendPoint& point) {
  assert(point.children.size() == 1);
  Code& in = function.code;
  const Operand pauses = point.takes_pause ? is_holding_off(in, point.children[0], function.held_off) : Operand{};
  const Operand status =
      call_event(in, point.children[0], function.event, held_off_for_child(in, point, function.held_off));
  collect_extensions(in, point);
  in.if_then(in.compute(Op::equal, status, operand(Status::success)),
             [&] { call_success_entry(function, point, pauses); });
  in.if_then(in.compute(Op::equal, status, operand(Status::failure)), [&] { call_entry(function, point.on_failure); });
  in.ret(status);
}

// event(number, held_off):
//   switch state:
//     at a `wait on`: if the pattern names this event: return run(on_success), which matches it
//     at a step:      deliver it to the step
//     at branches:    deliver it to each branch
//   return ignored
void BodyWriter::build_event() {
  const EventFunction function(frame_, node_);
  Code& in = function.code;
  const BlockId ignored = in.out_of_line([&] { in.ret(operand(Status::ignored)); });
  std::vector<BlockId> targets(node_.states.size(), ignored);
  for (const SuspendPoint& point : event_points_) {
    targets[point.state] = in.out_of_line([&] {
      if (point.pattern != nullptr) {
        require_event(in, *point.pattern, function.event, ignored);
        call_entry(function, point.on_success);
      } else if (point.branches != nullptr) {
        deliver_to_branches(function, point);
      } else {
        deliver_to_step(function, point);
      }
    });
  }
  in.jump_table(load_state(in, {&node_}), targets);
}

Node& build_step_wrapper(Frame& frame, vm::NodeKind kind, const model::Step& step, Node* parent) {
  Node& node = frame.add_node(kind, frame.unit.catalogue.quote(step.text), step.span, parent);
  node.restart_state = start_state;
  node.label = label_of(frame.unit.catalogue, step);
  BodyWriter(frame, node).build(step);
  return node;
}

}  // namespace ruse::lower
