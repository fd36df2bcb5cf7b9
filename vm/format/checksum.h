#pragma once

#include <cstddef>
#include <cstdint>

namespace ruse::vm {

// Tells damaged bytes from whole ones, and one program from another. It is no defence against forgery.
uint64_t checksum(const uint8_t* bytes, size_t size);

}  // namespace ruse::vm
