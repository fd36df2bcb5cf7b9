#include "compiler/native/generate/primitives.h"

#include <fmt/format.h>

#include "vm/core/arithmetic.h"
#include "vm/core/random.h"

namespace ruse::native {
namespace {

constexpr const char* intrinsics = R"(
declare float @llvm.fabs.f32(float)
declare float @llvm.sqrt.f32(float)
declare float @llvm.copysign.f32(float, float)
declare i32 @llvm.fptosi.sat.i32.f32(float)
declare i32 @llvm.fshr.i32(i32, i32, i32)
declare i32 @llvm.abs.i32(i32, i1)
declare i64 @llvm.abs.i64(i64, i1)
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.umin.i64(i64, i64)
declare i64 @llvm.sadd.sat.i64(i64, i64)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
)";

// Each has the name of its definition in vm/core, which tests/unit/native compares it with.
constexpr const char* definitions = R"(
define private i32 @canonical_bits(float %x) alwaysinline {{
  %is_nan = fcmp uno float %x, 0.0
  %bits = bitcast float %x to i32
  %result = select i1 %is_nan, i32 {nan}, i32 %bits
  ret i32 %result
}}

define private float @float_floor(float %x) alwaysinline {{
  %magnitude = call float @llvm.fabs.f32(float %x)
  %may_have_fraction = fcmp olt float %magnitude, 8388608.0
  %whole = fptosi float %x to i32
  %truncated = sitofp i32 %whole to float
  %went_up = fcmp ogt float %truncated, %x
  %lower = fsub float %truncated, 1.0
  %floor = select i1 %went_up, float %lower, float %truncated
  %signed = call float @llvm.copysign.f32(float %floor, float %x)
  %result = select i1 %may_have_fraction, float %signed, float %x
  ret float %result
}}

define private float @seconds(i64 %time) alwaysinline {{
  %nanoseconds = sitofp i64 %time to double
  %seconds = fdiv double %nanoseconds, 1.0e9
  %result = fptrunc double %seconds to float
  ret float %result
}}

define private i64 @time_times_int(i64 %time, i32 %factor) alwaysinline {{
  %wide = sext i32 %factor to i64
  %both = call {{i64, i1}} @llvm.smul.with.overflow.i64(i64 %time, i64 %wide)
  %product = extractvalue {{i64, i1}} %both, 0
  %overflows = extractvalue {{i64, i1}} %both, 1
  %signs = xor i64 %time, %wide
  %is_negative = icmp slt i64 %signs, 0
  %limit = select i1 %is_negative, i64 -9223372036854775808, i64 9223372036854775807
  %result = select i1 %overflows, i64 %limit, i64 %product
  ret i64 %result
}}

define private i64 @next_random_state(i64 %before) alwaysinline {{
  %product = mul i64 %before, {multiplier}
  %result = add i64 %product, {increment}
  ret i64 %result
}}

define private i32 @next_random(i64 %before) alwaysinline {{
  %high = lshr i64 %before, 18
  %mixed = xor i64 %high, %before
  %wide_shifted = lshr i64 %mixed, 27
  %shifted = trunc i64 %wide_shifted to i32
  %wide_rotation = lshr i64 %before, 59
  %rotation = trunc i64 %wide_rotation to i32
  %result = call i32 @llvm.fshr.i32(i32 %shifted, i32 %shifted, i32 %rotation)
  ret i32 %result
}}

define private float @random_fraction(i32 %output) alwaysinline {{
  %top = lshr i32 %output, 8
  %whole = sitofp i32 %top to float
  %result = fmul float %whole, 0x3E70000000000000
  ret float %result
}}

define private i32 @random_between(i32 %output, i32 %low, i32 %high) alwaysinline {{
  %span = sub i32 %high, %low
  %wide_span = zext i32 %span to i64
  %count = add i64 %wide_span, 1
  %wide_output = zext i32 %output to i64
  %product = mul i64 %wide_output, %count
  %wide_step = lshr i64 %product, 32
  %step = trunc i64 %wide_step to i32
  %drawn = add i32 %low, %step
  %is_empty = icmp slt i32 %high, %low
  %result = select i1 %is_empty, i32 %low, i32 %drawn
  ret i32 %result
}}

define private float @random_roll(i32 %output, float %total) alwaysinline {{
  %fraction = call float @random_fraction(i32 %output)
  %roll = fmul float %fraction, %total
  %is_below = fcmp olt float %roll, %total
  %result = select i1 %is_below, float %roll, float 0.0
  ret float %result
}}
)";

}  // namespace

std::string write_primitives() {
  return intrinsics + fmt::format(fmt::runtime(definitions), fmt::arg("nan", vm::canonical_nan_bits),
                                  fmt::arg("multiplier", vm::random_multiplier),
                                  fmt::arg("increment", vm::random_increment));
}

}  // namespace ruse::native
