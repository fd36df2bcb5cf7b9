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
  // Takes the option's weight away if `condition` holds. `why` is the trace point that says so.
  void rule_out(size_t option, Operand condition, vm::TraceKind why, std::string_view text);
  // Jumps to the block of the option that is drawn.
  void take(const std::vector<BlockId>& options, BlockId nothing);

 private:
  void take_highest(const std::vector<BlockId>& options, BlockId nothing);
  void take_by_roll(const std::vector<BlockId>& options, BlockId nothing, Operand roll);

  Code& code_;
  const model::Choose& choose_;
  std::unordered_map<const model::Option*, size_t> numbers_;
  std::vector<Operand> weights_;
  vm::Range rows_;
};

}  // namespace ruse::lower
