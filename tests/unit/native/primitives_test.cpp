// Native code spells out the small primitives of vm/core again, so each is compared with its definition.
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <limits>
#include <optional>

#include "compiler/native/native.h"
#include "vm/core/arithmetic.h"
#include "vm/core/maths.h"
#include "vm/core/random.h"

namespace ruse::native {
namespace {

using ir::Op;
using ir::Type;

// A value of any type, as its bits.
struct Word {
  int64_t bits = 0;

  Word() = default;
  Word(int64_t value) : bits(value) {}
  Word(int32_t value) : bits(static_cast<uint32_t>(value)) {}
  Word(bool value) : bits(value ? 1 : 0) {}
  Word(float value) : bits(vm::canonical_bits(value)) {}
  [[nodiscard]] int32_t i() const { return static_cast<int32_t>(bits); }
  [[nodiscard]] float f() const { return std::bit_cast<float>(static_cast<uint32_t>(bits)); }
};

struct Agent {
  vm::AgentHeader header;
  Word a, b, result;
};

// Nothing stands for a fault.
using Expected = std::optional<Word>;
struct Case {
  const char* name;
  Op op;
  Type a, b, result;
  Expected (*define)(Word a, Word b, uint32_t random);
};

#define PRIMITIVE(op, first, second, result, ...)                                                            \
  Case {                                                                                                     \
    #op " " #first, Op::op, Type::first, Type::second, Type::result,                                         \
        []([[maybe_unused]] Word a, [[maybe_unused]] Word b, [[maybe_unused]] uint32_t random) -> Expected { \
          return __VA_ARGS__;                                                                                \
        }                                                                                                    \
  }

const Case cases[] = {
    PRIMITIVE(add, i32, i32, i32, vm::wrapping_add(a.i(), b.i())),
    PRIMITIVE(subtract, i64, i64, i64, vm::wrapping_subtract(a.bits, b.bits)),
    PRIMITIVE(multiply, i32, i32, i32, vm::wrapping_multiply(a.i(), b.i())),
    PRIMITIVE(divide, i32, i32, i32, b.i() == 0 ? Expected{} : vm::wrapping_divide(a.i(), b.i())),
    PRIMITIVE(divide, i64, i64, i64, b.bits == 0 ? Expected{} : vm::wrapping_divide(a.bits, b.bits)),
    PRIMITIVE(divide, f32, f32, f32, a.f() / b.f()),
    PRIMITIVE(modulo, i32, i32, i32, b.i() == 0 ? Expected{} : vm::wrapping_modulo(a.i(), b.i())),
    PRIMITIVE(modulo, i64, i64, i64, b.bits == 0 ? Expected{} : vm::wrapping_modulo(a.bits, b.bits)),
    PRIMITIVE(modulo, f32, f32, f32, vm::float_modulo(a.f(), b.f())),
    PRIMITIVE(negate, i32, none, i32, vm::wrapping_negate(a.i())),
    PRIMITIVE(negate, f32, none, f32, -a.f()),
    PRIMITIVE(abs, i32, none, i32, vm::wrapping_abs(a.i())),
    PRIMITIVE(abs, i64, none, i64, vm::wrapping_abs(a.bits)),
    PRIMITIVE(abs, f32, none, f32, vm::float_abs(a.f())),
    PRIMITIVE(min, i64, i64, i64, vm::minimum(a.bits, b.bits)),
    PRIMITIVE(min, f32, f32, f32, vm::minimum(a.f(), b.f())),
    PRIMITIVE(max, i32, i32, i32, vm::maximum(a.i(), b.i())),
    PRIMITIVE(max, f32, f32, f32, vm::maximum(a.f(), b.f())),
    PRIMITIVE(equal, f32, f32, i32, a.f() == b.f()),
    PRIMITIVE(not_equal, f32, f32, i32, a.f() != b.f()),
    PRIMITIVE(less, f32, f32, i32, a.f() < b.f()),
    PRIMITIVE(less_equal, f32, f32, i32, a.f() <= b.f()),
    PRIMITIVE(less, i64, i64, i32, a.bits < b.bits),
    PRIMITIVE(below, i32, i32, i32, static_cast<uint32_t>(a.bits) < static_cast<uint32_t>(b.bits)),
    PRIMITIVE(int_to_float, i32, none, f32, static_cast<float>(a.i())),
    PRIMITIVE(float_to_int, f32, none, i32, vm::float_to_int(a.f())),
    PRIMITIVE(widen, i32, none, i64, int64_t{a.i()}),
    PRIMITIVE(time_add, i64, i64, i64, vm::time_add(a.bits, b.bits)),
    PRIMITIVE(time_subtract, i64, i64, i64, vm::time_subtract(a.bits, b.bits)),
    PRIMITIVE(time_times_int, i64, i32, i64, vm::time_times_int(a.bits, b.i())),
    PRIMITIVE(time_times_float, i64, f32, i64, vm::time_times_float(a.bits, b.f())),
    PRIMITIVE(time_over_float, i64, f32, i64, b.f() == 0 ? Expected{} : vm::time_over_float(a.bits, b.f())),
    PRIMITIVE(seconds, i64, none, f32, vm::seconds(a.bits)),
    PRIMITIVE(floor, f32, none, f32, vm::float_floor(a.f())),
    PRIMITIVE(sqrt, f32, none, f32, vm::float_sqrt(a.f())),
    PRIMITIVE(sin, f32, none, f32, vm::float_sin(a.f())),
    PRIMITIVE(cos, f32, none, f32, vm::float_cos(a.f())),
    PRIMITIVE(pow, f32, f32, f32, vm::float_pow(a.f(), b.f())),
    PRIMITIVE(atan2, f32, f32, f32, vm::float_atan2(a.f(), b.f())),
    PRIMITIVE(round, f32, none, f32, vm::float_round(a.f())),
    PRIMITIVE(exp, f32, none, f32, vm::float_exp(a.f())),
    PRIMITIVE(log, f32, none, f32, vm::float_log(a.f())),
    PRIMITIVE(and_bits, i32, i32, i32, a.i() & b.i()),
    PRIMITIVE(or_bits, i32, i32, i32, a.i() | b.i()),
    PRIMITIVE(shift_left, i32, i32, i32, vm::int_shift_left(a.i(), b.i())),
    PRIMITIVE(shift_right, i32, i32, i32, vm::int_shift_right(a.i(), b.i())),
    PRIMITIVE(random, none, none, f32, vm::random_fraction(random)),
    PRIMITIVE(random_int, i32, i32, i32, vm::random_between(random, a.i(), b.i())),
    PRIMITIVE(weight, f32, none, f32, vm::is_finite(a.f()) ? vm::maximum(a.f(), 0.0F) : Expected{}),
    PRIMITIVE(roll, f32, none, f32, vm::is_finite(a.f()) ? vm::random_roll(random, a.f()) : Expected{}),
};

std::vector<Word> samples(Type type) {
  using Float = std::numeric_limits<float>;
  switch (type) {
    case Type::i32: return {0, 1, -1, 2, -7, 16777217, INT32_MAX, INT32_MIN};
    case Type::i64:
      return {int64_t{0},        int64_t{1},    int64_t{-1},   int64_t{1500}, int64_t{-2'500'000'001},
              INT64_MAX / 2 + 1, INT64_MIN / 2, INT64_MAX - 1, INT64_MAX,     INT64_MIN};
    case Type::f32:
      return {0.0F,
              -0.0F,
              0.5F,
              -0.5F,
              1.0F,
              -3.0F,
              -2.75F,
              8388607.5F,
              -8388607.5F,
              0x1p31F,
              -0x1p31F,
              1e20F,
              Float::max(),
              Float::denorm_min(),
              -Float::denorm_min(),
              Float::infinity(),
              -Float::infinity(),
              NAN};
    case Type::none: break;
  }
  return {Word{}};
}

ir::Width width_of(Type type) {
  if (type == Type::f32) return ir::Width::f32;
  return type == Type::i64 ? ir::Width::i64 : ir::Width::i32;
}

ir::Function function_for(const Case& each, ir::Arena& arena) {
  ir::Function function{.name = each.name, .frame_size = sizeof(Agent)};
  ir::Block block{.end = {.kind = ir::Terminator::Kind::leave}};
  const auto new_register = [&](Type type) {
    function.registers.push_back(type);
    return ir::Operand{type, static_cast<ir::Register>(function.registers.size() - 1)};
  };
  const auto load = [&](Type type, uint32_t offset) {
    if (type == Type::none) return ir::Operand{};
    const ir::Operand loaded = new_register(type);
    block.instructions.add(
        arena,
        ir::Instruction{.op = Op::load, .width = width_of(type), .result = loaded.reg, .at = {.offset = offset}});
    return loaded;
  };
  const ir::Operand a = load(each.a, offsetof(Agent, a));
  const ir::Operand b = load(each.b, offsetof(Agent, b));
  const ir::Operand result = new_register(each.result);
  block.instructions.add(arena, ir::Instruction{.op = each.op, .result = result.reg, .a = a, .b = b});
  block.instructions.add(
      arena,
      ir::Instruction{
          .op = Op::store, .width = width_of(each.result), .a = result, .at = {.offset = offsetof(Agent, result)}});
  function.blocks.push_back(block);
  return function;
}

ir::Module module_of_cases() {
  ir::Module module;
  for (const Case& each : cases) {
    module.entries.push_back({static_cast<uint32_t>(module.functions.size())});
    module.functions.push_back(function_for(each, module.arena));
  }
  return module;
}

void expect_as_defined(const Case& each, vm::NativeEntry entry) {
  uint64_t seed = 0;
  for (const Word a : samples(each.a)) {
    for (const Word b : samples(each.b)) {
      SCOPED_TRACE(testing::Message() << each.name << " of " << std::hex << a.bits << " and " << b.bits);
      Agent agent{.header = {.random = vm::first_random_state(1, ++seed)}, .a = a, .b = b};
      uint64_t stepped = agent.header.random;
      const Expected expected = each.define(a, b, vm::next_random(stepped));
      vm::Context context{.maths = &vm::maths_table()};
      auto* bytes = reinterpret_cast<uint8_t*>(&agent);
      entry(&context, bytes, bytes, 0);

      ASSERT_EQ(context.fault == vm::Fault::none, expected.has_value());
      if (!expected) continue;
      EXPECT_EQ(agent.result.bits, expected->bits);
      EXPECT_EQ(agent.header.random == stepped,
                each.op == Op::random || each.op == Op::random_int || each.op == Op::roll);
    }
  }
}

void expect_all_as_defined(decltype(&load_jit) load) {
  const Result<LoadedProgram> program = load(module_of_cases(), {}, {});
  ASSERT_TRUE(program) << program.error;
  for (size_t i = 0; i < std::size(cases); ++i) expect_as_defined(cases[i], program.value->entries[i]);
}

TEST(Primitives, MatchTheirDefinitionsOnBothLoadersOfLlvm) {
  if (!is_built_in()) GTEST_SKIP() << "needs LLVM";
  expect_all_as_defined(load_jit);
  expect_all_as_defined(load_aot);
}

// tests/shipping/test_c_compilers.py runs this again with other compilers and flags.
TEST(Primitives, MatchTheirDefinitionsInC) { expect_all_as_defined(load_c); }

}  // namespace
}  // namespace ruse::native
