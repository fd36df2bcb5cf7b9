/* The structure that the game was compiled with, so that a script with another is refused. The generated header and
 * ruse.hpp use this for you. Include ruse.h. */
#ifndef RUSE_LAYOUTS_H
#define RUSE_LAYOUTS_H

#include "reflection.h"

typedef struct ruse_layout ruse_layout;

/* A struct's field, or an enum's member. */
typedef struct ruse_layout_member {
  const char* name;
  const ruse_layout* layout; /* of a field */
  int32_t value;             /* a field's offset, or a member's value */
} ruse_layout_member;

/* A type as the game has it. A world keeps the pointer, so a layout must be a constant that outlives the world.
 *
 * With no `members`, a struct stands for any type of its size, and an enum for any enum or an int. The world then takes
 * the structure from the running program, and holds later programs to that. */
struct ruse_layout {
  ruse_type_kind kind;
  uint32_t size;
  const ruse_layout* element; /* what an optional holds, a list's items or a map's values */
  const ruse_layout* key;     /* of a map */
  uint32_t capacity;
  uint32_t member_count;
  const ruse_layout_member* members;
};

/* As the calls without `_as`, but a key or an event with another layout is RUSE_ERROR_TYPE, and the message names the
 * difference. From then on the world also refuses a reload that changes that layout, unless it is of a blackboard key
 * that holds no struct, enum, list or map. An event's layout is that of all of its fields, or of its only one. */
RUSE_API ruse_status ruse_key_write_as(ruse_world* world, ruse_entity agent, ruse_key key, const ruse_layout* layout,
                                       const void* value);
RUSE_API ruse_status ruse_key_write_many_as(ruse_world* world, const ruse_entity* agents, uint32_t count, ruse_key key,
                                            const ruse_layout* layout, const void* values, size_t stride);
RUSE_API ruse_status ruse_key_read_as(ruse_world* world, ruse_entity agent, ruse_key key, const ruse_layout* layout,
                                      void* value);
RUSE_API ruse_status ruse_world_sense_write_as(ruse_world* world, ruse_key sense, const ruse_layout* layout,
                                               const void* value);
RUSE_API ruse_status ruse_world_sense_read_as(ruse_world* world, ruse_key sense, const ruse_layout* layout,
                                              void* value);
RUSE_API ruse_status ruse_event_post_as(ruse_world* world, ruse_entity agent, ruse_event event,
                                        const ruse_layout* layout, const void* fields);
RUSE_API ruse_status ruse_sense_bind_as(ruse_world* world, ruse_agent_type type, ruse_key sense,
                                        const ruse_layout* layout, const void* values, size_t stride, uint32_t count);

#endif
