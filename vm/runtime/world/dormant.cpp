#include "vm/runtime/world/dormant.h"

#include "vm/runtime/state/sightings.h"

namespace ruse::vm {

bool keeps_write(World& world, const Agent& agent, uint32_t key) {
  if (world.host.replays_version_1) return false;
  const KeyKind kind = world.program.tables().keys[key].kind;
  // An agent that never had a part in a shared key does not change it for those that have.
  return kind == KeyKind::blackboard || kind == KeyKind::sense ||
         world.state.dormant.find(agent.type(), agent.slot, key) != nullptr ||
         (kind == KeyKind::shared && !world.program.is_carried_by_any(key));
}

bool changes_dormant_key(World& world, const Agent& agent, uint32_t key, const void* value) {
  if (!keeps_write(world, agent, key)) return false;
  const uint8_t* bytes = bytes_in_team(world.state, agent, key);
  if (bytes == nullptr) {
    DormantKeys::Entry* entry = world.state.dormant.find(agent.type(), agent.slot, key);
    if (entry == nullptr || (entry->flags & DormantKeys::is_changed) == 0) return true;
    bytes = entry->value();
  }
  return std::memcmp(bytes, value, world.program.key_size(key)) != 0;
}

ruse_status write_dormant_key(World& world, const Agent& agent, uint32_t key, const void* value, ruse_error* error) {
  DormantKeys& dormant = world.state.dormant;
  uint8_t* bytes = bytes_in_team(world.state, agent, key);
  if (bytes == nullptr) {
    DormantKeys::Entry* entry = dormant.find(agent.type(), agent.slot, key);
    if (entry == nullptr) {
      if (!dormant.reserve(agent.type(), agent.slot + 1, dormant.room_for(key))) return fail_for_memory(error);
      entry = &dormant.add(agent.type(), agent.slot, key, 0);
    }
    entry->flags |= DormantKeys::is_changed;
    bytes = entry->value();
  }
  const uint32_t size = world.program.key_size(key);
  if (size == 0 || std::memcmp(bytes, value, size) == 0) return RUSE_OK;
  std::memcpy(bytes, value, size);
  note_written(world.state, key, bytes);
  return RUSE_OK;
}

const uint8_t* read_dormant_key(World& world, const Agent& agent, uint32_t key) {
  DormantKeys::Entry* entry = world.state.dormant.find(agent.type(), agent.slot, key);
  if (entry == nullptr || (entry->flags & DormantKeys::was_carried) == 0) return nullptr;
  const uint8_t* shared = bytes_in_team(world.state, agent, key);
  return shared != nullptr ? shared : entry->value();
}

}  // namespace ruse::vm
