#include "vm/runtime/reload/frames.h"

namespace ruse::vm {
namespace {

bool can_restart(const Node& before, const Node& after) {
  return before.info->kind == after.info->kind && before.info->abort_entry != no_index &&
         before.info->restart_state != no_index && after.info->restart_state != no_index;
}

// A node of the new program, for its descriptors alone.
Node described_child(const Node& parent, const ChildInfo& child) {
  return {parent.tables, &parent.tables->nodes[child.node], parent.base};
}

bool is_shown(NodeKind kind) { return is_behaviour(kind) || kind == NodeKind::state; }

}  // namespace

bool FrameMigration::prepare() {
  if (!names_a_node_.fill(new_.strings.size())) return false;
  for (const NodeInfo& node : new_.nodes) names_a_node_[node.name] = 1;
  return true;
}

// A `run` line is known by the behaviours that it names; of several that would do, by its place.
uint32_t FrameMigration::find_stack(const AgentInfo& before, uint32_t stack, const AgentInfo& after) const {
  const auto are_alike = [&](uint32_t old_stack, uint32_t new_stack) {
    if (old_stack >= before.stacks.count || new_stack >= after.stacks.count) return false;
    const StackInfo& line = old_.stacks[before.stacks.first + old_stack];
    for (uint32_t behaviour = 0; behaviour < line.behaviours.count; ++behaviour) {
      if (find_behaviour(line, behaviour, new_.stacks[after.stacks.first + new_stack]) != no_index) return true;
    }
    return false;
  };
  if (are_alike(stack, stack)) return stack;
  for (uint32_t candidate = 0; candidate < after.stacks.count; ++candidate) {
    if (!are_alike(stack, candidate) || are_alike(candidate, candidate)) continue;
    // No two old lines may become the same new one.
    uint32_t first = 0;
    while (!are_alike(first, candidate) || are_alike(first, first)) ++first;
    if (first == stack) return candidate;
  }
  return no_index;
}

uint32_t FrameMigration::find_behaviour(const StackInfo& before, uint32_t behaviour, const StackInfo& after) const {
  const View<uint32_t> names = new_.indices[after.behaviours];
  const uint32_t* found =
      std::find(names.begin(), names.end(), conversion_.name(old_.indices[before.behaviours.first + behaviour]));
  return found != names.end() ? static_cast<uint32_t>(found - names.begin()) : no_index;
}

const FieldInfo* FrameMigration::find_field(const Node& before, uint32_t index, const Node& after) const {
  const FieldInfo& field = before.fields()[index];
  const uint32_t found = conversion_.find(after.fields(), field.name, index);
  if (found == no_index) return nullptr;
  const FieldInfo& twin = after.fields()[found];
  return twin.role == field.role && twin.repeat == field.repeat && conversion_.is_same_type(field.type, twin.type)
             ? &twin
             : nullptr;
}

// Neither program is trusted to tell the truth in its shapes.
bool FrameMigration::has_same_shape(const Node& before, const Node& after) const {
  const NodeInfo& a = *before.info;
  const NodeInfo& b = *after.info;
  if (a.kind != b.kind || a.shape_low != b.shape_low || a.shape_high != b.shape_high ||
      a.states.count != b.states.count || a.fields.count != b.fields.count ||
      (is_shown(a.kind) && conversion_.name(a.name) != b.name)) {
    return false;
  }
  for (uint32_t index = 0; index < a.fields.count; ++index) {
    if (find_field(before, index, after) == nullptr) return false;
  }
  return before.children(before.state()).size() == after.children(before.state()).size();
}

bool FrameMigration::fields_fit(const Node& before, const Node& after) {
  for (uint32_t index = 0; index < before.fields().size(); ++index) {
    const FieldInfo& field = before.fields()[index];
    const uint32_t new_type = find_field(before, index, after)->type;
    for (uint32_t item = 0; item < field.repeat; ++item) {
      if (!conversion_.fits(field.type, before.base + field.offset + item * old_.types[field.type].size, new_type))
        return false;
    }
  }
  return true;
}

// Whether each live child goes on, or can restart without its parent.
bool FrameMigration::children_go_on(const Node& before, const Node& after, uint32_t new_state) {
  const View<ChildInfo> old_children = before.children(before.state());
  const View<ChildInfo> new_children = after.children(new_state);
  if (old_children.size() != new_children.size()) return false;
  for (uint32_t index = 0; index < old_children.size(); ++index) {
    const Node child = before.child(old_children[index]);
    const Node twin = described_child(after, new_children[index]);
    if (child.is_live() && !can_restart(child, twin) && !goes_on(child, twin)) return false;
  }
  return true;
}

bool FrameMigration::goes_on(const Node& before, const Node& after) {
  return has_same_shape(before, after) && fields_fit(before, after) && children_go_on(before, after, before.state());
}

void FrameMigration::abort_changed(const Agent& agent, uint32_t new_type) {
  agent_ = agent;
  const AgentInfo& type = new_.agents[new_type];
  const View<StackInfo> stacks = agent.population->stacks();
  for (uint32_t index = 0; index < stacks.size(); ++index) {
    const Node before = Node::of_stack(old_, stacks[index], agent.bytes());
    const uint32_t state = before.state();
    if (state == 0 || state == stack_starting(stack_behaviour(state))) continue;
    const uint32_t line = find_stack(agent.population->info, index, type);
    const StackInfo* twin = line != no_index ? &new_.stacks[type.stacks.first + line] : nullptr;
    const uint32_t behaviour =
        twin != nullptr ? find_behaviour(stacks[index], stack_behaviour(state), *twin) : no_index;
    if (behaviour != no_index) {
      const Node after = Node::of_stack(new_, *twin, before.base);
      if (children_go_on(before, after, stack_running(behaviour))) {
        abort_changed_children(before, after, stack_running(behaviour));
        continue;
      }
    }
    abort(before, stack_starting(stack_behaviour(state)), behaviour != no_index);
  }
}

void FrameMigration::abort_changed_children(const Node& before, const Node& after, uint32_t new_state) {
  const View<ChildInfo> old_children = before.children(before.state());
  const View<ChildInfo> new_children = after.children(new_state);
  uint64_t taken_berths = 0;
  for (uint32_t index = 0; index < old_children.size(); ++index) {
    const Node child = before.child(old_children[index]);
    const Node twin = described_child(after, new_children[index]);
    if (!child.is_live()) continue;
    const uint64_t berth = twin.info->berth != 0 ? uint64_t{1} << twin.info->berth % 64 : 0;
    if (can_restart(child, twin) && ((taken_berths & berth) != 0 || !goes_on(child, twin))) {
      abort(child, child.info->restart_state, true);
    } else if (has_same_shape(child, twin)) {
      taken_berths |= berth;
      abort_changed_children(child, twin, child.state());
    }
  }
}

void FrameMigration::abort(const Node& node, uint32_t state, bool restarts) {
  walk_nodes(node, [&](const Node& below, uint32_t) {
    const uint32_t name = conversion_.name(below.info->name);
    report_node(below,
                restarts && name != no_index && names_a_node_[name] != 0 ? RUSE_CHANGE_RESTARTED : RUSE_CHANGE_DROPPED);
  });
  // However many of an agent's frames have changed, they unwind on one budget.
  const bool is_first = node.info->abort_entry != no_index && std::exchange(fuelled_, agent_.bytes()) != agent_.bytes();
  from_.workers[0].abort(agent_, node, is_first);
  for (const FieldInfo& field : node.fields())
    std::memset(node.base + field.offset, 0, size_t{field.repeat} * old_.types[field.type].size);
  node.set_state(state);
  for (const ChildInfo& child : node.children(node.state())) node.child(child).set_state(0);
}

void FrameMigration::copy(const Agent& from, const Agent& to) {
  agent_ = from;
  const View<StackInfo> old_stacks = from.population->stacks();
  const View<StackInfo> new_stacks = to.population->stacks();
  for (uint32_t index = 0; index < old_stacks.size(); ++index) {
    const uint32_t line = find_stack(from.population->info, index, to.population->info);
    if (line == no_index) continue;
    copy_stack(old_stacks[index], Node::of_stack(old_, old_stacks[index], from.bytes()), new_stacks[line],
               Node::of_stack(new_, new_stacks[line], to.bytes()));
  }
  for (const StackInfo& stack : new_stacks) {
    const Node node = Node::of_stack(new_, stack, to.bytes());
    if (to.has(SlotFlag::faulted)) node.set_state(0);
    if (node.state() % 2 != 0) to.flags() |= SlotFlag::starting;
  }
}

void FrameMigration::copy_stack(const StackInfo& old_stack, const Node& before, const StackInfo& new_stack,
                                const Node& after) {
  const uint32_t state = before.state();
  if (state == 0) return after.set_state(0);
  const uint32_t behaviour = find_behaviour(old_stack, stack_behaviour(state), new_stack);
  if (behaviour == no_index) return;
  if (state == stack_starting(stack_behaviour(state))) return after.set_state(stack_starting(behaviour));
  copy_node(before, after, stack_running(behaviour));
}

void FrameMigration::copy_node(const Node& before, const Node& after, uint32_t new_state) {
  report_node(before, RUSE_CHANGE_KEPT);
  copy_fields(before, after);
  after.set_state(new_state);
  const View<ChildInfo> old_children = before.children(before.state());
  const View<ChildInfo> new_children = after.children(new_state);
  for (uint32_t index = 0; index < std::min(old_children.size(), new_children.size()); ++index) {
    const Node child = before.child(old_children[index]);
    const Node twin = after.child(new_children[index]);
    if (child.is_live() && has_same_shape(child, twin)) {
      copy_node(child, twin, child.state());
    } else if (can_restart(child, twin) && child.state() == child.info->restart_state) {
      twin.set_state(twin.info->restart_state);
    }
  }
}

void FrameMigration::copy_fields(const Node& before, const Node& after) {
  for (uint32_t index = 0; index < before.fields().size(); ++index) {
    const FieldInfo& field = before.fields()[index];
    const FieldInfo* twin = find_field(before, index, after);
    for (uint32_t item = 0; twin != nullptr && item < field.repeat; ++item) {
      const uint8_t* value = before.base + field.offset + item * old_.types[field.type].size;
      uint8_t* result = after.base + twin->offset + item * new_.types[twin->type].size;
      if (field.role == FieldRole::internal && old_.types[field.type].size == new_.types[twin->type].size) {
        copy_bytes(result, value, old_.types[field.type].size);
      } else {
        conversion_.convert(field.type, value, twin->type, result);
      }
    }
  }
}

void FrameMigration::report_node(const Node& node, ruse_change_kind kind) const {
  const Program& program = from_.program;
  if (is_shown(node.info->kind))
    report_change(from_.host, kind, RUSE_SUBJECT_FRAME, agent_.self(), program.text(node.info->name));
  for (const FieldInfo& field : node.fields()) {
    if (field.role == FieldRole::variable)
      report_change(from_.host, kind, RUSE_SUBJECT_VARIABLE, agent_.self(), program.text(field.name));
  }
}

}  // namespace ruse::vm
