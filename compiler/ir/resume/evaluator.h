// Copies instructions under some knowledge, leaving out what that decides, and keeps the knowledge up to date.
//
// A register that is known to hold a constant is not written. Whoever forgets the fact must write it first.
#pragma once

#include <map>
#include <vector>

#include "compiler/ir/passes/draft.h"
#include "compiler/ir/resume/node_tree.h"

namespace ruse::ir {

class Evaluator {
 public:
  Evaluator(Draft& draft, const Module& module, const NodeTree& tree)
      : function_(draft.function), arena_(draft.arena), module_(module), tree_(tree) {}

  // The instruction's copy, if it needs one, goes to `written`.
  void evaluate(Instruction instruction);
  // The one target that the terminator can go to, if its value decides that.
  [[nodiscard]] std::optional<BlockId> decide(const Terminator& end) const;
  // A constant, in place of a register that is known to hold one.
  [[nodiscard]] Operand substituted(const Operand& operand) const;

  Knowledge knowledge;
  std::vector<Instruction> written;

 private:
  struct Span {
    uint64_t offset, size;
  };

  void fix_index(Address& address, uint32_t position);
  [[nodiscard]] Known loaded(const Instruction& load) const;
  void store(const Instruction& instruction);
  void note_effects(const Instruction& instruction);
  void call(const Instruction& instruction);
  [[nodiscard]] bool run_inline(const Instruction& call);
  const std::vector<Span>& writes_of(uint32_t function);

  Function& function_;
  Arena& arena_;
  const Module& module_;
  const NodeTree& tree_;
  std::map<uint32_t, std::vector<Span>> writes_;  // by function
  uint32_t depth_ = 0, steps_left_ = 0;           // of inlining
};

}  // namespace ruse::ir
