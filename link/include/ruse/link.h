/* Lets `ruse debug`, `ruse view --live` and `ruse repl --attach` reach a running game. Link with Ruse::link.
 *
 *   ruse_link_def def = ruse_link_def_default();
 *   def.script = "ai/boss.ruse";
 *   ruse_link_start(world, &def, &link, &error);
 *
 *   each frame:
 *     if (ruse_link_update(link)) play_one_tick();
 *
 *   ruse_link_stop(link);
 *
 * It starts no thread and never waits. It listens on the loopback address alone, and serves one tool at a time, which
 * must know a secret that only this user can read. While a tool is attached, the world is being recorded. */
#ifndef RUSE_LINK_H
#define RUSE_LINK_H

#include "ruse.h"

/* A stream of bytes to one tool, for a game that carries them its own way. None of these may wait. */
typedef struct ruse_link_transport {
  void* user;
  /* Whether a tool has come. It is asked while there is none. */
  bool (*accept)(void* user);
  /* These give how many bytes they have moved, which may be 0; or -1 if the tool has gone. */
  ptrdiff_t (*receive)(void* user, void* bytes, size_t size);
  ptrdiff_t (*send)(void* user, const void* bytes, size_t size);
  /* Parts from the tool that `accept` told of. */
  void (*close)(void* user);
} ruse_link_transport;

#define RUSE_LINK_SECRET_SIZE 64

/* Start from ruse_link_def_default(). Its texts are copied. */
typedef struct ruse_link_def {
  const char* name;   /* tells several games apart: "game". Up to 64 letters, digits, `-` and `_` */
  const char* script; /* the program's main file, which the tools read and watch; may be NULL */

  void* user; /* for the next two, which may be NULL, and are called from ruse_link_update */
  /* A tool has attached, and the recording has begun: add the source and the entities' names to it. */
  void (*on_attach)(void* user, ruse_world* world);
  /* Takes new code, which has been verified: load it, and call ruse_world_reload. Gives NULL, or why it refuses.
   * Without this one, the game takes no code. */
  const char* (*on_reload)(void* user, const void* bytecode, size_t size);

  size_t max_backlog; /* a tool that falls so many bytes behind is dropped: 64 MiB */

  /* With a transport, no socket is opened and no file written, and `secret` is RUSE_LINK_SECRET_SIZE random letters
   * and digits. */
  const ruse_link_transport* transport;
  const char* secret;
} ruse_link_def;

typedef struct ruse_link ruse_link;

RUSE_API ruse_link_def ruse_link_def_default(void);
/* `def` and `error` may be NULL. The world must outlive the link. */
RUSE_API ruse_status ruse_link_start(ruse_world* world, const ruse_link_def* def, ruse_link** link, ruse_error* error);
/* Call it in each frame, between ticks. False means that a tool is at a breakpoint: draw, but do not tick, and do not
 * let the game's clock run. For a NULL link it gives true. */
RUSE_API bool ruse_link_update(ruse_link* link);
RUSE_API bool ruse_link_is_attached(const ruse_link* link);
/* Between ticks, and not from the link's own callbacks. */
RUSE_API void ruse_link_stop(ruse_link* link);

#endif
