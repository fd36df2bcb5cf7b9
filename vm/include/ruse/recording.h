/* Record and replay. Include ruse.h. */
#ifndef RUSE_RECORDING_H
#define RUSE_RECORDING_H

#include "hooks.h"

/* ---- Recording ----
 *
 * A recording holds the world as it was at the start, and then all that the game told it: times, keys, bound senses,
 * events, the answers of queries, the results of actions, reloads, loads and rollbacks. It plays without the game, in
 * `ruse replay`, `ruse view` or the functions below.
 *
 * While a world records, its ticks may allocate, and run as one job on the calling thread. */

typedef struct ruse_recording_def {
  /* Takes the next bytes, at the start and after each tick. If it puts them straight into a file, a crash loses only
   * the tick in which it came. It must not call the world. After it has returned false, nothing more is recorded. */
  bool (*write)(void* user, const void* bytes, size_t size);
  void* user;
  /* The state hash, which reads the whole world, is kept for every nth tick: 1. */
  uint32_t hash_period;
} ruse_recording_def;

RUSE_API ruse_recording_def ruse_recording_def_default(void);
/* Between any two ticks. Refused for a program that was built with `--direct`, whose calls the runtime never sees. */
RUSE_API ruse_status ruse_recording_start(ruse_world* world, const ruse_recording_def* def);
/* Marks the recording as complete, as destroying the world does. If part of it was lost, it stops all the same, and
 * says why: RUSE_ERROR_FULL if `write` refused, or RUSE_ERROR_MEMORY. */
RUSE_API ruse_status ruse_recording_stop(ruse_world* world);

/* The next three are optional, are called between ticks, and do nothing in a world that is not recording. */

/* A file of the running program, by the path that it was compiled under; the main file comes first. Call it after the
 * start and after each reload. With the source, the tools can explain each decision. */
RUSE_API ruse_status ruse_recording_add_source(ruse_world* world, const char* path, const char* text, size_t size);
/* What the tools should call an entity. */
RUSE_API ruse_status ruse_recording_add_name(ruse_world* world, ruse_entity entity, const char* name);
/* Anything of the game's own, for `on_note`. */
RUSE_API ruse_status ruse_recording_add_note(ruse_world* world, const char* tag, const void* bytes, size_t size);

/* ---- Replaying ----
 *
 * A recording is not trusted, and plays on any engine and platform. */

typedef struct ruse_replay ruse_replay;

typedef struct ruse_replay_def {
  ruse_allocator allocator;
  ruse_hooks hooks; /* they may read and inspect the world, but not change it */
  void* user;       /* for the next two */
  /* For the first program, number 0, and that of each reload: a build of the same source to run in its place, such as
   * native code, which must outlive the replay. With NULL, the recorded bytecode runs. */
  const ruse_program* (*program_for)(void* user, uint32_t number, const void* bytecode, size_t size);
  void (*on_note)(void* user, const char* tag, const void* bytes, size_t size);
  /* A recording names its world's budget, which is what bounds a tick. One above this, 100,000,000, is refused. */
  uint32_t max_budget;
} ruse_replay_def;

RUSE_API ruse_replay_def ruse_replay_def_default(void);
/* The bytes must outlive the replay. `def` and `error` may be NULL. */
RUSE_API ruse_status ruse_replay_create(const void* recording, size_t size, const ruse_replay_def* def,
                                        ruse_replay** replay, ruse_error* error);
RUSE_API void ruse_replay_destroy(ruse_replay* replay);
/* To read, inspect and save. It belongs to the replay. */
RUSE_API ruse_world* ruse_replay_world(const ruse_replay* replay);

typedef enum ruse_replay_progress {
  RUSE_REPLAY_TICKED,
  RUSE_REPLAY_RELOADED,
  RUSE_REPLAY_LOADED, /* the game loaded a save, or restored a snapshot */
  /* This value and all above it are final. */
  RUSE_REPLAY_COMPLETE = 64,
  RUSE_REPLAY_CUT_SHORT, /* all that there is has played, but the recording was never stopped */
  RUSE_REPLAY_DIFFERS,   /* the world has not done what it did in the game */
  RUSE_REPLAY_DAMAGED    /* the rest cannot be read, or memory has run out */
} ruse_replay_progress;

/* Plays on until one of those has happened. */
RUSE_API ruse_replay_progress ruse_replay_step(ruse_replay* replay);
/* For DIFFERS and DAMAGED: a message that names the tick, counted from 0. */
RUSE_API const char* ruse_replay_error(const ruse_replay* replay);

#endif
