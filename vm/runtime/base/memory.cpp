#include "vm/runtime/base/memory.h"

namespace ruse::vm {

void* allocate(const ruse_allocator& allocator, size_t size) {
  return allocator.allocate != nullptr ? allocator.allocate(allocator.user, size) : std::malloc(size);
}

void release(const ruse_allocator& allocator, void* memory, size_t size) {
  if (memory == nullptr) return;
  if (allocator.release != nullptr) return allocator.release(allocator.user, memory, size);
  std::free(memory);
}

void* reallocate(const ruse_allocator& allocator, void* memory, size_t size, size_t used, size_t new_size) {
  void* moved = allocate(allocator, new_size);
  if (moved == nullptr) return nullptr;
  copy_bytes(moved, memory, used);
  release(allocator, memory, size);
  return moved;
}

}  // namespace ruse::vm
