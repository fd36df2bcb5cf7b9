// Making values well formed, and taking the entities that are gone out of them.
#pragma once

#include "vm/runtime/state/state.h"

namespace ruse::vm {

// The member of an enum that has this value, or null.
const FieldInfo* find_member(const ProgramTables& tables, const TypeInfo& type, uint32_t value);

// How many items a list or a map has, whatever its bytes say.
inline uint32_t item_count(const TypeInfo& type, const uint8_t* value) {
  return static_cast<uint32_t>(std::clamp<int64_t>(load<int32_t>(value), 0, type.capacity));
}

// An `entity?` has no flag.
inline bool is_optional_entity(const ProgramTables& tables, const TypeInfo& type) {
  return type.kind == TypeKind::optional && tables.types[type.element].kind == TypeKind::entity;
}

class Scrubber {
 public:
  explicit Scrubber(const State& state) : Scrubber(state, &state.entities) {}
  // With no entities, none counts as gone.
  Scrubber(const State& state, const Entities* entities) : state_(state), entities_(entities) {}

  // False if the value is, or has as a field, a plain entity that is gone. That is left as it is.
  bool scrub(uint32_t type, uint8_t* value);

  // What was first put right that no well-meant value has, such as an enum that is none of its members; else null.
  [[nodiscard]] const char* flaw() const { return flaw_; }

 private:
  bool exists(const uint8_t* entity) const {
    return entities_ == nullptr || entities_->alive(load<ruse_entity>(entity));
  }
  void replace(uint8_t* value, uint32_t with, const char* flaw);
  void scrub_optional(const TypeInfo& type, uint8_t* value);
  bool scrub_structure(const TypeInfo& type, uint8_t* value);
  void scrub_items(const TypeInfo& type, uint8_t* value);

  const State& state_;
  const ProgramTables& tables_ = state_.program.tables();
  const Entities* entities_;
  const char* flaw_ = nullptr;
};

// If the agent may hold an entity that is gone, takes it out of what can lose it, and has the agent sweep its frames.
void scrub_agent(State& state, const Agent& agent);
void scrub_team(State& state, uint32_t block);
void scrub_world_senses(State& state);
void scrub_state(State& state);

}  // namespace ruse::vm
