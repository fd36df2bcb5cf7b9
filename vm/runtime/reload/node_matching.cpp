#include "vm/runtime/reload/node_matching.h"

namespace ruse::vm {

bool NodeMatching::prepare(const State& from) {
  const ProgramTables& old = matching_.tables(old_side);
  for (const Side side : {old_side, new_side}) {
    const uint32_t count = matching_.tables(side).nodes.size();
    if (!is_listed_[side].fill(count) || !append_no_index(listed_by_[side], count)) return false;
  }
  Array<uint32_t> latest_type(matching_.allocator);  // by row of `stacks`: the latest whose lines start there
  if (!pairs_.reserve(old.nodes.size()) || !is_taken_.fill(matching_.tables(new_side).nodes.size()) ||
      !types_.fill(old.agents.size()) || !append_no_index(latest_type, uint64_t{old.stacks.size()} + 1) ||
      !pair_names()) {
    return false;
  }
  while (pairs_.size() < old.nodes.size()) pairs_.add();
  for (uint32_t type = 0; type < old.agents.size(); ++type) {
    if (matching_.new_type(type) == no_index || from.populations[type].counts.live == 0) continue;
    const uint32_t other = std::exchange(latest_type[old.agents[type].stacks.first], type);
    if (other != no_index && has_same_stacks(type, other)) {
      types_[type] = types_[other];
    } else if (!match_type(type)) {
      return false;
    }
  }
  return true;
}

// So it is with variants that differ only in their values.
bool NodeMatching::has_same_stacks(uint32_t type, uint32_t other) const {
  const auto are_same = [&](Side side, uint32_t one, uint32_t another) {
    const Range a = matching_.tables(side).agents[one].stacks, b = matching_.tables(side).agents[another].stacks;
    return a.first == b.first && a.count == b.count;
  };
  return are_same(old_side, type, other) && are_same(new_side, matching_.new_type(type), matching_.new_type(other));
}

bool NodeMatching::match_type(uint32_t type) {
  const ProgramTables& old = matching_.tables(old_side);
  if (!list_nodes(old_side, type) || !list_nodes(new_side, matching_.new_type(type)) || !pair_behaviours() ||
      !pair_stacks(type)) {
    return false;
  }
  for (const StackInfo& stack : old.stacks[old.agents[type].stacks]) pairs_[stack.node].can_run = true;
  // A parent is a later row than its children. A heap takes a fraction of the code of std::sort.
  std::partial_sort(nodes_[old_side].begin(), nodes_[old_side].end(), nodes_[old_side].end());
  for (size_t index = nodes_[old_side].size(); index-- != 0;) {
    const uint32_t node = nodes_[old_side][index];
    if (!pairs_[node].can_run || new_node(node) == no_index) continue;
    if (!pair_parts(node)) return false;
    mark_children(node);
  }
  for (const uint32_t node : nodes_[old_side]) {
    if (!pairs_[node].can_run || new_node(node) == no_index || !is_shape_unchanged(node)) continue;
    if (!match_states(node) || !leave_moved_arms(node) || !match_children(node) || !match_fields(node)) return false;
    pairs_[node].has_same_shape = true;
  }
  return keep_pairs(type);
}

// It leaves no type selected.
bool NodeMatching::keep_pairs(uint32_t type) {
  const auto count = static_cast<uint32_t>(nodes_[old_side].size());
  if (kept_.size() + uint64_t{count} > no_index || !kept_.reserve_more(count)) return false;
  types_[type] = {type, std::exchange(selected_, {}).stacks, {static_cast<uint32_t>(kept_.size()), count}};
  for (const uint32_t node : nodes_[old_side]) kept_.add(KeptPair{node, std::exchange(pairs_[node], {})});
  return true;
}

void NodeMatching::select(uint32_t type) {
  if (selected_.type == types_[type].type) return;
  for (uint32_t index = 0; index < selected_.pairs.count; ++index)
    pairs_[kept_[selected_.pairs.first + index].node] = {};
  selected_ = types_[type];
  for (uint32_t index = 0; index < selected_.pairs.count; ++index) {
    const KeptPair& kept = kept_[selected_.pairs.first + index];
    pairs_[kept.node] = kept.pair;
  }
}

void NodeMatching::mark_children(uint32_t node) {
  for (uint32_t state = 0; state < info(old_side, node).states.count; ++state) {
    for (const ChildInfo& child : children_of(old_side, node, state)) pairs_[child.node].can_run = true;
  }
}

uint32_t NodeMatching::as_new(Side side, uint32_t node) const {
  return side == old_side && node != no_index ? new_node(node) : node;
}

// A sum, since the order of a cleanup's mentions depends on that of the declarations.
uint64_t NodeMatching::hash_mentions(Side side, uint32_t node) const {
  const ProgramTables& tables = matching_.tables(side);
  const NodeShape& shape = tables.node_shapes[node];
  uint64_t sum = 0;
  for (const ShapeMention& mention : tables.shape_mentions[{shape.first_mention, shape.mention_count}]) {
    uint32_t row = mention.row;
    if (side == old_side && mention.kind == ShapeMention::Kind::key) row = matching_.new_key(row);
    if (side == old_side && mention.kind == ShapeMention::Kind::external) row = matching_.new_extern(row);
    if (mention.kind == ShapeMention::Kind::node) row = as_new(side, row);
    sum += mix(mix(mix(1, row), mention.place), static_cast<uint64_t>(mention.kind));
  }
  return sum;
}

bool NodeMatching::is_shape_unchanged(uint32_t node) const {
  const NodeInfo& before = info(old_side, node);
  const NodeInfo& after = info(new_side, new_node(node));
  if (before.kind == NodeKind::stack) return true;
  if (matching_.has_version_1()) {
    // That hash also tells whether an extern action has a stand-in, which must not part a save from a shipping build.
    if (before.kind == NodeKind::extern_action && !matching_.as_version_1) return true;
    return before.shape_low == after.shape_low && before.shape_high == after.shape_high;
  }
  const NodeShape& a = matching_.tables(old_side).node_shapes[node];
  const NodeShape& b = matching_.tables(new_side).node_shapes[new_node(node)];
  return a.low == b.low && a.high == b.high && hash_mentions(old_side, node) == hash_mentions(new_side, new_node(node));
}

bool NodeMatching::match_states(uint32_t node) {
  // A `run` line's are known already.
  if (pairs_[node].states != no_index) return true;
  if (!pairing_.begin(info(old_side, node).states.count, info(new_side, new_node(node)).states.count)) return false;
  pairing_.pass(Pairing::Rule::any, [&](Side side, uint32_t state) {
    if (matching_.has_version_1()) return mix(1, state);
    const StateShape& shape = matching_.tables(side).state_shapes[info(side, row_on(side, node)).states.first + state];
    uint64_t key = mix(1, shape.number);
    for (const uint32_t part : {shape.child, shape.overlay}) {
      if (part != no_index && as_new(side, part) == no_index) return Pairing::no_key;
      key = mix(key, as_new(side, part));
    }
    return key;
  });
  pairs_[node].states = end_of_counterparts();
  return append_all(counterparts_, pairing_.counterparts(old_side));
}

// A body's states go by their places. Those in an arm that now stands elsewhere have no counterpart, so the body
// restarts.
bool NodeMatching::leave_moved_arms(uint32_t node) {
  if (matching_.has_version_1()) return true;
  const auto arms_of = [&](Side side) {
    const NodeShape& shape = matching_.tables(side).node_shapes[row_on(side, node)];
    return matching_.tables(side).arms[{shape.first_arm, shape.arm_count}];
  };
  const View<ArmShape> arms[] = {arms_of(old_side), arms_of(new_side)};
  const auto hash_at = [&](uint32_t level, Side side, uint32_t arm) {
    return matching_.tables(side).labels[arms[side][arm].label].hashes[level];
  };
  Array<uint32_t>& in_its_place = parts_[old_side];
  in_its_place.truncate(0);
  if (!pairing_.begin(arms[old_side].size(), arms[new_side].size())) return false;
  pairing_.pass(Pairing::Rule::any, [&](Side side, uint32_t arm) { return mix(1, arms[side][arm].place); });
  if (!append_all(in_its_place, pairing_.counterparts(old_side)) ||
      !pairing_.begin(arms[old_side].size(), arms[new_side].size()))
    return false;
  for (uint32_t level = 0; level <= last_label_level; ++level) {
    for (const bool by_place : {true, false}) {
      pairing_.pass(Pairing::Rule::any, [&](Side side, uint32_t arm) {
        return mix(mix(1, hash_at(level, side, arm)), by_place ? arms[side][arm].place : 0);
      });
    }
  }
  constexpr uint32_t exact_block = 1;
  const auto has_moved = [&](Side side, uint32_t arm, bool exactly) {
    const Side other = side == old_side ? new_side : old_side;
    const uint32_t counterpart = arm != no_index ? pairing_.counterparts(side)[arm] : no_index;
    return counterpart != no_index && arms[side][arm].place != arms[other][counterpart].place &&
           (!exactly || hash_at(exact_block, side, arm) == hash_at(exact_block, other, counterpart));
  };
  const NodeInfo& before = info(old_side, node);
  uint32_t* states = counterparts_.data() + pairs_[node].states;
  for (uint32_t arm = 0; arm < arms[old_side].size(); ++arm) {
    const uint32_t other = in_its_place[arm];
    // An edited number can give an arm the text that another had. So if only numbers differ from the arm that has its
    // place, both must be found elsewhere just as they were.
    const bool is_alike =
        other != no_index && hash_at(last_label_level, old_side, arm) == hash_at(last_label_level, new_side, other);
    const bool is_elsewhere = has_moved(old_side, arm, is_alike), is_displaced = has_moved(new_side, other, is_alike);
    if (is_alike ? is_elsewhere && is_displaced : is_elsewhere || is_displaced)
      std::fill_n(states + arms[old_side][arm].first_state, arms[old_side][arm].state_count, no_index);
  }
  for (uint32_t state = 0; state < before.states.count; ++state) {
    const uint32_t step =
        matching_.tables(old_side).state_shapes[before.states.first + state].number - first_pause_number;
    if (step < before.states.count && states[step] == no_index) states[state] = no_index;
  }
  return true;
}

bool NodeMatching::match_children(uint32_t node) {
  const NodeInfo& before = info(old_side, node);
  pairs_[node].children = end_of_counterparts();
  if (!append_no_index(counterparts_, before.states.count)) return false;
  for (uint32_t state = 0; state < before.states.count; ++state) {
    if (new_state(node, state) == no_index) continue;
    const View<ChildInfo> children[] = {children_of(old_side, node, state),
                                        children_of(new_side, new_node(node), new_state(node, state))};
    if (children[old_side].size() != children[new_side].size() && !can_change_children(before.kind)) {
      counterparts_[pairs_[node].states + state] = no_index;
      continue;
    }
    if (!pairing_.begin(children[old_side].size(), children[new_side].size())) return false;
    pairing_.pass(Pairing::Rule::any, [&](Side side, uint32_t child) {
      const uint32_t key = goes_by_place(before.kind) ? child : as_new(side, children[side][child].node);
      return key != no_index ? mix(1, key) : Pairing::no_key;
    });
    counterparts_[pairs_[node].children + state] = end_of_counterparts();
    if (!append_all(counterparts_, pairing_.counterparts(old_side))) return false;
  }
  return true;
}

bool NodeMatching::match_fields(uint32_t node) {
  const Range fields[] = {info(old_side, node).fields, info(new_side, new_node(node)).fields};
  const auto shape_of = [&](Side side, uint32_t field) {
    return matching_.has_version_1() ? FieldShape{} : matching_.tables(side).field_shapes[fields[side].first + field];
  };
  if (!pairing_.begin(fields[old_side].count, fields[new_side].count)) return false;
  pairing_.pass(Pairing::Rule::any, [&](Side side, uint32_t index) {
    const FieldInfo& field = matching_.tables(side).fields[fields[side]][index];
    const FieldShape shape = shape_of(side, index);
    if (shape.match == FieldMatch::by_label) return Pairing::no_key;
    uint32_t subject = side == old_side ? matching_.new_string(field.name) : field.name;
    if (shape.match != FieldMatch::by_name) subject = as_new(side, shape.subject);
    if (subject == no_index) return Pairing::no_key;
    return mix(mix(mix(1, subject), static_cast<uint64_t>(shape.match)), static_cast<uint64_t>(field.role));
  });
  pair_labels(
      [&](Side side, uint32_t field) {
        const FieldShape shape = shape_of(side, field);
        return std::pair(shape.match == FieldMatch::by_label ? shape.subject : no_index, 0U);
      },
      0, last_label_level);
  pairs_[node].new_fields = end_of_counterparts();
  pairs_[node].old_fields = end_of_counterparts() + fields[old_side].count;
  return append_all(counterparts_, pairing_.counterparts(old_side)) &&
         append_all(counterparts_, pairing_.counterparts(new_side));
}

uint32_t NodeMatching::new_place(uint32_t layer, uint32_t state) const {
  if (!pairs_[layer].has_same_shape || state >= info(old_side, layer).states.count) return 0;
  return new_state(layer, state) != no_index ? new_state(layer, state) : 0;
}

Assignment NodeMatching::new_assignment(Assignment assignment) const {
  const ProgramTables& old = matching_.tables(old_side);
  const uint32_t stack = new_stack(assignment.stack);
  if (stack == no_index) return {};
  const uint32_t node = old.stacks[old.agents[selected_.type].stacks][assignment.stack].node;
  const uint32_t state = new_state(node, stack_starting(assignment.behaviour));
  return state != no_index ? Assignment{stack, stack_behaviour(state)} : Assignment{};
}

}  // namespace ruse::vm
