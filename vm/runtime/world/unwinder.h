// Aborting some of an agent's frames between ticks, while the others go on.
#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

inline uint32_t row_of(const Node& node) { return static_cast<uint32_t>(node.info - node.tables->nodes.data()); }

inline bool can_restart(const NodeInfo& node) { return node.abort_entry != no_index && node.restart_state != no_index; }

class Unwinder {
 public:
  Unwinder(World& world, const Agent& agent) : world_(world), agent_(agent) {}

  // Runs the node's cleanup, and leaves it in `state` with nothing of its own and no child running.
  void abort(const Node& node, uint32_t state) {
    // However many of an agent's frames are aborted, they unwind on one budget.
    const bool refuels = node.info->abort_entry != no_index && !std::exchange(has_fuel_, true);
    world_.workers[0].abort(agent_, node, refuels);
    // A fault has unwound all of the agent, and what it left must stay.
    if (agent_.has(SlotFlag::faulted)) return;
    for (const FieldInfo& field : node.fields())
      std::memset(node.base + field.offset, 0, size_t{field.repeat} * node.tables->types[field.type].size);
    node.set_state(state);
    for (const ChildInfo& child : node.children(node.state())) node.child(child).set_state(0);
  }

 private:
  World& world_;
  Agent agent_;
  bool has_fuel_ = false;
};

}  // namespace ruse::vm
