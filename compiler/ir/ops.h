// What each IR operation takes, gives and does.
#pragma once

#include <cstdint>
#include <string_view>

#include "compiler/ir/ir.h"

namespace ruse::ir {

enum class Effect : uint8_t {
  pure,       // its result depends only on its operands, and on what is fixed during an entry
  checked,    // the same, but it may fault
  memory,     // it reads or writes what its addresses name, or reads what a call out may change
  draws,      // it moves the agent's random stream on
  wakes,      // it changes only when, or how, the agent is next visited
  burns,      // it takes fuel
  calls_out,  // it runs other code, which may fault, and read or write any memory but scratch
};

struct OpInfo {
  Op op;
  std::string_view name;
  // The result's type and then each operand's: i, l or f for i32, i64 or f32, T for any one type, W for the width's
  // type, ? for anything or nothing, and - for nothing.
  std::string_view types;
  Effect effect;
  bool uses_index = false, uses_at = false, uses_from = false;
};

constexpr uint32_t first_maths_op = static_cast<uint32_t>(Op::service) + 1;
constexpr bool is_maths(Op op) { return static_cast<uint32_t>(op) >= first_maths_op; }
constexpr uint32_t maths_number(Op op) { return static_cast<uint32_t>(op) - first_maths_op; }
constexpr Op op_of(vm::MathsFunction function) {
  return static_cast<Op>(first_maths_op + static_cast<uint32_t>(function));
}

constexpr std::string_view types_of(const vm::MathsInfo& info) {
  if (info.parameter_count == 1) return info.on_floats ? "ff--" : "ii--";
  return info.on_floats ? "fff-" : "iii-";
}

#define RUSE_OP(name, ...) {Op::name, #name, __VA_ARGS__}
#define RUSE_MATHS_OP(name, function) {Op::name, #name, types_of({#name, vm::function}), Effect::pure},
inline constexpr OpInfo op_table[] = {RUSE_OP(move, "TT--", Effect::pure),
                                      RUSE_OP(add, "TTT-", Effect::pure),
                                      RUSE_OP(subtract, "TTT-", Effect::pure),
                                      RUSE_OP(multiply, "TTT-", Effect::pure),
                                      RUSE_OP(divide, "TTT-", Effect::checked),
                                      RUSE_OP(modulo, "TTT-", Effect::checked),
                                      RUSE_OP(negate, "TT--", Effect::pure),
                                      RUSE_OP(abs, "TT--", Effect::pure),
                                      RUSE_OP(min, "TTT-", Effect::pure),
                                      RUSE_OP(max, "TTT-", Effect::pure),
                                      RUSE_OP(bit_and, "iii-", Effect::pure),
                                      RUSE_OP(bit_or, "iii-", Effect::pure),
                                      RUSE_OP(equal, "iTT-", Effect::pure),
                                      RUSE_OP(not_equal, "iTT-", Effect::pure),
                                      RUSE_OP(less, "iTT-", Effect::pure),
                                      RUSE_OP(less_equal, "iTT-", Effect::pure),
                                      RUSE_OP(below, "iii-", Effect::pure),
                                      RUSE_OP(select, "TiTT", Effect::pure),
                                      RUSE_OP(int_to_float, "fi--", Effect::pure),
                                      RUSE_OP(float_to_int, "if--", Effect::pure),
                                      RUSE_OP(widen, "li--", Effect::pure),
                                      RUSE_OP(time_add, "lll-", Effect::pure),
                                      RUSE_OP(time_subtract, "lll-", Effect::pure),
                                      RUSE_OP(time_times_int, "lli-", Effect::pure),
                                      RUSE_OP(time_times_float, "llf-", Effect::pure),
                                      RUSE_OP(time_over_float, "llf-", Effect::checked),
                                      RUSE_OP(seconds, "fl--", Effect::pure),
                                      RUSE_OP(floor, "ff--", Effect::pure),
                                      RUSE_OP(sqrt, "ff--", Effect::pure),
                                      RUSE_OP(load, "W---", Effect::memory, false, true),
                                      RUSE_OP(store, "-W--", Effect::memory, false, true),
                                      RUSE_OP(copy, "----", Effect::memory, true, true, true),
                                      RUSE_OP(zero, "----", Effect::memory, true, true),
                                      RUSE_OP(now, "l---", Effect::memory),
                                      RUSE_OP(tick, "i---", Effect::memory),
                                      RUSE_OP(self, "l---", Effect::pure),
                                      RUSE_OP(alive, "il--", Effect::memory),
                                      RUSE_OP(random, "f---", Effect::draws),
                                      RUSE_OP(random_int, "iii-", Effect::draws),
                                      RUSE_OP(weight, "ff--", Effect::checked),
                                      RUSE_OP(roll, "ff--", Effect::draws),
                                      RUSE_OP(burn, "----", Effect::burns, true),
                                      RUSE_OP(wake_at, "-l--", Effect::wakes),
                                      RUSE_OP(is_pending, "il--", Effect::wakes),
                                      RUSE_OP(wake_if_bound, "----", Effect::wakes, true),
                                      RUSE_OP(watch, "-T--", Effect::wakes, true),
                                      RUSE_OP(resume_point, "i---", Effect::wakes),
                                      RUSE_OP(set_resume_point, "-i--", Effect::wakes),
                                      RUSE_OP(call, "?---", Effect::calls_out, true, true, true),
                                      RUSE_OP(call_cleanup, "----", Effect::calls_out, true, true, true),
                                      RUSE_OP(is_bound, "i---", Effect::pure, true),
                                      RUSE_OP(call_extern, "----", Effect::calls_out, true, true, true),
                                      RUSE_OP(start_action, "----", Effect::calls_out, true, true, true),
                                      RUSE_OP(end_action, "-i--", Effect::calls_out, true, false, true),
                                      RUSE_OP(service, "-?--", Effect::calls_out, true, true),
                                      RUSE_MATHS_FUNCTIONS(RUSE_MATHS_OP)};
#undef RUSE_MATHS_OP
#undef RUSE_OP

static_assert([] {
  uint32_t row = 0;
  for (const OpInfo& info : op_table) {
    if (static_cast<uint32_t>(info.op) != row++) return false;
  }
  return row == first_maths_op + vm::maths_function_count;
}());

constexpr const OpInfo& info_of(Op op) { return op_table[static_cast<uint32_t>(op)]; }
constexpr bool is_call(Op op) { return op == Op::call || op == Op::call_cleanup; }

// Whether its result is always 0 or 1.
constexpr bool gives_bool(Op op) {
  return (op >= Op::equal && op <= Op::below) || op == Op::alive || op == Op::is_pending || op == Op::is_bound;
}

inline bool may_fault(const Instruction& instruction) {
  if (instruction.op == Op::divide || instruction.op == Op::modulo) {
    return instruction.b.type != Type::f32 && (instruction.b.is_register() || instruction.b.bits == 0);
  }
  const Effect effect = info_of(instruction.op).effect;
  return effect == Effect::checked || effect >= Effect::burns || instruction.op == Op::roll ||
         instruction.at.index != no_register || instruction.from.index != no_register;
}

constexpr Type type_of(Width width) {
  if (width == Width::i64) return Type::i64;
  return width == Width::f32 ? Type::f32 : Type::i32;
}

constexpr uint32_t size_of(Width width) {
  if (width <= Width::u8) return 1;
  if (width == Width::u16) return 2;
  return width == Width::i64 ? 8 : 4;
}

inline float float_of(const Operand& constant) { return std::bit_cast<float>(static_cast<uint32_t>(constant.bits)); }

// Calls `visit` with a reference to each register that the instruction reads.
template <class AnyInstruction, class Visit>
void for_each_read(AnyInstruction& instruction, Visit visit) {
  if (instruction.a.is_register()) visit(instruction.a.reg);
  if (instruction.b.is_register()) visit(instruction.b.reg);
  if (instruction.c.is_register()) visit(instruction.c.reg);
  if (instruction.at.index != no_register) visit(instruction.at.index);
  if (instruction.from.index != no_register) visit(instruction.from.index);
  for (auto& argument : instruction.arguments) {
    if (argument.is_register()) visit(argument.reg);
  }
}

template <class Visit>
void for_each_read(const Block& block, Visit visit) {
  for (const Instruction& instruction : block.instructions) for_each_read(instruction, visit);
  if (block.end.value.is_register()) visit(block.end.value.reg);
}

// About how many instructions it would take to write down.
inline uint64_t size_of(const Function& function) {
  uint64_t size = 0;
  for (const Block& block : function.blocks) size += block.instructions.size() + block.end.targets.size() / 2;
  return size;
}

template <class SomeFunction, class Visit>
void for_each_call(SomeFunction& function, Visit visit) {
  for (auto& block : function.blocks) {
    for (auto& instruction : block.instructions) {
      if (is_call(instruction.op)) visit(instruction);
    }
  }
}

}  // namespace ruse::ir
