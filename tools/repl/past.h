// Earlier states of a simulation, for rewinding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

// It keeps the state before each `advance`. Nothing is typed during one, so any tick in it can be played again.
class Past {
 public:
  static constexpr size_t max_bytes = size_t{128} << 20;

  void remember(Simulation& simulation);
  void forget() { *this = {}; }

  // These keep the simulation's program, and throw a Failure if so much is not remembered.
  void undo_advance(Simulation& simulation);
  void rewind(Simulation& simulation, uint64_t ticks);

 private:
  struct Moment {
    uint64_t ticks = 0;
    driver::Program program;
    std::string world;
    std::string game;

    // The program is no larger than the save, which holds its bytecode.
    size_t bytes() const { return 2 * world.size() + game.size(); }
  };

  void return_to(Simulation& simulation, uint64_t ticks);

  std::deque<Moment> moments_;
  size_t bytes_ = 0;
};

}  // namespace ruse::tools
