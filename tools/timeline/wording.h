// How the timeline puts things.
#pragma once

#include <string>

#include "tools/simulation/choice.h"

namespace ruse::tools {

// "chose Leap at 50%"
std::string describe_taken(const Simulation& simulation, const Observer::Trace& trace, const Choice& choice);
// "over Ray 35%, LightCombo 15%"
std::string describe_others(const Simulation& simulation, const Choice& choice);

}  // namespace ruse::tools
