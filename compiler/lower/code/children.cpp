#include "compiler/lower/code/children.h"

#include <algorithm>
#include <cassert>

namespace ruse::lower {
namespace {

bool have_same_children(const NodeState& first, const NodeState& second) {
  return first.is_committed == second.is_committed &&
         std::ranges::equal(first.children, second.children, [](const Child& one, const Child& other) {
           return one.node == other.node && one.area == other.area;
         });
}

}  // namespace

Address within(const Child& child, Address at) {
  if (child.area != 0) at.base = child.area;
  return at;
}

Operand load_state(Code& code, const Child& child) {
  return code.load(child.node->state_width(), within(child, child.node->state));
}

void store_state(Code& code, const Child& child, Operand state) {
  code.store(child.node->state_width(), within(child, child.node->state), state);
}

Operand have_all_ended(Code& code, const std::vector<Child>& children) {
  Operand states = ir::i32(ended_state);
  for (const Child& child : children) states = code.compute(Op::bit_or, states, load_state(code, child));
  return code.is(states, ended_state);
}

Operand waiting_state(Code& code, const Child& child) {
  return child.node->any_wait != ended_state ? ir::i32(child.node->any_wait) : load_state(code, child);
}

Operand call_run(Code& code, const Child& child, Operand state, Operand held_off, uint32_t entry) {
  assert(child.node->run != vm::no_index && "a child is lowered before its parent");
  assert(entry == 0 || child.node->has_entries());
  const Node& node = *child.node;
  const Operand arguments[] = {state, node.may_commit ? held_off : ir::i32(0), ir::i32(entry)};
  return code.call(node.run, std::span(arguments, node.run_parameter_count()), ir::Type::i32, child.area);
}

//   status = ignored
//   if child.state != ended: status = child.event(event, held_off)
Operand call_event(Code& code, const Child& child, Operand event, Operand held_off) {
  if (!child.node->listens) return operand(Status::ignored);
  assert(child.node->event != vm::no_index);
  const Operand status = code.variable(operand(Status::ignored));
  code.if_then(load_state(code, child), [&] {
    const Operand both[] = {event, held_off};
    const std::span arguments(both, child.node->may_commit ? 2 : 1);
    code.assign(status, code.call(child.node->event, arguments, ir::Type::i32, child.area));
  });
  return status;
}

void call_abort(Code& code, const Child& child, Operand outcome) {
  code.if_then(load_state(code, child), [&] { code.call(child.node->abort, {outcome}, ir::Type::none, child.area); });
}

Operand is_committed(Code& code, const Child& child) {
  if (!child.node->may_commit) return ir::i32(0);
  assert(child.node->committed != vm::no_index && "build_committed comes first");
  return code.call(child.node->committed, {}, ir::Type::i32, child.area);
}

//   held_off and child.committed()
Operand is_holding_off(Code& code, const Child& child, Operand held_off) {
  if (!child.node->ends_in_commit) return ir::i32(0);
  const Operand holds = code.variable(ir::i32(0));
  code.if_then(held_off, [&] { code.assign(holds, is_committed(code, child)); });
  return holds;
}

void reset_node(Code& code, const Node& node) {
  for (const Defers& defers : node.defers) code.store(defers.width, defers.armed, ir::i32(0));
  for (const auto& extension : {node.extension, node.parent_extension}) {
    if (extension) code.store(Width::i64, *extension, ir::i64(0));
  }
  if (node.result) code.clear({node.result_layout, {}, *node.result});
}

void ask_for_extension(Code& code, Node& frame_node, bool of_parent, Operand duration) {
  std::optional<Address>& asked = of_parent ? frame_node.parent_extension : frame_node.extension;
  if (!asked) {
    const char* name = of_parent ? "#parent_extension" : "#extension";
    asked = code.frame.add_field(frame_node, name, code.unit.layouts.time(), vm::FieldRole::internal).at;
    code.frame.slot(asked->base).start = InitialValue{vm::empty_start};
  }
  code.store(Width::i64, *asked, code.compute(Op::time_add, code.load(Width::i64, *asked), duration));
}

//   abort(outcome)
//   return outcome
void end_node(Code& code, Node& node, vm::Outcome outcome) {
  code.call(node.abort, {operand(outcome)}, ir::Type::none);
  code.ret(operand(outcome));
}

std::string function_name(const Node& node, std::string_view job) {
  const std::string_view frame = node.frame != nullptr && node.frame != &node ? std::string_view(node.frame->name) : "";
  const std::string_view own = node.name.empty() ? "part" : std::string_view(node.name);
  std::string name;
  name.reserve(frame.size() + own.size() + job.size() + 2);
  name.append(frame).append(frame.empty() ? "" : ".").append(own).append(".").append(job);
  return name;
}

//   switch state:
//     each state that has children or is committed: <write(state)>
//
// Neighbouring states with the same children share their code. Where one test can stand for the switch, it does.
void for_current_state(Code& code, Node& node, const std::function<void(const NodeState&)>& write) {
  const BlockId after = code.new_block();
  std::vector<BlockId> targets;
  targets.reserve(node.states.size());
  size_t busy = 0;
  size_t last_busy = 0;
  for (const NodeState& state : node.states) {
    if (state.children.empty() && !state.is_committed) {
      targets.push_back(after);
      continue;
    }
    const bool repeats = busy != 0 && have_same_children(state, node.states[last_busy]);
    const BlockId block = repeats ? targets[last_busy] : code.out_of_line([&] {
      write(state);
      code.jump(after);
    });
    ++busy;
    last_busy = targets.size();
    targets.push_back(block);
  }
  if (busy == 0) {
    code.jump(after);
  } else if (busy == 1) {
    code.branch(code.is(load_state(code, {&node}), static_cast<int64_t>(last_busy)), targets[last_busy], after);
  } else if (busy + 1 == targets.size() && targets[start_state] == targets.back()) {
    code.branch(load_state(code, {&node}), targets.back(), after);
  } else {
    code.jump_table(load_state(code, {&node}), targets);
  }
  code.switch_to(after);
}

//   switch state:
//     for each child of that state: if child.state != ended: child.abort(aborted)
void abort_children(Code& code, Node& node) {
  for_current_state(code, node, [&](const NodeState& state) {
    // A `resume` body runs on top of the body that it has suspended, so it is aborted first.
    for (const bool overlaying : {true, false}) {
      for (const Child& child : state.children) {
        if (child.node->overlays == overlaying) call_abort(code, child, operand(vm::Outcome::aborted));
      }
    }
  });
}

uint32_t build_child_aborter(Frame& frame, Node& node) {
  Code& code = frame.add_function(function_name(node, "abort_children"), node.span, &node);
  code.function.cold = true;
  abort_children(code, node);
  code.ret();
  return code.index;
}

// abort(outcome):
//   abort the children
//   unwind(0, outcome)        runs the `defer` blocks that have been reached
//   exit(outcome)             for each `exit` block
//   state = ended
Code& build_abort(Frame& frame, Node& node, const std::vector<uint32_t>& exits) {
  Code& code = frame.add_function(function_name(node, "abort"), node.span, &node, node.abort);
  code.function.cold = true;
  const Operand outcome = code.parameter(ir::Type::i32);
  abort_children(code, node);
  for (const Defers& defers : node.defers) code.call(defers.unwind, {ir::i32(0), outcome}, ir::Type::none);
  for (const uint32_t exit : exits) code.call_cleanup(exit, outcome);
  code.trace_end(node, outcome);
  store_state(code, {&node}, ended_state);
  code.ret();
  return code;
}

// committed():
//   switch state:
//     a state inside `commit`: return true
//     a state with children:   if any child.committed(): return true
//   return false
void build_committed(Frame& frame, Node& node) {
  if (!node.may_commit) return;
  Code& code = frame.add_function(function_name(node, "committed"), node.span, &node);
  node.committed = code.index;
  code.function.cold = true;
  code.function.result = ir::Type::i32;
  const BlockId yes = code.out_of_line([&] { code.ret(ir::i32(1)); });
  for_current_state(code, node, [&](const NodeState& state) {
    if (state.is_committed) return code.jump(yes);
    for (const Child& child : state.children) code.jump_if(is_committed(code, child), yes);
  });
  code.ret(ir::i32(0));
}

Dispatch::Dispatch(Frame& frame, Node& of)
    : node(of),
      code(frame.add_function(function_name(of, "run"), of.span, &of)),
      state(code.parameter(ir::Type::i32)),
      held_off(code.new_register(ir::Type::i32)),
      entry_(code.new_register(ir::Type::i32)) {
  node.run = code.index;
  code.function.result = ir::Type::i32;
  code.switch_to(code.new_block());
  resume_at(node.start, code.current_block());
  // A reload leaves a part that it has dropped in this state.
  resume_at(ended_state, returning(Status::failure));
}

void Dispatch::resume_at(uint32_t number, BlockId block) {
  assert(block != 0 && "block 0 is the entry switch, and stands for no resume point");
  if (resumes_.size() <= number) resumes_.resize(number + 1);
  resumes_[number] = block;
}

void Dispatch::resume_alike(uint32_t number, uint32_t model) {
  if (number < resumes_.size()) resumes_[number] = resumes_[model];
}

Dispatch::Entry Dispatch::add_entry(BlockId block) { return add_row(entries_, block) + 1; }

BlockId Dispatch::returning(Status status) {
  BlockId& block = returns_[static_cast<int>(status)];
  if (block == 0) block = code.out_of_line([&] { code.ret(operand(status)); });
  return block;
}

//   switch state:
//     start:           goto the node's first code
//     each wait state: goto its resume point
//     any other:       return failure
//
// If all wait states resume at one place, two tests take the place of the switch.
void Dispatch::switch_on_state() {
  std::vector<uint32_t> waits;
  for (uint32_t number = start_state; number < resumes_.size(); ++number) {
    if (number != node.start && resumes_[number] != 0) waits.push_back(number);
  }
  const BlockId failing = returning(Status::failure);
  if (!std::ranges::all_of(waits, [&](uint32_t wait) { return resumes_[wait] == resumes_[waits[0]]; })) {
    std::ranges::replace(resumes_, BlockId{0}, failing);
    return code.jump_table(state, resumes_);
  }
  if (!waits.empty()) {
    if (node.restart_state != start_state) node.any_wait = waits[0];
    const Operand is_waiting = node.start == start_state ? code.compute(Op::less, ir::i32(start_state), state)
                                                         : code.is_not(state, node.start);
    code.jump_if(is_waiting, resumes_[waits[0]]);
  }
  code.branch(state, resumes_[node.start], failing);
}

// run(state, held_off, entry):
//   if entry != 0: goto entries[entry - 1]
//   switch on the state
void Dispatch::finish() {
  code.switch_to(0);
  code.position = code.function.position;
  code.function.parameter_count = node.run_parameter_count();
  if (node.has_entries() && !entries_.empty()) {
    code.if_then(entry_, [&] { code.jump_table(code.plus(entry_, -1), entries_); });
  }
  switch_on_state();
}

EventFunction::EventFunction(Frame& frame, Node& node)
    : code(frame.add_function(function_name(node, "event"), node.span, &node)),
      event(code.parameter(ir::Type::i32)),
      held_off(node.may_commit ? code.parameter(ir::Type::i32) : ir::i32(0)) {
  node.event = code.index;
  code.function.result = ir::Type::i32;
  code.function.cold = true;
}

void HeldOffFlag::prepare(Frame& frame, Node& node) {
  if (!noted_) noted_ = frame.add_stamp(node, "#held");
}

void HeldOffFlag::clear(Code& code) const {
  if (noted_) code.clear_stamp(*noted_);
}

//   #held = this tick
//   wake next tick
void HeldOffFlag::note(Code& code, Span what) const {
  if (!noted_) return;
  code.stamp(*noted_);
  code.wake_next_tick();
  code.trace_source(vm::TraceKind::held_off, what);
}

Operand HeldOffFlag::add_to(Code& code, Operand held_off) const {
  return noted_ ? code.compute(Op::bit_or, held_off, code.is_stamped(*noted_)) : held_off;
}

}  // namespace ruse::lower
