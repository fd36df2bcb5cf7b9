// Random numbers. Each function does as its namesake in vm/core/random.h.
#include <limits>

#include "compiler/native/generate/translator.h"
#include "vm/core/random.h"

namespace ruse::native {

Value Translator::draw(const ir::Instruction& instruction) {
  const Value a = instruction.op == ir::Op::roll ? finite_weight(instruction.a) : get(instruction.a);
  const Value output = next_random();
  if (instruction.op == ir::Op::random_int) return random_between(output, a, get(instruction.b));
  Value fraction = random_fraction(output);
  if (instruction.op == ir::Op::random) return fraction;
  const Value roll = out_.apply(Operation::multiply, fraction, a);
  return out_.select(out_.apply(Operation::less, roll, a), roll, out_.real(0));
}

Value Translator::next_random() {
  using enum Operation;
  const Pointer state = in_agent(offsetof(vm::AgentHeader, random));
  const Value before = out_.load(Scalar::i64, state);
  out_.store(out_.with(add, out_.with(multiply, before, vm::random_multiplier), vm::random_increment), state);
  const Value mixed = out_.apply(bit_xor, out_.with(shift_right, before, 18), before);
  const Value shifted = out_.resize(out_.with(shift_right, mixed, 27), Scalar::i32);
  const Value rotation = out_.resize(out_.with(shift_right, before, 59), Scalar::i32);
  const Value low = out_.apply(shift_right, shifted, rotation);
  return out_.apply(bit_or, low, out_.apply(shift_left, shifted, out_.with(bit_and, negate_integer(rotation), 31)));
}

Value Translator::random_fraction(const Value& output) {
  const Value whole = out_.convert(Conversion::to_float, out_.with(Operation::shift_right, output, 8), Scalar::f32);
  return out_.apply(Operation::multiply, whole, out_.real(0x1p-24F));
}

Value Translator::random_between(const Value& output, const Value& low, const Value& high) {
  using enum Operation;
  const Value count = out_.with(add, out_.resize(out_.apply(subtract, high, low), Scalar::i64), 1);
  const Value product = out_.apply(multiply, out_.resize(output, Scalar::i64), count);
  const Value drawn = out_.apply(add, low, out_.resize(out_.with(shift_right, product, 32), Scalar::i32));
  return out_.select(out_.apply(less, high, low), low, drawn);
}

Value Translator::finite_weight(const ir::Operand& weight) {
  Value value = get(weight);
  const Value infinity = out_.real(std::numeric_limits<float>::infinity());
  out_.fault_if(out_.apply(Operation::not_less, out_.unary(Operation::abs, value), infinity),
                vm::Fault::weight_not_finite);
  return value;
}

}  // namespace ruse::native
