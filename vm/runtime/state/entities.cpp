#include "vm/runtime/state/entities.h"

namespace ruse::vm {

[[gnu::cold]] bool Entities::reserve(uint64_t count, Growth growth) {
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

[[gnu::cold]] bool Entities::set_user_data(ruse_entity entity, uint64_t value) {
  const size_t count = std::max<size_t>(user_data.size(), index_of(entity) + 1);
  if (!user_data.reserve(count) || !user_data.fill(count)) return false;
  user_data[index_of(entity)] = {entity, value};
  return true;
}

uint64_t Entities::user_data_of(ruse_entity entity) const {
  const uint32_t index = index_of(entity);
  return index < user_data.size() && user_data[index].entity == entity && alive(entity) ? user_data[index].value : 0;
}

void Entities::assign(const Entities& other) {
  generations.assign(other.generations);
  places.assign(other.places);
  seen.assign(other.seen);
  user_data.assign(other.user_data);
  free_.assign(other.free_);
  free_count_ = other.free_count_;
}

}  // namespace ruse::vm
