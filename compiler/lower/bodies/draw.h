// The weights of one `choose`, and the draw among them.
#pragma once

#include <unordered_map>
#include <vector>

#include "compiler/lower/code/code.h"

namespace ruse::lower {

class Draw {
 public:
  Draw(Code& code, const model::Choose& choose);

  void weigh(const model::Weigh& line, Span span);
  // Tells the tools that a branch passes by the lines between these offsets in the source.
  void skip(uint32_t begin, uint32_t end);
  void apply_cooldowns();
  // Takes the option's weight away. `why` is for the trace.
  void rule_out(size_t option, std::string_view why);
  // Jumps to the block of the option that is drawn.
  void take(const std::vector<BlockId>& options, BlockId nothing);
  // Which option a roll draws, found without a branch. It has no trace points.
  Operand number_drawn(BlockId nothing);

 private:
  Operand readiness_of(const model::Behaviour& behaviour);
  void trace_loss(size_t option, vm::TraceKind kind, std::string_view text);
  void take_highest(const std::vector<BlockId>& options, BlockId nothing);
  std::vector<Operand> running_sums(BlockId nothing);
  void take_by_roll(const std::vector<BlockId>& options, BlockId nothing, Operand roll);

  Code& code_;
  const model::Choose& choose_;
  std::unordered_map<const model::Option*, size_t> numbers_;
  std::vector<Operand> weights_;
  std::vector<Operand> readiness_;  // 1 or 0, of the options whose cooldown is a constant
  vm::Range rows_;
};

}  // namespace ruse::lower
