// The interpreter's state.
#pragma once

#include <cstddef>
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

  // The address that `pc` will have when the work runs out. An instruction's work is its size, so running straight on
  // is counted for nothing. Only a jump, or an instruction that is slower than its size, has to move this.
  int64_t work_ends_at = 0;
};

// A jump that is taken never runs to its own end, so it is charged as a long instruction.
inline constexpr int64_t work_of_a_jump = 12;

RUSE_INLINE int64_t address_of(const uint8_t* pc) { return static_cast<int64_t>(reinterpret_cast<uintptr_t>(pc)); }
RUSE_INLINE int64_t work_left(const Machine& m) { return m.work_ends_at - address_of(m.pc); }
RUSE_INLINE void set_work_left(Machine& m, int64_t work) { m.work_ends_at = address_of(m.pc) + work; }

RUSE_INLINE void move_by(Machine& m, ptrdiff_t distance) {
  m.pc += distance;
  m.work_ends_at += distance - work_of_a_jump;
}

RUSE_INLINE Step stop(Machine& m, Fault fault) {
  m.context->fault = fault;
  return Step::finished;
}

// For the places at which the compiler expects no fault. Its code looks at the work before it is this far over, unless
// it runs hundreds of slow instructions in a row.
RUSE_INLINE bool is_far_over_its_work(const Machine& m) { return work_left(m) < -(int64_t{1} << 16); }

RUSE_INLINE Step check_work(Machine& m) {
  if (address_of(m.pc) > m.work_ends_at) [[unlikely]]
    return stop(m, Fault::out_of_fuel);
  return Step::next;
}

}  // namespace ruse::vm
