#include "compiler/bytecode/open.h"

#include <cstdlib>

namespace ruse::bytecode {

Opened open(std::span<const uint8_t> bytes) {
  const vm::WorkingAllocator heap{nullptr, [](void*, size_t size) { return std::malloc(size); },
                                  [](void*, void* block, size_t) { std::free(block); }};
  Opened opened;
  vm::ImageError error;
  uint32_t size = 0;
  if (!vm::measure_image(bytes.data(), bytes.size(), size, error)) return {.error = error.message};
  opened.memory.resize(size);
  if (!vm::open_image(bytes.data(), opened.memory.data(), heap, opened.image, error)) opened.error = error.message;
  return opened;
}

}  // namespace ruse::bytecode
