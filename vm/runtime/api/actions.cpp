// Finishing extern actions.
#include "vm/runtime/recording/submit.h"
#include "vm/runtime/world/results.h"

using namespace ruse::vm;

namespace {

[[gnu::noinline]] ruse_status request_finish(ruse_world* world, ruse_entity agent, uint32_t ticket, bool succeeded) {
  RUSE_TRY(check_access(world, Access::request));
  if (!world_of(world).state.find_agent(agent)) return RUSE_OK;
  return submit(*world, {RequestKind::finish, ticket, agent, succeeded});
}

// For an action that is not the agent's latest, or that a load or a reload has brought.
[[gnu::noinline]] ruse_status search_and_finish(const PopulationView& view, uint32_t slot, uint32_t ticket,
                                                bool succeeded, int64_t now) {
  uint8_t* record = ActionPaths::find(view.actions, view.agents + slot * view.agent_size, ticket);
  if (record != nullptr && finish_record(record, now, succeeded)) view.due[slot] = 0;
  return RUSE_OK;
}

}  // namespace

ruse_status ruse_action_finish(ruse_world* world, ruse_entity agent, uint32_t ticket, bool succeeded) {
  if (!needs_no_request(world)) [[unlikely]]
    return request_finish(world, agent, ticket, succeeded);
  World& inner = world_of(world);
  const State& state = inner.state;
  const Place place = state.entities.place_of(agent);
  if (place == no_mind) return RUSE_OK;
  const uint32_t type = state.places.type(place), slot = state.places.slot(place);
  if (!state.agent_clocks.empty() && state.populations[type].has(slot, SlotFlag::own_clock)) [[unlikely]]
    return request_finish(world, agent, ticket, succeeded);
  const PopulationView& view = inner.views[type];
  // Forged code may have left any number there.
  const uint32_t offset = view.latest_records[slot];
  if (offset - agent_header_size >= view.record_places) [[unlikely]]
    return search_and_finish(view, slot, ticket, succeeded, state.clock.now);
  uint8_t* record = view.agents + slot * view.agent_size + offset;
  if (load<uint32_t>(record + offsetof(ActionRecord, ticket)) != ticket) [[unlikely]]
    return search_and_finish(view, slot, ticket, succeeded, state.clock.now);
  if (finish_record(record, state.clock.now, succeeded)) view.due[slot] = 0;
  return RUSE_OK;
}

[[gnu::cold]] ruse_status ruse_action_set_result(ruse_world* world, ruse_entity agent, uint32_t ticket,
                                                 const void* result, size_t size) {
  RUSE_TRY(check_access(world, Access::request));
  if (result == nullptr && size != 0) return fail_for_null(world, "result");
  if (size > max_agent_size) return fail(&world->error, RUSE_ERROR_TYPE, {"no result takes ", size, " bytes"});
  const Agent found = world_of(world).state.find_agent(agent);
  if (!found) return RUSE_OK;
  // One job cannot look at another's agent, so such a result is checked only at the end of the tick.
  if (may_read(*world, found)) RUSE_TRY(check_result(world_of(world), found, ticket, size, &world->error));
  return submit(*world, {RequestKind::set_result, ticket, agent, static_cast<int32_t>(size)}, result);
}

[[gnu::cold]] ruse_status ruse_action_finish_with(ruse_world* world, ruse_entity agent, uint32_t ticket,
                                                  const void* result, size_t size) {
  RUSE_TRY(ruse_action_set_result(world, agent, ticket, result, size));
  return ruse_action_finish(world, agent, ticket, true);
}
