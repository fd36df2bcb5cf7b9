// The first pass of a FrameMigration: the old code aborts what cannot go on.
#include "vm/runtime/reload/frames.h"

namespace ruse::vm {
namespace {

Node described_child(const Node& parent, const ChildInfo& child) {
  return {parent.tables, &parent.tables->nodes[child.node], parent.base};
}

}  // namespace

// A variable keeps what it can. Code in mid-body may rely on every item of a local or an argument.
bool FrameMigration::fields_fit(const Node& before, const Node& after) {
  for (uint32_t index = 0; index < after.fields().size(); ++index) {
    const FieldInfo& counterpart = after.fields()[index];
    if (!matching_.as_version_1 && conversion_.has_start(after.info->fields.first + index)) continue;
    const uint32_t field = nodes_.old_field(row_of(before), index);
    const Loss loss = field != no_index ? carry_field(before, field, counterpart, nullptr) : Loss::type;
    if (loss > (counterpart.role == FieldRole::variable ? Loss::member : Loss::fields)) return false;
  }
  return true;
}

// Whether each live child goes on, or can be aborted without its parent.
bool FrameMigration::children_go_on(const Node& before, const Node& after) {
  const View<ChildInfo> children = before.children(before.state());
  for (uint32_t index = 0; index < children.size(); ++index) {
    const Node child = before.child(children[index]);
    if (!child.is_live()) continue;
    if (const ChildInfo* entry = new_child(before, after, index)) {
      const Node counterpart = described_child(after, *entry);
      if (!can_restart_as(child, *counterpart.info) && !goes_on(child, counterpart)) return false;
      continue;
    }
    if (!can_change_children(before.info->kind) || child.info->abort_entry == no_index) return false;
    // The game's action takes the place of a stand-in that is gone.
    if (after.info->kind == NodeKind::extern_action && to_.bindings[after.info->extern_index].start == nullptr)
      return false;
  }
  return true;
}

bool FrameMigration::goes_on(const Node& before, const Node& after) {
  return new_state(before, after) != no_index && fields_fit(before, after) && children_go_on(before, after);
}

void FrameMigration::abort_changed(const Agent& agent) {
  agent_ = agent;
  nodes_.select(agent.type());
  Unwinder unwinder(from_, agent);
  const View<StackInfo> stacks = agent.population->stacks();
  for (uint32_t index = 0; index < stacks.size(); ++index) {
    const Node before = Node::of_stack(old_, stacks[index], agent.bytes());
    const uint32_t state = before.state();
    if (state == 0 || state == stack_starting(stack_behaviour(state))) continue;
    const Node after = new_stack(agent, index, before.base);
    const bool is_still_run = after.info != nullptr && new_state(before, after) != no_index;
    if (is_still_run && children_go_on(before, after)) {
      abort_changed_children(unwinder, before, after);
    } else {
      abort(unwinder, before, stack_starting(stack_behaviour(state)), is_still_run);
    }
  }
}

void FrameMigration::abort_changed_children(Unwinder& unwinder, const Node& before, const Node& after) {
  const uint32_t state = before.state();
  const View<ChildInfo> children = before.children(state);
  uint64_t taken_colours = 0;
  // A fault in a cleanup unwinds the whole agent.
  for (uint32_t index = 0; index < children.size() && before.state() == state; ++index) {
    const Node child = before.child(children[index]);
    if (!child.is_live()) continue;
    const ChildInfo* entry = new_child(before, after, index);
    if (entry == nullptr) {
      abort(unwinder, child, 0, false);
      continue;
    }
    const Node counterpart = described_child(after, *entry);
    const uint64_t colour = counterpart.info->colour != 0 ? uint64_t{1} << counterpart.info->colour % 64 : 0;
    if (can_restart_as(child, *counterpart.info) && ((taken_colours & colour) != 0 || !goes_on(child, counterpart))) {
      abort(unwinder, child, child.info->restart_state, true);
    } else if (new_state(child, counterpart) != no_index) {
      taken_colours |= colour;
      abort_changed_children(unwinder, child, counterpart);
    }
  }
}

void FrameMigration::abort(Unwinder& unwinder, const Node& node, uint32_t state, bool restarts) {
  walk_nodes(node, [&](const Node& below, uint32_t) {
    const uint32_t name = matching_.new_string(below.info->name);
    const bool remains = nodes_.new_node(row_of(below)) != no_index || (name != no_index && names_a_node_[name] != 0);
    const ruse_change_kind kind = restarts && remains ? RUSE_CHANGE_RESTARTED : RUSE_CHANGE_DROPPED;
    report_frame(below, kind);
    for (const FieldInfo& field : below.fields()) report_variable(below, field, kind);
  });
  unwinder.abort(node, state);
}

}  // namespace ruse::vm
