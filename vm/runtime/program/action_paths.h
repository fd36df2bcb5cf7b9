// The ways from an agent's stacks down to its extern actions, boiled down from the tables of nodes.
#pragma once

#include "vm/format/view.h"
#include "vm/runtime/base/array.h"

namespace ruse::vm {

// Frames overlap, so bytes are an action's record only if every node above it is in a state that says so.
class ActionPaths {
 public:
  // One step down, from the state of one node to that of the next.
  struct Hop {
    enum Kind : uint8_t {
      dead_end,
      record,       // it arrives at the record of an action that the game is running
      fork,         // each of `next` is to be tried, up to a dead end
      short_state,  // a node whose state takes 2 bytes. The `distance` of its state 0 is the number of its states
      long_state,   // the same, with 4
    };

    const Hop* next;       // by the node's state
    int32_t distance;      // in bytes
    uint16_t byte_states;  // how many states the node has, if its state is one byte; else 0
    Kind kind;             // where the way goes if the state is none of those
  };

  explicit ActionPaths(const ruse_allocator& allocator) : hops_(allocator), roots_(allocator) {}
  [[nodiscard]] bool prepare(const Tables<View>& tables);

  // From the start of an agent of this type.
  [[nodiscard]] const Hop* root(uint32_t type) const { return &roots_[type]; }

  // The record of the action with this ticket, if the game is running it; else null. The bytes are not trusted.
  static uint8_t* find(const Hop* hop, uint8_t* at, uint32_t ticket);

 private:
  class Builder;

  static uint8_t* find_below_wide_state(const Hop* hop, uint8_t* at, uint32_t ticket);

  Array<Hop> hops_;
  Array<Hop> roots_;
};

}  // namespace ruse::vm
