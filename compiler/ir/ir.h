// The one form that both engines are built from. It knows nothing of goals or machines.
//
// A function is a graph of blocks over typed registers, which may be assigned many times and hold no pointers.
// A register that is read before it is written holds some value of its type; the result never depends on it.
// A fault ends every function up to the entry or the nearest `call_cleanup`, and leaves memory as it is. So
// stores, other than to scratch, must stay in order with everything that can fault or that calls out.
// Every cycle of blocks, and every cycle of calls, passes through a `burn`.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "compiler/ir/arena.h"
#include "vm/core/context.h"
#include "vm/core/maths.h"
#include "vm/format/tables.h"

namespace ruse::ir {

// A bool is an i32 that is 0 or 1.
enum class Type : uint8_t { none, i32, i64, f32 };

// What a load or store moves. `flag` is a byte that loads as 0 or 1, whatever it holds. Storing an f32 makes a NaN
// canonical.
enum class Width : uint8_t { flag, u8, u16, i32, i64, f32 };

using Register = uint32_t;
using BlockId = uint32_t;
inline constexpr Register no_register = UINT32_MAX;

// A register, a constant, or nothing.
struct Operand {
  Type type = Type::none;
  Register reg = no_register;
  int64_t bits = 0;  // an i32 is sign-extended; an f32 is its bits

  [[nodiscard]] bool is_register() const { return reg != no_register; }
  [[nodiscard]] bool is_constant() const { return type != Type::none && reg == no_register; }
  bool operator==(const Operand&) const = default;
};
inline Operand i32(int64_t value) { return {Type::i32, no_register, static_cast<int32_t>(value)}; }
inline Operand i64(int64_t value) { return {Type::i64, no_register, value}; }
inline Operand f32(float value) { return {Type::f32, no_register, std::bit_cast<uint32_t>(value)}; }

enum class Space : uint8_t {
  frame,     // from the function's base, within Function::frame_size
  scratch,   // from the function's window, within Function::scratch_size
  key,       // within the key `base`, wherever the agent's type keeps it
  sense,     // like `key`, but through Context::senses; only loaded
  team,      // within the agent's team's block
  event,     // the event being delivered; only read
  constant,  // the `constants` table; only read
};

// `index`, if there is one, is an i32 register that is added to `offset`. Unless it is from 0 to `limit`, the
// access is a corrupt_state fault: the script's own checks come earlier, but saved bytes are not trusted.
struct Address {
  Space space = Space::frame;
  uint32_t base = 0;
  uint32_t offset = 0;
  Register index = no_register;
  uint32_t limit = 0;
};

enum class Op : uint8_t {
  // clang-format off
  move,                  // a
  // On i32 and i64 these wrap, and INT_MIN / -1 is INT_MIN; `divide` and `modulo` truncate, and fault on zero.
  add, subtract, multiply, divide, modulo, negate, abs,
  min,                   // b < a ? b : a
  max,                   // a < b ? b : a
  bit_and, bit_or,       // on i32
  equal, not_equal, less, less_equal,
  below,                 // unsigned less, on i32
  select,                // a ? b : c
  int_to_float,
  float_to_int,          // truncates and saturates; NaN gives 0
  widen,                 // i32 to i64
  // Times saturate. By a float they round to the nearest microsecond, halves away from zero, and NaN gives 0.
  time_add, time_subtract,
  time_times_int,        // i64 a, i32 b
  time_times_float,
  time_over_float,       // faults on zero
  seconds,
  floor, sqrt,

  load,                  // `width` at `at`
  store,                 // a
  copy,                  // `index` bytes from `from` to `at`, which may overlap
  zero,                  // `index` bytes at `at`

  now, tick, self,
  alive,                 // whether the i64 a is an entity that exists
  random,                // in [0, 1)
  random_int,            // from a to b, both included; a, with a draw all the same, if b < a
  weight,                // max(a, 0); faults unless a is finite
  roll,                  // random() * a, or 0 if that is not less than a; faults unless a is finite
  burn,                  // takes `index` from the fuel; faults if that leaves less than 0

  wake_at,               // Context::wake = min(Context::wake, a), where a is at least `now`
  is_pending,            // now < a; and if so, wake_at a
  wake_if_bound,         // wake_at now, if the game has bound the sense `index`
  watch,                 // tightens this agent's bound in lane `index` to a: max for `above`, else min
  resume_point,          // where the agent's latest walk has said that the next one can start, or 0: see resume/resume.h
  set_resume_point,      // to the constant a

  // Calls function `index` with `arguments`. Its base is at.offset into this frame, and its window from.offset, a
  // multiple of 8, into this scratch. Values too large for registers pass both ways at the start of the window.
  call,
  call_cleanup,          // the same, with no result, its own fuel (see borrow_fuel), and a fault caught
  is_bound,              // whether the game has bound extern `index`
  call_extern,           // arguments at `at`, result to `from`; faults if it is not bound
  // The next two work on the ActionRecord at `from`.
  start_action,          // takes a ticket, calls `start` with the arguments at `at`, and fills the record; faults if not bound
  end_action,            // sets its state to `ended`, and calls `end`, if any, with the outcome a
  service,               // `service` with `index`, the argument a (if any, widened) and the memory at `at`; may fault

  // One for each vm::MathsFunction.
#define RUSE_ENUMERATOR(name, function) name,
  RUSE_MATHS_FUNCTIONS(RUSE_ENUMERATOR)
#undef RUSE_ENUMERATOR
  // clang-format on
};

struct Instruction {
  Op op{};
  Width width{};
  vm::Service service{};
  Register result = no_register;
  uint32_t index = 0;
  uint32_t position = 0;  // a row of `positions`: for faults, disassembly and debug information
  Operand a, b, c;
  Address at, from;
  List<Operand> arguments;
};

struct Terminator {
  enum class Kind : uint8_t {
    jump,    // to targets[0]
    branch,  // to targets[0] if `value` is not 0, else to targets[1]
    table,   // to targets[value]; out of range, a corrupt_state fault
    leave,   // returns `value`, if any
    fault,
  };
  static constexpr uint8_t neither = 2;
  Kind kind = Kind::fault;
  uint8_t seldom = neither;  // which way of a branch is best laid out of line
  vm::Fault fault = vm::Fault::corrupt_state;
  uint32_t position = 0;
  Operand value;
  List<BlockId> targets;
};

struct Block {
  List<Instruction> instructions;
  Terminator end;
};

struct Function {
  std::string name;
  uint32_t position = 0;
  uint32_t parameter_count = 0;  // the first registers
  Type result = Type::none;
  std::vector<Type> registers;
  std::vector<Block> blocks;  // it starts at the first; some may be unreachable
  uint32_t frame_size = 0;
  uint32_t scratch_size = 0;             // its own, without its callees' windows
  uint32_t shared_scratch = UINT32_MAX;  // how much of its scratch, from the start, its caller may read or write
  uint32_t group = 0;  // tells apart the copies that groups have, and stays the same while others are edited
  bool cold = false;   // an event, abort or sweep path, or a test: not worth inlining, or inlining into
};

// A function that the runtime calls. It has no result, and at most one parameter, an i32.
struct Entry {
  uint32_t function = 0;
  bool only_for_reloads = false;
};

template <class Row>
using Vector = std::vector<Row>;

struct Module {
  vm::Tables<Vector> tables;
  std::vector<Function> functions;
  std::vector<Entry> entries;
  Arena arena;  // of its functions' lists
};

}  // namespace ruse::ir
