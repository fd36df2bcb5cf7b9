// What the game's reads and writes do to a key that the agent does not carry.
#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

// Whether a write is kept for a later patch.
bool keeps_write(World& world, const Agent& agent, uint32_t key);
// Whether it is kept, and is not what the key holds already.
bool changes_dormant_key(World& world, const Agent& agent, uint32_t key, const void* value);
// For a write that is kept. It may allocate, so no job may call it.
ruse_status write_dormant_key(World& world, const Agent& agent, uint32_t key, const void* value, ruse_error* error);
// Null unless the agent carried the key before a patch.
const uint8_t* read_dormant_key(World& world, const Agent& agent, uint32_t key);

// Where a shared key lies for this agent, whether it carries it or not. Null if it has no block, or the key is not
// shared.
inline uint8_t* bytes_in_team(State& state, const Agent& agent, uint32_t key) {
  const KeyInfo& info = state.program.tables().keys[key];
  if (info.kind != KeyKind::shared || agent.team() == Teams::spare) return nullptr;
  return state.teams.block(agent.team()) + info.team_offset;
}

}  // namespace ruse::vm
