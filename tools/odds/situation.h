// Puts an agent in the situation that a question is about.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/simulation/simulation.h"

namespace ruse::tools {

// The agent that is added to a program in order to run one step.
inline constexpr const char* probe_name = "OddsProbe_";
std::string probe_declaration(std::string_view step);

// Spawns the probe with another agent's keys, cooldowns and team, and pauses every other agent.
ruse_entity spawn_probe_like(Simulation& simulation, ruse_entity model);
bool can_run(const Simulation& simulation, ruse_agent_type type, std::string_view behaviour);
// The first agent type, other than the probe, that can come to run the behaviour; or RUSE_NOT_FOUND.
ruse_agent_type first_to_run(const Simulation& simulation, std::string_view behaviour);

// `name` is a key, a sense, a query, or "since(Leap)".
struct Fact {
  std::string name;
  std::string value;
};
enum class Effect : uint8_t { applied, unused, unknown };
// The game must be a BareGame that answers the facts' names. Throws a Failure for a wrong value.
Effect apply(Simulation& simulation, ruse_entity agent, const Fact& fact);
// The type of its value, or RUSE_NOT_FOUND for a `since` and for an unknown name.
ruse_type type_of(const ruse_program* program, const std::string& name);
// Every name that a fact could have.
std::vector<std::string> fact_names(const ruse_program* program);

}  // namespace ruse::tools
