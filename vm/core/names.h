// Faults and services as they are spelled in listings of code.
#pragma once

#include <cstdint>

#include "vm/core/context.h"

namespace ruse::vm {

constexpr const char* name_of(Fault fault) {
  switch (fault) {
    case Fault::none: return "none";
    case Fault::division_by_zero: return "division_by_zero";
    case Fault::index_out_of_range: return "index_out_of_range";
    case Fault::queue_full: return "queue_full";
    case Fault::no_room_for_event: return "no_room_for_event";
    case Fault::weight_not_finite: return "weight_not_finite";
    case Fault::extern_unbound: return "extern_unbound";
    case Fault::entity_gone: return "entity_gone";
    case Fault::calls_too_deep: return "calls_too_deep";
    case Fault::out_of_fuel: return "out_of_fuel";
    case Fault::corrupt_state: return "corrupt_state";
    case Fault::test_failed: return "test_failed";
    case Fault::no_result: return "no_result";
    case Fault::no_hook: return "no_hook";
    case Fault::by_game: return "by_game";
  }
  return nullptr;
}

constexpr const char* name_of(Service service) {
  switch (service) {
    case Service::raise: return "raise";
    case Service::send: return "send";
    case Service::scrub: return "scrub";
    case Service::print: return "print";
    case Service::trace: return "trace";
    case Service::test_step: return "test_step";
    case Service::stack_ended: return "stack_ended";
    case Service::cleanup_fault: return "cleanup_fault";
    case Service::send_team: return "send_team";
    case Service::spawn: return "spawn";
    case Service::destroy: return "destroy";
    case Service::is_running: return "is_running";
  }
  return nullptr;
}

}  // namespace ruse::vm
