#include "compiler/bytecode/open.h"

#include <cstdlib>

namespace ruse::bytecode {

Opened open(std::span<const uint8_t> bytes) {
  const vm::WorkingAllocator heap{nullptr, [](void*, size_t size) { return std::malloc(size); },
                                  [](void*, void* block, size_t) { std::free(block); }};
  Opened opened;
  vm::ImageError error;
  if (!vm::open_image(bytes.data(), bytes.size(), heap, opened.image, error)) opened.error = error.message;
  return opened;
}

}  // namespace ruse::bytecode
