// The language's maths functions. The C library's differ between platforms; these use only IEEE operations, so they
// give the same bits everywhere. Special values follow C, and results are within one unit in the last place.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "vm/core/arithmetic.h"

namespace ruse::vm {

float float_floor(float x);
float float_modulo(float x, float y);  // exact, with the sign of x
float float_sqrt(float x);
float float_sin(float x);
float float_cos(float x);
float float_pow(float x, float y);
float float_atan2(float y, float x);
float float_round(float x);  // halves go away from zero
float float_exp(float x);
float float_log(float x);
int32_t int_xor(int32_t a, int32_t b);
int32_t int_and(int32_t a, int32_t b);
int32_t int_or(int32_t a, int32_t b);
// A count outside 0 to 31 shifts every bit out. The sign comes in from the left.
int32_t int_shift_left(int32_t bits, int32_t count);
int32_t int_shift_right(int32_t bits, int32_t count);

// The functions that code calls by number, so that they need no opcodes of their own. A row is all that the IR, its
// optimiser and both engines need. The function takes one or two floats, or ints, and gives one of the same. It cannot
// fault, and takes no longer than work.h charges for it.
// Stored images and native code hold the numbers, so a new row goes at the end.
// X(name, function)
#define RUSE_MATHS_FUNCTIONS(X)   \
  X(sin, float_sin)               \
  X(cos, float_cos)               \
  X(pow, float_pow)               \
  X(atan2, float_atan2)           \
  X(bit_xor, int_xor)             \
  X(and_bits, int_and)            \
  X(or_bits, int_or)              \
  X(shift_left, int_shift_left)   \
  X(shift_right, int_shift_right) \
  X(round, float_round)           \
  X(exp, float_exp)               \
  X(log, float_log)

enum class MathsFunction : uint8_t {
#define RUSE_ENUMERATOR(name, function) name,
  RUSE_MATHS_FUNCTIONS(RUSE_ENUMERATOR)
#undef RUSE_ENUMERATOR
};

struct MathsInfo {
  template <class Number, class... Parameters>
  constexpr MathsInfo(const char* its_name, Number (*)(Parameters...))
      : name(its_name), on_floats(std::is_same_v<Number, float>), parameter_count(sizeof...(Parameters)) {}

  const char* name;
  bool on_floats;
  uint32_t parameter_count;
};

inline constexpr MathsInfo maths_infos[] = {
#define RUSE_ROW(name, function) {#name, function},
    RUSE_MATHS_FUNCTIONS(RUSE_ROW)
#undef RUSE_ROW
};
inline constexpr uint32_t maths_function_count = sizeof maths_infos / sizeof maths_infos[0];

// How native code reaches the primitives that are too big to inline. It knows this layout.
struct MathsTable {
  float (*modulo)(float, float);
  int64_t (*time_times_float)(int64_t, float);
  int64_t (*time_over_float)(int64_t, float);  // the caller faults on zero
  // By MathsFunction, on the bits of the numbers. A function with one parameter ignores the second.
  uint32_t (*functions[maths_function_count])(uint32_t, uint32_t);
};

const MathsTable& maths_table();

template <class Number>
Number call_maths(uint32_t function, Number a, Number b) {
  return bit_cast<Number>(maths_table().functions[function](bit_cast<uint32_t>(a), bit_cast<uint32_t>(b)));
}

}  // namespace ruse::vm
