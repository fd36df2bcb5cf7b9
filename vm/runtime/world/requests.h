// Carrying out requests.
#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

// Carries out a checked request now or, from a callback, in its turn. A spawn gives its entity in `made`, or without
// that to `on_spawned`.
ruse_status carry_out(ruse_world& handle, const Request& request, const void* payload, ruse_entity* made);
// Whether agents' code, or a hook, may run when it is carried out between ticks.
inline bool runs_callbacks(const Request& request, const ruse_entity* made) {
  const bool answered_by_hook = request.kind == RequestKind::spawn && made == nullptr;
  return request.kind == RequestKind::destroy || request.kind == RequestKind::discard ||
         request.kind == RequestKind::assign || request.kind == RequestKind::set_team ||
         request.kind == RequestKind::fault || answered_by_hook;
}

// While no agent runs, these do what the requests `spawn` and `write` ask for.
ruse_status spawn_agent(World& world, uint32_t type, int32_t team, ruse_entity& made, ruse_error* error);
ruse_status write_any_key(World& world, const Agent& agent, uint32_t key, const void* value, ruse_error* error);
// Takes out an entity that is alive. No cleanup runs.
void forget_entity(World& world, ruse_entity entity);

// Ends a running action at `now`, on its agent's clock, unless the game's first word on it stands. If so, the agent
// must be woken.
inline bool finish_record(uint8_t* record, int64_t now, bool succeeded) {
  if (load<int64_t>(record + offsetof(ActionRecord, ends_at)) <= now) return false;
  store(record + offsetof(ActionRecord, ends_at), now);
  record[offsetof(ActionRecord, state)] = succeeded ? ActionRecord::will_succeed : ActionRecord::will_fail;
  return true;
}

// Between ticks: puts the event in the inbox.
ruse_status add_event(World& world, const Request& request, const void* fields, ruse_error* error);

// Carries out a request from the outbox, where nobody waits to hear that it failed. It takes a copy, since the
// callbacks that it runs may move the outbox.
void apply_deferred(World& world, Request request, const uint8_t* payload);
// Carries out the outbox's requests from a position on, with all that they lead to, and empties it.
void drain_outbox(World& world, uint32_t first = 0);

// Has an agent that stopped on a fault start the `run` lines that had not ended again in the next tick. It keeps its
// keys.
void restart_agent(const Agent& agent);

// Makes room for one more agent, but for its entity.
ruse_status reserve_agent(World& world, uint32_t type, int32_t team, ruse_error* error);
// Gives the agent a new entity and the lowest vacant slot. Needs room.
Agent add_agent(World& world, uint32_t type, int32_t team);

}  // namespace ruse::vm
