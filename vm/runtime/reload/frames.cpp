// The second pass of a FrameMigration, which copies what goes on.
#include "vm/runtime/reload/frames.h"

#include "vm/core/arithmetic.h"
#include "vm/runtime/reload/report.h"

namespace ruse::vm {
namespace {

// The states of a machine's state, which are what its `done` reads.
constexpr uint32_t components_running = 1, components_done = 2;

// A state whose components have changed is done if none is left running, and not while a new one runs.
void settle_result(const Node& state) {
  const View<ChildInfo> components = state.children(state.state());
  const bool runs = std::any_of(components.begin(), components.end(),
                                [&](const ChildInfo& component) { return state.child(component).is_live(); });
  if (state.state() <= components_done) state.set_state(runs ? components_running : components_done);
}

// As the `start_action` instruction does it.
void start_action(World& world, const Agent& agent, const Node& node) {
  const Binding& binding = world.bindings[node.info->extern_index];
  uint8_t* last_ticket = agent.bytes() + offsetof(AgentHeader, last_ticket);
  const uint32_t ticket = load<uint32_t>(last_ticket) + 1;
  store(last_ticket, ticket);
  uint8_t* record = node.base + node.info->record_offset;
  store(record + offsetof(ActionRecord, ticket), ticket);
  const int64_t reply = binding.start(binding.user, agent.self(), ticket, node.base);
  store(record + offsetof(ActionRecord, ends_at), time_add(world.state.now_of(agent), reply < 0 ? ~reply : reply));
  record[offsetof(ActionRecord, state)] = reply < 0 ? ActionRecord::will_fail : ActionRecord::will_succeed;
}

}  // namespace

bool FrameMigration::prepare(uint32_t agents) {
  if (!names_a_node_.fill(new_.strings.size()) || !to_start_.reserve(agents)) return false;
  for (const NodeInfo& node : new_.nodes) names_a_node_[node.name] = 1;
  return nodes_.prepare(from_.state);
}

Assignment FrameMigration::new_assignment(uint32_t type, Assignment assignment) {
  nodes_.select(type);
  return nodes_.new_assignment(assignment);
}

uint32_t FrameMigration::new_state(const Node& before, const Node& after) const {
  return nodes_.has_same_shape(row_of(before), row_of(after)) ? nodes_.new_state(row_of(before), before.state())
                                                              : no_index;
}

const ChildInfo* FrameMigration::new_child(const Node& before, const Node& after, uint32_t child) const {
  const uint32_t counterpart = nodes_.new_child(row_of(before), before.state(), child);
  return counterpart != no_index ? &after.children(new_state(before, after))[counterpart] : nullptr;
}

Node FrameMigration::new_stack(const Agent& agent, uint32_t stack, uint8_t* base) const {
  const uint32_t counterpart = nodes_.new_stack(stack);
  if (counterpart == no_index) return {};
  return Node::of_stack(new_, new_.stacks[new_.agents[matching_.new_type(agent.type())].stacks][counterpart], base);
}

Loss FrameMigration::carry_field(const Node& before, uint32_t field, const FieldInfo& counterpart, uint8_t* result) {
  const FieldInfo& own = before.fields()[field];
  const uint8_t* value = before.base + own.offset;
  const uint32_t old_size = old_.types[own.type].size, new_size = new_.types[counterpart.type].size;
  if (own.repeat != counterpart.repeat || (own.role == FieldRole::internal && old_size != new_size)) return Loss::type;
  if (own.role == FieldRole::internal) {
    if (result == nullptr) return Loss::none;
    copy_bytes(result, value, size_t{own.repeat} * old_size);
    const FieldShape shape =
        matching_.has_version_1() ? FieldShape{} : old_.field_shapes[before.info->fields.first + field];
    if (shape.match == FieldMatch::by_layer && new_size == sizeof(uint32_t))
      store(result, nodes_.new_place(shape.subject, load<uint32_t>(value)));
    return Loss::none;
  }
  Loss worst = Loss::none;
  for (uint32_t item = 0; item < own.repeat; ++item, value += old_size) {
    worst = std::max(worst, result != nullptr
                                ? conversion_.convert(own.type, value, counterpart.type, result + item * new_size)
                                : conversion_.loss_of(own.type, value, counterpart.type));
  }
  return worst;
}

void FrameMigration::copy(const Agent& from, const Agent& to) {
  agent_ = from;
  nodes_.select(from.type());
  now_ = to_.state.now_of(to);
  const View<StackInfo> stacks = from.population->stacks();
  for (uint32_t index = 0; index < stacks.size(); ++index) {
    const Node before = Node::of_stack(old_, stacks[index], from.bytes());
    const Node after = new_stack(from, index, to.bytes());
    if (after.info != nullptr && new_state(before, after) != no_index) copy_node(before, after);
  }
  for (const StackInfo& stack : to.population->stacks()) {
    const Node node = Node::of_stack(new_, stack, to.bytes());
    if (to.has(SlotFlag::faulted) && matching_.as_version_1) node.set_state(0);
    if (node.state() % 2 != 0 && !to.has(SlotFlag::faulted)) to.flags() |= SlotFlag::starting;
  }
  if (std::exchange(has_action_to_start_, false)) to_start_.add(to.self());
}

void FrameMigration::copy_node(const Node& before, const Node& after) {
  report_frame(before, RUSE_CHANGE_KEPT);
  copy_fields(before, after);
  after.set_state(new_state(before, after));
  copy_children(before, after);
  if (after.info->kind == NodeKind::extern_action && !matching_.as_version_1) settle_action(after);
}

void FrameMigration::copy_fields(const Node& before, const Node& after) {
  for (uint32_t index = 0; index < after.fields().size(); ++index) {
    const FieldInfo& counterpart = after.fields()[index];
    uint8_t* result = after.base + counterpart.offset;
    const uint32_t field = nodes_.old_field(row_of(before), index);
    const Loss loss = field != no_index ? carry_field(before, field, counterpart, result) : Loss::type;
    if (has_result(loss)) {
      report_variable(after, counterpart, RUSE_CHANGE_KEPT);
      if (loss != Loss::none) report_variable(after, counterpart, RUSE_CHANGE_DROPPED, RUSE_SUBJECT_PART);
      continue;
    }
    if (field != no_index) report_variable(after, counterpart, RUSE_CHANGE_DROPPED);
    report_variable(after, counterpart, RUSE_CHANGE_ADDED);
    conversion_.write_start(after.info->fields.first + index, result);
    if (counterpart.role == FieldRole::instant) store(result, time_add(now_, load<int64_t>(result)));
  }
  for (uint32_t index = 0; index < before.fields().size(); ++index) {
    if (nodes_.new_field(row_of(before), index) == no_index)
      report_variable(before, before.fields()[index], RUSE_CHANGE_DROPPED);
  }
}

void FrameMigration::copy_children(const Node& before, const Node& after) {
  const View<ChildInfo> children = before.children(before.state());
  const View<ChildInfo> new_children = after.children(new_state(before, after));
  // A new component starts with the next walk. A new step of a controller waits to be planned.
  const bool has_components = after.info->kind == NodeKind::state;
  for (uint32_t index = 0; has_components && index < new_children.size(); ++index)
    after.child(new_children[index]).set_state(components_running);
  uint32_t kept = 0;
  for (uint32_t index = 0; index < children.size(); ++index) {
    const ChildInfo* entry = new_child(before, after, index);
    if (entry == nullptr) continue;
    ++kept;
    const Node child = before.child(children[index]);
    const Node counterpart = after.child(*entry);
    if (child.is_live() && new_state(child, counterpart) != no_index) {
      copy_node(child, counterpart);
    } else if (can_restart_as(child, *counterpart.info) && child.state() == child.info->restart_state) {
      counterpart.set_state(counterpart.info->restart_state);
    } else if (has_components) {
      counterpart.set_state(0);
    }
  }
  if (has_components && (kept != children.size() || kept != new_children.size())) settle_result(after);
}

// An action passes between the game and its stand-in, as a save does between a development and a shipping build.
void FrameMigration::settle_action(const Node& after) {
  if (after.info->states.count <= ActionRecord::starting) return;
  const View<ChildInfo> stand_in = after.children(ActionRecord::standing_in);
  const bool is_bound = to_.bindings[after.info->extern_index].start != nullptr;
  if (after.state() == ActionRecord::standing_in && stand_in.empty()) {
    after.set_state(ActionRecord::starting);
    has_action_to_start_ = true;
  }
  const uint8_t* record = after.running_action();
  // Nobody would ever finish it.
  if (record != nullptr && !is_bound && !stand_in.empty() && load<int64_t>(record) == RUSE_NEVER) {
    after.set_state(ActionRecord::standing_in);
    after.child(stand_in[0]).set_state(components_running);
  }
}

void FrameMigration::start_actions() {
  for (const ruse_entity entity : to_start_) {
    const Agent agent = to_.state.find_agent(entity);
    if (!agent) continue;
    walk_agent(new_, agent.type(), agent.bytes(), [&](const Node& node, uint32_t) {
      if (node.info->kind == NodeKind::extern_action && node.state() == ActionRecord::starting &&
          to_.bindings[node.info->extern_index].start != nullptr) {
        start_action(to_, agent, node);
      }
    });
  }
}

void FrameMigration::report_frame(const Node& node, ruse_change_kind kind) const {
  if (is_behaviour(node.info->kind) || node.info->kind == NodeKind::state)
    report_change(from_.host, kind, RUSE_SUBJECT_FRAME, agent_.self(), name_in_report(from_.program, *node.info));
}

void FrameMigration::report_variable(const Node& node, const FieldInfo& field, ruse_change_kind kind,
                                     ruse_change_subject subject) const {
  const Program& program = node.tables == &old_ ? from_.program : to_.program;
  if (field.role == FieldRole::variable)
    report_change(from_.host, kind, subject, agent_.self(), program.text(field.name));
}

}  // namespace ruse::vm
