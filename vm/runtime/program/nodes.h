// Reading an agent's bytes through the descriptors of its nodes. The bytes are not trusted.
#pragma once

#include "vm/runtime/program/program.h"

namespace ruse::vm {

// A node, and the base that its offsets count from.
struct Node {
  const ProgramTables* tables;
  const NodeInfo* info;
  uint8_t* base;

  static Node of_stack(const ProgramTables& tables, const StackInfo& stack, uint8_t* agent) {
    return {&tables, &tables.nodes[stack.node], agent};
  }
  [[nodiscard]] Node child(const ChildInfo& child) const {
    return {tables, &tables->nodes[child.node], base + child.offset};
  }

  // 0 also for a state that the node does not have.
  [[nodiscard]] uint32_t state() const {
    const uint8_t* at = base + info->state_offset;
    const uint32_t state = info->state_size == 1   ? *at
                           : info->state_size == 2 ? load<uint16_t>(at)
                                                   : load<uint32_t>(at);
    return state < info->states.count ? state : 0;
  }
  void set_state(uint32_t state) const { std::memcpy(base + info->state_offset, &state, info->state_size); }
  [[nodiscard]] bool is_live() const { return state() != 0; }

  [[nodiscard]] const StateInfo& state_info(uint32_t state) const { return tables->states[info->states.first + state]; }
  [[nodiscard]] View<ChildInfo> children(uint32_t state) const {
    return state != 0 ? tables->children[state_info(state).children] : View<ChildInfo>{};
  }
  [[nodiscard]] View<FieldInfo> fields() const { return tables->fields[info->fields]; }

  // The text of a step that is queued, counted from the next to start; no_index past the last.
  [[nodiscard]] uint32_t queued(uint32_t index) const {
    const QueueInfo& queue = info->queue;
    if (queue.capacity == 0) return no_index;
    const uint64_t place = uint64_t{base[queue.head_offset]} + index;
    if (place >= base[queue.count_offset] || place >= queue.capacity) return no_index;
    const uint8_t tag = base[queue.tags_offset + place];
    return tag < queue.steps.count ? tables->indices[queue.steps.first + tag] : no_index;
  }

  // The record of an extern action that the game is running; else null.
  [[nodiscard]] uint8_t* running_action() const {
    if (info->kind != NodeKind::extern_action) return nullptr;
    uint8_t* record = base + info->record_offset;
    const uint8_t state = record[offsetof(ActionRecord, state)];
    return state == ActionRecord::will_succeed || state == ActionRecord::will_fail ? record : nullptr;
  }
};

// The bytes of the node's field with this name, if it has one of this size; else null.
inline uint8_t* find_field(const Program& program, const Node& node, const char* name, size_t size) {
  for (const FieldInfo& field : node.fields()) {
    if (program.size_of(field.type) == size && field.repeat == 1 && std::strcmp(program.text(field.name), name) == 0)
      return node.base + field.offset;
  }
  return nullptr;
}

// The states of a `run` line.
constexpr uint32_t stack_starting(uint32_t behaviour) { return 1 + 2 * behaviour; }
constexpr uint32_t stack_running(uint32_t behaviour) { return 2 + 2 * behaviour; }
constexpr uint32_t stack_behaviour(uint32_t state) { return (state - 1) / 2; }

// A behaviour of a `run` line, each counted within the agent type.
struct Assignment {
  uint32_t stack = no_index, behaviour = 0;
};

// Calls visit(node, depth) for each live node, parents first.
template <class Visit>
void walk_nodes(const Node& node, const Visit& visit, uint32_t depth = 0) {
  const uint32_t state = node.state();
  if (state == 0) return;
  visit(node, depth);
  for (const ChildInfo& child : node.children(state)) walk_nodes(node.child(child), visit, depth + 1);
}

template <class Visit>
void walk_agent(const ProgramTables& tables, uint32_t type, uint8_t* agent, const Visit& visit) {
  for (const StackInfo& stack : tables.stacks[tables.agents[type].stacks]) {
    walk_nodes(Node::of_stack(tables, stack, agent), visit);
  }
}

// Calls visit(type, role, bytes) for each value of an agent's own: its keys, as variables, and its live nodes' fields.
template <class Visit>
void walk_values(const ProgramTables& tables, uint32_t type, uint8_t* agent, const Visit& visit) {
  for (const CarriedKey& carried : tables.carried_keys[tables.agents[type].keys]) {
    const KeyInfo& key = tables.keys[carried.key];
    if (!lies_in_agent(key.kind)) continue;
    visit(key.type, key.kind == KeyKind::timer ? FieldRole::instant : FieldRole::variable, agent + carried.offset);
  }
  walk_agent(tables, type, agent, [&](const Node& node, uint32_t) {
    for (const FieldInfo& field : node.fields()) {
      const uint32_t size = tables.types[field.type].size;
      for (uint32_t index = 0; size != 0 && index < field.repeat; ++index) {
        visit(field.type, field.role, node.base + field.offset + index * size);
      }
    }
  });
}

// The same for the shared keys in a team's block.
template <class Visit>
void walk_team_values(const ProgramTables& tables, uint8_t* team, const Visit& visit) {
  for (const KeyInfo& key : tables.keys) {
    if (key.kind == KeyKind::shared) visit(key.type, FieldRole::variable, team + key.team_offset);
  }
}

}  // namespace ruse::vm
