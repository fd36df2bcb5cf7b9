// The game's allocator.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include "vm/core/bytes.h"
#include "vm/include/ruse/basics.h"

namespace ruse::vm {

void* allocate(const ruse_allocator& allocator, size_t size);
void release(const ruse_allocator& allocator, void* memory, size_t size);

// One object in the allocator's memory; empty if the allocator refused.
template <class Object>
class Owned {
 public:
  Owned() = default;
  Owned(const ruse_allocator& allocator, Object* object) : allocator_(allocator), object_(object) {}
  Owned(Owned&& other) noexcept : allocator_(other.allocator_), object_(other.take()) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(object_, other.object_);
    return *this;
  }
  ~Owned() {
    if (object_ != nullptr) object_->~Object();
    release(allocator_, object_, sizeof(Object));
  }

  explicit operator bool() const { return object_ != nullptr; }
  Object& operator*() const { return *object_; }
  Object* operator->() const { return object_; }
  Object* take() { return std::exchange(object_, nullptr); }

 private:
  ruse_allocator allocator_{};
  Object* object_ = nullptr;
};

template <class Object, class... Arguments>
Owned<Object> create(const ruse_allocator& allocator, Arguments&&... arguments) {
  static_assert(alignof(Object) <= 8);
  void* memory = allocate(allocator, sizeof(Object));
  return {allocator, memory != nullptr ? new (memory) Object(std::forward<Arguments>(arguments)...) : nullptr};
}

constexpr uint64_t round_up(uint64_t value, uint64_t multiple) { return (value + multiple - 1) / multiple * multiple; }

}  // namespace ruse::vm
