#pragma once

#include <string_view>

namespace ruse::native {

// Every module starts with these. LLVM has no intrinsic for the last.
inline constexpr std::string_view intrinsics = R"(
declare float @llvm.fabs.f32(float)
declare float @llvm.sqrt.f32(float)
declare float @llvm.copysign.f32(float, float)
declare i32 @llvm.fptosi.sat.i32.f32(float)
declare i64 @llvm.sadd.sat.i64(i64, i64)
declare i64 @llvm.ssub.sat.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)

define private i64 @multiply_saturated(i64 %a, i64 %b) alwaysinline {
  %both = call {i64, i1} @llvm.smul.with.overflow.i64(i64 %a, i64 %b)
  %product = extractvalue {i64, i1} %both, 0
  %overflows = extractvalue {i64, i1} %both, 1
  %signs = xor i64 %a, %b
  %is_negative = icmp slt i64 %signs, 0
  %limit = select i1 %is_negative, i64 -9223372036854775808, i64 9223372036854775807
  %result = select i1 %overflows, i64 %limit, i64 %product
  ret i64 %result
}
)";

}  // namespace ruse::native
