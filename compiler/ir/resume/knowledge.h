// What a copy of a block can take for granted: the values of some registers, and of some cells of the agent's frames.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::ir {

// What is known of one value.
struct Known {
  enum class Kind : uint8_t {
    nothing,
    one_of,    // an i32 that is among `values`
    tick,      // the current tick's number
    old_tick,  // a stamp of some other tick
    now,
    future,  // a time that has most likely not come yet. This alone is only a guess
  };
  static constexpr size_t most_values = 7;

  Kind kind = Kind::nothing;
  uint8_t count = 0;
  std::array<int32_t, most_values> items{};  // rising

  static Known constant(int32_t value) { return {Kind::one_of, 1, {value}}; }
  static Known either(int32_t low, int32_t high) { return {Kind::one_of, 2, {low, high}}; }

  [[nodiscard]] bool is_constant() const { return count == 1; }
  [[nodiscard]] std::span<const int32_t> values() const { return {items.data(), count}; }
  [[nodiscard]] bool may_be(int32_t value) const { return count == 0 || std::ranges::count(values(), value) != 0; }
  // False, and nothing is known, if that makes too many.
  bool add(int32_t value);

  auto operator<=>(const Known&) const = default;
};

// The result of an operation on registers. `b` means nothing for one that takes a single operand.
Known result_of(const Instruction& instruction, const Known& a, const Known& b);
// What is left of `a` if comparing it with the constant `b` has had this result. `is_swapped` if `b` is on the left.
Known narrowed(Op comparison, const Known& a, int32_t b, bool is_swapped, bool result);

struct CellFact {
  uint32_t offset, size;  // in the agent
  Known known;

  auto operator<=>(const CellFact&) const = default;
};

// Rising, and without overlaps.
class CellFacts {
 public:
  [[nodiscard]] Known of(uint32_t offset, uint32_t size) const;
  void set(uint32_t offset, uint32_t size, const Known& known);
  void forget(uint64_t offset, uint64_t size);
  void reserve(size_t count) { facts_.reserve(count); }
  [[nodiscard]] std::span<const CellFact> all() const { return facts_; }

  auto operator<=>(const CellFacts&) const = default;

 private:
  // Gives the place where they were.
  std::vector<CellFact>::iterator erase_overlapping(uint64_t offset, uint64_t size);

  std::vector<CellFact> facts_;
};

struct RegisterFact {
  Register reg;
  Known known;

  auto operator<=>(const RegisterFact&) const = default;
};

struct Knowledge {
  CellFacts cells;
  std::vector<RegisterFact> registers;  // rising

  [[nodiscard]] Known of(const Operand& operand) const;
  void set(Register reg, const Known& known);
};

}  // namespace ruse::ir
