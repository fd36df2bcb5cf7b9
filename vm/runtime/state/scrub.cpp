#include "vm/runtime/state/scrub.h"

#include <algorithm>

#include "vm/core/arithmetic.h"
#include "vm/runtime/program/nodes.h"

namespace ruse::vm {
namespace {

void make_canonical(uint8_t* floats, uint32_t size) {
  for (uint32_t at = 0; at < size; at += sizeof(float)) store(floats + at, canonical_bits(load<float>(floats + at)));
}

void zero_between(uint8_t* value, uint32_t from, uint32_t to) {
  if (from < to) std::memset(value + from, 0, to - from);
}

// Far cheaper than a walk, and spares nearly every agent one.
bool may_hold_gone(const Entities& entities, const uint8_t* bytes, uint32_t size) {
  // One test passes over most words: a handle has an odd generation, and no bit of its index above the highest in use.
  constexpr uint64_t odd_generation = uint64_t{1} << 32;
  const uint64_t telling_bits = odd_generation | (0U - std::bit_ceil(entities.size()));
  const uint8_t* const end = bytes + size / sizeof(ruse_entity) * sizeof(ruse_entity);
#pragma GCC unroll 4
  for (; bytes != end; bytes += sizeof(ruse_entity)) {
    const auto word = load<uint64_t>(bytes);
    if ((word & telling_bits) == odd_generation && entities.looks_gone(word)) [[unlikely]]
      return true;
  }
  return false;
}

auto entity_scrubber(const State& state) {
  return [&state](uint32_t type, FieldRole, uint8_t* value) {
    if (state.program.holds_entities(type)) Scrubber(state).scrub(type, value);
  };
}

}  // namespace

const FieldInfo* find_member(const ProgramTables& tables, const TypeInfo& type, uint32_t value) {
  const View<FieldInfo> members = tables.fields[type.fields];
  if (value < members.size() && members[value].offset == value) return &members[value];
  const View<uint32_t> order = tables.indices[{type.key_offset, members.size()}];
  const uint32_t* found =
      std::partition_point(order.begin(), order.end(), [&](uint32_t member) { return members[member].offset < value; });
  return found != order.end() && members[*found].offset == value ? &members[*found] : nullptr;
}

bool Scrubber::scrub(uint32_t type, uint8_t* value) {
  const TypeInfo& info = tables_.types[type];
  switch (info.kind) {
    case TypeKind::integer:
    case TypeKind::time: break;
    case TypeKind::boolean: *value = *value != 0; break;
    case TypeKind::real:
    case TypeKind::vec3: make_canonical(value, info.size); break;
    case TypeKind::entity: return exists(value);
    case TypeKind::string:
      if (!state_.strings.has(state_.program, load<ruse_string>(value)))
        replace(value, 0, "a string that was never interned");
      break;
    case TypeKind::enumeration:
      if (find_member(tables_, info, load<uint32_t>(value)) == nullptr) {
        replace(value, tables_.fields[info.fields.first].offset, "a number that is no member of its enum");
      }
      break;
    case TypeKind::optional: scrub_optional(info, value); break;
    case TypeKind::structure: return scrub_structure(info, value);
    case TypeKind::list:
    case TypeKind::map: scrub_items(info, value); break;
  }
  return true;
}

[[gnu::cold]] void Scrubber::replace(uint8_t* value, uint32_t with, const char* flaw) {
  store(value, with);
  if (flaw_ == nullptr) flaw_ = flaw;
}

void Scrubber::scrub_optional(const TypeInfo& type, uint8_t* value) {
  const bool flagged = !is_optional_entity(tables_, type);
  if ((flagged && value[type.element_offset] == 0) || !scrub(type.element, value))
    return zero_between(value, 0, type.size);
  if (!flagged) return;
  zero_between(value, tables_.types[type.element].size, type.size);
  value[type.element_offset] = 1;
}

bool Scrubber::scrub_structure(const TypeInfo& type, uint8_t* value) {
  bool whole = true;
  uint32_t end = 0;
  for (const FieldInfo& field : tables_.fields[type.fields]) {
    zero_between(value, end, field.offset);
    whole &= scrub(field.type, value + field.offset);
    end = field.offset + tables_.types[field.type].size;
  }
  zero_between(value, end, type.size);
  return whole;
}

void Scrubber::scrub_items(const TypeInfo& type, uint8_t* value) {
  const uint32_t count = item_count(type, value);
  if (count != load<uint32_t>(value)) replace(value, count, "a count that its list or map has no room for");

  const bool is_map = type.kind == TypeKind::map;
  const uint32_t key_offset = is_map ? type.key_offset : type.element_offset;
  const uint32_t key_size = is_map ? tables_.types[type.key].size : 0;
  const uint32_t item_size = tables_.types[type.element].size;
  uint32_t kept = 0;
  for (uint32_t index = 0; index < count; ++index) {
    uint8_t* key = value + key_offset + index * key_size;
    uint8_t* item = value + type.element_offset + index * item_size;
    // A gone key that became `none` could clash with another, so its entry goes too.
    if (is_map && is_optional_entity(tables_, tables_.types[type.key]) && load<ruse_entity>(key) != 0 && !exists(key))
      continue;
    if ((is_map && !scrub(type.key, key)) || !scrub(type.element, item)) continue;
    copy_bytes(value + key_offset + kept * key_size, key, key_size);
    copy_bytes(value + type.element_offset + kept * item_size, item, item_size);
    ++kept;
  }
  store(value, kept);
  zero_between(value, sizeof kept, key_offset);
  zero_between(value, key_offset + kept * key_size, type.element_offset);
  zero_between(value, type.element_offset + kept * item_size, type.size);
}

void scrub_agent(State& state, const Agent& agent) {
  const AgentInfo& info = agent.population->info;
  if (info.holds_entities == 0 || !may_hold_gone(state.entities, agent.bytes(), info.size)) return;
  walk_values(state.program.tables(), agent.type(), agent.bytes(), entity_scrubber(state));
  agent.flags() |= SlotFlag::lost_entity;
  agent.wake();
}

[[gnu::cold]] void scrub_team(State& state, uint32_t block) {
  uint8_t* team = state.teams.block(block);
  if (may_hold_gone(state.entities, team, state.teams.block_size)) {
    walk_team_values(state.program.tables(), team, entity_scrubber(state));
  }
}

[[gnu::cold]] void scrub_world_senses(State& state) {
  const ProgramTables& tables = state.program.tables();
  for (const WorldSenseInfo& sense : tables.world_senses)
    entity_scrubber(state)(tables.keys[sense.key].type, FieldRole::variable, state.world_sense(sense.key));
}

[[gnu::cold]] void scrub_state(State& state) {
  scrub_world_senses(state);
  for (Population& population : state.populations) {
    for (uint32_t slot = 0; population.info.holds_entities != 0 && slot < population.size(); ++slot) {
      if (!population.has(slot, SlotFlag::vacant)) scrub_agent(state, {&population, slot});
    }
  }
  for (uint32_t block = 0; state.teams.block_size != 0 && block < state.teams.rows.size(); ++block)
    scrub_team(state, block);
  state.clock.entities_gone = false;
}

}  // namespace ruse::vm
