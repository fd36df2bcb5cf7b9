/* Versions, values, errors and memory: what every part of the API shares. Include ruse.h. */
#ifndef RUSE_BASICS_H
#define RUSE_BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define RUSE_API extern "C"
#else
#define RUSE_API extern
#endif
/* The shared library also has each of these as a real function, for languages that cannot read a header. */
#ifndef RUSE_INLINE_API
#define RUSE_INLINE_API static inline
#endif

/* ---- Versions ----
 *
 * A game that was built with this version works with the shared library of any later one:
 *
 *   - No struct changes, not even at its end, so the library never reads or writes past one of the game's. What is new
 *     comes as new functions and new structs.
 *   - A function keeps its parameters and its result.
 *   - An enum may gain members, and those that it has keep their values. Give each switch a default.
 *
 * Start each ruse_X_def from its ruse_X_def_default(), and any other struct that the game fills from zeros. */
#define RUSE_VERSION_MAJOR 0
#define RUSE_VERSION_MINOR 1
#define RUSE_VERSION_PATCH 0
/* That of the library, as "major.minor.patch". */
RUSE_API const char* ruse_version(void);

typedef struct ruse_program ruse_program;
typedef struct ruse_world ruse_world;

/* ---- Values ----
 *
 * Values cross the API as C lays them out:
 *
 *   bool, int, float     bool, int32_t, float
 *   time, vec3, string   ruse_time, ruse_vec3, ruse_string
 *   entity, entity?      ruse_entity, 0 for none
 *   an enum              int32_t, the member's value
 *   a struct             its fields, in order
 *   T?                   struct { T value; bool present; }
 *   list<T, N>           struct { int32_t count; T items[N]; }
 *   map<K, V, N>         struct { int32_t count; K keys[N]; V values[N]; }
 *
 * An extern's arguments and an event's fields are one struct. `ruse build --emit header` declares them all. */

/* An index and a generation. A handle to something that was destroyed stays stale when its index is used again. */
typedef uint64_t ruse_entity;
/* Nanoseconds on the game's clock. */
typedef int64_t ruse_time;
/* An interned string; 0 is the empty one. */
typedef uint32_t ruse_string;
typedef struct ruse_vec3 {
  float x, y, z;
} ruse_vec3;

/* With any other alignment, structs would not be laid out as they are in scripts. */
typedef struct ruse_alignment_probe {
  char first;
  ruse_time second;
} ruse_alignment_probe;
#ifdef __cplusplus
static_assert(sizeof(ruse_alignment_probe) == 16, "On 32-bit x86, compile Ruse and what uses it with -malign-double");
#else
typedef char ruse_needs_malign_double_on_32_bit_x86[sizeof(ruse_alignment_probe) == 16 ? 1 : -1];
#endif

#define RUSE_NO_ENTITY ((ruse_entity)0)
#define RUSE_MILLISECOND ((ruse_time)1000000)
#define RUSE_SECOND ((ruse_time)1000000000)
#define RUSE_NEVER INT64_MAX

/* A program numbers its agent types, keys, events, externs and types from 0. Look each up by name once, and again
 * after a reload: a world refuses a number that a reload has given another meaning. The handles that are found for
 * those afterwards, and for a name that several keys share, are not such numbers, and must not index an array. */
typedef uint32_t ruse_agent_type;
typedef uint32_t ruse_key;
typedef uint32_t ruse_event;
typedef uint32_t ruse_extern;
typedef uint32_t ruse_type;
#define RUSE_NOT_FOUND UINT32_MAX

/* How a behaviour ended. */
typedef enum ruse_outcome {
  RUSE_OUTCOME_SUCCESS,
  RUSE_OUTCOME_FAILURE,
  RUSE_OUTCOME_TIMEOUT,
  RUSE_OUTCOME_ABORTED
} ruse_outcome;

/* A place in a script. Lines and columns count from 1. */
typedef struct ruse_position {
  const char* file;
  uint32_t line, column;
} ruse_position;

/* ---- Errors ----
 *
 * A call that fails changes nothing, and leaves a message: in the ruse_error that it was given, or else in its world,
 * for ruse_world_error. A call that succeeds leaves the message as it was. */

typedef enum ruse_status {
  RUSE_OK,
  RUSE_ERROR_MEMORY,    /* the allocator refused */
  RUSE_ERROR_FORMAT,    /* bytecode or a save is truncated, corrupt, or of another version */
  RUSE_ERROR_BINDING,   /* externs are missing or mistyped; the message has a line for each */
  RUSE_ERROR_NOT_FOUND, /* no such type, key, event or behaviour, or the agent does not carry the key */
  RUSE_ERROR_STALE,     /* the entity does not exist, or has no mind */
  RUSE_ERROR_TYPE,      /* a value of the wrong type or size */
  RUSE_ERROR_ARGUMENT,  /* a null pointer, a time that goes back, or the like */
  RUSE_ERROR_BUSY,      /* not allowed from a callback, such as a nested tick */
  RUSE_ERROR_FULL       /* no room is left for it */
} ruse_status;

typedef struct ruse_error {
  ruse_status status;
  char message[4092];
} ruse_error;

/* ---- Memory ---- */

/* `allocate` returns memory aligned to 8 bytes or more, or NULL. With no functions, malloc and free are used. */
typedef struct ruse_allocator {
  void* (*allocate)(void* user, size_t size);
  void (*release)(void* user, void* memory, size_t size);
  void* user;
} ruse_allocator;

#endif
