#pragma once

#include <cstdint>

#include "vm/format/image.h"

namespace ruse::vm {

// Checks the tables and the code of an image of `size` bytes, in time and memory that are linear in it.
[[nodiscard]] bool verify(const Image& image, uint32_t size, const WorkingAllocator& allocator, ImageError& error);

}  // namespace ruse::vm
