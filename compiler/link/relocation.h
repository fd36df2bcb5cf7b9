// Where the rows of one object go in the linked program.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/imports.h"
#include "vm/core/context.h"
#include "vm/format/tables.h"

namespace ruse::link {

struct Relocation {
  template <class Row>
  using Count = uint32_t;

  const ir::Imports& imports;
  // Most tables are appended. This has the row at which each of those starts.
  vm::Tables<Count> first{};
  uint32_t first_entry = 0;
  // Equal rows of these become one.
  std::vector<uint32_t> strings, types, lanes;

  // Row 0 of these two means none, in every object.
  [[nodiscard]] uint32_t position(uint32_t row) const { return row == 0 ? 0 : first.positions + row; }
  [[nodiscard]] uint32_t label(uint32_t row) const { return row == 0 ? 0 : first.labels + row; }

  [[nodiscard]] uint32_t node(uint32_t row) const { return row == vm::no_index ? row : first.nodes + row; }
  [[nodiscard]] uint32_t type(uint32_t row) const { return row == vm::no_index ? row : types[row]; }

  [[nodiscard]] uint32_t service_index(vm::Service service, uint32_t index) const {
    switch (service) {
      case vm::Service::raise:
      case vm::Service::send:
      case vm::Service::send_team: return imports.events[index];
      case vm::Service::scrub: return types[index];
      case vm::Service::print: return first.formats + index;
      case vm::Service::trace: return first.traces + index;
      case vm::Service::test_step: return first.test_steps + index;
      case vm::Service::stack_ended: return first.stacks + index;
      case vm::Service::spawn: return first.spawns + index;
      case vm::Service::destroy: return first.destroys + index;
      case vm::Service::is_running: return first.questions + index;
      case vm::Service::cleanup_fault: break;
    }
    return index;
  }
};

}  // namespace ruse::link
