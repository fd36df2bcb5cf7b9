#include "vm/runtime/world/team_change.h"

#include "vm/runtime/world/bindings.h"
#include "vm/runtime/world/unwinder.h"

namespace ruse::vm {
namespace {

View<SharedCleanup> shared_cleanups_of(const Node& node) {
  const NodeShape& shape = node.tables->node_shapes[row_of(node)];
  return node.tables->shared_cleanups[{shape.first_cleanup, shape.cleanup_count}];
}

bool is_pending(const Node& node, const SharedCleanup& cleanup) {
  if (cleanup.field >= SharedCleanup::takes) return cleanup.field == SharedCleanup::always;
  const FieldInfo& field = node.fields()[cleanup.field];
  uint32_t value = 0;
  std::memcpy(&value, node.base + field.offset, std::min<size_t>(node.tables->types[field.type].size, sizeof value));
  return value == cleanup.value;
}

template <class Test>
bool any_live_child(const Node& node, const Test& test) {
  const View<ChildInfo> children = node.children(node.state());
  return std::any_of(children.begin(), children.end(),
                     [&](const ChildInfo& each) { return node.child(each).is_live() && test(node.child(each)); });
}

// Whether cleanup below the node will write a key that nothing below it takes.
bool is_given_back_below(const Node& node, uint32_t key) {
  return any_live_child(node, [&](const Node& child) {
    bool gives_back = false;
    for (const SharedCleanup& cleanup : shared_cleanups_of(child)) {
      if (cleanup.key != key) continue;
      if (cleanup.field == SharedCleanup::takes) return false;
      gives_back |= is_pending(child, cleanup);
    }
    return gives_back || is_given_back_below(child, key);
  });
}

// Whether the node must be aborted: for its own cleanup, for that of a child which cannot restart without it, or
// because it took what a child gives back. If that child restarted alone, it would give back a second time.
bool must_abort(const Node& node) {
  for (const SharedCleanup& cleanup : shared_cleanups_of(node)) {
    if (cleanup.field == SharedCleanup::takes ? is_given_back_below(node, cleanup.key) : is_pending(node, cleanup))
      return true;
  }
  return any_live_child(node, [](const Node& child) { return !can_restart(*child.info) && must_abort(child); });
}

void abort_below(Unwinder& unwinder, const Node& node) {
  for (const ChildInfo& each : node.children(node.state())) {
    const Node child = node.child(each);
    if (!child.is_live()) continue;
    if (can_restart(*child.info) && must_abort(child)) {
      unwinder.abort(child, child.info->restart_state);
    } else {
      abort_below(unwinder, child);
    }
  }
}

}  // namespace

void abort_team_cleanups(World& world, const Agent& agent) {
  const ProgramTables& tables = world.program.tables();
  if (tables.shared_cleanups.empty() || world.host.replays_version_1) return;
  Unwinder unwinder(world, agent);
  for (const StackInfo& stack : agent.population->stacks())
    abort_below(unwinder, Node::of_stack(tables, stack, agent.bytes()));
}

void give_back_silently(World& world, const Agent& agent) {
  const ProgramTables& tables = world.program.tables();
  if (tables.shared_cleanups.empty() || world.state.teams.rows[agent.team()].number == RUSE_NO_TEAM) return;
  for (uint32_t index = 0; index < world.bindings.size(); ++index) {
    Binding& binding = world.bindings[index];
    binding.end = nullptr;
    if (tables.externs[index].kind == ExternKind::command && binding.function != nullptr)
      binding.function = [](void*, uint64_t, const void*, void*) {};
  }
  const InPhase reading(world.host, Phase::reading);
  const auto on_print = std::exchange(world.host.def.hooks.on_print, nullptr);
  abort_team_cleanups(world, agent);
  world.outbox.mail.clear();
  world.host.def.hooks.on_print = on_print;
  bind_externs(world, nullptr);
}

}  // namespace ruse::vm
