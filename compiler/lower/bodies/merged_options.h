// Options of a `choose` that start one behaviour, and differ only in constant arguments.
//
// No processor can predict a draw. So these options all run the code of the first, which reads its arguments and its
// state from a table. Each keeps a state of its own, and so an agent's bytes are as they would be without this.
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
  // In place of Draw::take.
  void take(Draw& draw, const std::vector<BlockId>& options, BlockId nothing);
  // For each of them in turn: notes its own start, and gives the one that its code is to make.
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
