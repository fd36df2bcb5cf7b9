#pragma once

#include "vm/runtime/world/host.h"

namespace ruse::vm {

// For an agent that is about to leave its team, so that cleanup gives back to the team that it took from. Aborts the
// frames whose pending cleanup writes a shared key. They start anew as after a reload, and all others go on.
void abort_team_cleanups(World& world, const Agent& agent);

// The same for an agent that lives on in another world. It must not seem to the game to have cleaned up, so this gives
// no commands, ends no actions, prints nothing and sends nothing.
void give_back_silently(World& world, const Agent& agent);

}  // namespace ruse::vm
