// Loads an agent's dice, so that run after run takes each way that its draws can fall, once.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/simulation/simulation.h"
#include "tools/simulation/values.h"

namespace ruse::tools {

class LoadedDice {
 public:
  // At a `drawing` trace point: sets the agent's random state. False if the draw has too many results to go through.
  bool steer(Simulation& simulation, const Observer::Trace& trace);
  // The chance of the way that this run has taken.
  double chance() const;
  // Readies the next run. False if every way has been taken.
  bool advance();

 private:
  struct Result {
    double chance;
    uint32_t output;
  };
  struct Fork {
    std::vector<Result> results;
    size_t taken = 0;
  };

  static std::vector<Result> results_of(const Tables& tables, const Observer::Trace& trace);

  std::vector<Fork> forks_;
  size_t passed_ = 0;
};

void set_random_state(Simulation& simulation, ruse_entity agent, uint64_t state);

}  // namespace ruse::tools
