// Writes the rows that tell the runtime what a frame's bytes mean.
#include "compiler/lower/code/frame.h"
#include "compiler/lower/tables/hash.h"

namespace ruse::lower {

vm::Range Frame::describe_fields(Node& node, uint64_t& shape) {
  std::vector<vm::FieldInfo>& rows = unit.tables.fields;
  vm::Range range = range_at_end(rows, 0);
  std::unordered_map<std::string, uint32_t> namesakes;
  Hash hash;
  const auto add = [&](std::string name, const Layout& layout, uint32_t offset, vm::FieldRole role, uint32_t repeat) {
    const uint32_t earlier = namesakes[name]++;
    // The game is shown the names of these, so they stay as they are written.
    const bool is_shown = role == vm::FieldRole::argument || role == vm::FieldRole::variable;
    if (!is_shown && (earlier > 0 || name.empty())) name += "#" + std::to_string(earlier);
    hash.add(name).add(layout.signature).add(static_cast<uint32_t>(role)).add(repeat);
    rows.push_back({unit.catalogue.string(name), layout.row, offset, role, repeat});
    node.holds_entities |= layout.holds_entities;
    ++range.count;
  };
  for (const SlotId id : node.slots) {
    const Slot& field = slot(id);
    if (field.home != Slot::Home::frame || field.layout == nullptr) continue;
    add(field.name, *field.layout, field.offset, field.role, field.repeat);
    hash.add(field.states_before);
    if (id == node.record) {
      add("#ticket", unit.layouts.integer(), field.offset + offsetof(vm::ActionRecord, ticket), vm::FieldRole::internal,
          1);
    }
  }
  shape = hash.value();
  return range;
}

void Frame::describe(Node& node, uint32_t size) {
  Tables& tables = unit.tables;
  Hash shape;
  for (const NodeState& state : node.states) {
    shape.add(state.children.size());
    for (const Child& child : state.children) {
      if (child.node->row == vm::no_index) describe(*child.node, size);
      node.holds_entities |= child.node->holds_entities;
    }
  }
  const vm::Range states = range_at_end(tables.states, node.states.size());
  for (const NodeState& state : node.states) {
    tables.states.push_back(
        {unit.catalogue.string(state.text), state.position, range_at_end(tables.children, state.children.size())});
    for (const Child& child : state.children) {
      tables.children.push_back({child.node->row, child.area != 0 ? slot(child.area).offset : 0});
    }
  }

  uint64_t fields_shape = 0;
  vm::NodeInfo row{.kind = node.kind,
                   .name = unit.catalogue.string(node.name),
                   .position = unit.catalogue.position(node.span),
                   .state_offset = offset_of(node.state),
                   .state_size = node.state_size(),
                   .states = states,
                   .fields = describe_fields(node, fields_shape),
                   .extern_index = node.extern_index,
                   .record_offset = node.record != 0 ? slot(node.record).offset : 0,
                   .frame_size = size,
                   .restart_state = node.restart_state,
                   .berth = node.berth};
  if (node.queue.tags != 0) {
    const Slot& tags = slot(node.queue.tags);
    row.queue = {slot(node.queue.head).offset, slot(node.queue.count).offset, tags.offset, tags.repeat,
                 unit.catalogue.indices(node.queue.steps)};
  }
  // The names of other parts quote conditions and arguments, which are no part of a shape.
  if (vm::is_behaviour(node.kind) || node.kind == vm::NodeKind::state) shape.add(node.name);
  shape.add(static_cast<uint32_t>(node.kind)).add(node.shape).add(fields_shape);
  row.shape_low = static_cast<uint32_t>(shape.value());
  row.shape_high = static_cast<uint32_t>(shape.value() >> 32);
  if (node.restart_state != vm::no_index) {
    // The game's `assign` aborts a stack too.
    const bool is_assigned = node.kind == vm::NodeKind::stack || node.kind == vm::NodeKind::top_level;
    row.abort_entry =
        unit.add_entry(node.abort_for_reload != vm::no_index ? node.abort_for_reload : node.abort, !is_assigned);
  }
  node.row = add_row(tables.nodes, row);
  for (const uint32_t trace : node.traces) tables.traces[trace].subject = node.row;
}

}  // namespace ruse::lower
