#include "vm/runtime/api/checks.h"

namespace ruse::vm {

ruse_status check_access_in_callback(ruse_world& handle, Access access) {
  const Phase phase = handle.host->phase;
  // Threads share this handle, so no message can be written to it.
  if (phase == Phase::parallel && handle.index == 0) return RUSE_ERROR_BUSY;
  if (phase == Phase::foreign)
    return fail(&handle.error, RUSE_ERROR_BUSY, {"not allowed while a save's own program cleans up"});
  if (access == Access::read || (access == Access::request && phase != Phase::reading)) return RUSE_OK;
  return fail(&handle.error, RUSE_ERROR_BUSY, {"not allowed from a callback"});
}

ruse_status fail_for_agent(ruse_world& handle, ruse_entity entity) {
  State& state = world_of(&handle).state;
  if (state.find_agent(entity))
    return fail(&handle.error, RUSE_ERROR_BUSY, {"while jobs run, a callback may read only its own agent"});
  if (entity == RUSE_NO_ENTITY) return fail(&handle.error, RUSE_ERROR_STALE, {"the entity is none"});
  return fail(&handle.error, RUSE_ERROR_STALE,
              {"entity #", index_of(entity), state.entities.alive(entity) ? " has no mind" : " is gone"});
}

ruse_status fail_for_null(ruse_world* handle, const char* parameter) {
  return fail(&handle->error, RUSE_ERROR_ARGUMENT, {"`", parameter, "` is NULL"});
}

}  // namespace ruse::vm
