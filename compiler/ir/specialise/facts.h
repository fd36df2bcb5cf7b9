// The available expressions of one path: loads and operations whose results are already known, as in value numbering.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "compiler/ir/ir.h"
#include "compiler/ir/specialise/values.h"

namespace ruse::ir {

// For a `load`, `a` and `b` are not values but the address's base and offset. `move a` is what `a` equals.
struct Expression {
  Op op{};
  Width width{};
  Space space{};
  uint8_t unused = 0;
  Value a{}, b{};

  static Expression of(Op op, Value a, Value b = Value::none) { return {.op = op, .a = a, .b = b}; }
  static Expression of(Width width, const Address& at) {
    const bool keyed = at.space == Space::key || at.space == Space::sense;
    return {Op::load, width, at.space, 0, static_cast<Value>(keyed ? at.base : 0), static_cast<Value>(at.offset)};
  }
  bool operator==(const Expression& other) const { return std::memcmp(this, &other, sizeof other) == 0; }
};

struct Fact {
  Expression expression;
  Value value{};
};

// It holds only the latest few, so that copying and searching it take constant time.
class Facts {
 public:
  Facts() = default;
  Facts(const Facts& other) { *this = other; }
  Facts& operator=(const Facts& other) {
    count_ = other.count_;
    filters_ = other.filters_;
    if (this != &other) std::copy_n(other.facts_, count_, facts_);
    return *this;
  }
  ~Facts() = default;

  [[nodiscard]] Value lookup(const Expression& expression) const {
    const uint32_t row = find(expression);
    return row != absent ? facts_[row].value : Value::none;
  }

  // The operation, other than a load, that a register is known to be the result of.
  [[nodiscard]] const Expression* origin_of(Value value) const;

  // The expression must have no value yet.
  void add(const Expression& expression, Value value) {
    if (count_ == capacity) forget_oldest();
    facts_[count_++] = {expression, value};
    note(expression);
  }
  // Replaces its value, if there is one.
  void set(const Expression& expression, Value value);

  void keep_common(const Facts& other);
  void forget_all() {
    count_ = 0;
    filters_ = {};
  }
  void forget_register(Value reg);
  void forget_memory(const Address& address, uint64_t size);
  // Forgets all that the game, the runtime or a callee may change. Only scratch below `window` is safe from them.
  void forget_outside(uint32_t window);

 private:
  static constexpr uint32_t capacity = 24;
  static constexpr uint32_t absent = UINT32_MAX;

  // Most lookups find nothing, and a small Bloom filter tells so without a search.
  static size_t filter_for(const Expression& expression) { return expression.op == Op::move ? 0 : 1; }
  static uint32_t bit_for(const Expression& expression) {
    return ((static_cast<uint32_t>(expression.a) >> 2) + static_cast<uint32_t>(expression.b)) % 64;
  }
  void note(const Expression& expression) { filters_[filter_for(expression)] |= uint64_t{1} << bit_for(expression); }

  [[nodiscard]] uint32_t find(const Expression& expression) const {
    if ((filters_[filter_for(expression)] >> bit_for(expression) & 1) == 0) return absent;
    uint32_t row = count_ - 1;
    while (row != absent && facts_[row].expression != expression) --row;
    return row;
  }

  void forget_oldest();
  template <class Test>
  void forget_if(Test test);

  uint32_t count_ = 0;
  std::array<uint64_t, 2> filters_{};
  Fact facts_[capacity];
};

}  // namespace ruse::ir
