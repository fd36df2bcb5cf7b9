// Memory for the many short lists of the IR, which is taken in large chunks and freed all at once.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace ruse::ir {

// Lists that grow take from the bottom of a chunk, and others from its top, so the latest to grow has room after it.
class Arena {
 public:
  Arena() = default;
  Arena(Arena&& other) noexcept { *this = std::move(other); }
  Arena& operator=(Arena&& other) noexcept;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() = default;

  void* take_from_bottom(size_t size) {
    if (size > room()) add_chunk(size);
    return std::exchange(bottom_, bottom_ + size);
  }

  void* take_from_top(size_t size) {
    size = (size + alignment - 1) / alignment * alignment;
    if (size > room()) add_chunk(size);
    return top_ -= size;
  }

  // Adds to what was last taken from the bottom, if that ends at `end` and there is room.
  bool extend(const void* end, size_t size) {
    if (end != bottom_ || size > room()) return false;
    bottom_ += size;
    return true;
  }

  // Keeps the other's lists alive for as long as its own.
  void adopt(Arena other);

  // Ends the life of every list, and keeps the latest chunk for new ones.
  void clear();

  static constexpr size_t alignment = 8;

 private:
  struct Free {
    size_t size;
    void operator()(std::byte* bytes) const;
  };

  [[nodiscard]] size_t room() const { return static_cast<size_t>(top_ - bottom_); }
  void add_chunk(size_t least);

  std::vector<std::unique_ptr<std::byte, Free>> chunks_;
  std::byte* bottom_ = nullptr;
  std::byte* top_ = nullptr;
};

// Items in an arena. A copy of a list shares them.
template <class Item>
class List {
  static_assert(std::is_trivially_copyable_v<Item> && alignof(Item) <= Arena::alignment);

 public:
  List() = default;
  List(Arena& arena, size_t size) : List(arena.take_from_top(size * sizeof(Item)), size) {
    std::uninitialized_value_construct_n(items_, size);
  }
  List(Arena& arena, std::span<const Item> items) : List(arena.take_from_top(items.size_bytes()), items.size()) {
    for (uint32_t i = 0; i < size_; ++i) std::construct_at(items_ + i, items[i]);
  }

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  Item* begin() { return items_; }
  Item* end() { return items_ + size_; }
  [[nodiscard]] const Item* begin() const { return items_; }
  [[nodiscard]] const Item* end() const { return items_ + size_; }
  auto rbegin() { return std::reverse_iterator(end()); }
  auto rend() { return std::reverse_iterator(begin()); }
  [[nodiscard]] auto rbegin() const { return std::reverse_iterator(end()); }
  [[nodiscard]] auto rend() const { return std::reverse_iterator(begin()); }
  Item& operator[](size_t index) { return assert(index < size_), items_[index]; }
  const Item& operator[](size_t index) const { return assert(index < size_), items_[index]; }
  Item& back() { return (*this)[size_ - 1]; }

  // Items that have to move stay readable where they were.
  template <class... Parts>
  Item& add(Arena& arena, const Parts&... parts) {
    static_assert(sizeof(Item) % Arena::alignment == 0);
    if (size_ == capacity_) grow(arena);
    return *new (items_ + size_++) Item{parts...};
  }

  void truncate(size_t size) { size_ = static_cast<uint32_t>(size); }

  template <class Test>
  void remove_if(Test test) {
    truncate(static_cast<size_t>(std::remove_if(begin(), end(), test) - begin()));
  }

 private:
  List(void* items, size_t size)
      : items_(static_cast<Item*>(items)), size_(static_cast<uint32_t>(size)), capacity_(size_) {}

  void grow(Arena& arena) {
    if (size_ == 0) {
      items_ = static_cast<Item*>(arena.take_from_bottom(sizeof(Item)));
      capacity_ = 1;
    } else if (arena.extend(end(), sizeof(Item))) {
      ++capacity_;
    } else {
      capacity_ *= 2;
      Item* moved = static_cast<Item*>(arena.take_from_bottom(capacity_ * sizeof(Item)));
      std::uninitialized_copy_n(std::exchange(items_, moved), size_, moved);
    }
  }

  Item* items_ = nullptr;
  uint32_t size_ = 0, capacity_ = 0;
};

}  // namespace ruse::ir
