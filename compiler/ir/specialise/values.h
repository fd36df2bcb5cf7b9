// What the specialiser knows a source register to hold.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// A register of the function being written, a constant, or the clock. Equal constants are equal values.
// The low two bits are a tag: 1 for a register, 2 for a small i32 and 3 for a constant in the pool.
enum class Value : uint32_t { none = 0, now = 4, tick = 8 };

constexpr Value value_of(Register reg) { return static_cast<Value>(reg << 2 | 1); }
constexpr Value small_int(int32_t number) { return static_cast<Value>(static_cast<uint32_t>(number) << 2 | 2); }
constexpr bool is_register(Value value) { return (static_cast<uint32_t>(value) & 3) == 1; }
constexpr bool is_constant(Value value) { return (static_cast<uint32_t>(value) & 2) != 0; }
constexpr Register register_of(Value value) { return static_cast<uint32_t>(value) >> 2; }

class Constants {
 public:
  Value value_of(const Operand& constant) {
    if (constant.type == Type::i32 && constant.bits >= -(1 << 29) && constant.bits < 1 << 29) {
      return small_int(static_cast<int32_t>(constant.bits));
    }
    return find_in_pool(constant);
  }

  // Nothing, for `none`.
  Operand operator[](Value constant) const {
    const auto bits = static_cast<uint32_t>(constant);
    if (!is_constant(constant)) return {};
    return (bits & 1) == 0 ? i32(static_cast<int32_t>(bits) >> 2) : pool_[bits >> 2];
  }

 private:
  Value find_in_pool(const Operand& constant);

  std::vector<Operand> pool_;
  std::unordered_map<int64_t, Value> index_[4];  // by type
};

}  // namespace ruse::ir
