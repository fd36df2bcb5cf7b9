#pragma once

#include "vm/format/checksum.h"
#include "vm/format/view.h"

namespace ruse::vm {

inline uint64_t hash_of(View<char> text) {
  return checksum(reinterpret_cast<const uint8_t*>(text.data()), text.size());
}

}  // namespace ruse::vm
