// Which entities exist, and where each one's mind is.
#pragma once

#include <atomic>
#include <bit>

#include "vm/runtime/base/number_set.h"

namespace ruse::vm {

// An agent's type and slot as one number, which sorts in the order that agents tick.
using Place = uint32_t;
inline constexpr Place no_mind = UINT32_MAX;

class PlaceCode {
 public:
  explicit PlaceCode(uint32_t type_count)
      : slot_bits_(32 - std::bit_width(type_count | 1)), slot_mask_((uint32_t{1} << slot_bits_) - 1) {}

  [[nodiscard]] uint32_t most_slots() const { return slot_mask_ + 1; }
  [[nodiscard]] Place place(uint32_t type, uint32_t slot) const { return type << slot_bits_ | slot; }
  [[nodiscard]] uint32_t type(Place place) const { return place >> slot_bits_; }
  [[nodiscard]] uint32_t slot(Place place) const { return place & slot_mask_; }

 private:
  uint32_t slot_bits_, slot_mask_;
};

constexpr uint32_t index_of(ruse_entity entity) { return static_cast<uint32_t>(entity); }
constexpr uint32_t generation_of(ruse_entity entity) { return static_cast<uint32_t>(entity >> 32); }

// The game's own 64 bits. They name their entity, so they lapse when it goes, and a removal has nothing to clear.
struct UserData {
  ruse_entity entity;
  uint64_t value;
};

// An index's generation is odd while it is in use. A new entity takes the lowest free index, so that the generations
// are all there is to save.
struct Entities {
  static constexpr uint32_t most = 1U << 30;

  explicit Entities(const ruse_allocator& allocator)
      : generations(allocator), places(allocator), seen(allocator), user_data(allocator), free_(allocator) {}

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(generations.size()); }
  [[nodiscard]] uint32_t live() const { return size() - free_count_; }
  [[nodiscard]] bool in_use(uint32_t index) const { return generations[index] % 2 != 0; }
  [[nodiscard]] ruse_entity at(uint32_t index) const { return ruse_entity{generations[index]} << 32 | index; }

  [[nodiscard]] bool alive(ruse_entity entity) const {
    const uint32_t index = index_of(entity);
    return index < generations.size() && generations[index] == generation_of(entity) && in_use(index);
  }
  // no_mind also for an entity that is gone.
  [[nodiscard]] Place place_of(ruse_entity entity) const {
    const uint32_t index = index_of(entity);
    return index < generations.size() && generations[index] == generation_of(entity) ? places[index] : no_mind;
  }
  // True of the handle of anything that was destroyed lately, and of few other words.
  [[nodiscard]] bool looks_gone(uint64_t word) const {
    constexpr uint32_t lately = 1U << 24;
    return index_of(word) < generations.size() && generation_of(word) % 2 != 0 &&
           generations[index_of(word)] - generation_of(word) - 1 < lately;
  }

  // See sightings.h. Jobs may call this at once. False if the entity is gone.
  bool note_seen(ruse_entity entity) {
    if (!alive(entity)) return false;
    static_assert(sizeof(std::atomic<uint8_t>) == 1);
    auto& mark = reinterpret_cast<std::atomic<uint8_t>&>(seen[index_of(entity)]);
    // Jobs would otherwise fight over the player's cache line.
    if (mark.load(std::memory_order_relaxed) == 0) mark.store(1, std::memory_order_relaxed);
    return true;
  }

  [[nodiscard]] bool reserve(uint64_t count, Growth growth);
  [[nodiscard]] bool reserve_one() { return live() < most && (free_count_ != 0 || reserve(size() + 1, Growth::ample)); }

  [[nodiscard]] uint64_t user_data_of(ruse_entity entity) const;
  // For an entity that is alive. False if there is no memory.
  [[nodiscard]] bool set_user_data(ruse_entity entity, uint64_t value);

  // These three need room.
  ruse_entity add(Place place);
  // The next index, with no mind. It is free if the generation is even.
  void append(uint32_t generation);
  void assign(const Entities& other);

  void remove(uint32_t index);

  Array<uint32_t> generations;
  Array<Place> places;
  Array<uint8_t> seen;
  // By index, up to the highest that has been given any. So a game that sets none has none.
  Array<UserData> user_data;

 private:
  NumberSet free_;
  uint32_t free_count_ = 0;
};

}  // namespace ruse::vm
