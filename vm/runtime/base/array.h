// A growable array whose only call that can fail is asking for room. Whoever must be all-or-nothing asks first.
#pragma once

#include <algorithm>
#include <type_traits>

#include "vm/runtime/base/memory.h"

namespace ruse::vm {

enum class Growth : uint8_t { exact, ample };

template <class Item>
class Array {
 public:
  explicit Array(const ruse_allocator& allocator) : allocator_(&allocator) {}
  Array(Array&& other) noexcept : allocator_(other.allocator_) { swap(other); }
  Array& operator=(Array&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Array() {
    truncate(0);
    release(*allocator_, data(), capacity_ * item_size);
  }

  [[nodiscard]] bool reserve(uint64_t count, Growth growth = Growth::ample) {
    if (count <= capacity_) [[likely]] {
      return true;
    }
    return reallocate(count, growth);
  }
  [[nodiscard]] bool reserve_more(uint64_t count) { return reserve(size_ + count); }
  // Gives an empty array its final size, in zeros.
  [[nodiscard, gnu::noinline]] bool fill(uint64_t count) {
    if (!reserve(count, Growth::exact)) return false;
    resize(count);
    return true;
  }

  // Gives back the room beyond so many items, unless the allocator refuses.
  void shrink(uint64_t count) {
    if (count != 0 && count >= size_ && count < capacity_) reallocate(count, Growth::exact);
  }

  // The next five need room.
  template <class... Arguments>
  Item& add(Arguments&&... arguments) {
    return *new (items_ + size_++) Item(std::forward<Arguments>(arguments)...);
  }
  // The new items hold anything.
  Item* extend(size_t count) { return items_ + std::exchange(size_, size_ + count); }
  void append(const Item* items, size_t count) { copy_bytes(extend(count), items, count * item_size); }
  // New items are zero.
  void resize(size_t count) {
    static_assert(std::is_trivially_copyable_v<Item>);
    if (count > size_) std::memset(static_cast<void*>(items_ + size_), 0, (count - size_) * item_size);
    size_ = count;
  }
  void assign(const Array& other) {
    truncate(0);
    append(other.data(), other.size());
  }

  void truncate(size_t count) {
    if constexpr (!std::is_trivially_destructible_v<Item>) {
      for (size_t index = count; index < size_; ++index) items_[index].~Item();
    }
    size_ = count;
  }

  void swap(Array& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  [[nodiscard]] const ruse_allocator& allocator() const { return *allocator_; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  Item* data() { return items_; }
  Item* begin() { return items_; }
  Item* end() { return items_ + size_; }
  Item& operator[](size_t index) { return items_[index]; }
  [[nodiscard]] const Item* data() const { return items_; }
  [[nodiscard]] const Item* begin() const { return items_; }
  [[nodiscard]] const Item* end() const { return items_ + size_; }
  const Item& operator[](size_t index) const { return items_[index]; }

 private:
  static constexpr size_t item_size = sizeof(Item);  // NOLINT(bugprone-sizeof-expression): items may be pointers

  [[gnu::noinline]] bool reallocate(uint64_t capacity, Growth growth) {
    if (growth == Growth::ample) capacity = std::max<uint64_t>(capacity, capacity_ + capacity_ / 2);
    if (capacity > PTRDIFF_MAX / item_size) return false;
    const size_t new_size = static_cast<size_t>(capacity) * item_size;
    Item* items = nullptr;
    if constexpr (std::is_trivially_copyable_v<Item>) {
      items =
          static_cast<Item*>(vm::reallocate(*allocator_, items_, capacity_ * item_size, size_ * item_size, new_size));
      if (items == nullptr) return false;
    } else {
      items = static_cast<Item*>(allocate(*allocator_, new_size));
      if (items == nullptr) return false;
      for (size_t index = 0; index < size_; ++index) {
        new (items + index) Item(std::move(items_[index]));
        items_[index].~Item();
      }
      release(*allocator_, items_, capacity_ * item_size);
    }
    items_ = items;
    capacity_ = static_cast<size_t>(capacity);
    return true;
  }

  const ruse_allocator* allocator_;
  Item* items_ = nullptr;
  size_t size_ = 0, capacity_ = 0;
};

}  // namespace ruse::vm
