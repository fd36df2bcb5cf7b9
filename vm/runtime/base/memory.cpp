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

}  // namespace ruse::vm
