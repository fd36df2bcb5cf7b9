// The interpreter's state.
#pragma once

#include <cstdint>

#include "vm/core/context.h"
#include "vm/format/image.h"

// Threaded dispatch needs labels as values, and pays only where the compiler optimises. Elsewhere a switch does.
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__wasm__) && !defined(__SANITIZE_ADDRESS__) && \
    !defined(__clang_analyzer__) && !defined(RUSE_PORTABLE_DISPATCH)
#define RUSE_THREADED_DISPATCH 1
#define RUSE_INLINE __attribute__((always_inline)) inline
#else
#define RUSE_THREADED_DISPATCH 0
#define RUSE_INLINE inline
#endif

namespace ruse::vm {

// What the interpreter does after an instruction.
enum class Step : uint8_t {
  next,
  jumped,    // Machine::pc has been set
  finished,  // the entry or the cleanup has returned, or there is a fault
};

// Registers grow up from the start of the working memory, and records down from its end.
struct CallRecord {
  const uint8_t* pc;
  uint64_t* registers;
  uint8_t* frame;
  uint8_t* scratch;
};

// It lies just below the record of a call to cleanup.
struct CleanupRecord {
  int64_t fuel;
  uint8_t* floor;
};
static_assert(sizeof(CallRecord) <= call_record_size && sizeof(CleanupRecord) <= call_record_size);

// Its address is never taken by code that is not inlined, so its members can live in the processor's registers.
struct Machine {
  const uint8_t* pc;
  uint64_t* registers;
  uint8_t* frame;
  uint8_t* scratch;
  Context* context;
  uint8_t* agent;
  const Image* image;

  uint8_t* records;  // the latest
  uint8_t* floor;    // what `records` was when the entry, or the innermost cleanup, began
  uint8_t* bottom;   // what it was when the entry began
};

RUSE_INLINE Step stop(Machine& m, Fault fault) {
  m.context->fault = fault;
  return Step::finished;
}

}  // namespace ruse::vm
