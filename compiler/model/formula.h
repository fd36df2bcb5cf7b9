// Built-in functions that are made of simpler operations, as `length` is of products, sums and a root.
//
// A formula is written once, as C++ arithmetic on quantities, which only records what is to be done. The checker works
// that record out on constants, and the lowering turns it into IR, so the two cannot differ by a bit.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include "compiler/model/model.h"
#include "vm/core/maths.h"

namespace ruse::model {

// One float, int or bool in a formula: a constant, a part of an argument, or an operation on other terms.
struct Term {
  struct Input {
    size_t argument, axis;
  };
  std::variant<float, int32_t, Input, Operator, vm::MathsFunction> node;
  std::vector<std::shared_ptr<const Term>> parts;
};

class Quantity;
using Quantities = std::vector<Quantity>;

// A number or a vec3. Operations work axis by axis, and beside a vec3 a number counts for all three.
class Quantity {
 public:
  Quantity(float constant) : Quantity(Term{constant}) {}
  Quantity(int32_t constant) : Quantity(Term{constant}) {}
  Quantity(const Quantity& x, const Quantity& y, const Quantity& z) : axes_{x.axes_[0], y.axes_[0], z.axes_[0]} {}

  // Takes a MathsFunction, or one of the operators add, subtract, multiply, negate, abs, min, max, less and
  // conditional; and on floats, also divide, floor and sqrt. None of these can fault.
  template <class Operation>
  static Quantity of(Operation operation, const Quantities& operands) {
    const auto along = [&](size_t axis) {
      Term term{operation};
      for (const Quantity& operand : operands) term.parts.push_back(operand[axis].axes_[0]);
      return Quantity(std::move(term));
    };
    for (const Quantity& operand : operands) {
      if (operand.is_vector()) return {along(0), along(1), along(2)};
    }
    return along(0);
  }

  Quantity operator[](size_t axis) const { return Quantity(axes_[is_vector() ? axis : 0]); }

  // For a formula's result: it is not worked out unless the condition holds.
  [[nodiscard]] Quantity or_zero_unless(const Quantity& condition) const {
    Quantity guarded = *this;
    guarded.condition_ = condition.axes_[0];
    return guarded;
  }

  friend Quantity operator+(const Quantity& a, const Quantity& b) { return of(Operator::add, {a, b}); }
  friend Quantity operator-(const Quantity& a, const Quantity& b) { return of(Operator::subtract, {a, b}); }
  friend Quantity operator*(const Quantity& a, const Quantity& b) { return of(Operator::multiply, {a, b}); }
  friend Quantity operator/(const Quantity& a, const Quantity& b) { return of(Operator::divide, {a, b}); }
  friend Quantity operator<(const Quantity& a, const Quantity& b) { return of(Operator::less, {a, b}); }
  friend Quantity operator-(const Quantity& a) { return of(Operator::negate, {a}); }

 private:
  template <class Number>
  friend class Calculation;

  explicit Quantity(std::shared_ptr<const Term> term) : axes_{std::move(term)} {}
  explicit Quantity(Term term) : Quantity(std::make_shared<const Term>(std::move(term))) {}

  [[nodiscard]] bool is_vector() const { return axes_[1] != nullptr; }

  std::array<std::shared_ptr<const Term>, 3> axes_;
  std::shared_ptr<const Term> condition_;
};

struct Formula {
  Quantity (*calculate)(const Quantities& arguments) = nullptr;
  bool is_never_negative = false;  // for the warnings about branches that cannot be taken
};

// One use of a formula. It works each term out once, parts first and from left to right, so the order does not depend
// on the one in which a C++ compiler ran the formula.
template <class Number>
class Calculation {
 public:
  using Inputs = std::vector<std::vector<Number>>;  // one number for each argument, or three
  // Gives the value of a term that is not an input, from those of its parts.
  using Compute = std::function<Number(const Term&, const std::array<Number, 3>&)>;

  Calculation(const Formula& formula, Inputs inputs, Compute compute)
      : inputs_(std::move(inputs)), compute_(std::move(compute)), result_(formula.calculate(arguments())) {}

  // If there is one, the result is zero unless it holds.
  std::optional<Number> condition() {
    return result_.condition_ ? std::optional(value_of(*result_.condition_)) : std::nullopt;
  }
  Number result(size_t axis) { return value_of(*result_[axis].axes_[0]); }

 private:
  [[nodiscard]] Quantities arguments() const {
    Quantities all;
    for (size_t number = 0; number < inputs_.size(); ++number) {
      const auto along = [&](size_t axis) { return Quantity(Term{Term::Input{number, axis}}); };
      all.push_back(inputs_[number].size() == 1 ? along(0) : Quantity(along(0), along(1), along(2)));
    }
    return all;
  }

  Number value_of(const Term& term) {
    if (const auto* input = std::get_if<Term::Input>(&term.node)) return inputs_[input->argument][input->axis];
    if (const auto known = known_.find(&term); known != known_.end()) return known->second;
    std::array<Number, 3> parts{};
    for (size_t i = 0; i < term.parts.size(); ++i) parts[i] = value_of(*term.parts[i]);
    return known_.emplace(&term, compute_(term, parts)).first->second;
  }

  Inputs inputs_;
  Compute compute_;
  Quantity result_;
  std::unordered_map<const Term*, Number> known_;
};

}  // namespace ruse::model
