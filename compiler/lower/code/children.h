// How a node's code calls its children, and the functions that every node builds in the same way.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/lower/code/frame.h"

namespace ruse::lower {

// Turns an address in the child's frame into one that the parent's code can use.
Address within(const Child& child, Address at);

Operand load_state(Code& code, const Child& child);
void store_state(Code& code, const Child& child, Operand state);
inline void store_state(Code& code, const Child& child, uint32_t state) { store_state(code, child, ir::i32(state)); }
Operand have_all_ended(Code& code, const std::vector<Child>& children);

// The `state` argument with which to resume a child that is suspended.
Operand waiting_state(Code& code, const Child& child);
Operand call_run(Code& code, const Child& child, Operand state, Operand held_off, uint32_t entry = 0);
Operand call_event(Code& code, const Child& child, Operand event, Operand held_off);
// Does nothing to a child that has ended.
void call_abort(Code& code, const Child& child, Operand outcome);
Operand is_committed(Code& code, const Child& child);
// Whether the child's `commit` is holding something off. If the next call of the child succeeds, the parent must then
// pause. See bodies/commit.cpp.
Operand is_holding_off(Code& code, const Child& child, Operand held_off);
inline Operand has_succeeded(Code& code, Operand status) {
  return code.compute(Op::equal, status, operand(Status::success));
}

// Clears the fields that `abort` and the parent read, since they hold whatever an earlier frame left there. It must
// come before anything that can fault.
void reset_node(Code& code, const Node& node);
// `extend` and `extend parent`. Adds the duration to a field, which the node that keeps the deadline collects.
void ask_for_extension(Code& code, Node& frame_node, bool of_parent, Operand duration);

// Ends the node from inside its own `run` or `event`, and returns.
void end_node(Code& code, Node& node, vm::Outcome outcome);

// The name of one of the node's functions, for debuggers and profilers.
std::string function_name(const Node& node, std::string_view job);

// Writes `write(state)` for the states that have children or are committed, behind a switch on the node's state.
void for_current_state(Code& code, Node& node, const std::function<void(const NodeState&)>& write);

void abort_children(Code& code, Node& node);
// Builds a function that only aborts the node's children.
uint32_t build_child_aborter(Frame& frame, Node& node);
// `exits` are cleanup functions.
Code& build_abort(Frame& frame, Node& node, const std::vector<uint32_t>& exits = {});
// Call this once the node has all of its states, and before writing any code that uses `is_committed` on it.
void build_committed(Frame& frame, Node& node);

// The parameters and the entry switch of a node's `run`.
class Dispatch {
 public:
  // An entry point of `run` that is not a state, such as "the child has failed", which the node's own `event` calls.
  // Entries count from 1. They have their own parameter, so that the copy of `run` that is inlined into the tick path
  // can drop them all.
  using Entry = uint32_t;

  Dispatch(Frame& frame, Node& of);

  Node& node;
  Code& code;
  const Operand state, held_off;

  void resume_at(uint32_t number, BlockId block);
  void resume_alike(uint32_t number, uint32_t model);
  Entry add_entry(BlockId block);
  Operand call(Code& from, Entry entry, Operand holding) { return call_run(from, {&node}, ir::i32(0), holding, entry); }
  // A block that returns the status.
  BlockId returning(Status status);
  void finish();

 private:
  void switch_on_state();

  Operand entry_;
  std::vector<BlockId> resumes_, entries_;
  BlockId returns_[static_cast<int>(Status::end_failure) + 1] = {};
};

// The start of a node's `event`.
struct EventFunction {
  EventFunction(Frame& frame, Node& node);

  Code& code;
  const Operand event, held_off;
};

// A stamp that says: in this tick, this node wants to interrupt a child, but a `commit` holds it off.
class HeldOffFlag {
 public:
  // Needed only where a child may commit.
  void prepare(Frame& frame, Node& node);
  void clear(Code& code) const;
  void note(Code& code, Span what) const;
  // Returns the `held_off` argument for the children: the node's own, or this flag.
  Operand add_to(Code& code, Operand held_off) const;

 private:
  std::optional<Address> noted_;
};

}  // namespace ruse::lower
