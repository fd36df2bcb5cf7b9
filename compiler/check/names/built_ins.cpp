// The one table of what the language itself names. The checker, both engines and the tools follow it.
#include "compiler/check/built_ins.h"

#include "compiler/check/calls/built_in_calls.h"

namespace ruse::check {
namespace {

using vm::MathsFunction;

template <MathsFunction Function>
Quantity maths(const Quantities& in) {
  return Quantity::of(Function, in);
}

Quantity dot(const Quantities& in) {
  const Quantity products = in[0] * in[1];
  return products[0] + products[1] + products[2];
}

Quantity length(const Quantities& in) { return Quantity::of(Operator::sqrt, {dot({in[0], in[0]})}); }

Quantity normalize(const Quantities& in) {
  const Quantity size = length(in);
  return (in[0] / size).or_zero_unless(0.0F < size);
}

// Exact at both ends, which `a + (b - a) * t` is not.
Quantity lerp(const Quantities& in) { return in[0] * (1.0F - in[2]) + in[1] * in[2]; }

// Taking it from zero makes the result for -0.5 a zero without a sign.
Quantity ceil(const Quantities& in) { return 0.0F - Quantity::of(Operator::floor, {-in[0]}); }

Quantity cross(const Quantities& in) {
  const auto along = [&](size_t next, size_t last) { return in[0][next] * in[1][last] - in[0][last] * in[1][next]; };
  return {along(1, 2), along(2, 0), along(0, 1)};
}

}  // namespace

std::span<const BuiltIn> built_ins() {
  using enum BuiltIn::Kind;
  static constexpr BuiltIn all[] = {
      {value, "now", "now: time", "The time of this tick."},
      {value, "self", "self: entity", "The agent that is running this code."},
      {value, "dt", "dt: time", "In `update` and in subtrees: the time since the last run, or since the start."},
      {value, "outcome", "outcome: Outcome", "In cleanup: `.success`, `.failure`, `.timeout` or `.aborted`."},
      {value, "done", "done: bool", "In a state: whether all of its components have succeeded."},
      {value, "failed", "failed: bool", "In a state: whether one of its components has failed."},
      {function,
       "chance",
       "chance(p: float) -> bool",
       "True with the probability `p`, such as `20%`.",
       {},
       Operator::chance,
       check_chance},
      {function,
       "random",
       "random(a, b)",
       "From `a` to `b`, both included for ints. `random()` is in [0, 1).",
       {},
       Operator::random_between,
       check_random},
      {function,
       "since",
       "since(behaviour) -> time",
       "The time since it last started; very long if it never did.",
       {},
       {},
       check_since_call},
      {function, "ready", "ready(behaviour) -> bool", "Whether its cooldown is over.", {}, {}, check_ready_call},
      {function,
       "alive",
       "alive(e: entity?) -> bool",
       "Whether the entity still exists.",
       {},
       Operator::alive,
       check_about_entity},
      {function, "min", "min(a, b)", "The smaller of two numbers or times.", {}, Operator::min, check_ordered},
      {function, "max", "max(a, b)", "The larger of two numbers or times.", {}, Operator::max, check_ordered},
      {function, "abs", "abs(x)", "A number or a time without its sign.", {}, Operator::abs, check_ordered},
      {function,
       "clamp",
       "clamp(x, low, high)",
       "`x`, but at least `low` and at most `high`.",
       {},
       Operator::clamp,
       check_ordered},
      {function,
       "floor",
       "floor(x: float) -> float",
       "The largest whole number that is not above `x`.",
       {},
       Operator::floor},
      {function, "ceil", "ceil(x: float) -> float", "The smallest whole number that is not below `x`.", {ceil}},
      {function,
       "round",
       "round(x: float) -> float",
       "The nearest whole number; a half goes away from zero.",
       {maths<MathsFunction::round>}},
      {function,
       "lerp",
       "lerp(a, b, t: float)",
       "From `a` to `b`, as `t` goes from 0 to 1. They are numbers, times or vectors.",
       {lerp},
       {},
       check_lerp},
      {function, "exp", "exp(x: float) -> float", "The number e to the power of `x`.", {maths<MathsFunction::exp>}},
      {function, "log", "log(x: float) -> float", "The natural logarithm.", {maths<MathsFunction::log>}},
      {function,
       "bit_and",
       "bit_and(a: int, b: int) -> int",
       "The bits that are set in both.",
       {maths<MathsFunction::and_bits>}},
      {function,
       "bit_or",
       "bit_or(a: int, b: int) -> int",
       "The bits that are set in either.",
       {maths<MathsFunction::or_bits>}},
      {function,
       "bit_xor",
       "bit_xor(a: int, b: int) -> int",
       "The bits that are set in just one.",
       {maths<MathsFunction::bit_xor>}},
      {function,
       "shift_left",
       "shift_left(bits: int, count: int) -> int",
       "The bits, moved up by `count` places.",
       {maths<MathsFunction::shift_left>}},
      {function,
       "shift_right",
       "shift_right(bits: int, count: int) -> int",
       "The bits, moved down by `count` places. It keeps the sign.",
       {maths<MathsFunction::shift_right>}},
      {function, "sqrt", "sqrt(x: float) -> float", "The square root.", {}, Operator::sqrt},
      {function, "pow", "pow(x: float, y: float) -> float", "`x` to the power of `y`.", {maths<MathsFunction::pow>}},
      {function, "sin", "sin(x: float) -> float", "The sine of an angle in radians.", {maths<MathsFunction::sin>}},
      {function, "cos", "cos(x: float) -> float", "The cosine of an angle in radians.", {maths<MathsFunction::cos>}},
      {function,
       "atan2",
       "atan2(y: float, x: float) -> float",
       "The angle of the direction (x, y), in radians.",
       {maths<MathsFunction::atan2>}},
      {function,
       "length",
       "length(v: vec3) -> float",
       "The length of a vector.",
       {.calculate = length, .is_never_negative = true}},
      {function, "dot", "dot(a: vec3, b: vec3) -> float", "The dot product.", {dot}},
      {function, "cross", "cross(a: vec3, b: vec3) -> vec3", "The cross product.", {cross}},
      {function, "normalize", "normalize(v: vec3) -> vec3", "The same direction, with a length of 1.", {normalize}},
      {function, "vec3", "vec3(x: float, y: float, z: float) -> vec3", "A place or a direction.", {}, {}, check_vector},
      {function,
       "int",
       "int(x) -> int",
       "A float without its fraction, or the value of an enum's member.",
       {},
       {},
       check_to_number},
      {function, "float", "float(x) -> float", "An int as a float.", {}, {}, check_to_number},
      {function, "seconds", "seconds(t: time) -> float", "A time as a number of seconds.", {}, Operator::seconds},
      {function,
       "print",
       "print(text)",
       "Prints a line, with each `{expression}` in it filled in.",
       {},
       {},
       check_print_as_value},
      {test_function,
       "odds",
       "odds(agent, option) -> float",
       "Its chance in the latest `choose` that names it.",
       {},
       {},
       check_odds_call},
      {test_function,
       "faulted",
       "faulted(agent) -> bool",
       "Whether the agent has stopped on a fault.",
       {},
       Operator::faulted,
       check_about_entity},
      {type, "bool", "bool", "`true` or `false`."},
      {type, "int", "int", "A whole number of 32 bits, which wraps."},
      {type, "float", "float", "A number of 32 bits, such as `1.5` or `20%`."},
      {type, "time", "time", "A length of time, such as `250ms`, `1.5s`, `2min` or `8h`."},
      {type, "vec3", "vec3", "Three floats: `x`, `y` and `z`."},
      {type, "string", "string", "Text that never changes."},
      {type, "entity", "entity", "A thing in the game."},
      {type, "Outcome", "enum Outcome { success, failure, timeout, aborted }", "How a frame or a block ended."},
      {type, "list", "list<T, N>", "At most N items."},
      {type, "map", "map<K, V, N>", "At most N values by key; a new key in a full map pushes out the oldest."},
      {list_member, "count", "count: int", "How many items it holds."},
      {list_member, "add", "add(item) -> bool", "Adds an item at the end; false if the list is full."},
      {list_member, "include", "include(item) -> bool", "Adds an item unless it is there already."},
      {list_member, "remove", "remove(item) -> bool", "Removes an item."},
      {list_member, "clear", "clear()", "Removes every item."},
      {list_member, "pick", "pick(weigh)", "A random item, or `none`; weighted by a function, if one is given."},
      {list_member, "sort", "sort(rank)",
       "Puts the items in order of a function, lowest first. Equals keep their order."},
      {map_member, "count", "count: int", "How many keys it holds."},
      {map_member, "remove", "remove(key) -> bool", "Removes a key and its value."},
      {map_member, "clear", "clear()", "Removes every key."},
      {vec3_member, "x", "x: float", "The first coordinate."},
      {vec3_member, "y", "y: float", "The second coordinate."},
      {vec3_member, "z", "z: float", "The third coordinate."},
  };
  return all;
}

const BuiltIn* find_built_in(BuiltIn::Kind kind, std::string_view name) {
  for (const BuiltIn& built_in : built_ins()) {
    if (built_in.kind == kind && built_in.name == name) return &built_in;
  }
  return nullptr;
}

}  // namespace ruse::check
