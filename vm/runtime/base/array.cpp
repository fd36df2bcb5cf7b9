#include "vm/runtime/base/array.h"

namespace ruse::vm {

RawArray::RawArray(const ruse_allocator& allocator) : allocator_(&allocator) {}

bool RawArray::reallocate(uint64_t capacity, Growth growth, uint32_t item_size) {
  if (growth == Growth::ample) capacity = std::max<uint64_t>(capacity, capacity_ + capacity_ / 2);
  if (capacity > PTRDIFF_MAX / item_size) return false;
  void* moved = allocate(*allocator_, static_cast<size_t>(capacity) * item_size);
  if (moved == nullptr) return false;
  copy_bytes(moved, items_, size_ * item_size);
  release(item_size);
  items_ = moved;
  capacity_ = static_cast<size_t>(capacity);
  return true;
}

bool RawArray::fill(uint64_t count, uint32_t item_size) {
  if (count > capacity_ && !reallocate(count, Growth::exact, item_size)) return false;
  const size_t old_size = std::exchange(size_, static_cast<size_t>(count));
  if (size_ > old_size)
    std::memset(static_cast<uint8_t*>(items_) + old_size * item_size, 0, (size_ - old_size) * item_size);
  return true;
}

void RawArray::assign(const RawArray& other, uint32_t item_size) {
  size_ = other.size_;
  copy_bytes(items_, other.items_, size_ * item_size);
}

void RawArray::release(uint32_t item_size) { vm::release(*allocator_, items_, capacity_ * item_size); }

void RawArray::swap(RawArray& other) noexcept {
  std::swap(allocator_, other.allocator_);
  std::swap(items_, other.items_);
  std::swap(size_, other.size_);
  std::swap(capacity_, other.capacity_);
}

}  // namespace ruse::vm
