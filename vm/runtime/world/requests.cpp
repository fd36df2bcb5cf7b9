#include "vm/runtime/world/requests.h"

#include "vm/core/random.h"
#include "vm/runtime/state/sightings.h"
#include "vm/runtime/world/dormant.h"
#include "vm/runtime/world/encounters.h"
#include "vm/runtime/world/results.h"
#include "vm/runtime/world/team_change.h"

namespace ruse::vm {
namespace {

ruse_status spawn_entity(World& world, ruse_entity& made, ruse_error* error) {
  Entities& entities = world.state.entities;
  if (!entities.reserve_one()) return fail_for_memory(error);
  made = entities.add(no_mind);
  ++world.state.clock.spawned;
  return RUSE_OK;
}

void remove_entity(World& world, ruse_entity entity, bool unwinding) {
  State& state = world.state;
  if (!state.entities.alive(entity)) return;
  if (const Agent agent = state.find_agent(entity))
    unwinding ? world.workers[0].unwind(agent) : give_back_silently(world, agent);
  forget_entity(world, entity);
}

// Whether the agent must look again.
bool write_key(World& world, const Agent& agent, uint32_t key, const void* value) {
  uint8_t* bytes = world.key_bytes(agent, key);
  const uint32_t size = world.program.key_size(key);
  if (bytes == nullptr || std::memcmp(bytes, value, size) == 0) return false;
  std::memcpy(bytes, value, size);
  note_written(world.state, key, bytes);
  return world.program.is_watched(agent.type(), key) ||
         (world.program.tables().keys[key].kind == KeyKind::sense && breaks_unbound_lane(world, agent));
}

void write_world_sense(State& state, uint32_t key, const uint8_t* value) {
  const uint32_t size = state.program.key_size(key);
  if (size == 0 || std::memcmp(state.world_sense(key), value, size) == 0) return;
  std::memcpy(state.world_sense(key), value, size);
  note_written(state, key, value);
}

void finish_action(World& world, const Agent& agent, uint32_t ticket, bool succeeded) {
  uint8_t* record = ActionPaths::find(world.views[agent.type()].actions, agent.bytes(), ticket);
  if (record != nullptr && finish_record(record, world.state.now_of(agent), succeeded)) agent.wake();
}

void assign_behaviour(World& world, const Agent& agent, uint32_t stack, uint32_t behaviour) {
  const Node node = Node::of_stack(world.program.tables(), agent.population->stacks()[stack], agent.bytes());
  if (agent.has(SlotFlag::faulted) && !world.host.replays_version_1) restart_agent(agent);
  world.workers[0].abort(agent, node);
  if (agent.has(SlotFlag::faulted)) return;
  node.set_state(stack_starting(behaviour));
  agent.flags() |= SlotFlag::starting;
  agent.wake();
}

ruse_status change_team(World& world, const Agent& agent, int32_t team, ruse_error* error) {
  State& state = world.state;
  if (state.teams.rows[agent.team()].number == team) return RUSE_OK;
  if (!state.teams.reserve_for(team) ||
      !world.reserve_slots(agent.type(), agent.population->size(), true, Growth::ample)) {
    return fail_for_memory(error);
  }
  abort_team_cleanups(world, agent);
  state.leave_team(agent);
  state.join_team(agent, team);
  note_seen_by_team(state, agent);
  agent.wake();
  return RUSE_OK;
}

ruse_status change_time_rate(State& state, const Agent& agent, int32_t rate, ruse_error* error) {
  // A game may set the same scale in every frame, and counting anew from each would add up the roundings.
  if (state.clock_of(agent).rate == rate) return RUSE_OK;
  if (!state.reserve_clocks(state.entities.size())) return fail_for_memory(error);
  state.set_clock(agent, {state.now_of(agent), state.clock.now, rate});
  return RUSE_OK;
}

bool is_kept_dormant(World& world, const Agent& agent, uint32_t key) {
  return !world.program.carries(agent.type(), key) && keeps_write(world, agent, key);
}

ruse_status forget_team(Teams& teams, int32_t team, ruse_error* error) {
  const uint32_t block = teams.find(team);
  if (block == no_index) return RUSE_OK;
  if (teams.rows[block].members != 0) return fail(error, RUSE_ERROR_ARGUMENT, "the team still has members");
  teams.close(block);
  return RUSE_OK;
}

ruse_status set_user_data(Entities& entities, const Request& request, ruse_error* error) {
  const bool is_done = !entities.alive(request.target) ||
                       entities.set_user_data(request.target, user_data_of(request.subject, request.argument));
  return is_done ? RUSE_OK : fail_for_memory(error);
}

ruse_status apply_to_agent(World& world, const Agent& agent, const Request& request, const void* payload,
                           ruse_error* error) {
  switch (request.kind) {
    case RequestKind::post: return add_event(world, request, payload, error);
    case RequestKind::write: return write_any_key(world, agent, request.subject, payload, error);
    case RequestKind::set_result: return set_result(world, agent, request, payload, error);
    case RequestKind::finish: finish_action(world, agent, request.subject, request.argument != 0); break;
    case RequestKind::assign: assign_behaviour(world, agent, request.subject, request.argument); break;
    case RequestKind::set_team: return change_team(world, agent, request.argument, error);
    case RequestKind::set_period: agent.population->set_period(agent.slot, request.argument); break;
    case RequestKind::set_time_rate: return change_time_rate(world.state, agent, request.argument, error);
    case RequestKind::fault: world.workers[0].fault(agent, static_cast<const char*>(payload)); break;
    case RequestKind::restart:
      if (agent.has(SlotFlag::faulted)) restart_agent(agent);
      break;
    default: break;
  }
  return RUSE_OK;
}

ruse_status apply(World& world, const Request& request, const void* payload, ruse_entity& made, ruse_error* error) {
  const auto* bytes = static_cast<const uint8_t*>(payload);
  switch (request.kind) {
    case RequestKind::spawn: return spawn_agent(world, request.subject, request.argument, made, error);
    case RequestKind::spawn_entity: return spawn_entity(world, made, error);
    case RequestKind::destroy:
    case RequestKind::discard:
      remove_entity(world, request.target, request.kind == RequestKind::destroy);
      return RUSE_OK;
    case RequestKind::forget_team: return forget_team(world.state.teams, request.argument, error);
    case RequestKind::write_world: write_world_sense(world.state, request.subject, bytes); return RUSE_OK;
    case RequestKind::set_user_data: return set_user_data(world.state.entities, request, error);
    case RequestKind::post_to_team: return post_to_team(world, request, bytes, error);
    case RequestKind::script_spawn: return spawn_for_script(world, request, bytes, error);
    case RequestKind::script_destroy: destroy_for_script(world, request, bytes); return RUSE_OK;
    default: break;
  }
  const Agent agent = world.state.find_agent(request.target);
  return agent ? apply_to_agent(world, agent, request, payload, error) : RUSE_OK;
}

// For the requests that may call the game.
ruse_status apply_with_callbacks(World& world, const Request& request, const void* payload, ruse_error* error) {
  if (!world.state.inbox.reserve_more(world.mail_room(world.state.agent_count))) return fail_for_memory(error);
  const InPhase calling(world.host, Phase::calling);
  ruse_status status = RUSE_OK;
  if (request.kind == RequestKind::spawn) {
    apply_deferred(world, request, nullptr);
  } else {
    ruse_entity made = RUSE_NO_ENTITY;
    status = apply(world, request, payload, made, error);
  }
  drain_outbox(world);
  return status;
}

ruse_status submit_from_callback(ruse_world& handle, const Request& request, const void* payload) {
  World& world = *handle.host->world;
  Worker& worker = world.workers[handle.index];
  const Agent own = worker.current();
  if (request.kind == RequestKind::extern_fault) {
    worker.fault_extern(static_cast<const char*>(payload));
    return RUSE_OK;
  }
  if (request.kind == RequestKind::set_result && world.state.find_agent(request.target) == own)
    return set_result(world, own, request, payload, &handle.error);
  const bool writes_own_key = request.kind == RequestKind::write && world.state.find_agent(request.target) == own;
  if (writes_own_key && !is_kept_dormant(world, own, request.subject)) {
    worker.note_own_write(write_key(world, own, request.subject, payload));
    return RUSE_OK;
  }
  // Only the first write to a dormant key allocates, and so has to wait.
  if (writes_own_key && world.state.dormant.find(own.type(), own.slot, request.subject) != nullptr)
    return write_dormant_key(world, own, request.subject, payload, &handle.error);
  const ruse_status status = worker.defer(request, payload, !writes_own_key);
  if (status == RUSE_ERROR_MEMORY) return fail_for_memory(&handle.error);
  if (status == RUSE_OK) return RUSE_OK;
  return fail(&handle.error, status, "the agent has made all of its `max_requests_per_agent` in this tick");
}

}  // namespace

ruse_status spawn_agent(World& world, uint32_t type, int32_t team, ruse_entity& made, ruse_error* error) {
  // A reload may have taken the type away since it was asked for.
  if (type == no_index) return fail(error, RUSE_ERROR_NOT_FOUND, "the program has no such agent type");
  RUSE_TRY(reserve_agent(world, type, team, error));
  if (!world.state.entities.reserve_one()) return fail_for_memory(error);
  made = add_agent(world, type, team).self();
  return RUSE_OK;
}

void forget_entity(World& world, ruse_entity entity) {
  State& state = world.state;
  // Version 1 searched after every death, and its state hashes show that.
  if (state.entities.seen[index_of(entity)] != 0 || world.program.image.version == 1 || world.host.replays_version_1)
    state.clock.entities_gone = true;
  if (const Agent agent = state.find_agent(entity)) state.remove_agent(agent);
  state.entities.remove(index_of(entity));
}

ruse_status write_any_key(World& world, const Agent& agent, uint32_t key, const void* value, ruse_error* error) {
  if (is_kept_dormant(world, agent, key)) return write_dormant_key(world, agent, key, value, error);
  if (write_key(world, agent, key, value)) agent.wake();
  return RUSE_OK;
}

ruse_status add_event(World& world, const Request& request, const void* fields, ruse_error* error) {
  const uint32_t size = world.program.event_size(request.subject);
  if (!world.state.inbox.reserve_more(Envelope::room_for(size))) return fail_for_memory(error);
  world.state.inbox.add(request, fields, size);
  return RUSE_OK;
}

ruse_status carry_out(ruse_world& handle, const Request& request, const void* payload, ruse_entity* made) {
  if (handle.host->phase != Phase::idle) return submit_from_callback(handle, request, payload);
  World& world = *handle.host->world;
  if (runs_callbacks(request, made)) return apply_with_callbacks(world, request, payload, &handle.error);
  ruse_entity entity = RUSE_NO_ENTITY;
  const ruse_status status = apply(world, request, payload, entity, &handle.error);
  if (made != nullptr) *made = entity;
  return status;
}

void apply_deferred(World& world, Request request, const uint8_t* payload) {
  ruse_entity made = RUSE_NO_ENTITY;
  if (apply(world, request, payload, made, &world.host.handles[0].error) == RUSE_ERROR_MEMORY)
    world.host.lose_request();
  const ruse_hooks& hooks = world.host.def.hooks;
  if (request.kind == RequestKind::spawn && hooks.on_spawned != nullptr)
    hooks.on_spawned(hooks.user, made, request.target);
}

void drain_outbox(World& world, uint32_t first) {
  Mailbox& mail = world.outbox.mail;
  for (uint32_t position = first; position < mail.end(); position = mail.after(position))
    apply_deferred(world, mail.at(position).request, mail.at(position).payload());
  mail.clear();
  world.state.strings.settle();
}

void restart_agent(const Agent& agent) {
  const View<StackInfo> stacks = agent.population->stacks();
  const auto node_of = [&](const StackInfo& stack) {
    return Node::of_stack(agent.population->program.tables(), stack, agent.bytes());
  };
  // A save of version 1 does not say what a stopped agent was running.
  if (std::none_of(stacks.begin(), stacks.end(), [&](const StackInfo& stack) { return node_of(stack).is_live(); })) {
    for (const StackInfo& stack : stacks) node_of(stack).set_state(stack_starting(0));
  }
  agent.flags() = (agent.flags() & ~SlotFlag::faulted) | SlotFlag::starting;
  agent.wake();
}

ruse_status reserve_agent(World& world, uint32_t type, int32_t team, ruse_error* error) {
  State& state = world.state;
  const Population& population = state.populations[type];
  const uint32_t slot = population.lowest_vacant();
  RUSE_TRY(world.check_slots(type, slot + 1, error));
  const bool reserved =
      world.reserve_slots(type, std::max(slot + 1, population.size()), team != RUSE_NO_TEAM, Growth::ample) &&
      world.reserve_mail(uint64_t{state.agent_count} + 1, Growth::ample) &&
      (!state.needs_block(type, team) || state.teams.reserve_for(team));
  return reserved ? RUSE_OK : fail_for_memory(error);
}

Agent add_agent(World& world, uint32_t type, int32_t team) {
  State& state = world.state;
  const Agent agent = state.add_agent(type, state.populations[type].lowest_vacant(), team);
  store(agent.bytes() + offsetof(AgentHeader, random), first_random_state(state.clock.seed, state.clock.spawned++));
  store(agent.bytes() + offsetof(AgentHeader, self), state.entities.add(state.place_of(agent)));
  note_seen_by_team(state, agent);
  return agent;
}

}  // namespace ruse::vm
