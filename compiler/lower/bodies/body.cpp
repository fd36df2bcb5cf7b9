#include "compiler/lower/bodies/body.h"

#include <algorithm>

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

Body::Body(Frame& frame, Node& node, Restarts restarts)
    : WithDispatch{{frame, node}},
      Routine(dispatch.code, &node),
      frame_(frame),
      node_(node),
      restarts_(restarts),
      start_gap_(code.gap()) {
  waking_.start = start_gap_;
}

std::vector<SlotId> Body::build(const model::Block& block) {
  pushes_ = has_push(block);
  note_shared_keys_taken(code.unit, node_, block);
  write_all(block);
  return finish();
}

std::vector<SlotId> Body::build(const model::Step& step) {
  run_step(step, exit_block(Exit::failed));
  code.jump(exit_block(Exit::finished));
  return finish();
}

void Body::write_special(const model::Statement& statement) {
  std::visit(
      [&](const auto& node) {
        if constexpr (requires { this->write_waiting(node, statement.span); }) {
          if (!std::holds_alternative<model::Push>(statement.node)) drain_queue(Sequel::work);
          write_waiting(node, statement.span);
        } else {
          Routine::write_special(statement);
        }
      },
      statement.node);
}

void Body::in_arm(const Arm& arm, const std::function<void()>& write) {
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

uint32_t Body::add_state(char kind, std::string_view text, std::vector<Child> children) {
  ++places_to_wait;
  node_.shape.add(kind);
  if (commit_depth > 0) node_.shape.add('c');
  return node_.add_state({std::string(text), code.position, std::move(children), commit_depth > 0});
}

void Body::suspend(uint32_t state) {
  const BlockId resumed = code.new_block();
  node_.suspends = true;
  waking_.links.emplace_back(code.current_block(), resumed);
  waking_.resumes.push_back(resumed);
  dispatch.resume_at(state, resumed);
  code.leave(operand(Status::running));
  code.enter(resumed);
}

Dispatch::Entry Body::add_entry(BlockId block) {
  waking_.resumes.push_back(block);
  return dispatch.add_entry(block);
}

void Body::lend(const std::vector<SlotId>& entities) {
  if (entities.empty()) return;
  code.continue_at(code.new_block());
  for (const SlotId entity : entities) waking_.loans.emplace_back(entity, code.current_block());
}

Address Body::deadline(size_t number) {
  while (deadlines_.size() <= number) deadlines_.push_back(frame_.add_instant(node_, "#deadline"));
  return deadlines_[number];
}

Address Body::stamp() {
  if (!stamp_) stamp_ = frame_.add_stamp(node_, "#began");
  return *stamp_;
}

// Inside a `commit`, what is held off from above must go on waiting, so no step below needs to pause for it.
Operand Body::held_for(Code& in, const Site& site, Operand held) const {
  const Operand from_above = node_.states[site.state].is_committed ? ir::i32(0) : held;
  return site.holds ? hold_.add_to(in, from_above) : from_above;
}

void Body::write_exits() {
  const auto end = [&](vm::Outcome outcome) {
    code.trace_end(node_, operand(outcome));
    set_state(ended_state);
    code.leave(operand(outcome));
  };
  const bool is_part = node_.is_response();
  on_exit(Exit::finished, [&] { end(vm::Outcome::success); });
  on_exit(Exit::failed, [&] { end(vm::Outcome::failure); });
  on_exit(Exit::succeed, [&] { is_part ? code.leave(operand(Status::end_success)) : end(vm::Outcome::success); });
  on_exit(Exit::fail, [&] { is_part ? code.leave(operand(Status::end_failure)) : end(vm::Outcome::failure); });
}

std::vector<SlotId> Body::finish() {
  write_queue();
  write_pauses();
  code.at(node_.span);
  write_exits();
  BlockId lost = 0;
  std::vector<SlotId> borrowed = settle_locals(code, waking_, [&] {
    if (lost != 0) return lost;
    return lost = code.aside([&] {
      code.trace({.kind = vm::TraceKind::ending, .span = node_.span, .text = "an entity that it needs is gone"});
      end_node(code, node_, vm::Outcome::failure);
    });
  });
  code.fill(start_gap_, [&] {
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
  return borrowed;
}

void Body::go_on(const EventFunction& function, Dispatch::Entry entry) {
  function.code.leave(dispatch.call(function.code, entry, function.held));
}

void Body::go_on_after_success(const EventFunction& function, const Site& site, Operand pauses) {
  if (site.takes_pause) function.code.when(pauses, [&] { go_on(function, site.on_pause); });
  go_on(function, site.on_success);
}

void Body::deliver_to_step(const EventFunction& function, const Site& site) {
  Code& in = function.code;
  const Operand pauses = site.takes_pause ? is_holding_off(in, site.children[0], function.held) : Operand{};
  const Operand status = call_event(in, site.children[0], function.event, held_for(in, site, function.held));
  collect_extensions(in, site);
  in.when(in.compute(Op::equal, status, operand(Status::success)),
          [&] { go_on_after_success(function, site, pauses); });
  in.when(in.compute(Op::equal, status, operand(Status::failure)), [&] { go_on(function, site.on_failure); });
  in.leave(status);
}

void Body::build_event() {
  const EventFunction function(frame_, node_);
  Code& in = function.code;
  const BlockId ignored = in.aside([&] { in.leave(operand(Status::ignored)); });
  std::vector<BlockId> targets(node_.states.size(), ignored);
  for (const Site& site : sites_) {
    targets[site.state] = in.aside([&] {
      if (site.pattern != nullptr) {
        require_event(in, *site.pattern, function.event, ignored);
        go_on(function, site.on_success);
      } else if (site.branches != nullptr) {
        deliver_to_branches(function, site);
      } else {
        deliver_to_step(function, site);
      }
    });
  }
  in.table(load_state(in, {&node_}), targets);
}

Node& build_step_holder(Frame& frame, vm::NodeKind kind, const model::Step& step, Node* parent) {
  Node& node = frame.add_node(kind, frame.unit.catalogue.quote(step.text), step.span, parent);
  node.restart_state = start_state;
  node.label = label_of(frame.unit.catalogue, step);
  Body(frame, node).build(step);
  return node;
}

}  // namespace ruse::lower
