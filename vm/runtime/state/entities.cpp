#include "vm/runtime/state/entities.h"

namespace ruse::vm {

bool Entities::reserve(uint64_t count, Growth growth) {
  return generations.reserve(count, growth) && places.reserve(count, growth) && seen.reserve(count, growth) &&
         free_.reserve(generations.capacity());
}

void Entities::append(uint32_t generation) {
  generations.add(generation);
  places.add(no_mind);
  seen.add(uint8_t{0});
  if (in_use(size() - 1)) return;
  free_.add(size() - 1);
  ++free_count_;
}

ruse_entity Entities::add(Place place) {
  uint32_t index = size();
  if (free_count_ == 0) {
    append(1);
  } else {
    index = free_.lowest();
    free_.remove(index);
    --free_count_;
    ++generations[index];
  }
  places[index] = place;
  return at(index);
}

void Entities::remove(uint32_t index) {
  // 0 is the generation of `none`, which no index may have.
  if (++generations[index] == 0) generations[index] = 2;
  places[index] = no_mind;
  seen[index] = 0;
  free_.add(index);
  ++free_count_;
}

void Entities::assign(const Entities& other) {
  generations.assign(other.generations);
  places.assign(other.places);
  seen.assign(other.seen);
  free_.assign(other.free_);
  free_count_ = other.free_count_;
}

}  // namespace ruse::vm
