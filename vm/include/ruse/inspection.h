/* What an agent is doing: its stacks, states and plans. Include ruse.h. */
#ifndef RUSE_INSPECTION_H
#define RUSE_INSPECTION_H

#include "basics.h"

typedef enum ruse_node_kind {
  /* Frames. */
  RUSE_NODE_ACTION,
  RUSE_NODE_EXTERN_ACTION,
  RUSE_NODE_GOAL,
  RUSE_NODE_MACHINE,
  RUSE_NODE_CONTROLLER,
  RUSE_NODE_BLOCK,
  /* Parts of a frame. */
  RUSE_NODE_ACTIVATION, /* a goal's `activate` */
  RUSE_NODE_INTERRUPT,
  RUSE_NODE_STAND_IN,
  RUSE_NODE_BRANCH,
  RUSE_NODE_LAYER,
  RUSE_NODE_STATE,
  RUSE_NODE_COMPONENT,
  RUSE_NODE_IDLE,
  RUSE_NODE_PLANNED, /* the step that a controller has chosen */
  /* A `run` line, and the behaviour that it runs. */
  RUSE_NODE_STACK,
  RUSE_NODE_TOP_LEVEL
} ruse_node_kind;

/* One running thing. It is valid only during the call that shows it. */
typedef struct ruse_node {
  ruse_node_kind kind;
  uint32_t depth; /* 0 for a `run` line */
  const char* name;
  const char* waiting;    /* what its body waits for, such as "wait 2s"; may be empty */
  ruse_position position; /* where it waits, or else where it is declared */
  uint32_t index;         /* of the node in the program: the same for every agent that runs it */
  const void* frame;      /* private to the runtime */
} ruse_node;

typedef void (*ruse_visit_node_fn)(void* user, const ruse_node* node);
/* Shows each live node, parents first. */
RUSE_API ruse_status ruse_agent_inspect(ruse_world* world, ruse_entity agent, ruse_visit_node_fn visit, void* user);

typedef struct ruse_variable_info {
  const char* name;
  ruse_type type;
  const void* value; /* it may be unaligned: copy it out */
  bool is_argument;
} ruse_variable_info;
/* A node's arguments, then its own `var`s. False past the last. */
RUSE_API bool ruse_variable_describe(const ruse_world* world, const ruse_node* node, uint32_t index,
                                     ruse_variable_info* info);
/* The text of a step on the node's queue, from the next to start. NULL past the last. */
RUSE_API const char* ruse_node_queued(const ruse_world* world, const ruse_node* node, uint32_t index);

/* These write text as snprintf does. A node, with its arguments: "Attack(.light)". */
RUSE_API size_t ruse_node_format(const ruse_world* world, const ruse_node* node, char* text, size_t size);
/* An agent's frames and states as an indented tree, with waits and queued steps, for a debug display. */
RUSE_API size_t ruse_agent_format(const ruse_world* world, ruse_entity agent, char* text, size_t size);

/* Whether a behaviour ("Attack") or a state ("Guard.Fight.Close") is running. */
RUSE_API bool ruse_agent_is(const ruse_world* world, ruse_entity agent, const char* path);

#endif
