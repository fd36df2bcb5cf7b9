/* What the game may hear of: faults, prints, behaviours that end, spawns and destroys. Include ruse.h. */
#ifndef RUSE_HOOKS_H
#define RUSE_HOOKS_H

#include "saves.h"

typedef enum ruse_fault_kind {
  RUSE_FAULT_DIVISION_BY_ZERO = 1,
  RUSE_FAULT_INDEX_OUT_OF_RANGE,
  RUSE_FAULT_QUEUE_FULL,
  RUSE_FAULT_NO_ROOM_FOR_EVENT, /* one agent has sent too many in one tick, or the allocator refused */
  RUSE_FAULT_WEIGHT_NOT_FINITE,
  RUSE_FAULT_EXTERN_UNBOUND,
  RUSE_FAULT_ENTITY_GONE, /* a query answered with a plain `entity` that does not exist */
  RUSE_FAULT_CALLS_TOO_DEEP,
  RUSE_FAULT_OVER_BUDGET,
  RUSE_FAULT_CORRUPT_STATE,  /* a save or bytecode was forged */
  RUSE_FAULT_NO_RESULT = 12, /* an extern action that has a result succeeded without one */
  RUSE_FAULT_NO_HOOK,        /* with RUSE_UNBOUND_FAULTS: a script spawns or destroys, and the hook for that is NULL */
  RUSE_FAULT_BY_GAME         /* ruse_extern_fault or ruse_agent_fault, whose message it has */
} ruse_fault_kind;

/* The agent has unwound and stopped, unless the fault was in cleanup, of which only the rest of one block is lost. */
typedef struct ruse_fault {
  ruse_entity agent;
  ruse_fault_kind kind;
  const char* message; /* "division by zero" */
  ruse_position position;
  /* What was running, as ruse_agent_format gives it. Empty after an agent's 16th fault in cleanup in one tick. */
  const char* stack;
  bool in_cleanup;
} ruse_fault;

/* An agent that a script has asked for. It exists already, and has the keys that the script gave it. */
typedef struct ruse_script_spawn {
  ruse_entity agent;
  ruse_entity spawner; /* it may have been destroyed in this tick */
  ruse_agent_type type;
  int32_t team;
  ruse_position position; /* of the `spawn` */
} ruse_script_spawn;

/* Only in `on_script_spawn`: copies the value that the script gave for a key, such as "home", even if the agent does
 * not carry the key or reads it from the game's array. False if it gave none, or one of another size. */
RUSE_API bool ruse_script_spawn_value(const ruse_world* world, const char* key, void* value, size_t size);

/* Any may be NULL, but see the last two. What they are shown is valid only during the call. */
typedef struct ruse_hooks {
  void* user;
  void (*on_print)(void* user, ruse_entity agent, const char* text, size_t size);
  /* With or without this one, a fault is left in ruse_world_error, and counted in ruse_world_count. */
  void (*on_fault)(void* user, const ruse_fault* fault);
  /* A top-level behaviour has ended. `stack` counts the agent's `run` lines from 0. */
  void (*on_ended)(void* user, ruse_entity agent, uint32_t stack, const char* behaviour, ruse_outcome outcome);
  /* Answers ruse_agent_request_spawn; `agent` is RUSE_NO_ENTITY if it failed. */
  void (*on_spawned)(void* user, ruse_entity agent, uint64_t tag);
  /* After a load, and during a reload: see ruse/saves.h. */
  void (*on_pick_up)(void* user, const ruse_saved_action* action);
  void (*on_change)(void* user, const ruse_change* change);
  /* A script's `spawn` and `destroy`, at the end of the tick and on the calling thread. A program that can reach one
   * needs its hook, as it needs a binding for an extern. Return false to refuse the agent, which then never runs. */
  bool (*on_script_spawn)(void* user, const ruse_script_spawn* spawn);
  /* The entity has unwound, if it is an agent, and is gone once this returns. */
  void (*on_script_destroy)(void* user, ruse_entity entity, ruse_entity destroyer);
} ruse_hooks;

#endif
