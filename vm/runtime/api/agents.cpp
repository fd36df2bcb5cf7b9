// Entities, agents and teams.
#include "vm/core/float_mode.h"
#include "vm/runtime/recording/submit.h"
#include "vm/runtime/world/checks.h"

using namespace ruse::vm;

namespace {

ruse_status check_agent_type(ruse_world* world, Access access, ruse_agent_type& type) {
  RUSE_TRY(check_access(world, access));
  return to_row(world, NameKind::agent, type);
}

ruse_status check_entity(ruse_world* world, ruse_entity entity) {
  RUSE_TRY(check_access(world, Access::request));
  return ruse_entity_alive(world, entity) ? RUSE_OK : fail_for_agent(*world, entity);
}

ruse_status submit_fault(ruse_world* world, RequestKind kind, ruse_entity agent, const char* message) {
  if (message == nullptr) return fail_for_null(world, "message");
  char kept[longest_fault_message + 1];
  Text text(kept, sizeof kept);
  text.add(message);
  return submit(*world, {kind, 0, agent, static_cast<int32_t>(text.written() + 1)}, kept);
}

}  // namespace

ruse_status ruse_agent_spawn(ruse_world* world, ruse_agent_type type, int32_t team, ruse_entity* agent) {
  if (agent != nullptr) *agent = RUSE_NO_ENTITY;
  RUSE_TRY(check_agent_type(world, Access::change, type));
  ruse_entity unwanted = RUSE_NO_ENTITY;
  return submit(*world, {RequestKind::spawn, type, 0, team}, nullptr, agent != nullptr ? agent : &unwanted);
}

ruse_status ruse_agent_request_spawn(ruse_world* world, ruse_agent_type type, int32_t team, uint64_t tag) {
  RUSE_TRY(check_agent_type(world, Access::request, type));
  return submit(*world, {RequestKind::spawn, type, tag, team});
}

ruse_status ruse_entity_spawn(ruse_world* world, ruse_entity* entity) {
  if (entity != nullptr) *entity = RUSE_NO_ENTITY;
  RUSE_TRY(check_access(world, Access::change));
  if (entity == nullptr) return fail_for_null(world, "entity");
  return submit(*world, {RequestKind::spawn_entity}, nullptr, entity);
}

ruse_status ruse_entity_destroy(ruse_world* world, ruse_entity entity) {
  RUSE_TRY(check_entity(world, entity));
  return submit(*world, {RequestKind::destroy, 0, entity});
}

ruse_status ruse_agent_discard(ruse_world* world, ruse_entity agent) {
  Agent found;
  RUSE_TRY(check_agent(world, Access::change, agent, found));
  return submit(*world, {RequestKind::discard, 0, agent});
}

bool ruse_entity_alive(const ruse_world* world, ruse_entity entity) {
  return world != nullptr && world_of(world).state.entities.alive(entity);
}

ruse_entity ruse_entity_next(const ruse_world* world, ruse_entity entity) {
  if (world == nullptr) return RUSE_NO_ENTITY;
  const Entities& entities = world_of(world).state.entities;
  for (uint64_t index = entity != RUSE_NO_ENTITY ? uint64_t{index_of(entity)} + 1 : 0; index < entities.size();
       ++index) {
    if (entities.in_use(static_cast<uint32_t>(index))) return entities.at(static_cast<uint32_t>(index));
  }
  return RUSE_NO_ENTITY;
}

ruse_status ruse_entity_set_user_data(ruse_world* world, ruse_entity entity, uint64_t data) {
  RUSE_TRY(check_entity(world, entity));
  return submit(*world,
                {RequestKind::set_user_data, static_cast<uint32_t>(data), entity, static_cast<int32_t>(data >> 32)});
}

uint64_t ruse_entity_user_data(const ruse_world* world, ruse_entity entity) {
  return world != nullptr ? world_of(world).state.entities.user_data_of(entity) : 0;
}

ruse_status ruse_extern_fault(ruse_world* world, ruse_entity agent, const char* message) {
  // A save's own program may call an extern as it cleans up.
  if (world == nullptr || world->host->phase != Phase::foreign) RUSE_TRY(check_access(world, Access::request));
  const Agent caller = world_of(world).workers[world->index].current();
  if (!caller || caller.self() != agent)
    return fail(&world->error, RUSE_ERROR_ARGUMENT, "this agent is not calling an extern: use ruse_agent_fault");
  return submit_fault(world, RequestKind::extern_fault, agent, message);
}

ruse_status ruse_agent_fault(ruse_world* world, ruse_entity agent, const char* message) {
  Agent found;
  RUSE_TRY(check_agent(world, Access::request, agent, found));
  return submit_fault(world, RequestKind::fault, agent, message);
}

ruse_status ruse_agent_assign(ruse_world* world, ruse_entity agent, const char* behaviour) {
  Agent found;
  RUSE_TRY(check_agent(world, Access::request, agent, found));
  if (behaviour == nullptr) return fail_for_null(world, "behaviour");
  const Program& program = world_of(world).program;
  const RunChoice assignment = program.names.find_assignment(found.type(), behaviour);
  if (assignment.rivals[1] != no_index) {
    return fail(&world->error, RUSE_ERROR_ARGUMENT,
                {"`", behaviour, "` fits both `", program.text(assignment.rivals[0]), "` and `",
                 program.text(assignment.rivals[1]), "`: give the full name"});
  }
  if (assignment.stack == no_index) {
    return fail(&world->error, RUSE_ERROR_NOT_FOUND,
                {"no `run` line of `", program.name_of(found.population->info), "` names `", behaviour, "`"});
  }
  return submit(*world, {RequestKind::assign, assignment.stack, agent, static_cast<int32_t>(assignment.behaviour)});
}

ruse_status ruse_agent_set_team(ruse_world* world, ruse_entity agent, int32_t team) {
  Agent found;
  RUSE_TRY(check_agent(world, Access::request, agent, found));
  return submit(*world, {RequestKind::set_team, 0, agent, team});
}

ruse_status ruse_team_forget(ruse_world* world, int32_t team) {
  RUSE_TRY(check_access(world, Access::change));
  return submit(*world, {RequestKind::forget_team, 0, RUSE_NO_ENTITY, team});
}

ruse_status ruse_agent_set_period(ruse_world* world, ruse_entity agent, uint32_t period) {
  Agent found;
  RUSE_TRY(check_agent(world, Access::request, agent, found));
  if (period > UINT8_MAX)
    return fail(&world->error, RUSE_ERROR_ARGUMENT, {"a period can be at most 255, not ", period});
  return submit(*world, {RequestKind::set_period, 0, agent, static_cast<int32_t>(period)});
}

ruse_status ruse_agent_restart(ruse_world* world, ruse_entity agent) {
  Agent found;
  RUSE_TRY(check_agent(world, Access::request, agent, found));
  return submit(*world, {RequestKind::restart, 0, agent});
}

ruse_status ruse_agent_set_time_scale(ruse_world* world, ruse_entity agent, float scale) {
  const DefaultFloatMode float_mode;
  const double rate = static_cast<double>(scale) * AgentClock::normal_rate;
  const bool is_in_range = rate >= 0 && rate <= AgentClock::fastest_rate;
  // Rounded, so that 0.7 is seven tenths and not the float that is nearest to it.
  return set_time_rate(world, agent, is_in_range ? static_cast<int32_t>(static_cast<int64_t>(rate * 2) + 1) / 2 : -1);
}

ruse_time ruse_agent_now(const ruse_world* world, ruse_entity agent) {
  const Agent found = readable_agent(world, agent);
  return found ? world_of(world).state.now_of(found) : ruse_world_now(world);
}

bool ruse_agent_describe(const ruse_world* world, ruse_entity agent, ruse_agent_info* info) {
  if (world == nullptr || info == nullptr || world->host->phase == Phase::foreign) return false;
  State& state = world_of(world).state;
  const Agent found = state.find_agent(agent);
  if (!found) return false;
  const bool is_readable = may_read(*world, found);
  const int64_t rate = is_readable ? state.clock_of(found).rate : AgentClock::normal_rate;
  const DefaultFloatMode float_mode;
  *info = {state.program.handles.of_row(NameKind::agent, found.type()),
           found.slot,
           state.teams.rows[found.team()].number,
           found.population->periods[found.slot],
           is_readable && found.has(SlotFlag::faulted),
           static_cast<float>(static_cast<double>(rate) / AgentClock::normal_rate)};
  return true;
}
