// How often each move's blows land, and what they cost the other side.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>

#include "ruse/arena.h"
#include "tools/simulation/simulation.h"

namespace ruse::tools {

struct BlowName {
  std::string move;  // the innermost of the script's own actions that was running; may be empty
  std::string blow;  // an animation or an item

  friend auto operator<=>(const BlowName&, const BlowName&) = default;
};

// A blow counts once, however many bodies it strikes, and not at all if it is cut short before it hits or misses.
struct BlowTally {
  uint64_t attempts = 0;
  uint64_t hits = 0;
  uint64_t blocked = 0;  // of the hits: those that struck only guards
  double damage = 0;

  BlowTally& operator+=(const BlowTally& more);
  friend bool operator==(const BlowTally&, const BlowTally&) = default;
};

// By agent type.
using Blows = std::map<std::string, std::map<BlowName, BlowTally>>;

void add_to(Blows& total, const Blows& more);

class BlowCounter {
 public:
  void hear(Simulation& simulation, const arena::Happening& happening);

  Blows blows;

 private:
  // An attacker's latest blow.
  struct Swing {
    uint32_t ticket = 0;
    BlowTally* tally = nullptr;
    bool has_hit = false;
    bool is_blocked = false;
  };

  std::map<ruse_entity, Swing> swings_;
  std::map<ruse_entity, int32_t> misses_;  // as of each body's latest happening
};

}  // namespace ruse::tools
