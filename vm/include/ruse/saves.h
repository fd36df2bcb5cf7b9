/* Rollback, saves and hot reload. All of these are called between ticks. Include ruse.h. */
#ifndef RUSE_SAVES_H
#define RUSE_SAVES_H

#include "basics.h"

/* ---- Rollback ----
 *
 * A snapshot is a copy of a world's memory, for a world with the same program. No callback runs when it is restored,
 * and bound senses stay as they are: the game rolls its own state back. */

typedef struct ruse_snapshot ruse_snapshot;
/* `*snapshot` is NULL, or an earlier snapshot, whose memory is used again. */
RUSE_API ruse_status ruse_snapshot_take(ruse_world* world, ruse_snapshot** snapshot);
RUSE_API ruse_status ruse_snapshot_restore(ruse_world* world, const ruse_snapshot* snapshot);
RUSE_API void ruse_snapshot_destroy(ruse_snapshot* snapshot);

/* The same on every engine, platform and thread count, with or without sleeping: lockstep peers compare it.
 * From a callback it is 0. */
RUSE_API uint64_t ruse_world_hash(const ruse_world* world);

/* ---- Saves ----
 *
 * A save is versioned and checksummed, loads on any engine and platform, and is not trusted. It carries the
 * bytecode that its agents can run: if the world's program is another, loading carries them over as a reload does. */

typedef struct ruse_bytes {
  uint8_t* data;
  size_t size;
  ruse_allocator allocator;
} ruse_bytes;
RUSE_API void ruse_bytes_release(ruse_bytes* bytes);

RUSE_API ruse_status ruse_world_save(ruse_world* world, ruse_bytes* save);
/* Replaces the world's entities, teams, world senses, events, strings, seed and clock; the agents that it had do not
 * unwind. Handles from the saved world are valid again. `on_pick_up` is then told of each extern action that is
 * running. */
RUSE_API ruse_status ruse_world_load(ruse_world* world, const void* save, size_t size);

/* One agent with its pending events, to move it to another world. */
RUSE_API ruse_status ruse_agent_save(ruse_world* world, ruse_entity agent, ruse_bytes* save);
/* Gives this world's entity for one of the saved world's, or RUSE_NO_ENTITY, which counts as destroyed. */
typedef ruse_entity (*ruse_entity_map_fn)(void* user, ruse_entity saved);
/* Adds the agent, which keeps its clock. With no `map`, every other entity counts as destroyed.
 * It joins the team with its number, and brings its shared keys only if that team is new here. If the team began here,
 * the agent changes team, as with ruse_agent_set_team. */
RUSE_API ruse_status ruse_agent_load(ruse_world* world, const void* save, size_t size, ruse_entity_map_fn map,
                                     void* user, ruse_entity* agent);
/* Takes an agent out once it lives on elsewhere. No action is ended, and no cleanup reaches the game; but what its
 * cleanup would give back to its team's shared keys is given back. */
RUSE_API ruse_status ruse_agent_discard(ruse_world* world, ruse_entity agent);

/* An extern action that was running when it was saved. The game takes it up, and is told of its end as usual. */
typedef struct ruse_saved_action {
  ruse_entity agent;
  ruse_extern action;
  const char* name;
  uint32_t ticket;
  const void* arguments;
  ruse_time ends_at; /* RUSE_NEVER if the game is still to finish it */
} ruse_saved_action;

/* ---- Hot reload ----
 *
 * Puts another program under the running agents. Keys, cooldowns and variables carry over by name, with as much of
 * their values as fits. A frame whose shape is unchanged goes on where it is; a changed one is aborted by the old code,
 * and starts anew in the next tick, as does an agent that stopped on a fault. Entities, strings, bindings and bound
 * senses stay; find the handles of types, keys and events again. The old program may then be destroyed. `on_change`
 * gets the report, and `dropped` in the world's counts grows by one for each RUSE_CHANGE_DROPPED. */
RUSE_API ruse_status ruse_world_reload(ruse_world* world, const ruse_program* program);

typedef enum ruse_change_kind {
  RUSE_CHANGE_KEPT,
  RUSE_CHANGE_RESTARTED, /* a key has taken its edited starting value; an agent has come back from a fault */
  RUSE_CHANGE_DROPPED,
  RUSE_CHANGE_ADDED
} ruse_change_kind;
typedef enum ruse_change_subject {
  RUSE_SUBJECT_FRAME, /* a behaviour or a state */
  RUSE_SUBJECT_KEY,
  RUSE_SUBJECT_VARIABLE,
  RUSE_SUBJECT_EVENT, /* one that was pending */
  RUSE_SUBJECT_AGENT, /* if it is dropped, its type is gone, so it unwinds and is left as an entity with no mind */
  RUSE_SUBJECT_TIMER, /* when a behaviour last started, which its cooldown and `since` read */
  RUSE_SUBJECT_PART   /* some items or fields of the key, variable or event with this name, which is itself kept */
} ruse_change_subject;

typedef struct ruse_change {
  ruse_change_kind kind;
  ruse_change_subject subject;
  ruse_entity agent;
  const char* name;
  bool start_edited; /* of a key: its starting value is another now, so if it is kept, the edit has not reached it */
} ruse_change;

#endif
