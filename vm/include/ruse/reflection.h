/* What a program declares, for editors, debug displays and bindings to other languages. Include ruse.h.
 *
 * Each ruse_X_describe returns false past the last X, so a loop from 0 lists them. Text lives as long as the program.
 * A `name` is the shortest that means the thing, and a `full_name` has its module's path: "enemies.imp.rage". */
#ifndef RUSE_REFLECTION_H
#define RUSE_REFLECTION_H

#include "basics.h"

typedef struct ruse_agent_type_info {
  const char* name;
  uint32_t size;        /* of one agent, in bytes */
  uint32_t stack_count; /* its `run` lines */
  ruse_position position;
  const char* full_name;
} ruse_agent_type_info;
RUSE_API bool ruse_agent_type_describe(const ruse_program* program, ruse_agent_type type, ruse_agent_type_info* info);
RUSE_API bool ruse_agent_type_carries(const ruse_program* program, ruse_agent_type type, ruse_key key);
/* The one key that a name means to agents of this type. RUSE_NOT_FOUND if they carry none, or two and neither is the
 * main file's. */
RUSE_API ruse_key ruse_agent_type_key(const ruse_program* program, ruse_agent_type type, const char* name);

/* A timer is a `time`: when a behaviour last started, or INT64_MIN. */
typedef enum ruse_key_kind {
  RUSE_KEY_BLACKBOARD,
  RUSE_KEY_SHARED,
  RUSE_KEY_SENSE,
  RUSE_KEY_TIMER,
  RUSE_KEY_WORLD_SENSE
} ruse_key_kind;
typedef struct ruse_key_info {
  const char* name;
  ruse_key_kind kind;
  ruse_type type;
  const char* full_name;
} ruse_key_info;
RUSE_API bool ruse_key_describe(const ruse_program* program, ruse_key key, ruse_key_info* info);

typedef struct ruse_event_info {
  const char* name;
  ruse_type fields; /* a struct */
  const char* full_name;
} ruse_event_info;
RUSE_API bool ruse_event_describe(const ruse_program* program, ruse_event event, ruse_event_info* info);

typedef enum ruse_extern_kind { RUSE_EXTERN_QUERY, RUSE_EXTERN_COMMAND, RUSE_EXTERN_ACTION } ruse_extern_kind;
typedef struct ruse_extern_info {
  const char* name;
  ruse_extern_kind kind;
  ruse_type arguments; /* a struct */
  ruse_type result;    /* RUSE_NOT_FOUND if it has none */
  bool has_stand_in;
  bool used; /* some agent can reach it */
  ruse_position position;
  const char* full_name;
} ruse_extern_info;
RUSE_API ruse_extern ruse_extern_find(const ruse_program* program, const char* name);
RUSE_API bool ruse_extern_describe(const ruse_program* program, ruse_extern index, ruse_extern_info* info);

typedef enum ruse_type_kind {
  RUSE_TYPE_BOOL,
  RUSE_TYPE_INT,
  RUSE_TYPE_FLOAT,
  RUSE_TYPE_TIME,
  RUSE_TYPE_VEC3,
  RUSE_TYPE_STRING,
  RUSE_TYPE_ENTITY,
  RUSE_TYPE_OPTIONAL,
  RUSE_TYPE_ENUM,
  RUSE_TYPE_STRUCT,
  RUSE_TYPE_LIST,
  RUSE_TYPE_MAP
} ruse_type_kind;

typedef struct ruse_type_info {
  ruse_type_kind kind;
  const char* name; /* of an enum or a struct */
  uint32_t size, alignment;
  ruse_type element; /* what an optional holds, a list's items or a map's values */
  ruse_type key;     /* of a map */
  uint32_t capacity;
  uint32_t element_offset; /* of the items or values; for an optional, of its flag */
  uint32_t key_offset;
  uint32_t member_count; /* a struct's fields, or an enum's members */
  const char* full_name;
} ruse_type_info;
/* Finds an enum or a struct. */
RUSE_API ruse_type ruse_type_find(const ruse_program* program, const char* name);
RUSE_API bool ruse_type_describe(const ruse_program* program, ruse_type type, ruse_type_info* info);

typedef struct ruse_member_info {
  const char* name;
  ruse_type type;  /* of a field */
  uint32_t offset; /* of a field */
  int32_t value;   /* of an enum's member */
} ruse_member_info;
RUSE_API bool ruse_member_describe(const ruse_program* program, ruse_type type, uint32_t index, ruse_member_info* info);

/* These write text as snprintf does: at most `size` bytes with the final zero. They return the whole text's length. */

/* As a script spells it: "list<entity, 4>". */
RUSE_API size_t ruse_type_format(const ruse_program* program, ruse_type type, char* text, size_t size);
/* As a binding states it: "action(move: Move)". */
RUSE_API size_t ruse_extern_format(const ruse_program* program, ruse_extern index, char* text, size_t size);
/* As `print` shows it. */
RUSE_API size_t ruse_value_format(const ruse_world* world, ruse_type type, const void* value, char* text, size_t size);

#endif
