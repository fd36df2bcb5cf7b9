// Carrying an agent's frames from one program to another, in two passes. The first runs the old code, and leaves each
// node that cannot go on as if it were about to restart. The second only copies.
#pragma once

#include "vm/runtime/reload/conversion.h"
#include "vm/runtime/world/host.h"

namespace ruse::vm {

// Tells the game's `on_change`.
inline void report_change(const Host& host, ruse_change_kind kind, ruse_change_subject subject, ruse_entity agent,
                          const char* name) {
  const ruse_change change = {kind, subject, agent, name};
  if (host.def.hooks.on_change != nullptr) host.def.hooks.on_change(host.def.hooks.user, &change);
}

class FrameMigration {
 public:
  FrameMigration(World& from, const Program& to, Conversion& conversion)
      : from_(from), new_(to.tables()), conversion_(conversion) {}
  [[nodiscard]] bool prepare();

  void abort_changed(const Agent& agent, uint32_t new_type);
  // `to` is as it was spawned.
  void copy(const Agent& from, const Agent& to);

 private:
  [[nodiscard]] uint32_t find_stack(const AgentInfo& before, uint32_t stack, const AgentInfo& after) const;
  [[nodiscard]] uint32_t find_behaviour(const StackInfo& before, uint32_t behaviour, const StackInfo& after) const;
  [[nodiscard]] const FieldInfo* find_field(const Node& before, uint32_t index, const Node& after) const;

  // In these, `after` has the base of `before` until the second pass: only its descriptors count.
  [[nodiscard]] bool has_same_shape(const Node& before, const Node& after) const;
  bool fields_fit(const Node& before, const Node& after);
  bool children_go_on(const Node& before, const Node& after, uint32_t new_state);
  bool goes_on(const Node& before, const Node& after);
  void abort_changed_children(const Node& before, const Node& after, uint32_t new_state);
  void abort(const Node& node, uint32_t state, bool restarts);

  void copy_stack(const StackInfo& old_stack, const Node& before, const StackInfo& new_stack, const Node& after);
  void copy_node(const Node& before, const Node& after, uint32_t new_state);
  void copy_fields(const Node& before, const Node& after);
  void report_node(const Node& node, ruse_change_kind kind) const;

  World& from_;
  const ProgramTables& old_ = from_.program.tables();
  const ProgramTables& new_;
  Conversion& conversion_;
  const uint8_t* fuelled_ = nullptr;
  Agent agent_;
  Array<uint8_t> names_a_node_{from_.host.def.allocator};  // by new string
};

}  // namespace ruse::vm
