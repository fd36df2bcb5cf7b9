#include "vm/runtime/world/encounters.h"

#include "vm/runtime/state/scrub.h"
#include "vm/runtime/world/requests.h"

namespace ruse::vm {
namespace {

View<FieldInfo> values_of(const ProgramTables& tables, const SpawnInfo& spawn) {
  return tables.fields[tables.types[spawn.values_type].fields];
}

ruse_status give_keys(World& world, const SpawnInfo& spawn, const Agent& agent, ruse_error* error) {
  const ProgramTables& tables = world.program.tables();
  for (uint32_t index = 0; index < spawn.key_count; ++index) {
    const uint32_t key = tables.indices[spawn.first_key + index];
    const uint8_t* value = world.spawn_values.data() + values_of(tables, spawn)[index + 1].offset;
    RUSE_TRY(write_any_key(world, agent, key, value, error));
  }
  return RUSE_OK;
}

bool is_accepted(World& world, const Request& request, ruse_entity agent) {
  const ruse_hooks& hooks = world.host.def.hooks;
  const SpawnInfo& spawn = world.program.tables().spawns[request.subject];
  const ruse_script_spawn shown = {agent, request.target, world.program.handles.of_row(NameKind::agent, spawn.agent),
                                   request.argument, world.program.position(spawn.position)};
  world.spawn_row = request.subject;
  const bool accepted = hooks.on_script_spawn(hooks.user, &shown);
  world.spawn_row = no_index;
  return accepted;
}

// The body that asked may have been aborted since, and then no field holds its ticket.
void tell_spawner(World& world, const Agent& spawner, uint32_t ticket, ruse_entity made) {
  const Program& program = world.program;
  walk_agent(program.tables(), spawner.type(), spawner.bytes(), [&](const Node& node, uint32_t) {
    uint8_t* field = find_field(program, node, spawn_field, 2 * sizeof made);
    if (field != nullptr && load<uint32_t>(field + sizeof made) == ticket) store(field, made);
  });
  world.state.entities.note_seen(made);
  spawner.wake();
}

// `made` stays none unless the agent is there to stay.
ruse_status make_agent(World& world, const Request& request, ruse_entity& made, ruse_error* error) {
  const SpawnInfo& spawn = world.program.tables().spawns[request.subject];
  ruse_entity entity = RUSE_NO_ENTITY;
  RUSE_TRY(spawn_agent(world, spawn.agent, request.argument, entity, error));
  const Agent agent = world.state.find_agent(entity);
  const ruse_status status = give_keys(world, spawn, agent, error);
  if (status == RUSE_OK && is_accepted(world, request, entity)) {
    made = entity;
  } else {
    forget_entity(world, entity);
  }
  return status;
}

}  // namespace

ruse_status spawn_for_script(World& world, const Request& request, const uint8_t* values, ruse_error* error) {
  const ProgramTables& tables = world.program.tables();
  const SpawnInfo& spawn = tables.spawns[request.subject];
  const auto ticket = load<uint32_t>(values + values_of(tables, spawn)[0].offset);
  // The values lie in the outbox, which moves as it grows.
  copy_bytes(world.spawn_values.data(), values, world.program.size_of(spawn.values_type));
  ruse_entity made = RUSE_NO_ENTITY;
  const ruse_status status = make_agent(world, request, made, error);
  // It is told of a failure too, since its field may hold what an earlier frame left there.
  if (const Agent spawner = world.state.find_agent(request.target)) tell_spawner(world, spawner, ticket, made);
  return status;
}

void destroy_for_script(World& world, const Request& request, const uint8_t* destroyer) {
  if (!world.state.entities.alive(request.target)) return;
  // Cleanup may move the outbox.
  const auto by = load<ruse_entity>(destroyer);
  if (const Agent agent = world.state.find_agent(request.target)) world.workers[0].unwind(agent);
  const ruse_hooks& hooks = world.host.def.hooks;
  hooks.on_script_destroy(hooks.user, request.target, by);
  forget_entity(world, request.target);
}

ruse_status post_to_team(World& world, const Request& request, const uint8_t* fields, ruse_error* error) {
  State& state = world.state;
  const uint32_t block = state.teams.find(request.argument);
  if (block == no_index) return RUSE_OK;
  const uint32_t size = world.program.event_size(request.subject);
  if (!state.inbox.reserve_more(state.teams.rows[block].members * Envelope::room_for(size)))
    return fail_for_memory(error);
  const Array<uint64_t>* members = state.team_members.find(state, block);
  if (members == nullptr) return fail_for_memory(error);
  for (const uint64_t member : *members) {
    const auto place = static_cast<Place>(member);
    const ruse_entity entity = state.populations[state.places.type(place)].self(state.places.slot(place));
    if (entity != request.target) state.inbox.add({RequestKind::post, request.subject, entity}, fields, size);
  }
  return RUSE_OK;
}

}  // namespace ruse::vm

bool ruse_script_spawn_value(const ruse_world* world, const char* key, void* value, size_t size) {
  using namespace ruse::vm;
  if (world == nullptr || key == nullptr || value == nullptr) return false;
  const World& inner = *world->host->world;
  if (inner.spawn_row == no_index) return false;
  const Program& program = inner.program;
  const SpawnInfo& spawn = program.tables().spawns[inner.spawn_row];
  for (uint32_t index = 0; index < spawn.key_count; ++index) {
    const uint32_t row = program.tables().indices[spawn.first_key + index];
    if (program.key_size(row) != size || !program.names.fit(NameKind::key, program.tables().keys[row].name, key))
      continue;
    copy_bytes(value, inner.spawn_values.data() + values_of(program.tables(), spawn)[index + 1].offset, size);
    Scrubber(inner.state).scrub(program.tables().keys[row].type, static_cast<uint8_t*>(value));
    return true;
  }
  return false;
}
