/* The compiler as a library, for a game that loads source while it is being made. A game that ships needs only ruse.h.
 *
 *   ruse_compilation* compilation = ruse_compile("ai/boss.ruse", NULL);
 *   fputs(ruse_compilation_messages(compilation), stderr);
 *   size_t size;
 *   const void* bytecode = ruse_compilation_bytecode(compilation, &size);
 *   if (bytecode) ruse_program_load(bytecode, size, NULL, &program, &error);
 *   ruse_compilation_destroy(compilation);
 *
 * It uses the nearest `ruse.json` above the file. Through `read_file`, it asks for one in each folder of `path`.
 *
 * Any threads may compile at once. Unlike the runtime, the compiler uses the C++ library and its heap. */
#ifndef RUSE_COMPILER_H
#define RUSE_COMPILER_H

#include "ruse/basics.h"

/* Gives a file's bytes, which must stay valid until it is next called, or NULL if there is no such file. */
typedef const void* (*ruse_read_file_fn)(void* user, const char* path, size_t* size);

/* Start from ruse_compile_def_default(). */
typedef struct ruse_compile_def {
  const char* const* import_folders;
  size_t import_folder_count;
  ruse_read_file_fn read_file; /* takes the place of the disk, for a game with its own file system; may be NULL */
  void* user;
  bool stand_ins; /* true; false leaves out these and all quoted source, as `ruse build --shipping` does */
  bool warnings;  /* true */
  /* Where a large program's unchanged parts are kept between calls. "" is nowhere. NULL is the cache of `ruse build`,
   * or nowhere if there is a `read_file`. */
  const char* cache_folder;
} ruse_compile_def;

typedef struct ruse_compilation ruse_compilation;

RUSE_API ruse_compile_def ruse_compile_def_default(void);
/* `def` may be NULL. Gives NULL only if `path` is NULL or memory ran out; the calls below take that as a failure. */
RUSE_API ruse_compilation* ruse_compile(const char* path, const ruse_compile_def* def);
RUSE_API void ruse_compilation_destroy(ruse_compilation* compilation);

/* What these give lives as long as the compilation. */

/* NULL if there was an error. */
RUSE_API const void* ruse_compilation_bytecode(const ruse_compilation* compilation, size_t* size);
/* The errors and warnings as `ruse check` shows them; empty if there are none. */
RUSE_API const char* ruse_compilation_messages(const ruse_compilation* compilation);
/* The files that were read, which are those to watch for a hot reload. NULL past the last. */
RUSE_API const char* ruse_compilation_file(const ruse_compilation* compilation, size_t index);

/* Adds all of its source to the recording of a world that runs its bytecode: see ruse_recording_add_source. */
RUSE_API ruse_status ruse_compilation_record_source(const ruse_compilation* compilation, ruse_world* world);

#endif
