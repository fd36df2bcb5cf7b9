// Work bounds the interpreter's time, as fuel alone cannot: a `burn` says nothing of how much code follows it.
//
// Code pays ahead for the instructions that it runs. A call pays FunctionInfo::work, and a `toll` its operand, out of
// Context::work. A `burn` pays with its fuel. The verifier sees to it that no path runs further than has been paid for.
#pragma once

#include <cstdint>

#include "vm/core/arithmetic.h"
#include "vm/core/context.h"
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
    case Operation::atan2: return 64;
    default: return info.size;
  }
}

// What has been paid for once an instruction starts, if `credit` had been before it.
constexpr uint32_t credit_at(Operation operation, uint32_t operand, uint32_t credit) {
  if (operation == Operation::toll) return operand;
  if (operation != Operation::burn) return credit;
  return static_cast<uint32_t>(minimum<int64_t>(operand * work_per_fuel, UINT32_MAX));
}

}  // namespace ruse::vm
