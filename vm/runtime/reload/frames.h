// Carrying an agent's frames from one program to another, in two passes. The first runs the old code, and leaves each
// node that cannot go on as if it were about to restart. The second only copies.
#pragma once

#include "vm/runtime/reload/conversion.h"
#include "vm/runtime/reload/node_matching.h"
#include "vm/runtime/world/unwinder.h"

namespace ruse::vm {

class FrameMigration {
 public:
  FrameMigration(World& from, World& to, const Matching& matching, Conversion& conversion)
      : from_(from), to_(to), matching_(matching), conversion_(conversion) {}
  [[nodiscard]] bool prepare(uint32_t agents);
  // What an assignment to an agent of this old type means in the new program.
  [[nodiscard]] Assignment new_assignment(uint32_t type, Assignment assignment);

  // For an agent whose type the new program has.
  void abort_changed(const Agent& agent);
  // `to` is as it was spawned.
  void copy(const Agent& from, const Agent& to);
  // Once the new world is the host's: has the game start each action whose stand-in was running, and is gone.
  void start_actions();

 private:
  // frames_abort.cpp. Here `after` has the base of `before`: only its descriptors count.
  bool goes_on(const Node& before, const Node& after);
  bool fields_fit(const Node& before, const Node& after);
  bool children_go_on(const Node& before, const Node& after);
  void abort_changed_children(Unwinder& unwinder, const Node& before, const Node& after);
  void abort(Unwinder& unwinder, const Node& node, uint32_t state, bool restarts);

  // frames.cpp
  // The new state of a node that has the shape of `after`; else no_index.
  [[nodiscard]] uint32_t new_state(const Node& before, const Node& after) const;
  // Which child of the new state this child has become, or null.
  [[nodiscard]] const ChildInfo* new_child(const Node& before, const Node& after, uint32_t child) const;
  // The new `run` line's node. If there is none, it has no info.
  [[nodiscard]] Node new_stack(const Agent& agent, uint32_t stack, uint8_t* base) const;
  // What a field loses on the way to one of the new node's, which it is written to unless `result` is null.
  Loss carry_field(const Node& before, uint32_t field, const FieldInfo& counterpart, uint8_t* result);
  void copy_node(const Node& before, const Node& after);
  void copy_fields(const Node& before, const Node& after);
  void copy_children(const Node& before, const Node& after);
  void settle_action(const Node& after);
  void report_frame(const Node& node, ruse_change_kind kind) const;
  void report_variable(const Node& node, const FieldInfo& field, ruse_change_kind kind,
                       ruse_change_subject subject = RUSE_SUBJECT_VARIABLE) const;

  World& from_;
  World& to_;
  const Matching& matching_;
  Conversion& conversion_;
  const ProgramTables& old_ = from_.program.tables();
  const ProgramTables& new_ = to_.program.tables();
  NodeMatching nodes_{matching_};
  Agent agent_;                                       // in the old world
  int64_t now_ = 0;                                   // on its clock
  Array<uint8_t> names_a_node_{matching_.allocator};  // by new string
  Array<ruse_entity> to_start_{matching_.allocator};  // agents with an action for `start_actions`
  bool has_action_to_start_ = false;
};

// Whether the old node can be aborted alone, and the new one start in its place.
inline bool can_restart_as(const Node& before, const NodeInfo& after) {
  return before.info->kind == after.kind && can_restart(*before.info) && after.restart_state != no_index;
}

}  // namespace ruse::vm
