// Which entities exist, and where each one's mind is.
#pragma once

#include <bit>

#include "vm/runtime/base/array.h"

namespace ruse::vm {

// An agent's type and slot as one number, which sorts in the order that agents tick.
using Place = uint32_t;
inline constexpr Place no_mind = UINT32_MAX;

class PlaceCode {
 public:
  explicit PlaceCode(uint32_t type_count) : slot_bits_(32 - std::bit_width(type_count | 1)) {}

  [[nodiscard]] uint32_t most_slots() const { return uint32_t{1} << slot_bits_; }
  [[nodiscard]] Place place(uint32_t type, uint32_t slot) const { return type << slot_bits_ | slot; }
  [[nodiscard]] uint32_t type(Place place) const { return place >> slot_bits_; }
  [[nodiscard]] uint32_t slot(Place place) const { return place & (most_slots() - 1); }

 private:
  uint32_t slot_bits_;
};

constexpr uint32_t index_of(ruse_entity entity) { return static_cast<uint32_t>(entity); }
constexpr uint32_t generation_of(ruse_entity entity) { return static_cast<uint32_t>(entity >> 32); }

// An index's generation is odd while it is in use. A new entity takes the lowest free index, so that the generations
// are all there is to save.
struct Entities {
  static constexpr uint32_t most = 1U << 30;

  explicit Entities(const ruse_allocator& allocator) : generations(allocator), places(allocator) {}

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(generations.size()); }
  [[nodiscard]] uint32_t live() const { return size() - counts.free; }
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

  [[nodiscard]] bool reserve(uint64_t count, Growth growth) {
    return generations.reserve(count, growth) && places.reserve(count, growth);
  }

  [[nodiscard]] bool reserve_one() { return live() < most && reserve(live() + 1, Growth::ample); }

  // Needs room.
  ruse_entity add(Place place) {
    uint32_t index = size();
    if (counts.free == 0) {
      generations.add(0U);
      places.add(no_mind);
    } else {
      for (index = counts.lowest_free; in_use(index);) ++index;
      --counts.free;
    }
    counts.lowest_free = index + 1;
    ++generations[index];
    places[index] = place;
    return at(index);
  }

  void remove(uint32_t index) {
    // 0 is the generation of `none`, which no index may have.
    if (++generations[index] == 0) generations[index] = 2;
    places[index] = no_mind;
    ++counts.free;
    counts.lowest_free = std::min(counts.lowest_free, index);
  }

  Array<uint32_t> generations;
  Array<Place> places;
  struct {
    uint32_t free = 0;
    uint32_t lowest_free = 0;  // no free index is lower
  } counts;
};

}  // namespace ruse::vm
