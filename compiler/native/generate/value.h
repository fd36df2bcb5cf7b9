// The values and operations of generated code, in terms that LLVM's IR and C both have.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "compiler/ir/ir.h"

namespace ruse::native {

// An integer has no sign: each operation says how it reads one.
enum class Scalar : uint8_t {
  none,
  flag,  // what a comparison gives
  i8,    // this and the next are only loaded, stored and resized
  i16,
  i32,
  i64,
  f32,
  f64,
  pointer,  // to bytes
  code,     // a pointer to a function
  symbol,   // a function that the linker finds
};

constexpr Scalar scalar_of(ir::Type type) {
  constexpr Scalar scalars[] = {Scalar::none, Scalar::i32, Scalar::i64, Scalar::f32};
  return scalars[static_cast<size_t>(type)];
}
constexpr bool is_float(Scalar type) { return type == Scalar::f32 || type == Scalar::f64; }

// Once made, it never changes. It may be used wherever the code that made it has surely run, until its scope closes.
struct Value {
  Scalar type = Scalar::none;
  std::string text;  // as the language in use spells it

  explicit operator bool() const { return type != Scalar::none; }
  bool operator==(const Value&) const = default;
};

// Integers wrap. Each operation on floats is rounded by itself, as IEEE 754 says.
enum class Operation : uint8_t {
  add,
  subtract,
  multiply,
  divide,     // on integers it is signed, and the divisor is neither 0 nor -1
  remainder,  // likewise
  bit_and,
  bit_or,
  bit_xor,
  shift_left,  // these three give some value if the count is too great, and only a `select` may take that
  shift_right,
  shift_right_signed,
  add_saturated,  // these three are signed, on i64
  subtract_saturated,
  multiply_saturated,
  copy_sign,
  // Of one operand.
  negate,  // these three are on f32
  abs,
  sqrt,
  conceal,  // the same i32, of which the optimiser is to know nothing
  // These give a flag. Only `not_equal` and `not_less` hold for a NaN.
  equal,
  not_equal,
  less,
  less_equal,
  not_less,
  below,  // unsigned
};
constexpr bool is_comparison(Operation operation) { return operation >= Operation::equal; }

enum class Conversion : uint8_t {
  resize,        // an integer, a flag or a pointer loses its high bits, or gains zeros
  extend_sign,   // i32 to i64
  to_float,      // from a signed integer, or from the other size of float
  to_int,        // f32 to i32: it truncates and saturates, and NaN gives 0
  small_to_int,  // the same, where the result matters only for a float that fits
  same_bits,
};

// Memory of two kinds never overlaps. Generated code never writes what is `given`, but the calls that it makes may.
enum class Memory : uint8_t { context, agent, scratch, team, schedule, given, count };

struct Pointer {
  Value address;
  Memory memory;
};

// A type of function, of the game's or the runtime's.
struct Signature {
  std::string_view name;
  Scalar result;
  bool is_pure = false;
};

namespace signature {
inline constexpr Signature extern_function{"extern_function", Scalar::none};
inline constexpr Signature action_start{"action_start", Scalar::i64};
inline constexpr Signature action_end{"action_end", Scalar::none};
inline constexpr Signature service{"service", Scalar::i32};
inline constexpr Signature float_modulo{"float_modulo", Scalar::f32, true};
inline constexpr Signature scale_time{"scale_time", Scalar::i64, true};
inline constexpr Signature maths_function{"maths_function", Scalar::i32, true};
}  // namespace signature

}  // namespace ruse::native
