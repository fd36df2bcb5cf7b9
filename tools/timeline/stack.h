// What an agent is doing, as a line for each thing that runs side by side.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

// The frames and states from a top-level behaviour down to one that runs nothing else.
struct Strand {
  std::vector<std::string> labels;  // "Battle", "LightCombo", "Attack(.light)"
  std::vector<uint32_t> nodes;      // for each label
  std::vector<std::string> queued;  // in the order in which they would run

  friend bool operator==(const Strand&, const Strand&) = default;
};

std::vector<Strand> strands_of(Simulation& simulation, ruse_entity agent);

}  // namespace ruse::tools
