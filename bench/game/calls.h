// The game's side of a workload that it drives by calls: it keeps its moves running, and finishes each itself.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace ruse::bench {

class Mover {
 public:
  struct Finish {
    uint32_t agent, ticket;
    bool succeeds;
  };

  // As `start_move`, but the mind is not told how it will end. Neither of these is ever inlined.
  void start(uint32_t agent, uint32_t ticket, uint32_t move);
  // The callback for a move that is over, for whatever reason.
  void end(uint32_t agent, uint32_t ticket);

  // Calls finish(Finish) for each move whose time is up in this tick, even if it was aborted since.
  template <class Call>
  void begin_tick(int tick, const Call& finish) {
    tick_ = tick;
    std::vector<Finish>& due = wheel_[tick % wheel_.size()];
    for (const Finish& each : due) finish(each);
    due.clear();
  }

  // Covers every call of `end`.
  uint64_t checksum_of_ends() const { return ends_; }

 private:
  std::array<std::vector<Finish>, 64> wheel_;  // by tick; no move is as long
  int tick_ = 0;
  uint64_t ends_ = 0;
};

}  // namespace ruse::bench
