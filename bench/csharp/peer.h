// The workloads in tuned C#, on Mono's JIT.
#pragma once

#include <memory>

#include "bench/game/game.h"

namespace ruse::bench {

// Defined only if the build has found Mono. The first call starts Mono, so a run without this peer has none of it.
std::unique_ptr<Minds> make_csharp(const Game& game);

}  // namespace ruse::bench
