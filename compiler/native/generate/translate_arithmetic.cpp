// Numbers, times and draws.
#include "compiler/ir/ops.h"
#include "compiler/native/failure.h"
#include "compiler/native/generate/translator.h"
#include "vm/core/maths.h"

namespace ruse::native {
namespace {

// The operations that are one instruction of LLVM's. With no flags on them, ints wrap, and floats are never fused.
struct Spelling {
  ir::Op op;
  std::string_view on_integers, on_floats;
  bool is_comparison = false;
};
constexpr Spelling spellings[] = {
    {ir::Op::add, "add", "fadd"},
    {ir::Op::subtract, "sub", "fsub"},
    {ir::Op::multiply, "mul", "fmul"},
    {ir::Op::divide, "", "fdiv"},
    {ir::Op::bit_and, "and", ""},
    {ir::Op::bit_or, "or", ""},
    {ir::Op::equal, "icmp eq", "fcmp oeq", true},
    {ir::Op::not_equal, "icmp ne", "fcmp une", true},
    {ir::Op::less, "icmp slt", "fcmp olt", true},
    {ir::Op::less_equal, "icmp sle", "fcmp ole", true},
    {ir::Op::below, "icmp ult", "", true},
};

[[noreturn]] void refuse_operation(ir::Op op) {
  throw Failure("internal error: operation {} has operands of the wrong type", static_cast<int>(op));
}

}  // namespace

Value Translator::calculate(const ir::Instruction& instruction) {
  if (instruction.op == ir::Op::select) {
    const Value condition = is_true(instruction.a);
    const Value if_true = get(instruction.b);
    return out_.value("select i1 {0}, {1} {2}, {1} {3}", condition, llvm_type(instruction.b.type), if_true,
                      get(instruction.c));
  }
  Value a = get(instruction.a);
  const Value b = get(instruction.b);
  const ir::Type type = instruction.a.type;
  if (instruction.op == ir::Op::move) return a;
  if (ir::is_maths(instruction.op)) return call_maths_function(instruction.op, type, a, b.empty() ? a : b);
  if (instruction.op == ir::Op::min || instruction.op == ir::Op::max) {
    return extreme(type, instruction.op == ir::Op::max, a, b);
  }
  for (const Spelling& spelling : spellings) {
    const std::string_view name = type == ir::Type::f32 ? spelling.on_floats : spelling.on_integers;
    if (spelling.op != instruction.op || name.empty()) continue;
    const Value result = out_.value("{} {} {}, {}", name, llvm_type(type), a, b);
    return spelling.is_comparison ? to_bool(result) : result;
  }
  return type == ir::Type::f32 ? calculate_float(instruction.op, a, b) : calculate_integer(instruction, a, b);
}

Value Translator::calculate_float(ir::Op op, const Value& a, const Value& b) {
  switch (op) {
    case ir::Op::negate: return out_.value("fneg float {}", a);
    case ir::Op::abs: return out_.value("call float @llvm.fabs.f32(float {})", a);
    case ir::Op::float_to_int: return out_.value("call i32 @llvm.fptosi.sat.i32.f32(float {})", a);
    case ir::Op::floor: return out_.value("call float @float_floor(float {})", a);
    case ir::Op::sqrt: return out_.value("call float @llvm.sqrt.f32(float {})", a);
    case ir::Op::modulo:
      return call_maths(offsetof(vm::MathsTable, modulo), "float", fmt::format("float {}, float {}", a, b));
    default: refuse_operation(op);
  }
}

Value Translator::calculate_integer(const ir::Instruction& instruction, const Value& a, const Value& b) {
  const std::string_view type = llvm_type(instruction.a.type);
  switch (instruction.op) {
    case ir::Op::divide:
    case ir::Op::modulo: return divide_integers(instruction, a, b);
    case ir::Op::negate: return out_.value("sub {} 0, {}", type, a);
    case ir::Op::abs: return out_.value("call {0} @llvm.abs.{0}({0} {1}, i1 false)", type, a);
    case ir::Op::int_to_float:
      // LLVM would turn a converted bool back into the very branch that the lowering avoids by converting it.
      return out_.value(
          "sitofp i32 {} to float",
          a == latest_bool_ ? out_.value(R"(call i32 asm "", "=r,0"(i32 {}) nounwind memory(none))", a) : a);
    case ir::Op::widen: return out_.value("sext i32 {} to i64", a);
    case ir::Op::time_add: return out_.value("call i64 @llvm.sadd.sat.i64(i64 {}, i64 {})", a, b);
    case ir::Op::time_subtract: return out_.value("call i64 @llvm.ssub.sat.i64(i64 {}, i64 {})", a, b);
    case ir::Op::time_times_int: return out_.value("call i64 @time_times_int(i64 {}, i32 {})", a, b);
    case ir::Op::time_times_float:
      return call_maths(offsetof(vm::MathsTable, time_times_float), "i64", fmt::format("i64 {}, float {}", a, b));
    case ir::Op::time_over_float:
      out_.fault_if(out_.value("fcmp oeq float {}, 0.0", b), vm::Fault::division_by_zero);
      return call_maths(offsetof(vm::MathsTable, time_over_float), "i64", fmt::format("i64 {}, float {}", a, b));
    case ir::Op::seconds: return out_.value("call float @seconds(i64 {})", a);
    default: refuse_operation(instruction.op);
  }
}

// Processors trap on the least int over -1, so that divisor is replaced by 1, and the quotient negated.
Value Translator::divide_integers(const ir::Instruction& instruction, const Value& a, const Value& b) {
  const std::string_view type = llvm_type(instruction.a.type);
  out_.fault_if(out_.value("icmp eq {} {}, 0", type, b), vm::Fault::division_by_zero);
  const Value by_minus_one = out_.value("icmp eq {} {}, -1", type, b);
  const Value divisor = out_.value("select i1 {0}, {1} 1, {1} {2}", by_minus_one, type, b);
  if (instruction.op == ir::Op::modulo) return out_.value("srem {} {}, {}", type, a, divisor);
  const Value quotient = out_.value("sdiv {} {}, {}", type, a, divisor);
  return out_.value("select i1 {0}, {1} {2}, {1} {3}", by_minus_one, type, out_.value("sub {} 0, {}", type, a),
                    quotient);
}

Value Translator::extreme(ir::Type type, bool greatest, const Value& a, const Value& b) {
  const Value takes_b = out_.value("{} {} {}, {}", type == ir::Type::f32 ? "fcmp olt" : "icmp slt", llvm_type(type),
                                   greatest ? a : b, greatest ? b : a);
  return out_.value("select i1 {0}, {1} {2}, {1} {3}", takes_b, llvm_type(type), b, a);
}

// Through the runtime's own definitions, so LLVM cannot fold them with the C library's.
Value Translator::call_maths(size_t member, std::string_view result, const std::string& arguments) {
  const Value function = out_.read_table("ptr", out_.offset(out_.read(context::maths), out_.after_pointers(member)));
  return out_.value("call {} {}({}) nounwind willreturn memory(none)", result, function, arguments);
}

Value Translator::call_maths_function(ir::Op op, ir::Type type, const Value& a, const Value& b) {
  const size_t member = offsetof(vm::MathsTable, functions) + ir::maths_number(op) * sizeof(void*);
  const Value first = out_.value("bitcast {} {} to i32", llvm_type(type), a);
  const Value second = out_.value("bitcast {} {} to i32", llvm_type(type), b);
  const Value bits = call_maths(member, "i32", fmt::format("i32 {}, i32 {}", first, second));
  return out_.value("bitcast i32 {} to {}", bits, llvm_type(type));
}

Value Translator::draw(const ir::Instruction& instruction) {
  const Value a = instruction.op == ir::Op::roll ? finite_weight(instruction.a) : get(instruction.a);
  const Pointer state = in_header(offsetof(vm::AgentHeader, random));
  const Value before = out_.load("i64", state);
  out_.store("i64", out_.value("call i64 @next_random_state(i64 {})", before), state);
  const Value output = out_.value("call i32 @next_random(i64 {})", before);
  if (instruction.op == ir::Op::random) return out_.value("call float @random_fraction(i32 {})", output);
  if (instruction.op == ir::Op::roll) return out_.value("call float @random_roll(i32 {}, float {})", output, a);
  return out_.value("call i32 @random_between(i32 {}, i32 {}, i32 {})", output, a, get(instruction.b));
}

Value Translator::finite_weight(const ir::Operand& weight) {
  Value value = get(weight);
  const Value magnitude = out_.value("call float @llvm.fabs.f32(float {})", value);
  out_.fault_if(out_.value("fcmp ueq float {}, 0x7FF0000000000000", magnitude), vm::Fault::weight_not_finite);
  return value;
}

}  // namespace ruse::native
