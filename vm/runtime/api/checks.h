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
  return fail(error, RUSE_ERROR_ARGUMENT, {"an allocator needs both of its functions"});
}

// That `index` is one of the program's `count` agent types, keys or events.
inline ruse_status check_index(ruse_world* handle, uint32_t index, uint32_t count, const char* noun) {
  return index < count ? RUSE_OK : fail(&handle->error, RUSE_ERROR_NOT_FOUND, {"the program has no such ", noun});
}

}  // namespace ruse::vm
