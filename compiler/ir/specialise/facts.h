// What is known along one path: the contents of some memory, and the results of some operations.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "compiler/ir/ir.h"
#include "compiler/ir/specialise/values.h"

namespace ruse::ir {

// For a `load`, `a` and `b` are not values but the address's base and offset. A `move` asks what a register equals.
struct Question {
  Op op{};
  Width width{};
  Space space{};
  uint8_t unused = 0;
  Value a{}, b{};

  static Question of(Op op, Value a, Value b = Value::none) { return {.op = op, .a = a, .b = b}; }
  static Question of(Width width, const Address& at) {
    const bool keyed = at.space == Space::key || at.space == Space::sense;
    return {Op::load, width, at.space, 0, static_cast<Value>(keyed ? at.base : 0), static_cast<Value>(at.offset)};
  }
  bool operator==(const Question& other) const { return std::memcmp(this, &other, sizeof other) == 0; }
};

struct Fact {
  Question question;
  Value answer{};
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

  [[nodiscard]] Value answer(const Question& question) const {
    const uint32_t row = find(question);
    return row != absent ? facts_[row].answer : Value::none;
  }

  // The operation, other than a load, that a register is known to be the result of.
  [[nodiscard]] const Question* origin_of(Value value) const;

  // The question must have no answer yet.
  void add(const Question& question, Value answer) {
    if (count_ == capacity) forget_oldest();
    facts_[count_++] = {question, answer};
    note(question);
  }
  // Replaces the answer, if there is one.
  void set(const Question& question, Value answer);

  void keep_common(const Facts& other);
  void forget_all() {
    count_ = 0;
    filters_ = {};
  }
  void forget_register(Value reg);
  void forget_memory(const Address& address, uint64_t size);
  // All that the game, the runtime or a callee with this window may change.
  void forget_outside(uint32_t window);

 private:
  static constexpr uint32_t capacity = 24;
  static constexpr uint32_t absent = UINT32_MAX;

  // Most questions have no answer, and a filter with a bit for each that has tells so without a search.
  static size_t filter_for(const Question& question) { return question.op == Op::move ? 0 : 1; }
  static uint32_t bit_for(const Question& question) {
    return ((static_cast<uint32_t>(question.a) >> 2) + static_cast<uint32_t>(question.b)) % 64;
  }
  void note(const Question& question) { filters_[filter_for(question)] |= uint64_t{1} << bit_for(question); }

  [[nodiscard]] uint32_t find(const Question& question) const {
    if ((filters_[filter_for(question)] >> bit_for(question) & 1) == 0) return absent;
    uint32_t row = count_ - 1;
    while (row != absent && facts_[row].question != question) --row;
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
