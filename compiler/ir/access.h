// The memory that an instruction names.
#pragma once

#include <cstdint>

#include "compiler/ir/ops.h"
#include "vm/format/footprint.h"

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
inline Accesses accesses_of(const Instruction& instruction, const vm::Tables<Vector>& tables) {
  const auto value = [&](uint32_t type, bool reads, bool writes) {
    const vm::Footprint footprint = vm::footprint_of(tables, type);
    return Access{footprint.size, footprint.alignment, reads, writes};
  };
  const uint32_t index = instruction.index;
  constexpr Access record{vm::action_record_size, 1, true, true};
  switch (instruction.op) {
    case Op::load: return {{size_of(instruction.width), 1, true, false}, {}};
    case Op::store: return {{size_of(instruction.width), 1, false, true}, {}};
    case Op::copy: return {{index, 1, false, true}, {index, 1, true, false}};
    case Op::zero: return {{index, 1, false, true}, {}};
    case Op::call_extern:
      return {value(tables.externs[index].arguments_type, true, false),
              value(tables.externs[index].result_type, true, true)};
    case Op::start_action: return {value(tables.externs[index].arguments_type, true, false), record};
    case Op::end_action: return {{}, record};
    case Op::service: {
      const uint32_t type = vm::service_memory_type(tables, instruction.service, index);
      return {value(type, true, vm::service_writes(instruction.service)), {}};
    }
    default: return {};
  }
}

}  // namespace ruse::ir
