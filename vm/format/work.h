// Work bounds the interpreter's time, as fuel alone cannot: a `burn` says nothing of how much code follows it.
//
// The interpreter counts work as it runs, and looks at the count at each call, `toll` and `burn`. Each of those also
// says how far code may run before the next, and the verifier holds every path to that.
#pragma once

#include <cstdint>

#include "vm/core/arithmetic.h"
#include "vm/core/context.h"
#include "vm/core/maths.h"
#include "vm/format/instruction.h"

namespace ruse::vm {

// A unit is a byte of ordinary code, and takes about a nanosecond at the worst. `operand` is the first's Part::value.
constexpr uint32_t work_of(const OpcodeInfo& info, uint32_t operand) {
  switch (info.operation) {
    case Operation::copy:
    case Operation::zero: return info.size + operand / 4;
    case Operation::modulo: return info.operands[0].shape == Shape::f32 ? 256 : info.size;
    case Operation::sin:
    case Operation::cos:
    case Operation::pow:
    case Operation::atan2:
    case Operation::maths: return 64;
    default: return info.size;
  }
}

// What the interpreter takes for an instruction that is not a copy. The figures above are part of the format, so they
// stay as they are. These are measured: a chain of any one instruction takes about a quarter of a nanosecond a unit.
constexpr uint32_t work_charged_for(const OpcodeInfo& info) {
  switch (info.operation) {
    case Operation::time_times_int:
    case Operation::time_times_float:
    case Operation::time_over_float: return 96;
    case Operation::sin:
    case Operation::cos: return 72;
    case Operation::atan2: return 192;
    case Operation::pow: return 384;
    default: return work_of(info, 0);
  }
}

// The same, for Operation::maths on floats.
constexpr uint32_t work_charged_for(MathsFunction function) {
  switch (function) {
    case MathsFunction::sin:
    case MathsFunction::cos:
    case MathsFunction::round: return work_charged_for(info_of(Opcode::sin));
    case MathsFunction::atan2: return work_charged_for(info_of(Opcode::atan2));
    case MathsFunction::pow: return work_charged_for(info_of(Opcode::pow));
    default: return 288;
  }
}

// In a function that is longer than this, nothing pays for more. So no code runs further without a look at the count.
inline constexpr uint32_t longest_unchecked_run = 1U << 19;

// What has been paid for once an instruction starts, if `credit` had been before it.
constexpr uint32_t credit_at(Operation operation, uint32_t operand, uint32_t credit) {
  if (operation == Operation::toll) return operand;
  if (operation != Operation::burn) return credit;
  return static_cast<uint32_t>(minimum<int64_t>(operand * work_per_fuel, UINT32_MAX));
}

}  // namespace ruse::vm
