// Which node of a new program each node of an old one has become, and likewise its states, children and fields.
//
// Several nodes can have one behaviour's name, and several agent types one node, so each type has pairs of its own.
// The behaviours that it can run are paired by name, and then the parts of each pair, from the top down:
//
//   a `run` line's behaviours, and a layer's states    by name
//   interrupts, planned steps and components           by label
//   the children of a body                             by place, if its shape is unchanged
//
// Bytecode of version 1 has no labels. There all parts go by place, under a shape that also holds their order.
#pragma once

#include "vm/runtime/program/nodes.h"
#include "vm/runtime/reload/matching.h"
#include "vm/runtime/state/state.h"

namespace ruse::vm {

class NodeMatching {
 public:
  explicit NodeMatching(const Matching& matching) : matching_(matching) {}
  // Only the parts that the agents of `from` can run are paired, so that moving one agent takes little time.
  [[nodiscard]] bool prepare(const State& from);
  // Makes the calls below answer for this old agent type, which must have agents and a new type.
  void select(uint32_t type);

  // Nodes are given by their rows in the old program; all else counts within its node. no_index means that there is
  // none.
  [[nodiscard]] uint32_t new_node(uint32_t node) const { return pairs_[node].counterpart; }
  // Whether the old node can go on as this new one. The calls below are only for a node that can.
  [[nodiscard]] bool has_same_shape(uint32_t node, uint32_t new_node) const {
    return pairs_[node].counterpart == new_node && pairs_[node].has_same_shape;
  }
  [[nodiscard]] uint32_t new_state(uint32_t node, uint32_t state) const {
    return counterparts_[pairs_[node].states + state];
  }
  // For a state that has a new one.
  [[nodiscard]] uint32_t new_child(uint32_t node, uint32_t state, uint32_t child) const {
    return counterparts_[counterparts_[pairs_[node].children + state] + child];
  }
  [[nodiscard]] uint32_t new_field(uint32_t node, uint32_t field) const {
    return counterparts_[pairs_[node].new_fields + field];
  }
  [[nodiscard]] uint32_t old_field(uint32_t node, uint32_t field) const {
    return counterparts_[pairs_[node].old_fields + field];
  }
  // A state of the old layer that a field holds, as the new layer numbers it; 0 if it is gone.
  [[nodiscard]] uint32_t new_place(uint32_t layer, uint32_t state) const;

  // The result is a `run` line of the new type.
  [[nodiscard]] uint32_t new_stack(uint32_t stack) const { return counterparts_[selected_.stacks + stack]; }
  [[nodiscard]] Assignment new_assignment(Assignment assignment) const;

 private:
  static constexpr uint32_t last_label_level = std::extent_v<decltype(Label::hashes)> - 1;

  struct Pair {
    uint32_t counterpart = no_index;
    uint32_t behaviour = no_index;  // the old node whose part it is
    bool can_run = false, has_same_shape = false;
    // Where its lists start in `counterparts_`. That of children has, for each state, the start of another.
    uint32_t states = no_index, children = 0, new_fields = 0, old_fields = 0;
  };
  struct KeptPair {
    uint32_t node;
    Pair pair;
  };
  // What has been found for one agent type.
  struct TypePairs {
    uint32_t type = no_index;
    uint32_t stacks = 0;  // where its list starts in `counterparts_`
    Range pairs;          // of `kept_`
  };
  // A behaviour on a `run` line.
  struct Entry {
    uint32_t stack, behaviour, name;
  };

  [[nodiscard]] const NodeInfo& info(Side side, uint32_t node) const { return matching_.tables(side).nodes[node]; }
  [[nodiscard]] View<ChildInfo> children_of(Side side, uint32_t node, uint32_t state) const;
  [[nodiscard]] uint32_t row_on(Side side, uint32_t node) const { return side == old_side ? node : new_node(node); }
  // A node of either side as the new program's row, for a key that both sides must agree on.
  [[nodiscard]] uint32_t as_new(Side side, uint32_t node) const;
  bool claim(uint32_t node, uint32_t new_node, uint32_t behaviour);

  // node_pairs.cpp
  [[nodiscard]] bool pair_names();
  [[nodiscard]] bool list_nodes(Side side, uint32_t type);
  [[nodiscard]] bool pair_behaviours();
  [[nodiscard]] bool pair_stacks(uint32_t type);
  [[nodiscard]] bool list_entries(Side side, uint32_t type);
  [[nodiscard]] uint32_t step_of(Side side, uint32_t holder) const;
  [[nodiscard]] bool pair_parts(uint32_t node);
  void pair_by_place(uint32_t node, uint32_t state, uint32_t new_state);
  [[nodiscard]] bool list_parts(Side side, uint32_t node);
  void pair_state_names(uint32_t layer);
  template <class LabelOf>
  void pair_labels(const LabelOf& label_of, uint32_t first_level, uint32_t last_level);
  [[nodiscard]] bool goes_by_place(NodeKind kind) const;

  // node_matching.cpp
  [[nodiscard]] bool match_type(uint32_t type);
  [[nodiscard]] bool keep_pairs(uint32_t type);
  [[nodiscard]] bool has_same_stacks(uint32_t type, uint32_t other) const;
  void mark_children(uint32_t node);
  [[nodiscard]] bool is_shape_unchanged(uint32_t node) const;
  [[nodiscard]] uint64_t hash_mentions(Side side, uint32_t node) const;
  [[nodiscard]] bool match_states(uint32_t node);
  [[nodiscard]] bool leave_moved_arms(uint32_t node);
  [[nodiscard]] bool match_children(uint32_t node);
  [[nodiscard]] bool match_fields(uint32_t node);
  [[nodiscard]] uint32_t end_of_counterparts() const { return static_cast<uint32_t>(counterparts_.size()); }

  const Matching& matching_;
  Array<TypePairs> types_{matching_.allocator};  // by old agent type
  Array<KeptPair> kept_{matching_.allocator};
  Array<uint32_t> counterparts_{matching_.allocator};
  TypePairs selected_;
  Array<Pair> pairs_{matching_.allocator};  // of the selected type, by old node

  // Only while it is prepared.
  Array<uint32_t> new_names_{matching_.allocator};  // by old string: what the behaviour of that name is called now
  Array<uint8_t> is_taken_{matching_.allocator};    // by new node
  // The nodes that the type can run; and by node, whether it is one of them.
  Array<uint32_t> nodes_[2] = {Array<uint32_t>(matching_.allocator), Array<uint32_t>(matching_.allocator)};
  Array<uint8_t> is_listed_[2] = {Array<uint8_t>(matching_.allocator), Array<uint8_t>(matching_.allocator)};
  Pairing pairing_{matching_.allocator};
  Array<Entry> entries_[2] = {Array<Entry>(matching_.allocator), Array<Entry>(matching_.allocator)};
  Array<uint32_t> parts_[2] = {Array<uint32_t>(matching_.allocator), Array<uint32_t>(matching_.allocator)};
  Array<uint32_t> listed_by_[2] = {Array<uint32_t>(matching_.allocator), Array<uint32_t>(matching_.allocator)};
};

// A node of these kinds goes on with other children than it had.
constexpr bool can_change_children(NodeKind kind) {
  return kind == NodeKind::controller || kind == NodeKind::state || kind == NodeKind::extern_action;
}

// A pass for each of these levels of a label. `label_of` takes a side and an index, and gives a label's row or
// no_index, and what else must be equal.
template <class LabelOf>
void NodeMatching::pair_labels(const LabelOf& label_of, uint32_t first_level, uint32_t last_level) {
  for (uint32_t level = first_level; level <= last_level; ++level) {
    pairing_.pass(level == 0 ? Pairing::Rule::any : Pairing::Rule::equal_counts, [&](Side side, uint32_t index) {
      const auto [label, sort] = label_of(side, index);
      return label != no_index ? mix(mix(1, sort), matching_.tables(side).labels[label].hashes[level])
                               : Pairing::no_key;
    });
  }
}

}  // namespace ruse::vm
