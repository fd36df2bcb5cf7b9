/* Ruse: the minds of game characters. This is all that a game needs, in the order that it needs it.
 *
 *   ruse_program_load(bytecode, size, NULL, &program, &error);
 *
 *   ruse_world_def def = ruse_world_def_default();
 *   def.bindings = bindings;
 *   def.binding_count = 2;
 *   ruse_world_create(program, &def, &world, &error);
 *   ruse_agent_spawn(world, ruse_agent_type_find(program, "Boss"), RUSE_NO_TEAM, &boss);
 *
 *   each frame:
 *     ruse_key_set_float(world, boss, distance, 4.5f);
 *     ruse_world_tick(world, now);
 *
 * The runtime has no globals, starts no threads and opens no files. A program's code never changes, so worlds on any
 * threads may share one. A world is used by one thread at a time, but see "Threads".
 *
 *   ruse/basics.h       values, errors, memory, and what later versions may change
 *   ruse/hooks.h        faults, prints and other news for the game
 *   ruse/inspection.h   what an agent is doing
 *   ruse/reflection.h   what a program declares
 *   ruse/layouts.h      the structure that the game was compiled with
 *   ruse/saves.h        rollback, saves and hot reload
 *   ruse/recording.h    record and replay */
#ifndef RUSE_H
#define RUSE_H

#include "ruse/basics.h"
#include "ruse/hooks.h"
#include "ruse/inspection.h"
#include "ruse/layouts.h"
#include "ruse/recording.h"
#include "ruse/reflection.h"
#include "ruse/saves.h"

/* ---- 1. Load a program ----
 *
 * `allocator` and `error` may be NULL. A program must outlive the worlds that run it. */

/* Copies and verifies bytecode, which may come from anywhere. */
RUSE_API ruse_status ruse_program_load(const void* bytecode, size_t size, const ruse_allocator* allocator,
                                       ruse_program** program, ruse_error* error);
/* What an object file from `ruse build --emit object` exports. Its `NAME_load` makes this call for you. */
typedef struct ruse_native_program ruse_native_program;
RUSE_API ruse_status ruse_program_load_native(const ruse_native_program* native, const ruse_allocator* allocator,
                                              ruse_program** program, ruse_error* error);
RUSE_API void ruse_program_destroy(ruse_program* program);

/* These take a full name, "enemies.imp.rage", or a tail of it that fits only one: "imp.rage", "rage". A tail that fits
 * several keys means, to each agent, the one that it carries. Each gives RUSE_NOT_FOUND if there is none, which other
 * calls refuse with RUSE_ERROR_NOT_FOUND. */
RUSE_API ruse_agent_type ruse_agent_type_find(const ruse_program* program, const char* name);
RUSE_API ruse_key ruse_key_find(const ruse_program* program, const char* name);
RUSE_API ruse_event ruse_event_find(const ruse_program* program, const char* name);

/* ---- 2. Implement its externs ----
 *
 * `arguments` points to a struct of the extern's parameters. A query writes its answer to `result`. */

typedef void (*ruse_extern_fn)(void* user, ruse_entity agent, const void* arguments, void* result);

/* An action starts. If the game knows how it will end, it says so at once, which is cheapest. Otherwise it keeps the
 * agent and the ticket, returns ruse_action_running(), and calls ruse_action_finish later. */
typedef int64_t ruse_action_reply;
typedef ruse_action_reply (*ruse_action_start_fn)(void* user, ruse_entity agent, uint32_t ticket,
                                                  const void* arguments);
RUSE_INLINE_API ruse_action_reply ruse_action_running(void) { return RUSE_NEVER; }
RUSE_INLINE_API ruse_action_reply ruse_action_succeeds_after(ruse_time delay) { return delay > 0 ? delay : 0; }
RUSE_INLINE_API ruse_action_reply ruse_action_fails_after(ruse_time delay) { return delay > 0 ? ~delay : -1; }

/* Called exactly once for each start, however the action ends. */
typedef void (*ruse_action_end_fn)(void* user, ruse_entity agent, uint32_t ticket, ruse_outcome outcome);

/* `signature` is what the game takes the extern to be, and is checked against the script:
 *
 *   "fn(entity, float) -> bool"     "fn(sound: string)"     "action(Move)"     "action() -> vec3"
 *
 * Parameter names are optional, and `enum` stands for any enum. A reload may not change the structs and enums
 * that it names. NULL skips both checks, for code that uses reflection.
 * A binding that the program has no extern for is kept for later reloads. */
typedef struct ruse_binding {
  const char* name;
  const char* signature;
  void* user;
  ruse_extern_fn function;    /* for an `extern fn` */
  ruse_action_start_fn start; /* for an `extern action` */
  ruse_action_end_fn end;     /* may be NULL */
  /* Unless both are NULL, these are checked too. NULL then stands for no arguments, or no result. */
  const ruse_layout* arguments;
  const ruse_layout* result;
} ruse_binding;

/* What becomes of an extern that agents can reach and that has no binding; and of a `spawn` or a `destroy` that has no
 * hook. */
typedef enum ruse_unbound {
  RUSE_UNBOUND_STANDS_IN, /* its stand-in runs; if it has none, the world is refused */
  RUSE_UNBOUND_REFUSED,   /* the world is refused, stand-in or not: for a shipping build */
  RUSE_UNBOUND_FAULTS     /* its stand-in runs; if it has none, an agent that reaches it faults */
} ruse_unbound;

/* ---- 3. Create a world ---- */

/* The game's job system: calls job(data, i) for each i below `count`, on any threads, and returns when all are done. */
typedef void (*ruse_job_fn)(void* data, uint32_t index);
typedef void (*ruse_parallel_for_fn)(void* user, uint32_t count, ruse_job_fn job, void* data);

/* A million turns for each of up to 20 agents. More than that share twenty million, so that a slip in a crowd's
 * script cannot freeze the game; but each has at least 1,000, and a type with few agents keeps more. */
#define RUSE_SHARED_BUDGET 0

/* Start from ruse_world_def_default(), which gives the values in the comments, and zeros. */
typedef struct ruse_world_def {
  ruse_allocator allocator;
  uint64_t seed;                /* 1 */
  const ruse_binding* bindings; /* copied, with their text; of two with one name, the later counts */
  size_t binding_count;
  ruse_unbound unbound;
  ruse_hooks hooks;

  /* The loop turns and calls that one agent may use in one tick: RUSE_SHARED_BUDGET. Any other number holds for each
   * agent, however many there are. */
  uint32_t budget;
  /* Room to reserve for what agents and their callbacks ask for within one tick: events, finishes, spawns, destroys and
   * writes. A tick that needs more allocates. The write of a value of over 8 bytes may count as one more for each 32.
   */
  uint32_t max_requests;           /* 1,024, for all of them */
  uint32_t max_requests_per_agent; /* for each agent besides. Unless it is 0, no agent may ask for more than this */
  bool no_sleep;                   /* visits every agent in every tick: slower, with the same results */

  uint32_t job_count; /* 1; see "Threads" */
  ruse_parallel_for_fn parallel_for;
  void* parallel_user;
} ruse_world_def;

RUSE_API ruse_world_def ruse_world_def_default(void);
/* `def` may be NULL. Every missing or mistyped binding is reported at once. */
RUSE_API ruse_status ruse_world_create(const ruse_program* program, const ruse_world_def* def, ruse_world** world,
                                       ruse_error* error);
/* Frees the world without unwinding its agents: no cleanup or callback runs. Refused from a callback. */
RUSE_API ruse_status ruse_world_destroy(ruse_world* world);

/* The message of the latest call on this world that failed, or of a fault or a lost request since. */
RUSE_API const char* ruse_world_error(const ruse_world* world);
/* What has gone wrong since the world was created, whether or not a hook was told. No load or rollback changes it. */
typedef struct ruse_world_counts {
  uint64_t faults;
  uint64_t dropped;       /* frames, values, events and agents that a reload or a load could not keep */
  uint64_t lost_requests; /* what agents and callbacks asked for, and the allocator had no memory for */
  uint64_t missed_events; /* events that an agent listens for, and that came while it was paused or stopped */
} ruse_world_counts;
RUSE_API ruse_world_counts ruse_world_count(const ruse_world* world);
RUSE_API const ruse_program* ruse_world_program(const ruse_world* world);
/* Makes room for `count` agents of a type in all, exactly. Optional: spawning grows the world as needed. */
RUSE_API ruse_status ruse_world_reserve(ruse_world* world, ruse_agent_type type, uint32_t count);

/* ---- 4. Fill it ---- */

/* Agents with the same team number have one copy of the `shared` keys. */
#define RUSE_NO_TEAM INT32_MIN

/* The agent takes the lowest free slot of its type, and starts in the next tick. */
RUSE_API ruse_status ruse_agent_spawn(ruse_world* world, ruse_agent_type type, int32_t team, ruse_entity* agent);
/* A thing with no mind, such as the player, that scripts can refer to. */
RUSE_API ruse_status ruse_entity_spawn(ruse_world* world, ruse_entity* entity);
/* An agent unwinds first. Every `entity?` that held it then reads `none`. */
RUSE_API ruse_status ruse_entity_destroy(ruse_world* world, ruse_entity entity);
RUSE_API bool ruse_entity_alive(const ruse_world* world, ruse_entity entity);
/* Small, and unique among the entities that are alive: an index for the game's own arrays. */
RUSE_INLINE_API uint32_t ruse_entity_index(ruse_entity entity) { return (uint32_t)entity; }
/* The live entity after this one, by index. Start from RUSE_NO_ENTITY, which also marks the end. */
RUSE_API ruse_entity ruse_entity_next(const ruse_world* world, ruse_entity entity);
/* Each entity has 64 bits of the game's own, such as the id of its character. They are 0 at first, and for an entity
 * that is gone. Snapshots, saves, reloads and recordings keep them; scripts and the state hash never see them. */
RUSE_API ruse_status ruse_entity_set_user_data(ruse_world* world, ruse_entity entity, uint64_t data);
RUSE_API uint64_t ruse_entity_user_data(const ruse_world* world, ruse_entity entity);

/* Aborts the stack whose `run` line names this behaviour, which starts in the next tick. An agent that has stopped on a
 * fault is restarted. */
RUSE_API ruse_status ruse_agent_assign(ruse_world* world, ruse_entity agent, const char* behaviour);
/* If the agent has stopped on a fault, the `run` lines that had not ended start again in the next tick. It keeps its
 * keys and cooldowns. */
RUSE_API ruse_status ruse_agent_restart(ruse_world* world, ruse_entity agent);
/* Frames whose cleanup writes shared keys are aborted first, so that they give back to the team that they took from.
 * They start anew in the next tick. */
RUSE_API ruse_status ruse_agent_set_team(ruse_world* world, ruse_entity agent, int32_t team);
/* A team's keys outlive its members. This drops those of a team that has none. */
RUSE_API ruse_status ruse_team_forget(ruse_world* world, int32_t team);

/* Level of detail. With a period of n, up to 255, the agent runs in every nth tick, staggered by its index, and in any
 * tick that brings it an event. A paused agent does not run, and its events count as `missed_events`. Its deadlines
 * pass all the same. */
#define RUSE_PAUSED 0
RUSE_API ruse_status ruse_agent_set_period(ruse_world* world, ruse_entity agent, uint32_t period);

/* Each agent has a clock, which its `now`, its waits and cooldowns, and the delays that its actions reply with all
 * follow. It is the world's, until the agent moves to another world or this sets its speed: 0.5 for slow motion, or 0
 * to freeze it. A frozen agent does not run, and its events wait. The scale is from 0 to 1000, in millionths. */
RUSE_API ruse_status ruse_agent_set_time_scale(ruse_world* world, ruse_entity agent, float scale);
/* The time of the latest tick on the agent's clock; for anything that is no agent, on the world's. */
RUSE_API ruse_time ruse_agent_now(const ruse_world* world, ruse_entity agent);

typedef struct ruse_agent_info {
  ruse_agent_type type;
  uint32_t slot; /* among the agents of its type; it never changes */
  int32_t team;
  uint32_t period;
  bool faulted; /* it has stopped, until it is restarted */
  float time_scale;
} ruse_agent_info;
/* False if the entity is gone, or has no mind. */
RUSE_API bool ruse_agent_describe(const ruse_world* world, ruse_entity agent, ruse_agent_info* info);

/* ---- 5. Tell agents what happens ----
 *
 * Keys are blackboard keys, shared keys and senses. An agent carries those that its scripts use. A write to a
 * blackboard key or a sense that it does not carry is kept beside it, for a patch whose scripts read it. So is a write
 * to any key that it carried before a patch, which can also still be read. Other writes are ignored, and other reads
 * are RUSE_ERROR_NOT_FOUND. */

RUSE_API ruse_status ruse_key_set_bool(ruse_world* world, ruse_entity agent, ruse_key key, bool value);
/* Also for enums. */
RUSE_API ruse_status ruse_key_set_int(ruse_world* world, ruse_entity agent, ruse_key key, int32_t value);
RUSE_API ruse_status ruse_key_set_float(ruse_world* world, ruse_entity agent, ruse_key key, float value);
RUSE_API ruse_status ruse_key_set_time(ruse_world* world, ruse_entity agent, ruse_key key, ruse_time value);
RUSE_API ruse_status ruse_key_set_vec3(ruse_world* world, ruse_entity agent, ruse_key key, ruse_vec3 value);
RUSE_API ruse_status ruse_key_set_entity(ruse_world* world, ruse_entity agent, ruse_key key, ruse_entity value);
RUSE_API ruse_status ruse_key_set_string(ruse_world* world, ruse_entity agent, ruse_key key, const char* value);

RUSE_API ruse_status ruse_key_get_bool(ruse_world* world, ruse_entity agent, ruse_key key, bool* value);
RUSE_API ruse_status ruse_key_get_int(ruse_world* world, ruse_entity agent, ruse_key key, int32_t* value);
RUSE_API ruse_status ruse_key_get_float(ruse_world* world, ruse_entity agent, ruse_key key, float* value);
RUSE_API ruse_status ruse_key_get_time(ruse_world* world, ruse_entity agent, ruse_key key, ruse_time* value);
RUSE_API ruse_status ruse_key_get_vec3(ruse_world* world, ruse_entity agent, ruse_key key, ruse_vec3* value);
RUSE_API ruse_status ruse_key_get_entity(ruse_world* world, ruse_entity agent, ruse_key key, ruse_entity* value);
RUSE_API ruse_status ruse_key_get_string(ruse_world* world, ruse_entity agent, ruse_key key, const char** value);

/* For a key of any type, whose size `size` must be. */
RUSE_API ruse_status ruse_key_write(ruse_world* world, ruse_entity agent, ruse_key key, const void* value, size_t size);
RUSE_API ruse_status ruse_key_read(ruse_world* world, ruse_entity agent, ruse_key key, void* value, size_t size);
/* As ruse_key_write for each of `count` agents, of any types: agent i gets the value at `values + i * stride`. An agent
 * that is gone, or any other failure, does not stop the rest. The result is that of the last write that failed. */
RUSE_API ruse_status ruse_key_write_many(ruse_world* world, const ruse_entity* agents, uint32_t count, ruse_key key,
                                         const void* values, size_t size, size_t stride);
RUSE_API ruse_status ruse_key_write_named(ruse_world* world, ruse_entity agent, const char* key, const void* value,
                                          size_t size);
RUSE_API ruse_status ruse_key_read_named(ruse_world* world, ruse_entity agent, const char* key, void* value,
                                         size_t size);

/* A `world sense` has one value, which every agent reads. Find it with ruse_key_find. The calls above can read one
 * through an agent that carries it, but cannot write it. */
RUSE_API ruse_status ruse_world_sense_write(ruse_world* world, ruse_key sense, const void* value, size_t size);
RUSE_API ruse_status ruse_world_sense_read(ruse_world* world, ruse_key sense, void* value, size_t size);

/* For crowds: agents of this type read the sense straight from the game's memory, the one in slot i at
 * `values + i * stride`, with no call for each. It must not change during a tick. There are `count` values, and a spawn
 * beyond them is refused: bind again after growing the array. NULL unbinds, and each agent keeps its last value. The
 * sense is a bool, int, float, time, vec3 or enum of `size` bytes; a tight array is scanned fastest. */
RUSE_API ruse_status ruse_sense_bind(ruse_world* world, ruse_agent_type type, ruse_key sense, const void* values,
                                     size_t size, size_t stride, uint32_t count);

/* The event arrives in the next tick. `fields` is a struct of `size` bytes, or NULL and 0 if it has none. */
RUSE_API ruse_status ruse_event_post(ruse_world* world, ruse_entity agent, ruse_event event, const void* fields,
                                     size_t size);

/* The agent goes on in the next tick. A ticket of an action that is over, or an agent that is gone, is ignored. */
RUSE_API ruse_status ruse_action_finish(ruse_world* world, ruse_entity agent, uint32_t ticket, bool succeeded);
/* For an `extern action Scout -> vec3`: it succeeds with this result, of `size` bytes. If such an action succeeds
 * without one, the agent faults. */
RUSE_API ruse_status ruse_action_finish_with(ruse_world* world, ruse_entity agent, uint32_t ticket, const void* result,
                                             size_t size);
/* Gives the result, and leaves the action running. Call it from a `start` that returns ruse_action_succeeds_after. */
RUSE_API ruse_status ruse_action_set_result(ruse_world* world, ruse_entity agent, uint32_t ticket, const void* result,
                                            size_t size);

/* Equal texts give equal strings. A callback may call this too, to answer with any text. */
RUSE_API ruse_status ruse_string_intern(ruse_world* world, const char* text, ruse_string* string);
/* Valid until a callback returns; outside one, until the next call that changes the world. */
RUSE_API const char* ruse_string_text(const ruse_world* world, ruse_string string);

/* ---- 6. Tick ----
 *
 * Agents run by type, in the order declared, and then by slot; those with nothing to do cost next to nothing. `now` is
 * from 0 up, and never goes back. A tick allocates only when it needs more room than is reserved or than an earlier one
 * took: for requests, spawns, new strings or a long print.
 *
 * Scripts, and the callbacks that they make, run in the default floating-point mode, which a callback must leave as it
 * finds it. The thread's own mode is put back afterwards. */
RUSE_API ruse_status ruse_world_tick(ruse_world* world, ruse_time now);
/* The time of the latest tick, and how many there have been. */
RUSE_API ruse_time ruse_world_now(const ruse_world* world);
RUSE_API uint64_t ruse_world_tick_count(const ruse_world* world);

/* ---- Callbacks ----
 *
 * An extern or a hook may read and inspect, post events, and write its own agent's keys and results. It may also finish
 * actions, destroy, assign, fault, restart, set teams, periods, time scales and user data, write world senses and other
 * agents' keys, and ask for spawns: these take effect, in order, at the end of the tick, or of the call that ran the
 * callback. Anything else is RUSE_ERROR_BUSY. */

/* From a binding's `function` or `start` that cannot do its work. When it returns, its agent faults at that line of the
 * script, with RUSE_FAULT_BY_GAME and up to 255 bytes of this message. The script never sees the result or the reply,
 * and an action's `end` is called with RUSE_OUTCOME_ABORTED. */
RUSE_API ruse_status ruse_extern_fault(ruse_world* world, ruse_entity agent, const char* message);
/* The same from anywhere else, such as an action's `end` or a hook, and for any agent that has not stopped already. */
RUSE_API ruse_status ruse_agent_fault(ruse_world* world, ruse_entity agent, const char* message);

/* `on_spawned` gets the agent with this tag. */
RUSE_API ruse_status ruse_agent_request_spawn(ruse_world* world, ruse_agent_type type, int32_t team, uint64_t tag);

/* ---- Threads ----
 *
 * With a `job_count` above 1, a tick is split into so many jobs for `parallel_for`, and a team stays within one job.
 * Callbacks then run on several threads at once. Each must use the handle that this gives for its own agent, in place
 * of `world`, and may read only that agent. Results are the same for any count, provided that the game's externs do not
 * depend on the order of agents. A job may call the allocator, but never while another does. */
RUSE_API ruse_world* ruse_world_for_callback(ruse_world* world, ruse_entity agent);

#endif
