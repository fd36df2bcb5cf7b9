// Which entities scripts have seen. The death of any other needs no search for those who hold it.
//
// That search can change bytes that nothing reads, and the state hash covers those. So what has been seen is part of
// the state: it is saved, and depends neither on the engine, nor on the order of jobs, nor on what the game reads.
#pragma once

#include "vm/runtime/state/state.h"

namespace ruse::vm {

// For a value that comes into an agent, a team or a world sense from outside. Jobs may call it at once. False if one of
// its entities is gone already.
bool note_seen(State& state, uint32_t type, const uint8_t* value);

// For a key whose value has changed. A recording leaves out the writes that change nothing, so those must not count.
inline void note_written(State& state, uint32_t key, const uint8_t* value) {
  // Only a write that has waited its turn can hold an entity that is gone, so no job gets that far.
  if (!note_seen(state, state.program.tables().keys[key].type, value)) state.clock.entities_gone = true;
}

// A script can put `self` in a shared key, where the runtime does not see it.
inline void note_seen_by_team(State& state, const Agent& agent) {
  if (state.program.shares_entities(agent.type()) && state.teams.rows[agent.team()].number != RUSE_NO_TEAM)
    state.entities.note_seen(agent.self());
}

}  // namespace ruse::vm
