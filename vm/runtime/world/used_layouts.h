#pragma once

#include <atomic>

#include "vm/runtime/program/program.h"

namespace ruse::vm {

// For each key and event, the layout that the game last used it with, or null. It spares the next call the comparison,
// and tells a reload what the game relies on. Jobs may write to it at once.
class UsedLayouts {
 public:
  using Slot = std::atomic<const ruse_layout*>;
  // The game has used it under an earlier program.
  static constexpr ruse_layout unchecked{};

  explicit UsedLayouts(const ruse_allocator& allocator) : slots_(allocator) {}
  [[nodiscard]] bool prepare(const ProgramTables& tables) {
    first_event_ = tables.keys.size();
    return slots_.fill(uint64_t{tables.keys.size()} + tables.events.size());
  }

  [[nodiscard]] Slot& of_key(uint32_t key) { return reinterpret_cast<Slot&>(slots_[key]); }
  [[nodiscard]] Slot& of_event(uint32_t event) { return of_key(first_event_ + event); }

 private:
  // An Array cannot hold atomics, which cannot move.
  static_assert(sizeof(Slot) == sizeof(void*) && Slot::is_always_lock_free);
  Array<const ruse_layout*> slots_;
  uint32_t first_event_ = 0;
};

}  // namespace ruse::vm
