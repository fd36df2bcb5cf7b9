// Writes the table rows that tell the runtime what a frame's bytes mean, and which of them a patch can keep.
#include <cassert>

#include "compiler/lower/code/frame.h"
#include "compiler/lower/tables/hash.h"

namespace ruse::lower {
namespace {

using vm::FieldRole;

uint32_t row_of(const Node* node) { return node != nullptr ? node->row : vm::no_index; }

// The initial value of a field that a patch adds, unless its slot has one. Outside a body no local outlives a tick, so
// it can start empty.
uint32_t default_initial_value(const Node& node, FieldRole role) {
  const bool starts_empty =
      role == FieldRole::stamp || (!node.is_body() && (role == FieldRole::internal || role == FieldRole::local));
  return starts_empty ? vm::empty_start : vm::no_start;
}

// The hash leaves out children, types, constants and any field that a patch can add, so that those may change.
uint64_t hash_shape(const Node& node, const std::vector<NamedSlot>& fields) {
  Hash hash;
  if (!node.is_body()) return hash.value();
  hash.add(node.shape.outline);
  for (const NodeState& state : node.states) {
    if (!state.is_pause_after_step()) hash.add(state.children.size());
  }
  for (const auto& [name, slot] : fields) {
    if (slot->role == FieldRole::argument || slot->role == FieldRole::stamp || slot->start) continue;
    hash.add(name).add(static_cast<uint32_t>(slot->role)).add(slot->repeat).add(slot->states_before);
  }
  return hash.value();
}

// Saves of version 1 hold this hash and no other, so it must never change.
uint64_t hash_version_1_shape(const Node& node, const std::vector<NamedSlot>& fields, const Layouts& layouts) {
  Hash of_fields;
  const auto add = [&](std::string_view name, const Layout& layout, FieldRole role, uint32_t repeat) {
    of_fields.add(name).add(layout.signature).add(static_cast<uint32_t>(role)).add(repeat);
  };
  for (const auto& [name, slot] : fields) {
    if (name == pause_stamp_name) continue;
    add(name, *slot->layout, slot->role, slot->repeat);
    of_fields.add(slot->states_before);
  }
  if (node.record != 0) add(ticket_name, layouts.integer(), FieldRole::internal, 1);
  Hash hash;
  for (const NodeState& state : node.states) {
    if (!state.is_pause_after_step()) hash.add(state.children.size());
  }
  if (vm::is_behaviour(node.kind) || node.kind == vm::NodeKind::state) hash.add(node.name);
  return hash.add(static_cast<uint32_t>(node.kind)).add(node.shape.version_1).add(of_fields.value()).value();
}

}  // namespace

std::vector<NamedSlot> Frame::fields_of(const Node& node) const {
  std::vector<NamedSlot> fields;
  std::unordered_map<std::string, uint32_t> name_counts;
  for (const SlotId id : node.slots) {
    const Slot& field = slots_[id];
    if (field.storage != Slot::Storage::frame || field.layout == nullptr) continue;
    std::string name = field.name;
    const uint32_t earlier = name_counts[name]++;
    // The game is shown the names of these, so they stay as they are written.
    const bool is_shown = field.role == FieldRole::argument || field.role == FieldRole::variable;
    if (!is_shown && (earlier > 0 || name.empty())) name += "#" + std::to_string(earlier);
    fields.push_back({std::move(name), &field});
  }
  return fields;
}

vm::Range Frame::describe_fields(Node& node, const std::vector<NamedSlot>& fields) {
  Catalogue& catalogue = unit.catalogue;
  const vm::Range range = range_at_end(unit.tables.fields, fields.size() + (node.record != 0 ? 1 : 0));
  for (const auto& [name, field] : fields) {
    const InitialValue start = field->start.value_or(InitialValue{default_initial_value(node, field->role)});
    const uint32_t subject = field->about != nullptr ? field->about->row : field->label;
    catalogue.add_field({catalogue.string(name), field->layout->row, field->offset, field->role, field->repeat},
                        {field->match, subject, start.offset, start.size});
    node.holds_entities |= field->layout->holds_entities;
  }
  if (node.record != 0) {
    const uint32_t offset = slot(node.record).offset + offsetof(vm::ActionRecord, ticket);
    catalogue.add_field({catalogue.string(ticket_name), unit.layouts.integer().row, offset, FieldRole::internal});
  }
  return range;
}

vm::Range Frame::describe_states(const Node& node) {
  Tables& tables = unit.tables;
  const vm::Range range = range_at_end(tables.states, node.states.size());
  for (uint32_t number = 0; number < node.states.size(); ++number) {
    const NodeState& state = node.states[number];
    tables.states.push_back(
        {unit.catalogue.string(state.text), state.position, range_at_end(tables.children, state.children.size())});
    tables.state_shapes.push_back({state.number.value_or(number), row_of(state.stands_for), row_of(state.overlay)});
    for (const Child& child : state.children) {
      tables.children.push_back({child.node->row, child.area != 0 ? slot(child.area).offset : 0});
    }
  }
  return range;
}

void Frame::describe_shape(const Node& node, const std::vector<NamedSlot>& fields) {
  Tables& tables = unit.tables;
  const uint64_t hash = hash_shape(node, fields);
  const vm::Range mentions = range_at_end(tables.shape_mentions, node.shape.mentions.size());
  const vm::Range cleanups = range_at_end(tables.shared_cleanups, node.shared_cleanups.size());
  const vm::Range arms = range_at_end(tables.arms, node.shape.arms.size());
  tables.node_shapes.push_back({static_cast<uint32_t>(hash), static_cast<uint32_t>(hash >> 32), node.label,
                                mentions.first, mentions.count, cleanups.first, cleanups.count, arms.first,
                                arms.count});
  for (vm::ArmShape arm : node.shape.arms) {
    if (arm.state_count == vm::no_index) arm = {arm.label, arm.place, 0, static_cast<uint32_t>(node.states.size())};
    tables.arms.push_back(arm);
  }
  tables.shape_mentions.insert(tables.shape_mentions.end(), node.shape.mentions.begin(), node.shape.mentions.end());
  // Only a body has `defer`s that write shared keys, and it has one `#armed` field for them all.
  const auto armed = std::ranges::find(fields, armed_name, &NamedSlot::name);
  for (vm::SharedCleanup cleanup : node.shared_cleanups) {
    if (cleanup.field == 0) cleanup.field = static_cast<uint32_t>(armed - fields.begin());
    tables.shared_cleanups.push_back(cleanup);
  }
}

void Frame::describe(Node& node, uint32_t size) {
  Tables& tables = unit.tables;
  for (const NodeState& state : node.states) {
    for (const Child& child : state.children) {
      if (child.node->row == vm::no_index) describe(*child.node, size);
      node.holds_entities |= child.node->holds_entities;
    }
  }
  assert(node.row == vm::no_index && "a node is described once");
  const vm::Range states = describe_states(node);
  const std::vector<NamedSlot> fields = fields_of(node);
  const uint64_t version_1_shape = hash_version_1_shape(node, fields, unit.layouts);
  vm::NodeInfo row{.kind = node.kind,
                   .name = unit.catalogue.string(node.full_name.empty() ? node.name : node.full_name),
                   .position = unit.catalogue.position(node.span),
                   .state_offset = offset_of(node.state),
                   .state_size = node.state_size(),
                   .states = states,
                   .fields = describe_fields(node, fields),
                   .extern_index = node.extern_index,
                   .record_offset = node.record != 0 ? slot(node.record).offset : 0,
                   .frame_size = size,
                   .shape_low = static_cast<uint32_t>(version_1_shape),
                   .shape_high = static_cast<uint32_t>(version_1_shape >> 32),
                   .restart_state = node.restart_state,
                   .colour = node.colour};
  if (node.queue.tags != 0) {
    const Slot& tags = slot(node.queue.tags);
    row.queue = {slot(node.queue.head).offset, slot(node.queue.count).offset, tags.offset, tags.repeat,
                 unit.catalogue.indices(node.queue.steps)};
  }
  if (node.restart_state != vm::no_index) {
    // The game's `assign` aborts a stack too.
    const bool is_assigned = node.kind == vm::NodeKind::stack || node.kind == vm::NodeKind::top_level;
    row.abort_entry =
        unit.add_entry(node.abort_for_reload != vm::no_index ? node.abort_for_reload : node.abort, !is_assigned);
  }
  describe_shape(node, fields);
  node.row = add_row(tables.nodes, row);
  for (const uint32_t trace : node.traces) tables.traces[trace].subject = node.row;
}

}  // namespace ruse::lower
