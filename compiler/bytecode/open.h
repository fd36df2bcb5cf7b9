#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "vm/format/image.h"

namespace ruse::bytecode {

struct Opened {
  std::vector<uint8_t> memory;
  vm::Image image;    // a view of that
  std::string error;  // empty if the verifier accepts them
};

// vm::open_image, for tools, which have a heap.
Opened open(std::span<const uint8_t> bytes);

}  // namespace ruse::bytecode
