#include "compiler/ir/resume/node_tree.h"

namespace ruse::ir {
namespace {

using vm::FieldRole;
using vm::NodeKind;

constexpr int32_t ended = 0, starting = 1;

}  // namespace

NodeTree::NodeTree(const vm::Tables<Vector>& tables, const vm::AgentInfo& type) : tables_(tables) {
  for (const vm::StackInfo& stack : std::span(tables.stacks).subspan(type.stacks.first, type.stacks.count))
    stacks_.push_back({&tables.nodes[stack.node], 0});
}

NodeTree::Children NodeTree::children_of(const Placed& parent, int32_t state) const {
  if (static_cast<uint32_t>(state) >= parent.node->states.count) return {};
  const vm::Range rows = tables_.states[parent.node->states.first + state].children;
  return std::span(tables_.children).subspan(rows.first, rows.count);
}

std::optional<NodeTree::Children> NodeTree::common_children(const Placed& parent, const Known& state) const {
  if (state.count == 0) return std::nullopt;
  const Children children = children_of(parent, state.items[0]);
  const auto are_same = [](const vm::ChildInfo& a, const vm::ChildInfo& b) {
    return a.node == b.node && a.offset == b.offset;
  };
  for (const int32_t other : state.values().subspan(1)) {
    if (!std::ranges::equal(children, children_of(parent, other), are_same)) return std::nullopt;
  }
  return children;
}

template <class Visit>
bool NodeTree::for_each_listed(const CellFacts& cells, const Visit& visit) const {
  bool is_whole = true;
  listed_ = stacks_;
  for (size_t next = 0; next < listed_.size(); ++next) {
    const Placed placed = listed_[next];
    const Known state = cells.of(placed.state_offset(), placed.node->state_size);
    visit(placed, state);
    const std::optional<Children> children = common_children(placed, state);
    is_whole = is_whole && children;
    for (const vm::ChildInfo& child : children.value_or(Children{})) listed_.push_back(place(placed, child));
  }
  return is_whole;
}

CellFacts NodeTree::keep_live(const CellFacts& cells) const {
  CellFacts kept;
  kept.reserve(cells.all().size());
  for_each_listed(cells, [&](const Placed& placed, const Known& state) {
    kept.set(placed.state_offset(), placed.node->state_size, state);
    if (state == Known::constant(ended)) return;
    const vm::Range rows = placed.node->fields;
    for (const vm::FieldInfo& field : std::span(tables_.fields).subspan(rows.first, rows.count)) {
      // An extern action's own bookkeeping says whether the game has given its result.
      const bool is_bookkeeping = field.role == FieldRole::internal && placed.node->kind != NodeKind::extern_action;
      if (!is_bookkeeping && field.role != FieldRole::stamp && field.role != FieldRole::instant) continue;
      const uint32_t offset = placed.base + field.offset, size = tables_.types[field.type].size;
      const Known known = cells.of(offset, size);
      // A time is only of use as a guess, and the game can move the end of an action.
      if (known.kind != Known::Kind::nothing && (field.role != FieldRole::instant || known.kind == Known::Kind::future))
        kept.set(offset, size, known);
    }
  });
  return kept;
}

std::optional<Configuration> NodeTree::configuration_of(const CellFacts& cells) const {
  Configuration states;
  const bool is_whole = for_each_listed(cells, [&](const Placed& placed, const Known& state) {
    states.push_back({placed.state_offset(), placed.node->state_size, state});
  });
  return is_whole ? std::optional(std::move(states)) : std::nullopt;
}

CellFacts NodeTree::on_resuming(const Configuration& configuration) const {
  CellFacts cells;
  for (const CellFact& state : configuration) cells.set(state.offset, state.size, state.known);
  const CellFacts states = cells;
  for_each_listed(states, [&](const Placed& placed, const Known& state) {
    const vm::Range rows = state == Known::constant(ended) ? vm::Range{} : placed.node->fields;
    for (const vm::FieldInfo& field : std::span(tables_.fields).subspan(rows.first, rows.count)) {
      if (field.role == FieldRole::stamp)
        cells.set(placed.base + field.offset, sizeof(int32_t), {Known::Kind::old_tick});
    }
  });
  return cells;
}

// A state of a machine lists its components even as it starts.
void NodeTree::set_starting(CellFacts& cells, const Placed& part) const {
  cells.set(part.state_offset(), part.node->state_size, Known::constant(starting));
  for (const vm::ChildInfo& child : children_of(part, starting)) set_starting(cells, place(part, child));
}

// It goes down through states with one child, and so misses what an event starts beside something else that runs. Such
// a configuration only has no resume point.
void NodeTree::add_beginnings(const CellFacts& above, const Placed& parent, size_t& steps_left,
                              std::vector<CellFacts>& found) const {
  for (int32_t state = starting; state < static_cast<int32_t>(parent.node->states.count); ++state) {
    const Children children = children_of(parent, state);
    if (children.size() != 1 || steps_left == 0) continue;
    --steps_left;
    const Placed child = place(parent, children[0]);
    CellFacts cells = above;
    cells.set(parent.state_offset(), parent.node->state_size, Known::constant(state));
    if (child.node->kind == NodeKind::interrupt || child.node->kind == NodeKind::state)
      set_starting(found.emplace_back(cells), child);
    if (child.node->kind == NodeKind::extern_action) continue;
    add_beginnings(cells, child, steps_left, found);
    // Its other states are `done` and `failed`, which list the same components.
    if (parent.node->kind == NodeKind::state) break;
  }
}

std::vector<CellFacts> NodeTree::beginnings(size_t most) const {
  // Each stack runs its first behaviour, unless the game assigns another.
  constexpr int32_t runs_first = 2;
  CellFacts first;
  for (const Placed& stack : stacks_) {
    first.set(stack.state_offset(), stack.node->state_size, Known::constant(runs_first));
    for (const vm::ChildInfo& holder : children_of(stack, runs_first)) set_starting(first, place(stack, holder));
  }
  std::vector<CellFacts> found{first};
  size_t steps_left = most - 1;
  for (const Placed& stack : stacks_) add_beginnings(first, stack, steps_left, found);
  for (CellFacts& cells : found) cells = on_resuming(configuration_of(cells).value_or(Configuration{}));
  return found;
}

}  // namespace ruse::ir
