// Options of a `choose` that start one behaviour, and differ only in constant arguments.
//
// No processor can predict a draw. So these options all run the code of the first, which reads its arguments and its
// state from a table. Each keeps a state of its own, so merging does not change an agent's bytes.
#pragma once

#include <optional>
#include <vector>

#include "compiler/lower/bodies/draw.h"

namespace ruse::lower {

class MergedOptions {
 public:
  struct Start {
    Operand state;
    std::vector<Value> arguments;
  };

  // The largest such group, if it is worth having.
  static std::optional<MergedOptions> among(Code& code, const model::Choose& choose);

  [[nodiscard]] bool has(size_t option) const;
  // Use this instead of Draw::take.
  void take(Draw& draw, const std::vector<BlockId>& options, BlockId nothing);
  // Call this for each merged option in order, with its own state and arguments. Returns those that its code must use:
  // for the first option, registers that are loaded from the table.
  Start add(Start own);
  [[nodiscard]] uint32_t first_state() const { return static_cast<uint32_t>(starts_.front().state.bits); }

 private:
  MergedOptions(Code& code, std::vector<size_t> options) : code_(code), options_(std::move(options)) {}

  template <class Part>
  void look_up(Part part);

  Code& code_;
  std::vector<size_t> options_;
  std::vector<Start> starts_;
  Start shared_;
  Operand drawn_;
  BlockId looking_up_ = 0;
};

}  // namespace ruse::lower
