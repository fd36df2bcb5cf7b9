// How much memory the game and the runtime touch when code calls out to them.
#pragma once

#include <cstdint>

#include "vm/core/context.h"
#include "vm/format/operands.h"
#include "vm/format/tables.h"

namespace ruse::vm {

// The number of rows that the `index` of a service chooses from.
template <class AnyTables>
uint32_t service_index_count(const AnyTables& tables, Service service) {
  switch (service) {
    case Service::raise:
    case Service::send_team:
    case Service::send: return static_cast<uint32_t>(tables.events.size());
    case Service::spawn: return static_cast<uint32_t>(tables.spawns.size());
    case Service::destroy: return static_cast<uint32_t>(tables.destroys.size());
    case Service::is_running: return static_cast<uint32_t>(tables.questions.size());
    case Service::scrub: return static_cast<uint32_t>(tables.types.size());
    case Service::print: return static_cast<uint32_t>(tables.formats.size());
    case Service::trace: return static_cast<uint32_t>(tables.traces.size());
    case Service::test_step: return static_cast<uint32_t>(tables.test_steps.size());
    case Service::stack_ended: return static_cast<uint32_t>(tables.stacks.size());
    default: return 0;  // code cannot ask for it
  }
}

// The type of a service's memory, or no_index if it takes none.
template <class AnyTables>
uint32_t service_memory_type(const AnyTables& tables, Service service, uint32_t index) {
  switch (service) {
    case Service::raise:
    case Service::send_team:
    case Service::send: return tables.events[index].fields_type;
    case Service::spawn: return tables.spawns[index].values_type;
    case Service::is_running: return tables.questions[index].values_type;
    case Service::scrub: return index;
    case Service::print: return tables.formats[index].values_type;
    case Service::trace: return tables.traces[index].values_type;
    case Service::test_step: return tables.test_steps[index].values_type;
    default: return no_index;
  }
}

constexpr bool service_writes(Service service) {
  return service == Service::scrub || service == Service::test_step || service == Service::spawn ||
         service == Service::is_running;
}

struct Footprint {
  uint32_t size = 0, alignment = 1;
};

template <class AnyTables>
Footprint footprint_of(const AnyTables& tables, uint32_t type) {
  if (type >= tables.types.size()) return {};
  return {tables.types[type].size, tables.types[type].alignment};
}

// Of a memory operand. `subject` is its instruction's first operand, which gives a size, an extern or a service.
template <class AnyTables>
Footprint footprint_of(const AnyTables& tables, Shape shape, const Operand& subject) {
  const uint32_t value = subject[Part::value];
  switch (shape) {
    case Shape::none: break;
    case Shape::flag:
    case Shape::u8: return {1};
    case Shape::u16: return {2};
    case Shape::i32:
    case Shape::f32: return {4};
    case Shape::i64: return {8};
    case Shape::bytes: return {value};
    case Shape::record: return {action_record_size};
    case Shape::arguments: return footprint_of(tables, tables.externs[value].arguments_type);
    case Shape::result: return footprint_of(tables, tables.externs[value].result_type);
    case Shape::values:
      return footprint_of(tables, service_memory_type(tables, static_cast<Service>(subject[Part::high]), value));
  }
  return {};
}

}  // namespace ruse::vm
