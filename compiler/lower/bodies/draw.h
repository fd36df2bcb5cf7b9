// The weights of one `choose`, and the draw among them.
#pragma once

#include <cassert>
#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/lower/bodies/loop_options.h"

namespace ruse::lower {

class Draw {
 public:
  Draw(Code& code, const model::Choose& choose);

  void weigh(const model::Weigh& line, Span span);
  // The tools identify a `weight` line by its index in the `choose`. Its source position would not do, since the lines
  // of an option table can be anywhere.
  uint32_t next_line() const { return next_line_; }
  uint32_t lines_in(const model::Block& block) const;
  // Tells the tools that a branch of the statement at `span` skips the lines from `first` up to `end`.
  void skip(Span span, uint32_t first, uint32_t end);
  // Only if it has loops.
  LoopOptions& turns() {
    assert(loops_.has_value());
    return *loops_;
  }
  void apply_cooldowns();
  // Sets the option's weight to 0. `why` is for the trace.
  void rule_out(size_t option, std::string_view why);
  // Jumps to the block of the option that is drawn.
  void take(const std::vector<BlockId>& options, BlockId nothing);
  // Which option a roll draws, found without a branch. It has no trace points.
  Operand number_drawn(BlockId nothing);

  // While it lives, an option's variables are those of the turn that was drawn.
  class Turn {
   public:
    Turn(Draw& draw, const model::Option& option);
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn();

   private:
    std::vector<std::pair<Value*, Value>> bindings_;  // to restore
  };

 private:
  void take_from_loops(const std::vector<BlockId>& options, BlockId nothing);
  void trace_choice(Operand drawn, const Value& values);
  void cool_turns(const model::Option& option, Operand readiness);
  Operand readiness_of(const model::Behaviour& behaviour);
  void trace_loss(size_t option, vm::TraceKind kind, std::string_view text);
  void take_highest(const std::vector<BlockId>& options, BlockId nothing);
  std::vector<Operand> running_sums(BlockId nothing);
  void take_by_roll(const std::vector<BlockId>& options, BlockId nothing, Operand roll);

  Code& code_;
  const model::Choose& choose_;
  std::unordered_map<const model::Option*, size_t> numbers_;
  std::vector<Operand> weights_;    // an option in a loop has its own in `loops_`
  std::vector<Operand> readiness_;  // 1 or 0, of the options whose cooldown is a constant
  vm::Range rows_;
  uint32_t next_line_ = 0;
  std::optional<LoopOptions> loops_;
};

}  // namespace ruse::lower
