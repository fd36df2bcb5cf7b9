// The operations that jump, call and return.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vm/format/instruction.h"
#include "vm/interpreter/calculations.h"
#include "vm/interpreter/effects.h"
#include "vm/interpreter/fetch.h"

namespace ruse::vm::operations {

using Target = Encoded<Role::target>;
using Callee = Encoded<Role::callee>;

RUSE_INLINE Step fault(Machine& m, uint32_t code) { return stop(m, static_cast<Fault>(code)); }

RUSE_INLINE Step jump(Machine& m, Target target) {
  move_by(m, load<int32_t>(target.bytes));
  return Step::jumped;
}

RUSE_INLINE Step jump_table(Machine& m, int32_t row, Encoded<Role::targets> targets) {
  if (static_cast<uint32_t>(row) >= targets.get<Part::value>()) [[unlikely]]
    return stop(m, Fault::corrupt_state);
  return jump(m, {targets.end() + size_t{static_cast<uint32_t>(row)} * target_size});
}

#define RUSE_JUMP_PAIR(test, condition, ...)                                    \
  RUSE_INLINE Step jump_if_##test(Machine& m, __VA_ARGS__, Target target) {     \
    return (condition) ? jump(m, target) : Step::next;                          \
  }                                                                             \
  RUSE_INLINE Step jump_unless_##test(Machine& m, __VA_ARGS__, Target target) { \
    return (condition) ? Step::next : jump(m, target);                          \
  }
RUSE_JUMP_PAIR(equal, a == b, auto a, auto b)
RUSE_JUMP_PAIR(less, a < b, auto a, auto b)
RUSE_JUMP_PAIR(greater, a > b, auto a, auto b)
RUSE_JUMP_PAIR(less_equal, a <= b, auto a, auto b)
RUSE_JUMP_PAIR(greater_equal, a >= b, auto a, auto b)
RUSE_JUMP_PAIR(below, is_below(a, b), int32_t a, int32_t b)
RUSE_JUMP_PAIR(pending, wait_for(m, time), int64_t time)
RUSE_JUMP_PAIR(bound, has_binding(m, external), uint32_t external)
#undef RUSE_JUMP_PAIR

// The compiler's code counts its own depth, and stays within the memory that its image declares.
RUSE_INLINE Step enter(Machine& m, Callee callee, const uint8_t* return_to, uint32_t records) {
  const Image& image = *m.image;
  const FunctionInfo& function = image.functions[callee.get<Part::value>()];
  const uint32_t first = callee.get<Part::reg>();
  const uint32_t window = callee.get<Part::window>();
  const ptrdiff_t working = (first + function.registers.count) * register_size + records * call_record_size;
  const ptrdiff_t scratch = (m.scratch - m.context->scratch) + window + function.scratch_size;
  if (working > m.records - reinterpret_cast<uint8_t*>(m.registers) ||
      scratch > static_cast<ptrdiff_t>(image.tables.program.scratch_size)) [[unlikely]] {
    return stop(m, Fault::calls_too_deep);
  }
  if (check_work(m) == Step::finished) return Step::finished;

  m.records -= call_record_size;
  *reinterpret_cast<CallRecord*>(m.records) = {return_to, m.registers, m.frame, m.scratch};
  m.registers += first;
  m.frame += callee.get<Part::offset>();
  m.scratch += window;
  move_by(m, &image.code[function.code.first] - m.pc);
  return Step::jumped;
}

RUSE_INLINE void return_to_caller(Machine& m) {
  const CallRecord& record = *reinterpret_cast<CallRecord*>(m.records);
  move_by(m, record.pc - m.pc);
  m.registers = record.registers;
  m.frame = record.frame;
  m.scratch = record.scratch;
  m.records += call_record_size;
}

// A call's last operand is its result, which `leave` finds just before the place that it returns to.
inline constexpr uint32_t result_operand_size = size_of(OperandKind{Role::out});

RUSE_INLINE Step call(Machine& m, Callee callee) { return enter(m, callee, callee.end(), 1); }
RUSE_INLINE Step call(Machine& m, Callee callee, auto /*result*/) {
  return enter(m, callee, callee.end() + result_operand_size, 1);
}

RUSE_INLINE Step leave(Machine& m) {
  if (m.records == m.floor) return Step::finished;
  return_to_caller(m);
  return Step::jumped;
}

// Neither entries nor cleanup have results, so this one always has a caller.
RUSE_INLINE Step leave(Machine& m, auto result) {
  return_to_caller(m);
  store(m.registers + load<uint16_t>(m.pc - result_operand_size), result);
  return Step::jumped;
}

RUSE_INLINE Step call_cleanup(Machine& m, Callee callee) {
  if (enter(m, callee, callee.end(), 2) == Step::finished) return Step::finished;
  m.records -= call_record_size;
  *reinterpret_cast<CleanupRecord*>(m.records) = {m.context->fuel, m.floor};
  m.floor = m.records;
  borrow_fuel(*m.context, m.context->budget);
  return Step::jumped;
}

// Goes on after the innermost cleanup, which has returned or faulted.
RUSE_INLINE void end_cleanup(Machine& m) {
  Context& context = *m.context;
  const CleanupRecord record = *reinterpret_cast<CleanupRecord*>(m.floor);
  m.records = m.floor + call_record_size;
  m.floor = record.floor;
  return_to_caller(m);
  if (context.fault != Fault::none) context.service(&context, Service::cleanup_fault, 0, 0, nullptr);
  borrow_fuel(context, record.fuel);
}

}  // namespace ruse::vm::operations
