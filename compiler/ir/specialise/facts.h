// What is known along one path: the contents of some memory, and the results of some operations.
#pragma once

#include <algorithm>
#include <cstdint>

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
  bool operator==(const Question& other) const { return b == other.b && a == other.a && kind() == other.kind(); }

 private:
  [[nodiscard]] uint32_t kind() const {
    return static_cast<uint32_t>(op) | static_cast<uint32_t>(width) << 8 | static_cast<uint32_t>(space) << 16;
  }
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
    if (this != &other) std::copy_n(other.facts_, count_, facts_);
    return *this;
  }
  ~Facts() = default;

  [[nodiscard]] Value answer(const Question& question) const {
    for (uint32_t i = count_; i-- > 0;) {
      if (facts_[i].question == question) return facts_[i].answer;
    }
    return Value::none;
  }

  // The operation, other than a load, that a register is known to be the result of.
  [[nodiscard]] const Question* origin_of(Value value) const;

  // The question must have no answer yet.
  void add(const Question& question, Value answer);
  // Replaces the answer, if there is one.
  void set(const Question& question, Value answer);

  void keep_common(const Facts& other);
  void forget_all() { count_ = 0; }
  void forget_register(Value reg);
  void forget_memory(const Address& address, uint64_t size);
  // All that the game, the runtime or a callee with this window may change.
  void forget_outside(uint32_t window);

 private:
  template <class Test>
  void forget_if(Test test) {
    count_ = static_cast<uint32_t>(std::remove_if(facts_, facts_ + count_, test) - facts_);
  }

  static constexpr uint32_t capacity = 24;
  uint32_t count_ = 0;
  Fact facts_[capacity];
};

}  // namespace ruse::ir
