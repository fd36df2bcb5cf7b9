// A growable array whose only call that can fail is asking for room. Whoever must be all-or-nothing asks first.
#pragma once

#include <algorithm>
#include <type_traits>

#include "vm/runtime/base/memory.h"

namespace ruse::vm {

enum class Growth : uint8_t { exact, ample };

// The part of an array that is the same for any item. The runtime has some fifty kinds, and one copy of this code.
class RawArray {
 public:
  RawArray(const RawArray&) = delete;

  [[nodiscard]] const ruse_allocator& allocator() const { return *allocator_; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t capacity() const { return capacity_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

 protected:
  explicit RawArray(const ruse_allocator& allocator);
  ~RawArray() = default;

  bool reallocate(uint64_t capacity, Growth growth, uint32_t item_size);
  bool fill(uint64_t count, uint32_t item_size);
  void assign(const RawArray& other, uint32_t item_size);
  void release(uint32_t item_size);
  void swap(RawArray& other) noexcept;

  const ruse_allocator* allocator_;
  void* items_ = nullptr;
  size_t size_ = 0, capacity_ = 0;
};

// Items move by their bytes as it grows, so none may point into itself.
template <class Item>
class Array : public RawArray {
 public:
  explicit Array(const ruse_allocator& allocator) : RawArray(allocator) {}
  Array(Array&& other) noexcept : RawArray(*other.allocator_) { swap(other); }
  Array& operator=(Array&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Array() {
    if constexpr (!std::is_trivially_destructible_v<Item>) truncate(0);
    release(item_size());
  }

  [[nodiscard]] bool reserve(uint64_t count, Growth growth = Growth::ample) {
    if (count <= capacity_) [[likely]] {
      return true;
    }
    return reallocate(count, growth, item_size());
  }
  [[nodiscard]] bool reserve_more(uint64_t count) { return reserve(size_ + count); }
  // Gives an empty array its final size, in zeros.
  [[nodiscard]] bool fill(uint64_t count) {
    static_assert(std::is_trivially_copyable_v<Item>);
    return RawArray::fill(count, item_size());
  }

  // Gives back the room beyond so many items, unless the allocator refuses.
  void shrink(uint64_t count) {
    if (count != 0 && count >= size_ && count < capacity_) reallocate(count, Growth::exact, item_size());
  }

  // The next five need room.
  template <class... Arguments>
  Item& add(Arguments&&... arguments) {
    return *new (data() + size_++) Item(std::forward<Arguments>(arguments)...);
  }
  // The new items hold anything.
  Item* extend(size_t count) { return data() + std::exchange(size_, size_ + count); }
  void append(const Item* items, size_t count) { copy_bytes(extend(count), items, count * item_size()); }
  // New items are zero.
  void resize(size_t count) {
    static_assert(std::is_trivially_copyable_v<Item>);
    if (count > size_) std::memset(static_cast<void*>(end()), 0, (count - size_) * item_size());
    size_ = count;
  }
  void assign(const Array& other) { RawArray::assign(other, item_size()); }

  void truncate(size_t count) {
    if constexpr (!std::is_trivially_destructible_v<Item>) {
      for (size_t index = count; index < size_; ++index) data()[index].~Item();
    }
    size_ = count;
  }

  void swap(Array& other) noexcept { RawArray::swap(other); }

  Item* data() { return static_cast<Item*>(items_); }
  Item* begin() { return data(); }
  Item* end() { return data() + size_; }
  Item& operator[](size_t index) { return data()[index]; }
  [[nodiscard]] const Item* data() const { return static_cast<const Item*>(items_); }
  [[nodiscard]] const Item* begin() const { return data(); }
  [[nodiscard]] const Item* end() const { return data() + size_; }
  const Item& operator[](size_t index) const { return data()[index]; }

 private:
  // NOLINTNEXTLINE(bugprone-sizeof-expression): items may be pointers
  static constexpr uint32_t item_size() { return sizeof(Item); }
};

}  // namespace ruse::vm
