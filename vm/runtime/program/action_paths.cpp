#include "vm/runtime/program/action_paths.h"

namespace ruse::vm {

// Hops point to each other, so they are counted before any is made.
class ActionPaths::Builder {
 public:
  Builder(const Tables<View>& tables, const ruse_allocator& allocator) : tables_(tables), first_hops_(allocator) {}

  bool build(Array<Hop>& hops, Array<Hop>& roots) {
    if (!first_hops_.fill(tables_.nodes.size()) || !roots.fill(tables_.agents.size())) return false;
    lay_out(roots);
    if (count_ > UINT32_MAX || !hops.fill(count_)) return false;
    hops_ = hops.data();
    lay_out(roots);
    return true;
  }

 private:
  // Children come before their parents.
  void lay_out(Array<Hop>& roots) {
    count_ = 1;
    for (uint32_t row = 0; row < tables_.nodes.size(); ++row) first_hops_[row] = add_node(tables_.nodes[row]);
    for (uint32_t type = 0; type < roots.size(); ++type) {
      const uint64_t first = count_;
      for (const StackInfo& stack : tables_.stacks[tables_.agents[type].stacks]) add_child(stack.node, 0);
      roots[type] = join(first);
    }
  }

  // Gives 0 for a node with no action below it, which takes no room.
  uint32_t add_node(const NodeInfo& node) {
    const uint64_t first = std::exchange(count_, count_ + node.states.count);
    bool has_actions = node.kind == NodeKind::extern_action;
    for (uint32_t state = 1; state < node.states.count; ++state) {
      const uint64_t first_child = count_;
      for (const ChildInfo& child : tables_.children[tables_.states[node.states.first + state].children])
        add_child(child.node, child.offset - node.state_offset);
      has_actions |= count_ != first_child;
      const bool is_the_games = node.kind == NodeKind::extern_action &&
                                (state == ActionRecord::will_succeed || state == ActionRecord::will_fail);
      const Hop to_record = {nullptr, static_cast<int32_t>(node.record_offset - node.state_offset), 0, Hop::record};
      const Hop to_children = join(first_child);
      if (is_the_games || to_children.next != nullptr) put(first + state, is_the_games ? to_record : to_children);
    }
    if (!has_actions) count_ = first;
    if (has_actions && node.state_size != 1) put(first, {nullptr, static_cast<int32_t>(node.states.count), 0, {}});
    return has_actions ? static_cast<uint32_t>(first) : 0;
  }

  // `base` is the distance to the child's base.
  void add_child(uint32_t row, uint32_t base) {
    if (first_hops_[row] == 0) return;
    const NodeInfo& node = tables_.nodes[row];
    Hop hop = {address_of(first_hops_[row]), static_cast<int32_t>(base + node.state_offset), 0, Hop::dead_end};
    if (node.state_size == 1) {
      hop.byte_states = static_cast<uint16_t>(std::min(node.states.count, 256U));
    } else {
      hop.kind = node.state_size == 2 ? Hop::short_state : Hop::long_state;
    }
    // An only child needs no place of its own, so each is put only once another has followed.
    if (children_++ != 0) put(count_ - 1, last_child_);
    last_child_ = hop;
    ++count_;
  }

  // One hop for the children that were added since `first`.
  Hop join(uint64_t first) {
    if (std::exchange(children_, 0) <= 1) return std::exchange(count_, first) != first ? last_child_ : Hop{};
    put(count_++ - 1, last_child_);
    return {address_of(first), 0, 0, Hop::fork};
  }

  [[nodiscard]] const Hop* address_of(uint64_t index) const { return hops_ != nullptr ? hops_ + index : nullptr; }
  void put(uint64_t index, const Hop& hop) {
    if (hops_ != nullptr) hops_[index] = hop;
  }

  const Tables<View>& tables_;
  Array<uint32_t> first_hops_;  // by node
  Hop* hops_ = nullptr;         // null while they are counted
  uint64_t count_ = 0;
  Hop last_child_{};
  uint32_t children_ = 0;
};

bool ActionPaths::prepare(const Tables<View>& tables) {
  return Builder(tables, hops_.allocator()).build(hops_, roots_);
}

uint8_t* ActionPaths::find(const Hop* hop, uint8_t* at, uint32_t ticket) {
  for (;;) {
    for (at += hop->distance; *at < hop->byte_states; at += hop->distance) hop = hop->next + *at;
    if (hop->kind == Hop::record) return load<uint32_t>(at + offsetof(ActionRecord, ticket)) == ticket ? at : nullptr;
    if (hop->kind != Hop::fork) return hop->kind == Hop::dead_end ? nullptr : find_below_wide_state(hop, at, ticket);
    // Most children of a fork have ended, and the last needs no way back.
    for (hop = hop->next; hop[1].next != nullptr; ++hop) {
      if (hop->byte_states != 0 && at[hop->distance] == 0) continue;
      if (uint8_t* found = find(hop, at, ticket)) return found;
    }
  }
}

uint8_t* ActionPaths::find_below_wide_state(const Hop* hop, uint8_t* at, uint32_t ticket) {
  const uint32_t state = hop->kind == Hop::short_state ? load<uint16_t>(at) : load<uint32_t>(at);
  const bool is_live = state != 0 && state < static_cast<uint32_t>(hop->next->distance);
  return is_live ? find(hop->next + state, at, ticket) : nullptr;
}

}  // namespace ruse::vm
