// What the API's functions check before they do anything. Each leaves its message in the handle.
#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

// What a call does to the world, which decides when it is allowed.
enum class Access : uint8_t {
  read,     // from any callback too
  request,  // from a callback too, where it waits its turn
  change,   // only between ticks
};

[[gnu::cold]] ruse_status check_access_in_callback(ruse_world& handle, Access access);
[[gnu::cold]] ruse_status fail_for_agent(ruse_world& handle, ruse_entity entity);
[[gnu::cold]] ruse_status fail_for_null(ruse_world* handle, const char* parameter);

inline World& world_of(const ruse_world* handle) { return *handle->host->world; }

inline ruse_status check_access(ruse_world* handle, Access access) {
  if (handle == nullptr) return RUSE_ERROR_ARGUMENT;
  return handle->host->phase == Phase::idle ? RUSE_OK : check_access_in_callback(*handle, access);
}

// While jobs run, another agent's bytes may be changing.
inline bool may_read(const ruse_world& handle, const Agent& agent) {
  return handle.host->phase != Phase::parallel || world_of(&handle).workers[handle.index].current() == agent;
}

inline ruse_status check_agent(ruse_world* handle, Access access, ruse_entity entity, Agent& agent) {
  RUSE_TRY(check_access(handle, access));
  agent = world_of(handle).state.find_agent(entity);
  return agent && (access != Access::read || may_read(*handle, agent)) ? RUSE_OK : fail_for_agent(*handle, entity);
}

// For calls that cannot report an error: the agent, if it may be read.
inline Agent readable_agent(const ruse_world* handle, ruse_entity entity) {
  if (handle == nullptr || handle->host->phase == Phase::foreign) return {};
  const Agent agent = world_of(handle).state.find_agent(entity);
  return agent && may_read(*handle, agent) ? agent : Agent{};
}

inline ruse_status check_allocator(const ruse_allocator& allocator, ruse_error* error) {
  if ((allocator.allocate == nullptr) == (allocator.release == nullptr)) return RUSE_OK;
  return fail(error, RUSE_ERROR_ARGUMENT, "an allocator needs both of its functions");
}

// Turns the game's handle for an agent type, a key or an event into a row of the program.
ruse_status unusual_handle_to_row(ruse_world& world, NameKind kind, uint32_t& handle);
inline bool is_plain_row(const ruse_world* world, NameKind kind, uint32_t handle, uint32_t count) {
  return handle < count && handle < world->host->first_retired_rows[static_cast<uint32_t>(kind)];
}
inline ruse_status to_row(ruse_world* world, NameKind kind, uint32_t& handle) {
  const ProgramTables& tables = world_of(world).program.tables();
  const uint32_t count = kind == NameKind::key     ? tables.keys.size()
                         : kind == NameKind::agent ? tables.agents.size()
                                                   : tables.events.size();
  return is_plain_row(world, kind, handle, count) ? RUSE_OK : unusual_handle_to_row(*world, kind, handle);
}

// The same for a key of one agent type. `key` becomes no_index for a name of several keys that the type carries none
// of.
ruse_status unusual_key_to_row(ruse_world& world, uint32_t type, uint32_t& key);
inline ruse_status key_to_row(ruse_world* world, uint32_t type, uint32_t& key) {
  const uint32_t count = world_of(world).program.tables().keys.size();
  return is_plain_row(world, NameKind::key, key, count) ? RUSE_OK : unusual_key_to_row(*world, type, key);
}

}  // namespace ruse::vm
