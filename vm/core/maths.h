// The language's maths functions. The C library's differ between platforms; these use only IEEE operations, so they
// give the same bits everywhere. Special values follow C, and results are within one unit in the last place.
#pragma once

#include <cstdint>

namespace ruse::vm {

float float_floor(float x);
float float_modulo(float x, float y);  // exact, with the sign of x
float float_sqrt(float x);
float float_sin(float x);
float float_cos(float x);
float float_pow(float x, float y);
float float_atan2(float y, float x);

// How native code reaches the primitives that are too big to inline. It knows this layout.
struct MathsTable {
  float (*floor)(float);
  float (*modulo)(float, float);
  float (*sin)(float);
  float (*cos)(float);
  float (*pow)(float, float);
  float (*atan2)(float, float);
  int64_t (*time_times_int)(int64_t, int32_t);
  int64_t (*time_times_float)(int64_t, float);
  int64_t (*time_over_float)(int64_t, float);  // the caller faults on zero
};

const MathsTable& maths_table();

}  // namespace ruse::vm
