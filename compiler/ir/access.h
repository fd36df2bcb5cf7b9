// The memory that an instruction names.
#pragma once

#include <cstdint>

#include "compiler/ir/ir.h"

namespace ruse::ir {

struct Access {
  uint32_t size = 0;  // 0 if the address is not used
  uint32_t alignment = 1;
  bool reads = false, writes = false;
};

struct Accesses {
  Access at, from;
};

// Calls name no memory in this sense. The instruction's `index` must be in range.
Accesses accesses_of(const Instruction& instruction, const vm::Tables<Vector>& tables);

}  // namespace ruse::ir
