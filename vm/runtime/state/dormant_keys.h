// The values of keys that an agent does not carry, kept beside it until a patch has its scripts read them.
#pragma once

#include "vm/runtime/program/program.h"

namespace ruse::vm {

// Each agent's values are a circular list, in the order in which they were added. An agent with none takes no room.
class DormantKeys {
 public:
  enum Flag : uint32_t {
    was_carried = 1,  // so the game may go on reading it
    is_changed = 2,   // it is not just its starting value
  };
  // The key's value follows it.
  struct alignas(8) Entry {
    uint32_t next, key, flags;

    [[nodiscard]] uint8_t* value() { return reinterpret_cast<uint8_t*>(this + 1); }
  };

  DormantKeys(const ruse_allocator& allocator, const Program& program)
      : program_(program), bytes_(allocator), lasts_(allocator), free_(allocator) {}

  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] uint32_t count() const { return count_; }
  // Null if there is none.
  [[nodiscard]] Entry* find(uint32_t type, uint32_t slot, uint32_t key) {
    const uint32_t last = last_of(type, slot);
    for (uint32_t at = last; at != no_index;) {
      if (entry(at).key == key) return &entry(at);
      at = entry(at).next;
      if (at == last) break;
    }
    return nullptr;
  }

  // What one value of the key takes.
  [[nodiscard]] uint64_t room_for(uint32_t key) const { return sizeof(Entry) + round_up(program_.key_size(key), 8); }
  // Lets the first so many slots of a type have values, and makes room for `size` more bytes of them.
  [[nodiscard]] bool reserve(uint32_t type, uint32_t slots, uint64_t size);
  // Needs room. The value is zeros.
  Entry& add(uint32_t type, uint32_t slot, uint32_t key, uint32_t flags);
  // When the agent is removed.
  void forget(uint32_t type, uint32_t slot);

  // Calls visit(entry) for each value of one agent.
  template <class Visit>
  void for_each(uint32_t type, uint32_t slot, const Visit& visit) {
    const uint32_t last = last_of(type, slot);
    for (uint32_t at = last; at != no_index;) {
      at = entry(at).next;
      visit(entry(at));
      if (at == last) break;
    }
  }

  [[nodiscard]] bool has_any(uint32_t type, uint32_t slot) const { return last_of(type, slot) != no_index; }

  // The two halves of a copy from the same program. Only the first can fail.
  [[nodiscard]] bool reserve_like(const DormantKeys& other);
  void assign(const DormantKeys& other);

 private:
  [[nodiscard]] Entry& entry(uint32_t at) { return *reinterpret_cast<Entry*>(bytes_.data() + at); }
  [[nodiscard]] uint32_t last_of(uint32_t type, uint32_t slot) const {
    return type < lasts_.size() && slot < lasts_[type].size() ? lasts_[type][slot] : no_index;
  }

  const Program& program_;
  Array<uint8_t> bytes_;          // entries, which are named by their offsets
  Array<Array<uint32_t>> lasts_;  // by agent type and slot
  Array<uint32_t> free_;          // by key: the first entry of a list of those that can be used again
  uint32_t count_ = 0;
};

}  // namespace ruse::vm
