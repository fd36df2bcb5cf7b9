// How the timeline puts things.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/simulation/choice.h"

namespace ruse::tools {

// A name for each option. It takes those that loops have offered out of `offers`, which has them by their rows.
std::vector<std::string> option_names(const Simulation& simulation, const Choice& choice,
                                      std::map<uint32_t, std::string>& offers);
// "chose Leap at 50%"
std::string describe_taken(const Simulation& simulation, const Observer::Trace& trace, const Choice& choice,
                           const std::vector<std::string>& names);
// "over Ray 35%, LightCombo 15%"
std::string describe_others(const Choice& choice, const std::vector<std::string>& names);

// "spawns Militia 2", "destroys Militia 2" or "leaves". The arena's news has the same words.
std::string describe_spawn(const Simulation& simulation, ruse_entity agent);
std::string describe_destruction(const Simulation& simulation, ruse_entity entity, ruse_entity destroyer);

}  // namespace ruse::tools
