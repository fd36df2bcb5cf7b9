#include "bench/game/calls.h"

#include <cstdlib>

#include "bench/game/game.h"

namespace ruse::bench {

[[gnu::noinline]] void Mover::start(uint32_t agent, uint32_t ticket, uint32_t move) {
  const int length = perform_move(agent, move);
  wheel_[(tick_ + std::abs(length)) % wheel_.size()].push_back({agent, ticket, length > 0});
}

[[gnu::noinline]] void Mover::end(uint32_t agent, uint32_t /*ticket*/) { ends_ += uint64_t{agent + 1} * (tick_ + 1); }

}  // namespace ruse::bench
