// Owns the nodes of a checked program.
#pragma once

#include <memory_resource>
#include <type_traits>
#include <utility>
#include <vector>

namespace ruse::check {

// Nodes never move, and are destroyed one after another, however deeply they refer to each other.
class Storage {
 public:
  Storage() = default;
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  ~Storage() {
    for (const auto& [node, destroy] : owned_) destroy(node);
  }

  template <class T>
  T* keep(T value) {
    T* node = new (memory_.allocate(sizeof(T), alignof(T))) T(std::move(value));
    if constexpr (!std::is_trivially_destructible_v<T>) {
      owned_.emplace_back(node, [](void* owned) { static_cast<T*>(owned)->~T(); });
    }
    return node;
  }

 private:
  std::pmr::monotonic_buffer_resource memory_;
  std::vector<std::pair<void*, void (*)(void*)>> owned_;
};

}  // namespace ruse::check
