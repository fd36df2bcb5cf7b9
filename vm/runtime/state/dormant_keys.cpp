#include "vm/runtime/state/dormant_keys.h"

namespace ruse::vm {
namespace {

bool extend_with_no_index(Array<uint32_t>& array, size_t size) {
  if (!array.reserve(size)) return false;
  while (array.size() < size) array.add(no_index);
  return true;
}

void copy_or_clear(Array<uint32_t>& to, const Array<uint32_t>* from) {
  for (size_t index = 0; index < to.size(); ++index)
    to[index] = from != nullptr && index < from->size() ? (*from)[index] : no_index;
}

}  // namespace

bool DormantKeys::reserve(uint32_t type, uint32_t slots, uint64_t size) {
  if (!lasts_.reserve(type + 1)) return false;
  while (lasts_.size() <= type) lasts_.add(bytes_.allocator());
  return bytes_.size() + size < no_index && bytes_.reserve_more(size) && extend_with_no_index(lasts_[type], slots) &&
         extend_with_no_index(free_, program_.tables().keys.size());
}

DormantKeys::Entry& DormantKeys::add(uint32_t type, uint32_t slot, uint32_t key, uint32_t flags) {
  const auto size = static_cast<size_t>(room_for(key));
  uint32_t at = free_[key];
  if (at != no_index) {
    free_[key] = entry(at).next;
  } else {
    at = static_cast<uint32_t>(bytes_.size());
    bytes_.extend(size);
  }
  std::memset(bytes_.data() + at, 0, size);
  const uint32_t last = std::exchange(lasts_[type][slot], at);
  entry(at) = {last != no_index ? std::exchange(entry(last).next, at) : at, key, flags};
  ++count_;
  return entry(at);
}

void DormantKeys::forget(uint32_t type, uint32_t slot) {
  const uint32_t last = last_of(type, slot);
  if (last == no_index) return;
  lasts_[type][slot] = no_index;
  for (uint32_t at = std::exchange(entry(last).next, no_index); at != no_index; --count_) {
    Entry& freed = entry(at);
    at = std::exchange(freed.next, std::exchange(free_[freed.key], at));
  }
}

bool DormantKeys::reserve_like(const DormantKeys& other) {
  for (uint32_t type = 0; type < other.lasts_.size(); ++type) {
    if (!reserve(type, static_cast<uint32_t>(other.lasts_[type].size()), 0)) return false;
  }
  return bytes_.reserve(other.bytes_.size());
}

void DormantKeys::assign(const DormantKeys& other) {
  bytes_.assign(other.bytes_);
  for (size_t type = 0; type < lasts_.size(); ++type)
    copy_or_clear(lasts_[type], type < other.lasts_.size() ? &other.lasts_[type] : nullptr);
  copy_or_clear(free_, &other.free_);
  count_ = other.count_;
}

}  // namespace ruse::vm
