// What the game's writes to an agent type's keys come to, once all of their checks have been passed.
#pragma once

#include "vm/runtime/program/program.h"

namespace ruse::vm {

// For one key of a scalar type, as one kind of call names it. It holds until the type's columns move, or one of its
// senses is bound.
struct WritePlan {
  enum class Kind : uint8_t { real, vec3, integer, boolean, time, entity };
  enum class Route : uint8_t {
    quiet,    // it lies in the agent, which a change wakes only by reaching a bound
    waking,   // it lies in the agent, which any change wakes
    dormant,  // a sense or a blackboard key that the type does not carry
    other,
  };

  uint64_t form;  // what the call takes the value to be; 0 in a plan that is not in use
  uint32_t handle;
  uint32_t stride;
  uint8_t* first;         // the key of slot 0
  const uint32_t* above;  // the bounds of its lanes, or null
  const uint32_t* below;
  int32_t* due;
  uint32_t type, key;
  uint32_t highest;  // of an int or an enum: every value from 0 to this, as unsigned, is well formed
  Kind kind;
  Route route;
};

// A hash table of one agent type's plans. Its room is fixed, so that no write allocates. A search does not wrap round:
// it ends at the last place, which is never used.
class WritePlans {
 public:
  explicit WritePlans(const ruse_allocator& allocator) : plans_(allocator) {}

  [[nodiscard]] bool prepare(uint32_t carried_keys) {
    constexpr uint64_t other_keys = 4, most = 1024, overflow = 12;
    if (!plans_.empty()) return true;
    mask_ = static_cast<uint32_t>(std::bit_ceil(std::min(carried_keys + other_keys, most)) - 1);
    return plans_.fill(mask_ + 1 + overflow);
  }

  // Null if there is none.
  [[nodiscard, gnu::always_inline]] const WritePlan* find(uint32_t handle, uint64_t form) const {
    const WritePlan* plan = &plans_[handle & mask_];
    for (; plan->form != form || plan->handle != handle; ++plan) {
      if (plan->form == 0) [[unlikely]]
        return nullptr;
    }
    return plan;
  }

  // Where a plan would go. Null if there is one already, or no room for it.
  [[nodiscard]] WritePlan* place_for(uint32_t handle, uint64_t form) {
    if (find(handle, form) != nullptr) return nullptr;
    WritePlan* plan = &plans_[handle & mask_];
    while (plan->form != 0) ++plan;
    is_clear_ = false;
    return plan + 1 != plans_.end() ? plan : nullptr;
  }

  void clear() {
    if (!std::exchange(is_clear_, true)) std::fill(plans_.begin(), plans_.end(), WritePlan{});
  }

 private:
  Array<WritePlan> plans_;
  uint32_t mask_ = 0;
  bool is_clear_ = true;
};

}  // namespace ruse::vm
