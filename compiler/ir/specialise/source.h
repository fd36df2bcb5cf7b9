// What the specialiser needs to know of a function before it reads it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/ir/passes/flow.h"

namespace ruse::ir {

// A variable is a register whose value outlasts a block or a call. Only so many are followed from block to block.
inline constexpr uint32_t most_variables = 256;

class VariableSet {
 public:
  void add(uint32_t variable) { words_[variable / 64] |= uint64_t{1} << variable % 64; }
  [[nodiscard]] bool has(uint32_t variable) const { return (words_[variable / 64] >> variable % 64 & 1) != 0; }

  // Adds those of `other` that are not in `except`, and says whether any was new.
  bool add(const VariableSet& other, const VariableSet& except) {
    const auto before = words_;
    for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i] & ~except.words_[i];
    return words_ != before;
  }

 private:
  std::array<uint64_t, most_variables / 64> words_{};
};

class Source {
 public:
  // What variable_of gives for the registers that are not followed.
  static constexpr uint32_t temporary = UINT32_MAX, unfollowed = UINT32_MAX - 1;

  // It keeps its lists in `memory`, and needs `working_memory` only while it is made.
  Source(const Function& read, std::pmr::memory_resource* memory, std::pmr::memory_resource* working_memory);

  [[nodiscard]] uint32_t variable_of(Register reg) const { return numbers_[reg]; }
  [[nodiscard]] std::span<const Register> variables() const { return variables_; }
  [[nodiscard]] bool is_live(BlockId block, uint32_t variable) const {
    return live_.empty() || live_[block].has(variable);
  }

  // The variables that nothing reads after the first instruction of the block.
  [[nodiscard]] VariableSet dead_after_first(BlockId block) const;

  const Function& function;
  const Flow flow;

 private:
  void find_variables(std::pmr::memory_resource* memory);
  void find_liveness(std::pmr::memory_resource* memory);

  std::pmr::vector<uint32_t> numbers_;
  std::pmr::vector<Register> variables_;
  std::pmr::vector<VariableSet> live_;  // at the start of each block; empty if any may be
};

}  // namespace ruse::ir
