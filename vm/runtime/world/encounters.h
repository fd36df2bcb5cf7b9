// Carrying out a script's `spawn`, `destroy` and `send team`, once no agent is running.
#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

// Each takes a request of its own kind, with the payload.
ruse_status spawn_for_script(World& world, const Request& request, const uint8_t* values, ruse_error* error);
void destroy_for_script(World& world, const Request& request, const uint8_t* destroyer);
ruse_status post_to_team(World& world, const Request& request, const uint8_t* fields, ruse_error* error);

}  // namespace ruse::vm
