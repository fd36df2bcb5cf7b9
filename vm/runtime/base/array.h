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
    release(*allocator_, data(), capacity_ * sizeof(Item));
  }

  [[nodiscard]] bool reserve(uint64_t count, Growth growth = Growth::ample) {
    if (count <= capacity_) [[likely]] {
      return true;
    }
    return reallocate(growth == Growth::exact ? count : std::max<uint64_t>(count, capacity_ + capacity_ / 2));
  }
  [[nodiscard]] bool reserve_more(uint64_t count) { return reserve(size_ + count); }
  // Gives an empty array its final size, in zeros.
  [[nodiscard]] bool fill(uint64_t count) {
    if (!reserve(count, Growth::exact)) return false;
    resize(count);
    return true;
  }

  // Gives back the room beyond so many items, unless the allocator refuses.
  void shrink(uint64_t count) {
    if (count != 0 && count >= size_ && count < capacity_) reallocate(count);
  }

  // The next five need room.
  template <class... Arguments>
  Item& add(Arguments&&... arguments) {
    return *new (items_ + size_++) Item(std::forward<Arguments>(arguments)...);
  }
  // The new items hold anything.
  Item* extend(size_t count) { return items_ + std::exchange(size_, size_ + count); }
  void append(const Item* items, size_t count) { copy_bytes(extend(count), items, count * sizeof(Item)); }
  // New items are zero.
  void resize(size_t count) {
    static_assert(std::is_trivially_copyable_v<Item>);
    if (count > size_) std::memset(static_cast<void*>(items_ + size_), 0, (count - size_) * sizeof(Item));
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
  [[gnu::noinline]] bool reallocate(uint64_t capacity) {
    if (capacity > PTRDIFF_MAX / sizeof(Item)) return false;
    auto* items = static_cast<Item*>(allocate(*allocator_, static_cast<size_t>(capacity) * sizeof(Item)));
    if (items == nullptr) return false;
    if constexpr (std::is_trivially_copyable_v<Item>) {
      copy_bytes(items, items_, size_ * sizeof(Item));
    } else {
      for (size_t index = 0; index < size_; ++index) {
        new (items + index) Item(std::move(items_[index]));
        items_[index].~Item();
      }
    }
    release(*allocator_, items_, capacity_ * sizeof(Item));
    items_ = items;
    capacity_ = static_cast<size_t>(capacity);
    return true;
  }

  const ruse_allocator* allocator_;
  Item* items_ = nullptr;
  size_t size_ = 0, capacity_ = 0;
};

}  // namespace ruse::vm
