// What a program says about itself, apart from its code: types, keys, externs and the shape of every frame.
//
// The engines hardly read these tables. They serve cold work: binding, inspection, scrubbing, saves and reloads.
// Every row is made of 32-bit words. A `name` or `text` indexes the strings, and a `position` the positions.
// A row refers only to earlier rows of its own table, so nothing here is recursive.
#pragma once

#include <cstdint>

#include "vm/format/encounters.h"
#include "vm/format/naming.h"
#include "vm/format/patching.h"

namespace ruse::vm {

inline constexpr uint32_t no_index = UINT32_MAX;
inline constexpr uint32_t max_agent_size = 1U << 20;
inline constexpr uint32_t max_scratch_size = 64U << 20;

struct Range {
  uint32_t first = 0, count = 0;
};

// A string's bytes in `text`, where a zero follows them. String 0 is empty.
struct StringInfo {
  uint32_t offset, size;
};

struct Position {
  uint32_t file, line, column;  // `file` is a string
};

// Values are laid out as C would lay them out, with padding and unused items zero:
//   bool 1 byte; int, float, enum (its value) and string (its number) 4; time and entity 8; vec3 three floats
//   T?          { T value; bool present; }, all zero for `none`; entity? is just an entity, zero for `none`
//   list<T,N>   { int32 count; T items[N]; }
//   map<K,V,N>  { int32 count; K keys[N]; V values[N]; }
enum class TypeKind : uint32_t {
  boolean,
  integer,
  real,
  time,
  vec3,
  string,
  entity,
  optional,
  enumeration,
  structure,
  list,
  map
};

// The arguments of an extern, the fields of an event and the like are nameless structures.
struct TypeInfo {
  TypeKind kind{};
  uint32_t name = 0;
  uint32_t size = 0, alignment = 1;
  uint32_t element = no_index, key = no_index, capacity = 0;
  uint32_t element_offset = 0;  // of a list's items or a map's values; for an optional, of its flag
  uint32_t key_offset = 0;      // for an enum, where `indices` lists its members, from 0, by rising value
  Range fields;                 // an enum's members are fields whose `offset` is their value
};

enum class FieldRole : uint32_t {
  member,    // of a structure or an enum
  argument,  // a frame's arguments are its first fields, and start at its offset 0
  variable,  // a behaviour's or a state's own `var`
  local,     // a body's; until the body has set it, it holds whatever an earlier frame left there
  instant,   // a time on the game's clock
  stamp,     // a tick's number: all that matters is whether it is the current tick, which 0 never is
  internal,  // its bytes mean something only to a frame of the same shape
};

struct FieldInfo {
  uint32_t name = 0;  // unique in its node; a `#` and what follows it are not for display
  uint32_t type = 0;
  uint32_t offset = 0;
  FieldRole role = FieldRole::member;
  uint32_t repeat = 1;  // so many values, side by side
};

// A timer holds when a behaviour last started, or `never_started`.
enum class KeyKind : uint32_t { blackboard, shared, sense, timer, world };
inline constexpr int64_t never_started = INT64_MIN;
constexpr bool lies_in_agent(KeyKind kind) { return kind != KeyKind::shared && kind != KeyKind::world; }
// Code reads these through Space::sense.
constexpr bool is_sensed(KeyKind kind) { return kind == KeyKind::sense || kind == KeyKind::world; }

struct KeyInfo {
  uint32_t name = 0;
  KeyKind kind{};
  uint32_t type = 0;
  uint32_t team_offset = no_index;  // of a shared key
  uint32_t watched = 0;             // some condition reads it; `key_uses` says for which agent types
};

// The game may bind a sense of these kinds to its own array.
constexpr bool is_bindable(TypeKind kind) { return kind <= TypeKind::vec3 || kind == TypeKind::enumeration; }

// A bound for each agent on one sense (a float, an int, an enum or a bool). The agent may sleep only for
// as long as the sense is strictly above, or strictly below, its bound. Bounds are floats for a float, else ints.
struct LaneInfo {
  uint32_t key = 0;
  uint32_t above = 0;
};

struct EventInfo {
  uint32_t name = 0, fields_type = 0;
};

enum class ExternKind : uint32_t { query, command, action };
struct ExternInfo {
  uint32_t name = 0;
  ExternKind kind{};
  uint32_t arguments_type = 0, result_type = no_index;
  uint32_t has_stand_in = 0;
  uint32_t used = 0;  // some agent can reach it
  uint32_t position = 0;
};

// The part of an extern action's frame that the game's result goes into. `state` is also its node's state.
struct ActionRecord {
  enum : uint8_t { ended, will_succeed, will_fail, standing_in, starting };
  int64_t ends_at;  // INT64_MAX until the game says
  uint32_t ticket;  // set before the game's `start` is called, so that it can give a result
  uint8_t state;
};
inline constexpr uint32_t action_record_size = 13;

enum class NodeKind : uint32_t {
  // Frames. All but `block` are behaviours, and have a base of their own, from which their nodes' offsets count.
  action,
  extern_action,
  goal,
  machine,
  controller,
  block,
  // Parts of a frame.
  activation,
  interrupt,
  stand_in,
  branch,
  layer,
  state,
  component,
  idle,
  planned,
  // A `run` line, in state 1 + 2i when its behaviour i is to start and 2 + 2i while it runs; and one behaviour of it.
  stack,
  top_level,
};
constexpr bool is_behaviour(NodeKind kind) { return kind <= NodeKind::controller; }

// Bytes `head` up to `count` of the tags are the steps that have not started. A tag indexes `steps`.
struct QueueInfo {
  uint32_t head_offset = 0, count_offset = 0, tags_offset = 0, capacity = 0;
  Range steps;  // of indices: each step's text
};

// One running thing. It is live when its parent's state lists it and its own state is not 0.
struct NodeInfo {
  NodeKind kind{};
  uint32_t name = 0;
  uint32_t position = 0;
  uint32_t state_offset = 0, state_size = 1;  // 1, 2 or 4 bytes
  Range states;
  Range fields;  // all of its bytes but its state and its children
  QueueInfo queue;
  uint32_t extern_index = no_index, record_offset = 0;  // of an extern action
  uint32_t frame_size = 0;                              // of the behaviour that it belongs to

  // For reloads. Nodes with one shape number their states alike, and have the same fields and children.
  uint32_t shape_low = 0, shape_high = 0;
  uint32_t abort_entry = no_index;  // takes the frame's base and an outcome; only where the node can restart
  // After an abort, with this state and every other byte zero, the next walk starts it or its parent's work anew.
  uint32_t restart_state = no_index;
  // Of the siblings with one colour other than 0, only one can be live, since their children share bytes.
  uint32_t colour = 0;
};

struct StateInfo {
  uint32_t text = 0;  // what a body is waiting for, such as "wait 2s"; may be empty
  uint32_t position = 0;
  Range children;
};

struct ChildInfo {
  uint32_t node = 0;
  uint32_t offset = 0;  // from the parent's base to the child's
};

struct CarriedKey {
  uint32_t key = 0, offset = 0;  // a shared key and a world sense have no offset here
};

struct StackInfo {
  uint32_t node = 0;
  Range behaviours;  // of indices: the name of each that may be assigned
};

// An agent's bytes start with an AgentHeader. They are the base of its entries and of its stacks' nodes.
struct AgentInfo {
  uint32_t name = 0;
  uint32_t position = 0;
  uint32_t size = 0;  // a multiple of 8
  Range keys;         // of carried_keys
  Range lanes;        // of indices
  Range events;       // of indices: those that some clause or wait is for
  Range stacks;
  uint32_t holds_entities = 0;
  uint32_t starts_shared_keys = 0;  // whether it has starting values of its own for any

  uint32_t initialise_entry = 0;  // sets the keys and readies the stacks, in zeroed bytes and a new team; run once
  uint32_t start_entry = 0;       // starts the stacks that are new
  uint32_t sweep_entry = 0;       // fails the frames whose entity is gone; entity? values must be scrubbed first
  uint32_t event_entry = 0;       // takes the event's index
  uint32_t walk_entry = 0;        // the tick path
  uint32_t abort_entry = 0;       // takes an outcome; right at any point where a fault can happen
};

struct FormatInfo {
  Range pieces;  // of indices: strings, one more than there are values
  uint32_t values_type = 0;
};

// A `weight` line in a loop has a row for each turn that the loop can take. They all have one text and position.
struct OptionInfo {
  uint32_t text = 0, position = 0;
};

// What a build with trace hooks tells the tools. Unless a line says otherwise, there is no subject and no value.
enum class TraceKind : uint32_t {
  // clang-format off
  started,      // subject: the node. Values: a behaviour's arguments. Text, if it has fixed arguments: for each
                //   parameter, `f` if it is fixed or `v` if it is a value
  ended,        // subject: the node. Argument: the outcome
  pushed,       // text: the step
  chose,        // list: the options. Argument: the one drawn, or -1. Values: each final weight, then the roll.
  chose_best,   //   Their text is that of `otherwise`, if there is one
  clause_ran,   // text: the head of an `on`, `interrupt` or `wait on`
  transition,   // text: its head. Subject: the target's name, a string
  planning,     // a controller begins to plan
  planned,      // text: the step. Argument: 1 if it goes on, 0 if it starts
  calling,      // comes before a step's `started`. List, of strings: each argument as written, with `?` for a value
                //   that is not constant, or empty if it was left out. Argument: 1 if the caller is an action
  // Only in a build that explains. There, a trace point without values points to the base of its frame.
  choosing,     // a `choose` begins. List: its options
  skipped,      // the lines of a `choose` from here up to the subject, a position, are not reached
  drawing,      // a random number is about to be drawn. Argument: a DrawKind
  considering,  // text: a clause whose event this is, before its guard is tested
  settled,      // argument: 0 once an event has been delivered, 1 once a plan is made, 2 after a subtree
  read,         // text: a key, variable or call that a condition or weight reads. Values: what it was
  tested,       // text: a condition. Argument: whether it held, or 2 for the subject of a `match`
  weighed,      // subject: the option, to which the argument is added. Values: the line's weight
  limited,      // subject: the option. Values: the line's limit
  cooling,      // subject: as for `weighed`, or no_index for a `plan` line. Text: the step
  held_off,     // text: the clause or limit that a `commit` holds off, and that waits
  passed_over,  // text: why a plan line or a clause was not taken
  subtree,      // text: its name
  stopped,      // text: `stop` or `consume`
  ending,       // text: why the frame is about to end; with an argument of 1, why the steps that it runs are
  scaled,       // subject: the option. Values: the line's factor
  dropped,      // text: the clause whose event passes by a `commit`; with an argument of 1, whose held event is given up
  // In any build with trace hooks.
  offered,      // a turn of a loop offers an option. Subject: the first row that its line has; argument: its own row,
                //   less that. Text: the behaviour, or the block. List, of strings: as for `calling`, and then
                //   "name: ?" for each variable that it copies and that those do not show. Values: one for each `?`
  // Only in a build that explains.
  entered,      // text: a call of a script's function, which is about to be made. Up to its `returned`, a `tested` with
                //   no subject is a condition of the function, or with an argument of 2 a `let` or a `return`
  returned,     // argument: 1 if the result is read by a condition or a weight
  key_read,     // text: the full name of a key that a condition or a weight reads
  key_written,  // text: the full name of a key that has just been written
  decided_by,   // comes before an `ending`. Text and position: those of a `tested` that can lead there. With no text,
                //   the position of a `try` step whose result the condition before it reads

  // Only in a build for the debugger.
  statement,    // comes before one, after a `local` for each variable in scope. Text: the local that it assigns, if any
  local,        // text: its name. Values: the variable itself, which holds anything if it need not outlast a wait
  declared,     // text: the name of a local that is about to get its first value, as in each turn of a loop
  function_begins,  // inside it, after a `local` for each parameter. Text: its name
  function_ends,
  // clang-format on
};

// In a build that explains, the subject of these is the node whose code they stand in, if there is one.
constexpr bool names_its_node(TraceKind kind) {
  return kind == TraceKind::clause_ran || kind == TraceKind::planning || kind == TraceKind::choosing ||
         kind == TraceKind::calling || kind == TraceKind::tested || kind == TraceKind::held_off ||
         kind == TraceKind::ending || kind == TraceKind::entered || kind == TraceKind::key_written ||
         kind == TraceKind::statement;
}

enum class DrawKind : uint32_t {
  by_weight,  // values: the weights
  chance,     // values: the chance
  integer,    // values: the least and the greatest
  other,
};

struct TraceInfo {
  TraceKind kind{};
  uint32_t position = 0, text = 0;
  uint32_t subject = no_index;
  Range list;
  uint32_t values_type = 0;
};

// What a test asks of its runner. Each line gives the fields of `values_type`; the runner writes those after the arrow.
enum class TestStepKind : uint32_t {
  // clang-format off
  spawn,          // subject: the agent type, or no_index. (has_team: bool, team: int) -> entity
  advance,        // ()
  advance_by,     // (time)
  read_key,       // subject: the key. (entity) -> its value. For a world sense, here and below, there is no entity
  write_key,      // subject: the key. (entity, its value)
  send,           // subject: the event. (entity, its fields as one structure)
  destroy,        // (entity)
  assign,         // subject: the behaviour's name, a string. (entity)
  is_running,     // list, of indices: nodes. (entity, the first arguments as one structure) -> bool
  odds,           // list, of indices: options. (entity) -> float. Or (entity, the first arguments as one structure)
                  //   -> float, which of the options that a loop offers counts only those with such arguments
  faulted,        // (entity) -> bool
  expect_failed,  // text: the condition. Subject: a format for the values, giving its message and what was compared.
                  //   The test stops. If what failed is an `is`, the step before this one asked it
  find_named,     // text: an agent's name in the test's scene. () -> entity
  // clang-format on
};

struct TestStepInfo {
  TestStepKind kind{};
  uint32_t position = 0, text = 0;
  uint32_t subject = no_index;
  Range list;
  uint32_t values_type = 0;
};

// A test runs as if it were an agent that has only a header.
struct TestInfo {
  uint32_t name = 0, position = 0, rate = 0, entry = 0;
};

struct ProgramInfo {
  uint32_t team_size = 0;
  uint32_t initialise_team_entry = 0;  // sets the shared keys, in zeroed bytes
  uint32_t event_size = 0;             // of the largest event
  uint32_t scratch_size = 0;           // enough for the deepest calls
  // A literal is a string that a script can hold; the rest are names. `literal_numbers` gives, by string, the number
  // that stands for it (see string_numbers.h), or 0 for a name. If that table is empty, as in version 1, the first so
  // many strings are the literals, and their numbers are their rows.
  uint32_t literal_count = no_index;
};

// Every table, as X(row type, name). The file format and the loader follow from these lists.
#define RUSE_TABLES(X) RUSE_VERSION_1_TABLES(X) RUSE_VERSION_2_TABLES(X)
#define RUSE_VERSION_2_TABLES(X) \
  X(uint32_t, literal_numbers) RUSE_NAMING_TABLES(X) RUSE_PATCHING_TABLES(X) RUSE_ENCOUNTER_TABLES(X)
#define RUSE_VERSION_1_TABLES(X) \
  X(char, text)                  \
  X(uint8_t, constants)          \
  X(uint32_t, indices)           \
  X(StringInfo, strings)         \
  X(Position, positions)         \
  X(TypeInfo, types)             \
  X(FieldInfo, fields)           \
  X(KeyInfo, keys)               \
  X(LaneInfo, lanes)             \
  X(EventInfo, events)           \
  X(ExternInfo, externs)         \
  X(NodeInfo, nodes)             \
  X(StateInfo, states)           \
  X(ChildInfo, children)         \
  X(CarriedKey, carried_keys)    \
  X(StackInfo, stacks)           \
  X(AgentInfo, agents)           \
  X(FormatInfo, formats)         \
  X(OptionInfo, options)         \
  X(TraceInfo, traces)           \
  X(TestStepInfo, test_steps)    \
  X(TestInfo, tests)

// The tables in any kind of array: vectors in the compiler, views in the runtime.
template <template <class> class Array>
struct Tables {
  ProgramInfo program;
#define RUSE_TABLE_MEMBER(Row, name) Array<Row> name;
  RUSE_TABLES(RUSE_TABLE_MEMBER)
#undef RUSE_TABLE_MEMBER
};

}  // namespace ruse::vm
