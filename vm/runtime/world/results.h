// The results that the game gives to extern actions.
#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

// Whether a result of this size suits the action that has the ticket. Any suits one that is over.
ruse_status check_result(const World& world, const Agent& agent, uint32_t ticket, size_t size, ruse_error* error);

// Carries out a `set_result`.
ruse_status set_result(World& world, const Agent& agent, const Request& request, const void* result, ruse_error* error);

}  // namespace ruse::vm
