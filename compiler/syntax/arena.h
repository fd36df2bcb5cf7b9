// Memory for a syntax tree, freed all at once.
#pragma once

#include <algorithm>
#include <bit>
#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>
#include <type_traits>

namespace ruse::syntax {

class Arena {
 public:
  template <class T>
  T* make() {
    return new (allocate<T>(1)) T();
  }

  // `items` is empty, or is what the latest `append` to that list gave: its room is its size, up to a power of two.
  template <class T>
  std::span<const T> append(std::span<const T> items, const T& item) {
    T* first = const_cast<T*>(items.data());
    if (items.empty() || std::has_single_bit(items.size())) {
      first = allocate<T>(std::max<size_t>(2 * items.size(), 1));
      std::uninitialized_copy(items.begin(), items.end(), first);
    }
    new (first + items.size()) T(item);
    return {first, items.size() + 1};
  }

  std::string_view copy(std::string_view text) {
    if (text.empty()) return {};
    char* first = allocate<char>(text.size());
    return {first, text.copy(first, text.size())};
  }

 private:
  template <class T>
  T* allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>, "the arena runs no destructors");
    return std::pmr::polymorphic_allocator<T>(&memory_).allocate(count);
  }

  std::pmr::monotonic_buffer_resource memory_;
};

}  // namespace ruse::syntax
