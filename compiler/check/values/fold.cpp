// Works out operations on constants, with the primitives that the engines use.
#include "compiler/check/values/fold.h"

#include <algorithm>
#include <array>

#include "compiler/check/values/values.h"
#include "vm/core/arithmetic.h"
#include "vm/core/maths.h"

namespace ruse::check {
namespace {

using Vector = std::array<float, 3>;

int64_t integer_of(const Expression* constant) { return as_scalar(constant)->integer; }

float real_of(const Expression* constant) { return as_scalar(constant)->real; }

// A float counts as three of itself.
Vector vector_of(const Expression* constant) {
  if (as_scalar(constant)) return {real_of(constant), real_of(constant), real_of(constant)};
  return {real_of(constant_part(constant, 0)), real_of(constant_part(constant, 1)),
          real_of(constant_part(constant, 2))};
}

template <class Number>
std::optional<Number> fold_ordering(Operator op, Number a, Number b, Number c) {
  switch (op) {
    case Operator::min: return vm::minimum(a, b);
    case Operator::max: return vm::maximum(a, b);
    case Operator::clamp: return vm::minimum(vm::maximum(a, b), c);
    default: return std::nullopt;
  }
}

std::optional<int32_t> fold_int(Operator op, int32_t a, int32_t b, int32_t c) {
  switch (op) {
    case Operator::add: return vm::wrapping_add(a, b);
    case Operator::subtract: return vm::wrapping_subtract(a, b);
    case Operator::multiply: return vm::wrapping_multiply(a, b);
    case Operator::divide: return b == 0 ? std::nullopt : std::optional(vm::wrapping_divide(a, b));
    case Operator::modulo: return b == 0 ? std::nullopt : std::optional(vm::wrapping_modulo(a, b));
    case Operator::negate: return vm::wrapping_negate(a);
    case Operator::abs: return vm::wrapping_abs(a);
    case Operator::to_int: return a;
    default: return fold_ordering(op, a, b, c);
  }
}

std::optional<float> fold_real(Operator op, float a, float b, float c = 0) {
  switch (op) {
    case Operator::add: return a + b;
    case Operator::subtract: return a - b;
    case Operator::multiply: return a * b;
    case Operator::divide: return a / b;
    case Operator::modulo: return vm::float_modulo(a, b);
    case Operator::negate: return -a;
    case Operator::abs: return vm::float_abs(a);
    case Operator::floor: return vm::float_floor(a);
    case Operator::sqrt: return vm::float_sqrt(a);
    default: return fold_ordering(op, a, b, c);
  }
}

std::optional<int64_t> scale_time(Operator op, int64_t time, const Expression* number) {
  if (number->type->kind == TypeKind::real) {
    if (op == Operator::multiply) return vm::time_times_float(time, real_of(number));
    return real_of(number) == 0 ? std::nullopt : std::optional(vm::time_over_float(time, real_of(number)));
  }
  if (op == Operator::multiply) return vm::time_times_int(time, static_cast<int32_t>(integer_of(number)));
  return integer_of(number) == 0 ? std::nullopt : std::optional(vm::wrapping_divide(time, integer_of(number)));
}

std::optional<int64_t> fold_time(Operator op, const Operands& operands, int64_t a, int64_t b, int64_t c) {
  switch (op) {
    case Operator::add: return vm::time_add(a, b);
    case Operator::subtract: return vm::time_subtract(a, b);
    case Operator::lerp_time:
      return vm::time_add(a, vm::time_times_float(vm::time_subtract(b, a), real_of(operands[2])));
    case Operator::negate: return vm::time_subtract(0, a);
    case Operator::abs: return a < 0 ? vm::time_subtract(0, a) : a;
    case Operator::multiply:
    case Operator::divide:
      return operands[0]->type->kind == TypeKind::time ? scale_time(op, a, operands[1])
                                                       : scale_time(op, b, operands[0]);
    default: return fold_ordering(op, a, b, c);
  }
}

template <class Number>
std::optional<bool> compare(Operator op, Number a, Number b) {
  switch (op) {
    case Operator::less: return a < b;
    case Operator::less_equal: return a <= b;
    case Operator::greater: return a > b;
    case Operator::greater_equal: return a >= b;
    default: return std::nullopt;
  }
}

const Arguments& items_of(const Expression* container) {
  static const Arguments none;
  const auto* construct = std::get_if<Construct>(&container->node);
  return construct ? construct->arguments : none;
}

// Of a list's item or a map's key; or the number of arguments, if it is not there.
size_t place_in(const Expression* container, const Expression* sought) {
  const Arguments& items = items_of(container);
  const size_t step = container->type->kind == TypeKind::map ? 2 : 1;
  size_t place = 0;
  while (place < items.size() && !same_constant(sought, items[place].value)) place += step;
  return place;
}

std::optional<bool> fold_bool(Operator op, const Operands& operands) {
  const Expression* a = operands.front();
  const Expression* b = operands.back();
  switch (op) {
    case Operator::equal: return same_constant(a, b);
    case Operator::not_equal: return !same_constant(a, b);
    case Operator::logical_and: return integer_of(a) != 0 && integer_of(b) != 0;
    case Operator::logical_or: return integer_of(a) != 0 || integer_of(b) != 0;
    case Operator::logical_not: return integer_of(a) == 0;
    case Operator::contains: return place_in(b, a) < items_of(b).size();
    default:
      if (!as_scalar(a) || !as_scalar(b)) return std::nullopt;
      return a->type->kind == TypeKind::real ? compare(op, real_of(a), real_of(b))
                                             : compare(op, integer_of(a), integer_of(b));
  }
}

const Expression* fold_vector(Body& body, Span span, Operator op, const Operands& operands) {
  const Vector a = vector_of(operands.front());
  const Vector b = vector_of(operands.back());
  Construct result;
  for (uint32_t i = 0; i < a.size(); ++i)
    result.arguments.push_back({i, make_real(body, span, *fold_real(op, a[i], b[i]))});
  return make(body, body.types.vec3, span, std::move(result));
}

const Expression* fold_conversion(Body& body, const Type* type, Span span, const Expression* value) {
  const auto converted = [&](const Expression* part, const Type* to) {
    return part->type == to ? part : fold_conversion(body, to, part->span, part);
  };
  if (type->kind == TypeKind::real) return make_real(body, span, static_cast<float>(integer_of(value)));
  if (type->kind == TypeKind::optional && value->type->kind != TypeKind::optional) {
    return make(body, type, span, Operation{Operator::convert, {converted(value, type->element)}});
  }
  if (const auto* present = std::get_if<Operation>(&value->node)) {
    return fold_conversion(body, type, span, present->operands[0]);
  }
  if (items_of(value).empty()) return make(body, type, span, Empty{});
  Construct list;
  for (const Argument& item : items_of(value))
    list.arguments.push_back({item.index, converted(item.value, type->element)});
  return make(body, type, span, std::move(list));
}

const Expression* fold_scalar(Body& body, const Type* type, Span span, Operator op, const Operands& operands) {
  std::array<Constant, 3> values{};
  for (size_t i = 0; i < operands.size(); ++i) values[i] = *as_scalar(operands[i]);
  const auto& [a, b, c] = values;
  if (type->kind == TypeKind::real) {
    const std::optional<float> result = fold_real(op, a.real, b.real, c.real);
    return result ? make_real(body, span, std::bit_cast<float>(vm::canonical_bits(*result))) : nullptr;
  }
  std::optional<int64_t> result;
  if (type->kind == TypeKind::time) {
    result = fold_time(op, operands, a.integer, b.integer, c.integer);
  } else if (operands[0]->type->kind == TypeKind::real) {
    result = vm::float_to_int(a.real);
  } else {
    result =
        fold_int(op, static_cast<int32_t>(a.integer), static_cast<int32_t>(b.integer), static_cast<int32_t>(c.integer));
  }
  return result ? make_integral(body, type, span, *result) : nullptr;
}

const Expression* fold_term(Body& body, Span span, const Term& term, const std::array<const Expression*, 3>& parts) {
  if (const auto* real = std::get_if<float>(&term.node)) return make_real(body, span, *real);
  if (const auto* integer = std::get_if<int32_t>(&term.node))
    return make_integral(body, body.types.integer, span, *integer);
  const Operands operands(parts.begin(), parts.begin() + term.parts.size());
  const Type* type = operands.back()->type;
  if (const auto* op = std::get_if<Operator>(&term.node)) {
    return fold(body, *op == Operator::less ? body.types.boolean : type, span, *op, operands);
  }
  const auto function = static_cast<uint32_t>(std::get<vm::MathsFunction>(term.node));
  const Constant a = *as_scalar(operands.front());
  const Constant b = *as_scalar(operands.back());
  if (type == body.types.real) {
    return make_real(body, span, std::bit_cast<float>(vm::canonical_bits(vm::call_maths(function, a.real, b.real))));
  }
  return make_integral(body, type, span,
                       vm::call_maths(function, static_cast<int32_t>(a.integer), static_cast<int32_t>(b.integer)));
}

const Expression* fold_formula(Body& body, const Type* type, Span span, const Formula& formula,
                               const Operands& operands) {
  std::vector<Operands> inputs;
  for (const Expression* operand : operands) {
    inputs.push_back(as_scalar(operand)
                         ? Operands{operand}
                         : Operands{constant_part(operand, 0), constant_part(operand, 1), constant_part(operand, 2)});
  }
  Calculation<const Expression*> calculation(formula, std::move(inputs), [&](const Term& term, const auto& parts) {
    return fold_term(body, span, term, parts);
  });
  if (const auto condition = calculation.condition(); condition && integer_of(*condition) == 0) {
    return starting_value(body, type, span);
  }
  if (type->kind != TypeKind::vec3) return placed_at(body, calculation.result(0), span);
  Construct vector;
  for (uint32_t axis = 0; axis < 3; ++axis) vector.arguments.push_back({axis, calculation.result(axis)});
  return make(body, type, span, std::move(vector));
}

}  // namespace

const Expression* make_formula(Body& body, const Type* type, Span span, const Formula& formula, Operands operands) {
  if (std::ranges::any_of(operands, is_wrong)) return wrong(body, span);
  if (std::ranges::all_of(operands, is_constant)) return fold_formula(body, type, span, formula, operands);
  return make(body, type, span, Operation{Operator::formula, std::move(operands), &formula});
}

const Expression* fold(Body& body, const Type* type, Span span, Operator op, const Operands& operands) {
  const Expression* first = operands.front();
  const Expression* last = operands.back();
  switch (op) {
    case Operator::chance:
    case Operator::random_between:
    case Operator::pick: return nullptr;
    case Operator::lookup: {
      const size_t place = place_in(first, last);
      if (place == items_of(first).size()) return make(body, body.types.optional(type), span, Empty{});
      return coerce(body, placed_at(body, items_of(first)[place + 1].value, span), type);
    }
    case Operator::convert: return fold_conversion(body, type, span, first);
    case Operator::conditional: return placed_at(body, operands[integer_of(first) != 0 ? 1 : 2], span);
    case Operator::fallback:
      if (std::holds_alternative<Empty>(first->node)) return placed_at(body, last, span);
      return placed_at(body, type == first->type ? first : std::get<Operation>(first->node).operands[0], span);
    case Operator::count:
      return make_integral(body, type, span,
                           std::ssize(items_of(first)) / (first->type->kind == TypeKind::map ? 2 : 1));
    case Operator::item:
      if (static_cast<uint64_t>(integer_of(last)) >= items_of(first).size()) return nullptr;
      return placed_at(body, items_of(first)[integer_of(last)].value, span);
    case Operator::seconds: return make_real(body, span, vm::seconds(integer_of(first)));
    default: break;
  }
  if (!type) return nullptr;
  if (type->kind == TypeKind::vec3) return fold_vector(body, span, op, operands);
  if (type->kind != TypeKind::boolean) return fold_scalar(body, type, span, op, operands);
  const std::optional<bool> result = fold_bool(op, operands);
  return result ? make_integral(body, type, span, *result ? 1 : 0) : nullptr;
}

}  // namespace ruse::check
