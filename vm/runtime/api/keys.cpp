// Reading keys, and writing them with every check. writes.cpp has the short way.
#include "vm/runtime/api/keys.h"

#include "vm/runtime/world/dormant.h"

using namespace ruse::vm;

namespace {

constexpr Expected a_string = {"string", TypeKind::string, sizeof(ruse_string)};

// See WritePlan::highest. Most enums count from 0.
uint32_t highest_in_run(const ProgramTables& tables, const TypeInfo& type) {
  uint32_t highest = 0;
  while (find_member(tables, type, highest + 1) != nullptr) ++highest;
  return highest;
}

bool plan_value(const ProgramTables& tables, const TypeInfo& type, WritePlan& plan) {
  using Kind = WritePlan::Kind;
  switch (type.kind) {
    case TypeKind::real: plan.kind = Kind::real; return true;
    case TypeKind::vec3: plan.kind = Kind::vec3; return true;
    case TypeKind::boolean: plan.kind = Kind::boolean; return true;
    case TypeKind::time: plan.kind = Kind::time; return true;
    case TypeKind::integer:
    case TypeKind::enumeration:
      plan.kind = Kind::integer;
      plan.highest = type.kind == TypeKind::integer ? UINT32_MAX : highest_in_run(tables, type);
      return type.kind == TypeKind::integer || find_member(tables, type, 0) != nullptr;
    default: plan.kind = Kind::entity; return is_optional_entity(tables, type);
  }
}

WritePlan::Route plan_route(Population& population, WritePlan& plan) {
  using Route = WritePlan::Route;
  const Program& program = population.program;
  const KeyKind kind = program.tables().keys[plan.key].kind;
  if (!program.carries(population.type, plan.key))
    return kind == KeyKind::sense || kind == KeyKind::blackboard ? Route::dormant : Route::other;
  if (!lies_in_agent(kind)) return Route::other;
  plan.first = population.agent(0) + program.key_offsets(population.type)[plan.key];
  plan.stride = population.info.size;
  plan.due = population.due.data();
  if (program.is_watched(population.type, plan.key)) return Route::waking;
  for (uint32_t index = 0; index < population.bounds.size(); ++index) {
    const LaneInfo& lane = program.tables().lanes[population.lanes()[index]];
    if (lane.key != plan.key) continue;
    const uint32_t*& bounds = lane.above != 0 ? plan.above : plan.below;
    if (std::exchange(bounds, population.bounds[index].data()) != nullptr) return Route::waking;
  }
  return Route::quiet;
}

void add_plan(World& world, WritePlan plan) {
  const ProgramTables& tables = world.program.tables();
  WritePlan* place = world.views[plan.type].plans.place_for(plan.handle, plan.form);
  if (place == nullptr || !plan_value(tables, tables.types[tables.keys[plan.key].type], plan)) return;
  plan.route = plan_route(world.state.populations[plan.type], plan);
  *place = plan;
}

ruse_status get_key(ruse_world* world, ruse_entity entity, ruse_key handle, void* value, const Expected& expected) {
  Agent agent;
  uint32_t key = handle;
  RUSE_TRY(check_agent(world, Access::read, entity, agent));
  RUSE_TRY(check_key(world, agent.type(), key, expected));
  if (value == nullptr) return fail_for_null(world, "value");
  World& inner = world_of(world);
  const Program& program = inner.program;
  const uint8_t* bytes = key != no_index ? inner.key_bytes(agent, key) : nullptr;
  if (bytes == nullptr && key != no_index) bytes = read_dormant_key(inner, agent, key);
  if (bytes == nullptr) {
    const char* name =
        key != no_index ? program.name_of(program.tables().keys[key]) : program.handles.name_of(NameKind::key, handle);
    return fail(&world->error, RUSE_ERROR_NOT_FOUND,
                {"`", program.name_of(agent.population->info), "` does not carry `", name, "`"});
  }
  const SenseSource sense = inner.source_of(agent.type(), key);
  copy_bytes(value, sense.bound != 0 ? sense.base + size_t{agent.slot} * sense.stride : bytes, expected.size);
  Scrubber(inner.state).scrub(program.tables().keys[key].type, static_cast<uint8_t*>(value));
  return RUSE_OK;
}

ruse_status find_key(ruse_world* world, const char* name, ruse_key& key) {
  RUSE_TRY(check_access(world, Access::read));
  if (name == nullptr) return fail_for_null(world, "key");
  key = ruse_key_find(ruse_world_program(world), name);
  return key != RUSE_NOT_FOUND ? RUSE_OK
                               : fail(&world->error, RUSE_ERROR_NOT_FOUND, {"the program has no key `", name, "`"});
}

}  // namespace

ruse_status ruse::vm::set_key(ruse_world* world, ruse_entity entity, ruse_key handle, const void* value,
                              const Expected& expected) {
  Agent agent;
  uint32_t key = handle;
  RUSE_TRY(check_agent(world, Access::request, entity, agent));
  RUSE_TRY(check_key(world, agent.type(), key, expected));
  if (value == nullptr) return fail_for_null(world, "value");
  if (key == no_index) return RUSE_OK;
  World& inner = world_of(world);
  const KeyInfo& info = inner.program.tables().keys[key];
  if (inner.is_bound(agent.type(), key) || info.kind == KeyKind::world) {
    return fail(&world->error, RUSE_ERROR_ARGUMENT,
                {"`", inner.program.name_of(info),
                 info.kind == KeyKind::world ? "` is a world sense: write it to the world, not to an agent"
                                             : "` is bound to the game's array: write it there"});
  }
  if (needs_no_request(world))
    add_plan(inner, {.form = form_of(expected), .handle = handle, .type = agent.type(), .key = key});
  return submit_value(world, {RequestKind::write, key, entity}, info.name, info.type, value);
}

ruse_status ruse_key_set_string(ruse_world* world, ruse_entity agent, ruse_key key, const char* value) {
  Agent found;
  ruse_string string = 0;
  RUSE_TRY(check_agent(world, Access::request, agent, found));
  ruse_key row = key;
  RUSE_TRY(check_key(world, found.type(), row, a_string));
  RUSE_TRY(ruse_string_intern(world, value, &string));
  return set_key(world, agent, key, &string, a_string);
}

ruse_status ruse_key_get_bool(ruse_world* world, ruse_entity agent, ruse_key key, bool* value) {
  return get_key(world, agent, key, value, a_bool);
}
ruse_status ruse_key_get_int(ruse_world* world, ruse_entity agent, ruse_key key, int32_t* value) {
  return get_key(world, agent, key, value, an_int);
}
ruse_status ruse_key_get_float(ruse_world* world, ruse_entity agent, ruse_key key, float* value) {
  return get_key(world, agent, key, value, a_float);
}
ruse_status ruse_key_get_time(ruse_world* world, ruse_entity agent, ruse_key key, ruse_time* value) {
  return get_key(world, agent, key, value, a_time);
}
ruse_status ruse_key_get_vec3(ruse_world* world, ruse_entity agent, ruse_key key, ruse_vec3* value) {
  return get_key(world, agent, key, value, a_vec3);
}
ruse_status ruse_key_get_entity(ruse_world* world, ruse_entity agent, ruse_key key, ruse_entity* value) {
  return get_key(world, agent, key, value, an_entity);
}
ruse_status ruse_key_get_string(ruse_world* world, ruse_entity agent, ruse_key key, const char** value) {
  ruse_string string = 0;
  RUSE_TRY(get_key(world, agent, key, value != nullptr ? &string : nullptr, a_string));
  *value = ruse_string_text(world, string);
  return RUSE_OK;
}

ruse_status ruse_key_read(ruse_world* world, ruse_entity agent, ruse_key key, void* value, size_t size) {
  return get_key(world, agent, key, value, of_size(size));
}

ruse_status ruse_key_read_as(ruse_world* world, ruse_entity agent, ruse_key key, const ruse_layout* layout,
                             void* value) {
  return layout != nullptr ? get_key(world, agent, key, value, of_layout(*layout)) : fail_for_null_layout(world);
}

ruse_status ruse_key_write_named(ruse_world* world, ruse_entity agent, const char* key, const void* value,
                                 size_t size) {
  ruse_key found = RUSE_NOT_FOUND;
  RUSE_TRY(find_key(world, key, found));
  return ruse_key_write(world, agent, found, value, size);
}

ruse_status ruse_key_read_named(ruse_world* world, ruse_entity agent, const char* key, void* value, size_t size) {
  ruse_key found = RUSE_NOT_FOUND;
  RUSE_TRY(find_key(world, key, found));
  return ruse_key_read(world, agent, found, value, size);
}
