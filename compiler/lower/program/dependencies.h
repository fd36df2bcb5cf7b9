// What an agent's code can reach, and so what the agent must carry.
#pragma once

#include <set>
#include <vector>

#include "compiler/lower/unit.h"

namespace ruse::lower {

struct Dependencies {
  std::set<uint32_t> keys, assigned_keys, watched_keys, lanes, externs, spawns, destroys;
};

class DependencyFinder {
 public:
  explicit DependencyFinder(const Unit& unit) : unit_(unit) {}

  // The functions, and all that they call, must be finished.
  Dependencies find(std::vector<uint32_t> functions);

 private:
  const Unit& unit_;
  std::vector<uint32_t> last_search_;  // by function
  uint32_t searches_ = 0;
};

// The events that a clause or a wait below these nodes is for.
std::set<uint32_t> find_events(std::vector<const Node*> nodes);

}  // namespace ruse::lower
