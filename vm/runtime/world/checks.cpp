#include "vm/runtime/world/checks.h"

namespace ruse::vm {

ruse_status check_access_in_callback(ruse_world& handle, Access access) {
  const Phase phase = handle.host->phase;
  // Threads share this handle, so no message can be written to it.
  if (phase == Phase::parallel && handle.index == 0) return RUSE_ERROR_BUSY;
  if (phase == Phase::foreign)
    return fail(&handle.error, RUSE_ERROR_BUSY, "not allowed while a save's own program cleans up");
  if (access == Access::read || (access == Access::request && phase != Phase::reading)) return RUSE_OK;
  return fail(&handle.error, RUSE_ERROR_BUSY, "not allowed from a callback");
}

ruse_status fail_for_agent(ruse_world& handle, ruse_entity entity) {
  State& state = world_of(&handle).state;
  if (state.find_agent(entity))
    return fail(&handle.error, RUSE_ERROR_BUSY, "while jobs run, a callback may read only its own agent");
  if (entity == RUSE_NO_ENTITY) return fail(&handle.error, RUSE_ERROR_STALE, "the entity is none");
  return fail(&handle.error, RUSE_ERROR_STALE,
              {"entity #", index_of(entity), state.entities.alive(entity) ? " has no mind" : " is gone"});
}

ruse_status unusual_handle_to_row(ruse_world& world, NameKind kind, uint32_t& handle) {
  const Handles& handles = world_of(&world).program.handles;
  const char* noun = kind == NameKind::key ? "key" : kind == NameKind::agent ? "agent type" : "event";
  const uint32_t row = handles.row_of(kind, handle);
  if (row == no_index) return fail(&world.error, RUSE_ERROR_NOT_FOUND, {"the program has no such ", noun});
  if (!is_named_handle(handle)) {
    return fail(&world.error, RUSE_ERROR_NOT_FOUND,
                {"a reload has changed what ", noun, " ", handle, " is: find the ", noun, " again by its name"});
  }
  handle = row;
  return RUSE_OK;
}

ruse_status unusual_key_to_row(ruse_world& world, uint32_t type, uint32_t& key) {
  const Program& program = world_of(&world).program;
  const char* name = program.handles.name_of(NameKind::key, key);
  if (name == nullptr) return unusual_handle_to_row(world, NameKind::key, key);
  const auto [row, rival] = program.handles.choose_key(type, name);
  key = rival == no_index ? row : no_index;
  if (rival == no_index || !program.carries(type, row)) return RUSE_OK;
  const ProgramTables& tables = program.tables();
  return fail(&world.error, RUSE_ERROR_ARGUMENT,
              {"`", program.name_of(tables.agents[type]), "` carries both `", program.text(tables.keys[row].name),
               "` and `", program.text(tables.keys[rival].name), "`: give the full name"});
}

ruse_status fail_for_null(ruse_world* handle, const char* parameter) {
  return fail(&handle->error, RUSE_ERROR_ARGUMENT, {"`", parameter, "` is NULL"});
}

}  // namespace ruse::vm
