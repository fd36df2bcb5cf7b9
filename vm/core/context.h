// The contract between running code, on either engine, and the runtime.
#pragma once

#include <cstdint>

#include "vm/include/ruse/basics.h"

namespace ruse::vm {

// The language's `outcome`.
enum class Outcome : int32_t { success, failure, timeout, aborted };

enum class Fault : uint32_t {
  none,
  division_by_zero,
  index_out_of_range,
  queue_full,
  no_room_for_event,
  weight_not_finite,
  extern_unbound,
  entity_gone,  // a query answered with a plain entity that does not exist
  calls_too_deep,
  out_of_fuel,
  corrupt_state,
  test_failed,  // only in a test; the others are ruse_fault_kind
  no_result,    // the game has said that an action succeeded, and has not given its result
  no_hook,      // a script spawns or destroys, and the game has no hook to hear of it
  by_game,      // ruse_extern_fault or ruse_agent_fault
};

// A bit of Context::attention, which ruse_extern_fault sets. An engine tests it after `call_extern`, and after
// `start_action` has filled the record, and then stops with Fault::by_game.
inline constexpr uint32_t extern_has_faulted = 2;

inline constexpr int32_t max_call_depth = 200;

// What a loop turn or a call costs. The compiler's own loops, such as the search in `x in xs`, cost 1 a turn,
// so that they cannot hang the game and yet hardly count against a script's budget.
inline constexpr int64_t fuel_per_turn = 256;

// What one of a behaviour's own moves costs, such as an activation, or taking a step from its queue.
inline constexpr int64_t fuel_per_move = 16;

// See Context::resume_points.
inline constexpr uint32_t most_resume_points = UINT8_MAX;
inline constexpr int64_t fuel_for_resuming = 8 * fuel_per_turn;

// Each cleanup gets a whole budget, and its caller then gets back what it had, out of so many spare budgets a visit.
inline constexpr int64_t spare_budgets = 3;

// See vm/format/work.h. Under a budget that the game has set, a visit may do so much work for each unit of its fuel,
// and `least_work` more.
inline constexpr int64_t work_per_fuel = 128;
inline constexpr int64_t least_work = 1 << 24;

// An entity is 64 bits: its index below, and its generation, which is never 0, above. Zero is no entity.
struct AgentHeader {
  uint64_t random;
  uint64_t self;
  uint32_t last_ticket;
};
inline constexpr uint32_t agent_header_size = 20;

// Arguments and results are laid out as their types in the tables say.
using ExternFunction = void (*)(void* user, uint64_t agent, const void* arguments, void* result);
// Returns t if the action will succeed after t nanoseconds, and ~t if it will fail; INT64_MAX if the game will say
// later.
using ActionStart = int64_t (*)(void* user, uint64_t agent, uint32_t ticket, const void* arguments);
using ActionEnd = void (*)(void* user, uint64_t agent, uint32_t ticket, ruse_outcome outcome);

struct Binding {
  void* user;
  ExternFunction function;
  ActionStart start;
  ActionEnd end;  // may be null
};

// Where an agent type's sense is read from: the game's array, or else the agents' own bytes.
struct SenseSource {
  const uint8_t* base;
  uint32_t stride;
  uint32_t bound;
};

// The rare or large operations, which the runtime does for both engines.
enum class Service : uint32_t {
  // clang-format off
  raise,          // index: the event. Memory: its fields
  send,           // the same; argument: the entity, which may be gone or zero
  scrub,          // index: a type. Makes the value in memory well formed, and takes out the entities that are gone
  print,          // index: a format. Memory: its values
  trace,          // index: a trace point. Memory: its values; argument: as its kind says
  test_step,      // index: the step. Memory: its values
  stack_ended,    // index: a row of `stacks`; argument: the behaviour's number in it, times 4, plus its outcome
  cleanup_fault,  // the engine has caught the fault that the context holds; the runtime reports and clears it
  send_team,      // index: the event. Memory: its fields
  spawn,          // index: a row of `spawns`. Memory: its values, of which the runtime writes the ticket
  destroy,        // index: a row of `destroys`; argument: the entity, which may be gone or zero
  is_running,     // index: a row of `questions`. Memory: its values, of which the runtime writes the answer
  // clang-format on
};

struct Context;
struct MathsTable;
using ServiceFunction = Fault (*)(Context*, Service, uint32_t index, int64_t argument, uint8_t* memory);

// One thread's view of a tick. Native code knows this layout: 64-bit fields, then 32-bit ones, then pointers.
struct Context {
  int64_t now;          // never negative
  int64_t wake;         // the earliest time that the visit has asked to be woken at; `now` means the next tick
  int64_t horizon;      // what `wake` starts from
  int64_t epoch;        // see compact_wake
  int64_t fuel;         // a fault when it falls below 0
  int64_t budget;       // what `fuel` starts from
  int64_t borrowed;     // of the spare budgets
  int64_t work;         // like `fuel`, but only the interpreter heeds it
  int64_t work_budget;  // what `work` starts from

  uint32_t tick;  // never 0
  uint32_t slot;  // of the agent, among those of its type
  Fault fault;    // once set, the engine returns without running anything more
  uint32_t fault_position;
  uint32_t attention;  // set by the runtime, to end a run of visits after this agent
  uint32_t entity_count;

  // The agent's type.
  uint8_t* agents;  // slot 0
  int32_t* due;     // by slot
  // By slot: the low bits of where in the agent the latest extern action has its record, or 0 once any has ended. It is
  // no part of the state, and only spares a finish its search.
  uint16_t* latest_records;
  // By slot: what the agent's latest walk has left for the next, so that it need not find out again where the agent is.
  // This is no part of the state either. It must be 0 if anything else has changed the agent's nodes since, or if the
  // visit has less than `fuel_for_resuming`.
  uint8_t* resume_points;
  const uint32_t* key_offsets;  // by key
  const SenseSource* senses;    // by key
  uint32_t* const* lanes;       // by lane, then by slot
  const uint32_t* team_of;      // by slot: which block of `teams`; 0, a spare block, if the type has no shared key

  uint8_t* teams;
  const uint32_t* generations;  // by entity index; no handle has the generation of a free index
  const Binding* bindings;      // by extern
  const uint8_t* constants;
  const uint8_t* event;  // the fields of the event being delivered; always ProgramInfo::event_size bytes
  uint8_t* scratch;      // ProgramInfo::scratch_size bytes, aligned to 8
  const MathsTable* maths;
  ServiceFunction service;
  void* registers;  // the interpreter's working memory
  void* owner;      // the runtime's
};

constexpr int64_t fuel_for(uint32_t turns) { return turns * fuel_per_turn + fuel_per_turn - 1; }
constexpr int64_t work_for(int64_t fuel) { return fuel * work_per_fuel + least_work; }

constexpr void refuel(Context& context) {
  context.fuel = context.budget;
  context.borrowed = 0;
  context.work = context.work_budget;
}

// Around a cleanup: brings the fuel as near to `wanted` as the spare budgets allow, or gives them what is over.
constexpr void borrow_fuel(Context& context, int64_t wanted) {
  const int64_t held = context.fuel > 0 ? context.fuel : 0;
  const int64_t spare = spare_budgets * context.budget - context.borrowed;
  const int64_t loan = wanted - held < spare ? wanted - held : spare;
  context.fuel = held + loan;
  context.borrowed += loan;
}

// An agent is due when this, of its wake, is no greater than this, of `now`. Rounding down can only wake it early.
inline constexpr int wake_shift = 16;
constexpr int32_t compact_wake(int64_t time, int64_t epoch) {
  return static_cast<int32_t>((time - epoch) >> wake_shift);
}

// Runs an entry for the agent at `agent`, which is in Context::slot, with its base at `frame`.
using NativeEntry = void (*)(Context*, uint8_t* agent, uint8_t* frame, int32_t argument);

// Visits branch unpredictably, so the processor would not get to an agent's bytes until it needed them. Each visit
// therefore fetches those of the agent that comes this many places later.
inline constexpr uint32_t prefetch_distance = 4;

// An agent's frames come first, so a few lines hold most of what a visit needs.
template <class Fetch>
[[gnu::always_inline]] constexpr void for_each_line_to_prefetch(uint32_t agent_size, Fetch fetch) {
  constexpr uint32_t line = 64;
  const uint32_t last = (agent_size < 3 * line ? agent_size : 3 * line) - 1;
  fetch(0);
  fetch(last < line ? last : line);
  fetch(last);
}

// GCC drops a call to a function that only prefetches.
[[gnu::always_inline]] inline void prefetch_agent([[maybe_unused]] const uint8_t* agent,
                                                  [[maybe_unused]] uint32_t size) {
#ifdef __GNUC__
  for_each_line_to_prefetch(
      size, [=](uint32_t offset) __attribute__((always_inline)) { __builtin_prefetch(agent + offset); });
#endif
}

// For each of one or more slots in turn: sets `slot`, runs the type's walk, stores `due`, and sets `wake` and `fuel`
// afresh. So the first agent goes on with what its events have left in those. Stops after an agent that leaves `fault`
// or `attention` set, with the context as that agent left it. Returns how many it visited.
// `prefetch_distance` more slots follow the last.
using NativeVisits = uint32_t (*)(Context*, const uint32_t* slots, uint32_t count);

inline constexpr uint32_t native_abi_version = 2;

// What an object file exports, or the JIT builds. The bytecode supplies the tables, and goes into saves.
struct NativeProgram {
  uint32_t abi_version;
  uint32_t bytecode_size;
  const uint8_t* bytecode;
  const NativeEntry* entries;  // by entry; null for walks, and for those that only a reload needs
  const NativeVisits* visits;  // by agent type
  const Binding* linked;       // by extern, if the code calls the game directly; else null
};

}  // namespace ruse::vm
