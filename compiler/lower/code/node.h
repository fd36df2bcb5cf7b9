// A node is one thing that can be running: a behaviour, or a part of one, such as an activation, a state or a branch.
//
// Every node has a state, which says what it waits for and so which children are live, and these functions:
//   run(state, held_off, entry) -> Status   starts it (from `start`), or resumes it after a wait; see Dispatch
//   event(number, held_off) -> Status       delivers an event; only if it listens
//   abort(outcome)                          cleans up a live node; it must be correct wherever code can fault
//   committed() -> bool                     whether it is inside a `commit`; only if it can be
// `held_off` says that a node above wants to interrupt in this tick, and that a `commit` is holding it off. Only the
// functions of a node that may commit use it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/ir/ops.h"
#include "compiler/lower/code/shape.h"
#include "compiler/syntax/source.h"

namespace ruse::lower {

struct Layout;
struct Node;

// A field of a frame, or a local. Its offset is decided once all code is written. 0 means no slot.
using SlotId = uint32_t;

enum class Status : int32_t {
  success,  // these two equal their vm::Outcome
  failure,
  running,      // from `event` or a handler: the event was consumed
  ignored,      // the event was not consumed
  end_success,  // a part has said `succeed` or `fail`, which ends its behaviour
  end_failure,
};
inline ir::Operand operand(Status status) { return ir::i32(static_cast<int32_t>(status)); }
inline ir::Operand operand(vm::Outcome outcome) { return ir::i32(static_cast<int32_t>(outcome)); }

inline constexpr uint32_t ended_state = 0;
inline constexpr uint32_t start_state = 1;  // also: running code, with no child yet
// What `done` and `failed` read in the node of a machine's state.
inline constexpr uint32_t done_state = 2;
inline constexpr uint32_t failed_state = 3;

struct Child {
  Node* node = nullptr;
  SlotId area = 0;  // where a behaviour's frame lies; a part shares its parent's
};

struct NodeState {
  std::string text;
  uint32_t position = 0;
  std::vector<Child> children;
  bool is_committed = false;

  // See vm::StateShape. The number defaults to the state's index.
  std::optional<uint32_t> number;
  const Node* stands_for = nullptr;
  const Node* overlay = nullptr;

  [[nodiscard]] bool is_pause_after_step() const { return number >= vm::first_pause_number; }
};

// The `defer` blocks of one body or handler. `armed` holds the number of the latest that has been reached, or 0, and
// `unwind` is the function that runs them.
struct Defers {
  ir::Address armed;
  ir::Width width{};
  uint32_t unwind = 0;
};

struct QueueSlots {
  SlotId head = 0, count = 0, tags = 0;
  std::vector<uint32_t> steps;
};

struct Node {
  vm::NodeKind kind{};
  std::string name;
  std::string full_name;  // if it is named after a declaration
  syntax::Span span;
  Node* frame = nullptr;  // the nearest behaviour or step block, which may be itself

  ir::Address state;
  uint32_t start = start_state;
  std::vector<NodeState> states;
  std::vector<SlotId> slots;
  std::vector<Defers> defers;
  QueueSlots queue;
  std::vector<uint32_t> events;  // those that its own clauses and waits are for
  std::vector<uint32_t> traces;  // rows that have it as their subject
  Shape shape;
  uint32_t label = 0;
  std::vector<vm::SharedCleanup> shared_cleanups;  // a `defer`'s field is 0 until the node is described
  // The time that `extend` and `extend parent` have asked for. The parent collects it after each call.
  std::optional<ir::Address> extension, parent_extension;

  std::optional<ir::Address> result;  // of an action that has one, which its parent reads once it has succeeded

  uint32_t run = vm::no_index, event = vm::no_index, abort = vm::no_index, committed = vm::no_index;
  uint32_t abort_for_reload = vm::no_index;  // if that must do more than `abort`
  uint32_t restart_state = vm::no_index;
  uint32_t any_wait = ended_state;  // if all waits resume at one place: a state that can stand for any of them
  uint32_t extern_index = vm::no_index;
  SlotId record = 0;
  uint32_t colour = 0;    // siblings of one colour share bytes; see behaviours/step_colouring.h
  bool overlays = false;  // it runs while a sibling is suspended, so the two cannot share bytes

  bool ends_in_commit = false;  // it can succeed as it leaves a `commit`, so its parent must pause for it

  // Each of these is also true if it is true of any node below.
  bool can_wait = false;  // as the language defines it
  bool suspends = false;  // `run` can give `running`
  bool may_commit = false;
  bool listens = false;
  bool sweeps = false;  // it fails when an entity is gone
  bool holds_entities = false;

  // Known once the frame is finished. A behaviour's addresses are then plain offsets.
  uint32_t row = vm::no_index;
  uint32_t size = 0, alignment = 1;
  const Layout* arguments = nullptr;
  const Layout* result_layout = nullptr;
  uint64_t uncharged_cost = 0;  // of a behaviour: charged to the code that starts it

  // A goal's or a controller's own body: an activation or an interrupt.
  [[nodiscard]] bool is_clause_body() const {
    return kind == vm::NodeKind::activation || kind == vm::NodeKind::interrupt;
  }
  // Whether a BodyWriter writes its code.
  [[nodiscard]] bool is_body() const {
    using Kind = vm::NodeKind;
    return (kind == Kind::action || !vm::is_behaviour(kind)) && kind != Kind::layer && kind != Kind::state &&
           kind != Kind::stack;
  }
  [[nodiscard]] bool has_entries() const { return listens || kind == vm::NodeKind::planned; }
  [[nodiscard]] uint32_t run_parameter_count() const { return has_entries() ? 3 : may_commit ? 2 : 1; }

  [[nodiscard]] ir::Width state_width() const {
    if (states.size() <= UINT8_MAX + 1) return ir::Width::u8;
    return states.size() <= UINT16_MAX + 1 ? ir::Width::u16 : ir::Width::i32;
  }

  [[nodiscard]] uint32_t state_size() const { return ir::size_of(state_width()); }

  uint32_t add_state(NodeState added) {
    may_commit |= added.is_committed;
    for (const Child& child : added.children) {
      can_wait |= child.node->can_wait;
      suspends |= child.node->suspends;
      may_commit |= child.node->may_commit;
      listens |= child.node->listens;
      sweeps |= child.node->sweeps;
    }
    states.push_back(std::move(added));
    return static_cast<uint32_t>(states.size() - 1);
  }
};

}  // namespace ruse::lower
