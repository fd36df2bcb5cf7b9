// What the whole program says about each of its functions.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "compiler/ir/ir.h"

namespace ruse::native {

struct CallSite {
  const ir::Instruction* call;
  float frequency;  // a guess at how often it runs, for each run of its function
};

struct FunctionFacts {
  static constexpr uint32_t no_type = UINT32_MAX, several_types = UINT32_MAX - 1;

  uint32_t size = 0;  // instructions and terminators
  uint32_t uses = 0;  // calls to it, and entries
  std::vector<CallSite> calls;
  std::vector<bool> crosses_blocks;  // by register: whether some block reads a value that it did not write
  uint32_t agent_type = no_type;     // of the agents that can reach it

  size_t widest_table = 0;

  // These two take in all that it calls.
  bool can_fault = false;
  bool wakes = false;
};

class Survey {
 public:
  explicit Survey(const ir::Module& module);

  const FunctionFacts& operator[](uint32_t function) const { return functions_[function]; }

  // Where a key lies in agents of this type or, for no single type, in every agent that carries it.
  [[nodiscard]] std::optional<uint32_t> key_offset(uint32_t key, uint32_t agent_type) const;

  // Cleanup that cannot fault uses no fuel either, so there is nothing to set aside or to catch.
  [[nodiscard]] bool is_plain_call(const ir::Instruction& call) const {
    return call.op == ir::Op::call || !functions_[call.index].can_fault;
  }
  // Whether any call is not plain.
  [[nodiscard]] bool borrows_fuel() const { return borrows_fuel_; }

 private:
  void spread_to_callers(bool FunctionFacts::* fact, const std::vector<std::vector<uint32_t>>& callers);
  void spread_agent_type(uint32_t entry, uint32_t agent_type);

  const ir::Module& module_;
  std::vector<FunctionFacts> functions_;
  std::vector<uint32_t> common_key_offsets_;
  bool borrows_fuel_ = false;
};

}  // namespace ruse::native
