// The first half of a NodeMatching: finding each node's counterpart.
#include "vm/runtime/reload/node_matching.h"

namespace ruse::vm {

View<ChildInfo> NodeMatching::children_of(Side side, uint32_t node, uint32_t state) const {
  return Node{&matching_.tables(side), &info(side, node), nullptr}.children(state);
}

// Forged tables may share a node between parents. Each gets one counterpart at most, which keeps the work linear.
bool NodeMatching::claim(uint32_t node, uint32_t new_node, uint32_t behaviour) {
  if (pairs_[node].counterpart != no_index || is_taken_[new_node] != 0) return false;
  if (info(old_side, node).kind != info(new_side, new_node).kind) return false;
  pairs_[node].counterpart = new_node;
  pairs_[node].behaviour = behaviour;
  is_taken_[new_node] = 1;
  return true;
}

// Whether a name is unique, or left over, is a question about the whole program.
bool NodeMatching::pair_names() {
  const bool is_slice = matching_.program(old_side).is_slice;
  Array<uint8_t> is_of_counterparts(
      matching_.allocator);  // by new string: the name of what some old type's counterpart can run
  if (!is_of_counterparts.fill(matching_.tables(new_side).strings.size())) return false;
  for (uint32_t type = 0; is_slice && type < matching_.tables(old_side).agents.size(); ++type) {
    if (matching_.new_type(type) == no_index) continue;
    if (!list_nodes(new_side, matching_.new_type(type))) return false;
    for (const uint32_t node : nodes_[new_side]) is_of_counterparts[info(new_side, node).name] = 1;
  }
  for (const Side side : {old_side, new_side}) {
    Array<uint8_t> is_seen(matching_.allocator);
    parts_[side].truncate(0);
    if (!is_seen.fill(matching_.tables(side).strings.size())) return false;
    for (const NodeInfo& node : matching_.tables(side).nodes) {
      if (!is_behaviour(node.kind) || std::exchange(is_seen[node.name], 1) != 0) continue;
      if (!parts_[side].reserve_more(1)) return false;
      parts_[side].add(node.name);
    }
  }
  if (!pairing_.begin(parts_[old_side].size(), parts_[new_side].size()) ||
      !append_no_index(new_names_, matching_.tables(old_side).strings.size())) {
    return false;
  }
  matching_.pair_by_name(pairing_, [&](Side side, uint32_t index) {
    const uint32_t name = parts_[side][index];
    return Matching::Name{NameKind::behaviour, name, false,
                          is_slice && side == new_side && is_of_counterparts[name] == 0};
  });
  for (uint32_t index = 0; index < parts_[old_side].size(); ++index) {
    const uint32_t counterpart = pairing_.counterparts(old_side)[index];
    if (counterpart != no_index) new_names_[parts_[old_side][index]] = parts_[new_side][counterpart];
  }
  return true;
}

bool NodeMatching::list_nodes(Side side, uint32_t type) {
  const ProgramTables& tables = matching_.tables(side);
  Array<uint32_t>& nodes = nodes_[side];
  for (const uint32_t node : nodes) {
    is_listed_[side][node] = 0;
    listed_by_[side][node] = no_index;
    if (side == new_side) is_taken_[node] = 0;
  }
  nodes.truncate(0);
  if (!nodes.reserve(tables.nodes.size())) return false;
  const auto add = [&](uint32_t node) {
    if (std::exchange(is_listed_[side][node], 1) == 0) nodes.add(node);
  };
  for (const StackInfo& stack : tables.stacks[tables.agents[type].stacks]) add(stack.node);
  for (size_t next = 0; next < nodes.size(); ++next) {
    for (uint32_t state = 0; state < info(side, nodes[next]).states.count; ++state) {
      for (const ChildInfo& child : children_of(side, nodes[next], state)) add(child.node);
    }
  }
  return true;
}

// Namesakes, such as a behaviour and the copy that a `replace` has made of it, go by the order in which they are found.
bool NodeMatching::pair_behaviours() {
  if (!pairing_.begin(nodes_[old_side].size(), nodes_[new_side].size())) return false;
  pairing_.pass(Pairing::Rule::any, [&](Side side, uint32_t index) {
    const NodeInfo& node = info(side, nodes_[side][index]);
    const uint32_t name = side == old_side ? new_names_[node.name] : node.name;
    return is_behaviour(node.kind) && name != no_index ? mix(1, name) : Pairing::no_key;
  });
  for (uint32_t index = 0; index < nodes_[old_side].size(); ++index) {
    const uint32_t node = nodes_[old_side][index], counterpart = pairing_.counterparts(old_side)[index];
    if (counterpart != no_index) claim(node, nodes_[new_side][counterpart], node);
  }
  return true;
}

bool NodeMatching::list_entries(Side side, uint32_t type) {
  const ProgramTables& tables = matching_.tables(side);
  const View<StackInfo> stacks = tables.stacks[tables.agents[type].stacks];
  entries_[side].truncate(0);
  for (uint32_t stack = 0; stack < stacks.size(); ++stack) {
    const View<uint32_t> names = tables.indices[stacks[stack].behaviours];
    if (!entries_[side].reserve_more(names.size())) return false;
    for (uint32_t behaviour = 0; behaviour < names.size(); ++behaviour)
      entries_[side].add(Entry{stack, behaviour, names[behaviour]});
  }
  return true;
}

// A `run` line is known by the behaviours that it names; of several that would do, by its place.
bool NodeMatching::pair_stacks(uint32_t type) {
  const uint32_t types[] = {type, matching_.new_type(type)};
  const auto stacks_of = [&](Side side) {
    return matching_.tables(side).stacks[matching_.tables(side).agents[types[side]].stacks];
  };
  const auto holder_of = [&](Side side, const Entry& entry) {
    const View<ChildInfo> holders =
        children_of(side, stacks_of(side)[entry.stack].node, stack_running(entry.behaviour));
    return holders.size() == 1 ? holders[0].node : no_index;
  };
  selected_.stacks = end_of_counterparts();
  if (!append_no_index(counterparts_, stacks_of(old_side).size()) || !list_entries(old_side, type) ||
      !list_entries(new_side, types[new_side]) ||
      !pairing_.begin(entries_[old_side].size(), entries_[new_side].size())) {
    return false;
  }
  // Two instances of one behaviour have the same name here, so the behaviour that really runs comes first.
  for (const bool in_same_line : {true, false}) {
    pairing_.pass(Pairing::Rule::any, [&](Side side, uint32_t index) {
      const Entry& entry = entries_[side][index];
      const uint32_t step = as_new(side, step_of(side, holder_of(side, entry)));
      const uint32_t line = in_same_line ? entry.stack : no_index;
      return step != no_index ? mix(mix(1, step), line) : Pairing::no_key;
    });
  }
  matching_.pair_by_name(pairing_, [&](Side side, uint32_t index) {
    return Matching::Name{NameKind::behaviour, entries_[side][index].name};
  });

  for (const bool in_same_line : {true, false}) {
    for (uint32_t index = 0; index < entries_[old_side].size(); ++index) {
      if (pairing_.counterparts(old_side)[index] == no_index) continue;
      const Entry& before = entries_[old_side][index];
      const Entry& after = entries_[new_side][pairing_.counterparts(old_side)[index]];
      if (in_same_line != (before.stack == after.stack)) continue;
      const uint32_t node = stacks_of(old_side)[before.stack].node, counterpart = stacks_of(new_side)[after.stack].node;
      if (claim(node, counterpart, no_index)) {
        counterparts_[selected_.stacks + before.stack] = after.stack;
        pairs_[node].states = end_of_counterparts();
        if (!append_no_index(counterparts_, info(old_side, node).states.count)) return false;
        counterparts_[pairs_[node].states] = 0;
      }
      if (pairs_[node].counterpart != counterpart || pairs_[node].states == no_index) continue;
      counterparts_[pairs_[node].states + stack_starting(before.behaviour)] = stack_starting(after.behaviour);
      counterparts_[pairs_[node].states + stack_running(before.behaviour)] = stack_running(after.behaviour);
      pair_by_place(node, stack_running(before.behaviour), stack_running(after.behaviour));
    }
  }
  return true;
}

// The behaviour that a part runs, if it only holds one step.
uint32_t NodeMatching::step_of(Side side, uint32_t holder) const {
  constexpr uint32_t first_wait = 2;
  if (holder == no_index || info(side, holder).states.count <= first_wait) return no_index;
  const View<ChildInfo> steps = children_of(side, holder, first_wait);
  return steps.size() == 1 && is_behaviour(info(side, steps[0].node).kind) ? steps[0].node : no_index;
}

bool NodeMatching::goes_by_place(NodeKind kind) const {
  return matching_.has_version_1() ||
         (kind != NodeKind::goal && kind != NodeKind::controller && kind != NodeKind::layer && kind != NodeKind::state);
}

void NodeMatching::pair_by_place(uint32_t node, uint32_t state, uint32_t new_state) {
  const View<ChildInfo> before = children_of(old_side, node, state);
  const View<ChildInfo> after = children_of(new_side, new_node(node), new_state);
  for (uint32_t child = 0; child < std::min(before.size(), after.size()); ++child) {
    const NodeKind kind = info(old_side, before[child].node).kind;
    if (!is_behaviour(kind) && kind != NodeKind::stack)
      claim(before[child].node, after[child].node, pairs_[node].behaviour);
  }
}

// Its children in any state, each once.
bool NodeMatching::list_parts(Side side, uint32_t node) {
  parts_[side].truncate(0);
  for (uint32_t state = 0; state < info(side, node).states.count; ++state) {
    for (const ChildInfo& child : children_of(side, node, state)) {
      if (std::exchange(listed_by_[side][child.node], node) == node) continue;
      if (!parts_[side].reserve_more(1)) return false;
      parts_[side].add(child.node);
    }
  }
  return true;
}

void NodeMatching::pair_state_names(uint32_t layer) {
  const auto name_of = [&](Side side, uint32_t index) {
    return matching_.program(side).strings()[info(side, parts_[side][index]).name];
  };
  pairing_.pass(Pairing::Rule::any, [&](Side side, uint32_t index) { return mix(hash_of(name_of(side, index)), 0); });
  const uint32_t machine = pairs_[layer].behaviour;
  if (machine == no_index) return;
  // A patch that is taken back undoes the old program's renames.
  for (const Side renamer : {new_side, old_side}) {
    pairing_.pass(Pairing::Rule::unique, [&](Side side, uint32_t index) {
      if (side == renamer) return mix(hash_of(name_of(side, index)), 0);
      const uint32_t owner = info(renamer, row_on(renamer, machine)).name;
      const uint32_t renamed = matching_.renames(renamer).of_part(NameKind::state, owner, name_of(side, index));
      return renamed != no_index ? mix(hash_of(matching_.program(renamer).strings()[renamed]), 0) : Pairing::no_key;
    });
  }
}

bool NodeMatching::pair_parts(uint32_t node) {
  const NodeInfo& before = info(old_side, node);
  if (before.kind == NodeKind::stack) return true;
  if (goes_by_place(before.kind)) {
    const uint32_t states = std::min(before.states.count, info(new_side, new_node(node)).states.count);
    for (uint32_t state = 0; state < states; ++state) pair_by_place(node, state, state);
    return true;
  }
  if (!list_parts(old_side, node) || !list_parts(new_side, new_node(node)) ||
      !pairing_.begin(parts_[old_side].size(), parts_[new_side].size())) {
    return false;
  }
  if (before.kind == NodeKind::layer) {
    pair_state_names(node);
  } else {
    const auto kind_of = [&](Side side, uint32_t index) { return info(side, parts_[side][index]).kind; };
    // A planned behaviour has no label, and is known by that behaviour alone.
    const auto label_of = [&](Side side, uint32_t index) {
      const uint32_t label = matching_.tables(side).node_shapes[parts_[side][index]].label;
      const bool has_none = label == 0 && kind_of(side, index) == NodeKind::planned;
      return std::pair(has_none ? no_index : label, static_cast<uint32_t>(kind_of(side, index)));
    };
    pair_labels(label_of, 0, 0);
    pairing_.pass(Pairing::Rule::any, [&](Side side, uint32_t index) {
      const NodeKind kind = kind_of(side, index);
      const bool holds_step = kind == NodeKind::planned || kind == NodeKind::component;
      const uint32_t step = holds_step ? as_new(side, step_of(side, parts_[side][index])) : no_index;
      return step != no_index ? mix(1, step) : Pairing::no_key;
    });
    pair_labels(label_of, 1, last_label_level);
  }
  for (uint32_t index = 0; index < parts_[old_side].size(); ++index) {
    const uint32_t counterpart = pairing_.counterparts(old_side)[index];
    if (counterpart != no_index && info(old_side, parts_[old_side][index]).kind != NodeKind::stack)
      claim(parts_[old_side][index], parts_[new_side][counterpart], pairs_[node].behaviour);
  }
  return true;
}

}  // namespace ruse::vm
