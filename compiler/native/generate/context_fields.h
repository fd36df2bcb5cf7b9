// The members of vm::Context that generated code uses.
#pragma once

#include <cstddef>
#include <string_view>

#include "compiler/native/generate/value.h"
#include "vm/core/context.h"

namespace ruse::native {

// A distance in memory on any target, whatever the size of its pointers.
struct Offset {
  size_t bytes = 0, pointers = 0;
};

// Of what lies so many bytes into an array of pointers on this machine.
constexpr Offset among_pointers(size_t bytes) { return {0, bytes / sizeof(void*)}; }

// The context's pointers come after all of its numbers.
constexpr Offset offset_in_context(size_t on_this_machine) {
  constexpr size_t numbers = offsetof(vm::Context, agents);
  if (on_this_machine < numbers) return {on_this_machine};
  return {numbers, among_pointers(on_this_machine - numbers).pointers};
}

struct ContextField {
  std::string_view name;
  Offset offset;
  Scalar type;
  bool is_fixed_in_a_visit;
};

// In order of their offsets. X(name, type, is_fixed_in_a_visit)
#define RUSE_CONTEXT_FIELDS(X)     \
  X(now, i64, true)                \
  X(wake, i64, false)              \
  X(horizon, i64, true)            \
  X(epoch, i64, true)              \
  X(fuel, i64, false)              \
  X(budget, i64, true)             \
  X(borrowed, i64, false)          \
  X(tick, i32, true)               \
  X(slot, i32, true)               \
  X(fault, i32, false)             \
  X(fault_position, i32, false)    \
  X(attention, i32, false)         \
  X(entity_count, i32, true)       \
  X(agents, pointer, true)         \
  X(due, pointer, true)            \
  X(latest_records, pointer, true) \
  X(resume_points, pointer, true)  \
  X(key_offsets, pointer, true)    \
  X(senses, pointer, true)         \
  X(lanes, pointer, true)          \
  X(team_of, pointer, true)        \
  X(teams, pointer, true)          \
  X(generations, pointer, true)    \
  X(bindings, pointer, true)       \
  X(constants, pointer, true)      \
  X(event, pointer, true)          \
  X(scratch, pointer, true)        \
  X(maths, pointer, true)          \
  X(service, code, true)

namespace context {
#define RUSE_FIELD(name, type, is_fixed) \
  inline constexpr ContextField name{#name, offset_in_context(offsetof(vm::Context, name)), Scalar::type, is_fixed};
RUSE_CONTEXT_FIELDS(RUSE_FIELD)
#undef RUSE_FIELD

#define RUSE_FIELD(name, type, is_fixed) name,
inline constexpr ContextField all[] = {RUSE_CONTEXT_FIELDS(RUSE_FIELD)};
#undef RUSE_FIELD
}  // namespace context

}  // namespace ruse::native
