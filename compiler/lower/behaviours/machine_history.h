// What a machine remembers for all of its layers: which states it has entered in this tick, and which state each
// `layer resume` was last in.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/lower/code/frame.h"

namespace ruse::lower {

class MachineHistory {
 public:
  MachineHistory(Frame& frame, Node& machine, const model::Layer& top);

  void start(Code& code) const;
  void jump_if_just_started(Code& code, BlockId target) const { jump_if_marked(code, 0, target); }
  void note_entry(Code& code, const model::State* state) const;
  // Jumps if the state has been entered in this tick.
  void jump_if_entered(Code& code, const model::State* state, BlockId target) const {
    jump_if_marked(code, bits_.at(state), target);
  }
  // For a `layer resume`: the field that holds its node's last state, or 0.
  [[nodiscard]] std::optional<Address> last_state_of(const model::Layer& layer) const;

 private:
  void add_layer(Frame& frame, Node& machine, const model::Layer& layer);
  void forget_entries(Code& code) const;
  void mark(Code& code, uint32_t bit) const;
  void jump_if_marked(Code& code, uint32_t bit, BlockId target) const;

  std::unordered_map<const model::State*, uint32_t> bits_;
  std::vector<std::pair<const model::Layer*, Address>> last_states_;
  Address marked_in_, marks_;
  uint32_t words_ = 0;
};

}  // namespace ruse::lower
