// The interpreter checks almost nothing as it runs, so a game's safety rests on this verifier.
//
// It proves the rules in docs/bytecode.md without trusting any byte of an agent. It can do so in linear time because it
// needs no data-flow analysis: a register has one type for its whole function, and each access to memory states the
// largest index that it may have, which the interpreter does check.
//
// Code is shared between agent types, so it is verified in two steps. Each function is checked alone, and notes what it
// needs of an agent: keys, lanes and callees. Then each agent type is checked to have all that its functions need.
#pragma once

#include <cstdint>

#include "vm/format/image.h"

namespace ruse::vm {

// Checks the tables and the code of an image of `size` bytes, in time and memory that are linear in it.
[[nodiscard]] bool verify(const Image& image, uint32_t size, const WorkingAllocator& allocator, ImageError& error);

}  // namespace ruse::vm
