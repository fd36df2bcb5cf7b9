// Senses that do not lie in agents: those that are bound to the game's arrays, and world senses.
#include "vm/runtime/api/values.h"

using namespace ruse::vm;

namespace {

void unbind_sense(World& world, uint32_t type, uint32_t key, bool keeping_values) {
  for (BoundSense& sense : world.bound_senses) {
    if (sense.type != type || sense.key != key) continue;
    if (keeping_values) world.store_bound_sense(sense);
    sense = world.bound_senses[world.bound_senses.size() - 1];
    return world.bound_senses.truncate(world.bound_senses.size() - 1);
  }
}

ruse_status bind_sense(ruse_world* world, ruse_agent_type type, ruse_key sense, const void* values,
                       const Expected& expected, size_t stride, uint32_t count) {
  RUSE_TRY(check_access(world, Access::change));
  World& inner = world_of(world);
  const Program& program = inner.program;
  RUSE_TRY(to_row(world, NameKind::agent, type));
  RUSE_TRY(values != nullptr ? check_key(world, type, sense, expected) : key_to_row(world, type, sense));
  if (sense == no_index) return fail(&world->error, RUSE_ERROR_NOT_FOUND, "the agent type carries no key of that name");
  const KeyInfo& info = program.tables().keys[sense];
  Population& population = inner.state.populations[type];
  if (info.kind == KeyKind::world)
    return fail(&world->error, RUSE_ERROR_TYPE,
                {"`", program.name_of(info), "` is a world sense, which has only one value"});
  if (info.kind != KeyKind::sense || !is_bindable(program.tables().types[info.type].kind)) {
    return fail(&world->error, RUSE_ERROR_TYPE,
                {"`", program.name_of(info), "` is not a sense of type bool, int, float, time, vec3 or an enum"});
  }
  if (values != nullptr) {
    if (stride > UINT32_MAX || (stride != 0 && stride < expected.size))
      return fail_for_stride(world, stride, expected.size);
    if (count < population.size())
      return fail(&world->error, RUSE_ERROR_ARGUMENT,
                  {"agents use ", population.size(), " slots, but the array has only ", count});
    if (!inner.bound_senses.reserve_more(1)) return fail_for_memory(&world->error);
  }
  if (Recorder* recorder = world->host->recorder) recorder->before_bind(type, sense, values != nullptr, count);
  const bool was_bound = inner.is_bound(type, sense);
  unbind_sense(inner, type, sense, values == nullptr);
  if (values != nullptr) {
    inner.bound_senses.add(
        BoundSense{type, sense, static_cast<const uint8_t*>(values), static_cast<uint32_t>(stride), count});
  }
  inner.refresh_view(type);
  if (was_bound != inner.is_bound(type, sense)) population.wake_all();
  return RUSE_OK;
}

// Turns the handle into a row.
ruse_status check_world_sense(ruse_world* world, Access access, ruse_key& sense, const void* value,
                              const Expected& expected) {
  RUSE_TRY(check_access(world, access));
  const Program& program = world_of(world).program;
  const View<KeyInfo> keys = program.tables().keys;
  // Other modules may have keys of the same name, but not senses.
  if (const char* name = is_named_handle(sense) ? program.handles.name_of(NameKind::key, sense) : nullptr) {
    uint32_t row = no_index;
    Fit best = 0;
    program.names.for_each(NameKind::key, name, [&](uint32_t each, Fit fit) {
      if (keys[each].kind != KeyKind::world || fit <= best) return;
      row = each;
      best = fit;
    });
    if (row == no_index) return fail(&world->error, RUSE_ERROR_TYPE, {"`", name, "` is not a world sense"});
    sense = row;
  } else {
    RUSE_TRY(to_row(world, NameKind::key, sense));
  }
  if (keys[sense].kind != KeyKind::world)
    return fail(&world->error, RUSE_ERROR_TYPE, {"`", program.name_of(keys[sense]), "` is not a world sense"});
  RUSE_TRY(check_key_type(world, sense, expected));
  return value != nullptr ? RUSE_OK : fail_for_null(world, "value");
}

ruse_status write_world_sense(ruse_world* world, ruse_key sense, const void* value, const Expected& expected) {
  RUSE_TRY(check_world_sense(world, Access::request, sense, value, expected));
  const KeyInfo& info = world_of(world).program.tables().keys[sense];
  return submit_value(world, {RequestKind::write_world, sense}, info.name, info.type, value);
}

ruse_status read_world_sense(ruse_world* world, ruse_key sense, void* value, const Expected& expected) {
  RUSE_TRY(check_world_sense(world, Access::read, sense, value, expected));
  State& state = world_of(world).state;
  copy_bytes(value, state.world_sense(sense), expected.size);
  Scrubber(state).scrub(state.program.tables().keys[sense].type, static_cast<uint8_t*>(value));
  return RUSE_OK;
}

}  // namespace

ruse_status ruse_sense_bind(ruse_world* world, ruse_agent_type type, ruse_key sense, const void* values, size_t size,
                            size_t stride, uint32_t count) {
  return bind_sense(world, type, sense, values, of_size(size), stride, count);
}

ruse_status ruse_sense_bind_as(ruse_world* world, ruse_agent_type type, ruse_key sense, const ruse_layout* layout,
                               const void* values, size_t stride, uint32_t count) {
  if (layout == nullptr) return fail_for_null_layout(world);
  return bind_sense(world, type, sense, values, of_layout(*layout), stride, count);
}

ruse_status ruse_world_sense_write(ruse_world* world, ruse_key sense, const void* value, size_t size) {
  return write_world_sense(world, sense, value, of_size(size));
}

ruse_status ruse_world_sense_read(ruse_world* world, ruse_key sense, void* value, size_t size) {
  return read_world_sense(world, sense, value, of_size(size));
}

ruse_status ruse_world_sense_write_as(ruse_world* world, ruse_key sense, const ruse_layout* layout, const void* value) {
  return layout != nullptr ? write_world_sense(world, sense, value, of_layout(*layout)) : fail_for_null_layout(world);
}

ruse_status ruse_world_sense_read_as(ruse_world* world, ruse_key sense, const ruse_layout* layout, void* value) {
  return layout != nullptr ? read_world_sense(world, sense, value, of_layout(*layout)) : fail_for_null_layout(world);
}
